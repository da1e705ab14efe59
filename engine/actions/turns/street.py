"""Where fighters stand, in a fight that is played on a line."""

from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.table.table import Table


def line_of(table: Table, *characters: Character) -> ActiveFight | None:
    """Return the fight on whose line all of these characters stand, if there is one."""
    fight = fights.fight_of(table, characters[0])
    if fight is None or fight.state.distance is None:
        return None
    return fight if all(each.number in fight.state.fighters for each in characters) else None


def apart(fight: ActiveFight, one: Character, other: Character) -> int:
    """Return the metres between two fighters."""
    return abs(fight.fighter(one).place - fight.fighter(other).place)


def around(fight: ActiveFight, centre: Character, metres: int) -> list[Character]:
    """List the other fighters in sight who are within so many metres of this one, the fallen too."""
    return [each for each in fight.in_sight.values() if each is not centre and apart(fight, centre, each) <= metres]
