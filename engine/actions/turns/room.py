"""The room in a fight. Fallen NPCs take none of its places, and it keeps only the latest of them."""

from collections.abc import Iterable

from engine.actions.characters import conditions
from engine.actions.turns import parts
from engine.actions.turns.fights import MOST_FIGHTERS, ActiveFight
from engine.records.character import Character
from engine.rules.combat.hordes import places_for
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Moment

# As many as can stand, so that half of a side is still down, for its morale, once any have been cleared away.
MOST_FALLEN = MOST_FIGHTERS


def places_taken(fight: ActiveFight, fighters: Iterable[Character]) -> int:
    """Count the places, of a fight's `MOST_FIGHTERS`, that these of its fighters take."""
    return sum(places_for(each.sheet.horde) for each in fighters if not _is_finished(fight, each))


def _is_finished(fight: ActiveFight, character: Character) -> bool:
    """Whether a fighter is a fallen NPC, or a part of one, that no condition's end could bring back by itself."""
    owner = fight.table.person(fight.fighter(character).part_of)
    return any(
        each is not None
        and each.npc
        and each.vitality <= 0
        and not any(rule.on is Moment.END for condition in each.conditions for rule in condition.rules)
        for each in (character, owner)
    )


def clear_away_the_fallen(fight: ActiveFight) -> None:
    """Take those who fell first out of a fight that holds more than `MOST_FALLEN`, with their parts.

    The hidden are neither counted nor taken, so that who goes tells the table nothing of them.
    """
    if len(fight.state.fighters) <= MOST_FALLEN:
        return
    fallen = [each for each in fight.in_sight.values() if _is_finished(fight, each)]
    fallen.sort(key=lambda each: (fight.fighter(each).tick, each.number))  # Each stays on the Tick that it fell before.
    going = {each.number: each for first in fallen[:-MOST_FALLEN] for each in (first, *parts.of(fight, first))}
    with fight.table.ledger.secretly():  # The turn card would tell of these as news.
        conditions.end_at(fight.table, Until.FIGHT, list(going.values()))
    for each in going.values():
        fight.put(each, None)
