"""What a Talent's card says of the Talent itself."""

from engine.content.book import BOOK
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.talents import LONGEST_SUMMARY, TalentUse, Terms
from engine.rules.effects.firing import OF_ONES_OWN_ROLL
from engine.rules.sheets.talents import Talent
from engine.table.table import Table
from engine.text.rule_words import effects


def to_keep(table: Table, user: Character, talent: Talent, *, in_public: bool) -> Terms | None:
    """Return the terms of an item, or of a campaign's own entry, which may change, to be stored with its use.

    What an NPC's would do to later rolls is left out of a public card.
    """
    if not talent.uses_an_item and not table.book.own & {("talent", talent.name), ("item", talent.name)}:
        return None
    return Terms(talent.timing, talent.per, talent.also, "" if user.npc and in_public else _how_it_applies(talent))


def of_a_use(entry: Entry) -> Terms:
    """Return the terms that a use was stored with, or else the book's."""
    assert isinstance(entry.detail, TalentUse)
    talent = BOOK.talents.get(entry.note) or Talent(name=entry.note)
    return entry.detail.terms or Terms(talent.timing, talent.per, talent.also, _how_it_applies(talent))


def _how_it_applies(talent: Talent) -> str:
    """Say what a passive or a boost does, and whether it has to be named."""
    does = "; ".join(effects.of_rules(talent.rules))[: LONGEST_SUMMARY - 200]
    if not does or not (talent.is_a_boost or talent.applies_by_itself):
        return ""
    judged = [bool(each.when) or not talent.applies_by_itself for each in talent.rules if each.on in OF_ONES_OWN_ROLL]
    if not any(judged):
        return f"{does}." + " It applies by itself." * talent.is_only_shown
    if not all(judged):
        return f"{does}. It applies by itself, and you name it in a roll's modifiers for what only you can judge."
    rolls = "one roll this scene, now paid for" if talent.is_paid_with_a_roll else "a roll where it applies"
    return f"{does}: name it in the modifiers of {rolls}."
