"""Find a Talent on a sheet, and use one that needs no roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.actions.effects import choosing, defences, events, outcomes, talent_costs, targeting
from engine.actions.effects.situations import Situation
from engine.actions.talents import terms, timing
from engine.actions.turns import turns
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.talents import TalentUse
from engine.rules.effects.firing import fire, kept_for
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.rules.sheets.talents import Talent, Timing
from engine.table.table import Report, Table, sheet_audience
from engine.text.lookup import Lookup

_NOT_ON_THE_SHEET = "To cast one that is not on the sheet, use /channel with a rank."


@dataclass(frozen=True)
class TalentView(Report):
    """The entry of a Talent used with no roll, and whether its card offers Apply."""

    apply: bool = False


def view(table: Table, entry: Entry) -> TalentView:
    """Work out what the card of a Talent used with no roll shows now."""
    use, talent = entry.detail, table.book.talent(entry.note)
    assert isinstance(use, TalentUse)
    is_all_done = not use.left and bool(
        use.fired or (talent.plays_in_full and (talent.is_a_boost or talent.is_only_shown))
    )
    is_offered = entry.audience == "all" and not entry.undone_by and not is_all_done
    return TalentView(entry, table.people(entry.involved), apply=is_offered)


def by_name(table: Table, character: Character) -> Lookup[Talent]:
    """Build a look-up of a character's Talents."""
    talents = ((each.name, each) for each in table.book.talents_of(character.sheet))
    return Lookup(f"Talent of {character.name}'s", talents, lambda each: each.name, _NOT_ON_THE_SHEET)


def find(table: Table, character: Character, typed: str) -> Talent:
    """Return the Talent on the sheet that the text names. If it is only part of a name, ask."""
    if not character.sheet.talents:
        raise Refusal(f"{character.name} has no Talents. Buy one with /character advance. {_NOT_ON_THE_SHEET}")
    return by_name(table, character).whole(typed, table.actor.answers)


def _rests_on_a_target(rule: Rule) -> bool:
    """Whether a rule always needs a target, or only passes on what an earlier rule did to one."""
    if rule.area and not rule.area.is_aimed:
        return False
    if rule.recipient == "self":
        return any("that" in each.of for each in rule.do.amounts.values())
    return rule.recipient == "target" and not rule.when


def needs_a_target(talent: Talent) -> bool:
    """Whether a Talent would do nothing without a target."""
    used = [each for each in talent.rules if each.on is Moment.USE]
    return bool(used) and all(map(_rests_on_a_target, used))


def is_only_for_its_user(talent: Talent) -> bool:
    """Whether naming a target would change nothing, for its rules or for what is left to the GM."""
    tests = (each.tests for rule in talent.rules for each in (rule, *rule.do.rules))
    if talent.left or talent.range is not None or any("other:" in str(each) for each in tests):
        return False
    return bool(talent.rules) and all(each.on is Moment.USE and each.recipient == "self" for each in talent.rules)


def require_a_target(talent: Talent, target: Character | None) -> None:
    """Refuse a Talent that would do nothing for want of a target."""
    if target is None and needs_a_target(talent):
        raise Refusal(f"{talent.name} needs a target. Name one in target.")


def use(
    table: Table, character: Character, talent: Talent, targets: Sequence[Character], *, title: str = "Talent"
) -> TalentView:
    """Use a Talent that needs no roll: pay for it, spend its time and apply its rules.

    A passive that has none to apply is only shown.
    """
    targeting.aim(table, character, talent.name, talent.targets.but(step=0), targets)
    target, numbers = targets[0] if targets else None, [each.number for each in targets]
    if talent.waits_for_an_event and not talent.applies_by_itself:
        talent = events.by_hand(table, character, talent)
    fight, situation = None, Situation(table, character, other=target)
    for each in targets:
        choosing.require_possible(replace(situation, other=each), talent)
    is_passive = talent.timing is Timing.PASSIVE and not choosing.possible(situation, talent)
    if not is_passive:
        require_a_target(talent, target)
        fight = timing.begin(table, character, talent)
        talent = choosing.readied(situation, talent)
        if talent.is_paid_with_a_roll or talent.lasts:
            talent_costs.pay_ahead(table, character, talent)
        else:
            talent_costs.pay(table, character, talent)
    tempo = timing.tempo(table, character, talent) if fight else 0
    turns.spend(fight, character, "Talent", tempo, attack=talent.weapon_tempo)
    used = TalentUse(
        target=target.number if target else None,
        also=tuple(numbers[1:]),
        tempo=tempo,
        uses_left=talent_costs.uses_left(character, talent),
    )
    if not is_passive:
        fired = tuple(fire(talent, (Moment.USE,), situation.judge, situation.figure, "used"))
        fired = kept_for(fired, choosing.for_each(table, talent, targets))
        fired = tuple(defences.met(situation, fired, numbers))
        thrown = outcomes.carry_out(table, character, fired, used.occasion)
        used = replace(used, fired=fired, effect_dice=thrown, left=talent.left_to_the_gm)
    else:
        used = replace(used, left=talent.left)
    # Showing a passive only reads the sheet, and an NPC's is the GM's.
    audience = sheet_audience(character) if is_passive else "all"
    used = replace(used, terms=terms.to_keep(table, character, talent, in_public=audience == "all"))
    return view(table, table.log(title, character, note=talent.name, detail=used, audience=audience, naming=numbers))
