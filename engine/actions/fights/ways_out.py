"""What a Suppressed player's character can do about it on their turn."""

from typing import NamedTuple

from engine.actions.attacks import mettle
from engine.content.conditions import SUPPRESSED
from engine.records.character import Character
from engine.rules.combat.count import TEMPOS
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.table.table import Table


class WaysOut(NamedTuple):
    by_mettle: bool
    actions: tuple[str, ...]  # of the Count
    talents: tuple[str, ...]


def of(table: Table, character: Character) -> WaysOut | None:
    """Return the ways out of Suppressed, or None for an NPC or for someone who is not."""
    suppressed = None if character.npc else character.condition(SUPPRESSED.name)
    if suppressed is None:
        return None
    talents = (each for each in table.book.public.talents_of(character.sheet) if any(map(_frees_its_user, each.rules)))
    return WaysOut(
        mettle.can_shake_off(character),
        tuple(each for each in suppressed.ended_by if each in TEMPOS),
        tuple(each.name for each in talents),
    )


def _frees_its_user(rule: Rule) -> bool:
    return rule.on is Moment.USE and rule.to in ("self", "ally") and SUPPRESSED.name in rule.do.remove
