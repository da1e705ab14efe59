"""Where fighters stand, in a fight that is played on a line."""

from collections.abc import Iterable

from frozendict import frozendict

from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.changes import TURN
from engine.records.character import Character
from engine.rules.combat.distances import ARMS_LENGTH, LONGEST
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import FALLEN
from engine.table.table import Table
from engine.values import replace

NO_LINE = "This fight has no line, so nobody's place is kept. A GM gives it one with /count start and a distance."


def line_of(table: Table, *characters: Character) -> ActiveFight | None:
    """Return the fight on whose line all of these characters stand, if there is one."""
    fight = fights.fight_of(table, characters[0])
    if fight is None or (state := fight.state).distance is None:
        return None
    for each in characters[1:]:
        if each.number not in state.fighters:
            return None
    return fight


def apart(fight: ActiveFight, one: Character, other: Character) -> int:
    """Return the metres between two fighters."""
    fighters = fight.state.fighters
    return abs(fighters[one.number].place - fighters[other.number].place)


def around(fight: ActiveFight, centre: Character, metres: int) -> list[Character]:
    """List the other fighters in sight who are within so many metres of this one, the fallen too."""
    return [each for each in fight.in_sight.values() if each is not centre and apart(fight, centre, each) <= metres]


def is_able(fight: ActiveFight, character: Character) -> bool:
    """Whether a fighter is in sight, on their feet and free to fight."""
    fighter = fight.fighter(character)
    is_up = fights.is_standing(character) and not fighter.part_of
    return is_up and not (fighter.hidden or character.deleted or character.has(Special.HELPLESS))


def engaging(fight: ActiveFight, character: Character) -> list[Character]:
    """List the able enemies who are at arm's length from a fighter."""
    fighters, is_a_foe = fight.state.fighters, character.is_a_foe
    here = fighters[character.number].place
    return [
        each
        for number, each in fight.people.items()
        if each.is_a_foe != is_a_foe and abs(fighters[number].place - here) <= ARMS_LENGTH and is_able(fight, each)
    ]


def leave_an_opening(fight: ActiveFight, character: Character, to: Iterable[Character]) -> None:
    """Let these enemies make a free attack at a fighter, until someone else acts."""
    if openings := {each.number: character.number for each in to}:
        with fight.table.ledger.because(TURN):
            fight.set(openings=fight.state.openings | openings)


def openings(fight: ActiveFight) -> dict[int, int]:
    """Return those who could still make a free attack, each with its target."""
    if not fight.state.openings:
        return {}
    people = fight.in_sight
    return {
        who: target
        for who, target in fight.state.openings.items()
        if who in people and target in people and is_able(fight, people[who]) and people[target].health not in FALLEN
    }


def lay(fight: ActiveFight, distance: int) -> None:
    """Give a running fight a line, with the party at 0 m and the foes at `distance`, and log that."""
    fights.require_a_distance(distance)
    foes = {number for number, each in fight.table.people(fight.state.fighters).items() if each.is_a_foe}
    fighters = {
        number: replace(each, place=distance if number in foes else 0) for number, each in fight.state.fighters.items()
    }
    fight.set(distance=distance, fighters=frozendict(fighters))
    fight.table.log("The Count is put on a line")


def require_on_its_line(fight: ActiveFight, place: int) -> None:
    """Refuse a place that a fight does not have."""
    if fight.state.distance is None:
        raise Refusal(NO_LINE)
    if abs(place) > LONGEST:
        raise Refusal(f"The line runs from −{LONGEST} to {LONGEST} m.")
