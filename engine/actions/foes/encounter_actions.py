"""Save an encounter, start it and delete it."""

from engine import limits
from engine.actions.fights import count, count_view, joining, patterns
from engine.actions.fights.joining import Joined
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.foes import saved_encounters
from engine.actions.foes.foe_lists import parse_foes
from engine.actions.foes.lineups import Foes
from engine.actions.foes.saved_encounters import MOST_ENCOUNTERS, EncounterView, Saved
from engine.actions.turns import fights, street
from engine.actions.turns.fights import MOST_FIGHTERS, ActiveFight
from engine.actions.turns.room import places_taken
from engine.errors import Refusal
from engine.records.board import Encounter
from engine.table import boards
from engine.table.permissions import GM, action
from engine.table.table import Report, Table
from engine.text.tidy import free_text, key


@action(GM, "save an encounter")
def save(table: Table, name: str, foes: str, distance: int | None = None) -> EncounterView:
    """Save a typed list of foes as a named encounter. With a `distance`, it is played on a line."""
    fights.require_a_distance(distance)
    known_foes = Foes(table)
    state = Encounter(
        name=_free_name(table, name),
        foes=known_foes.with_their_origin(parse_foes(foes, known_foes.names)),
        distance=distance,
    )
    for group in filter(None, map(known_foes.group, state.foes)):
        if group.horde:
            patterns.require_a_horde_of(table.book, group.pattern, group.horde)
    entry = boards.open_board(table, "Encounter saved", state, note=state.name, audience="gm")
    return saved_encounters.view(Saved(entry.number, state.name, state), known_foes, saved_encounters.party_size(table))


def _free_name(table: Table, typed: str) -> str:
    """Return a new encounter's name, tidied. Refuses one that is empty or taken, or an encounter too many."""
    name, others = free_text(typed, "A name", limits.NAME), saved_encounters.every(table)
    if not name:
        raise Refusal("An encounter needs a name.")
    if taken := next((each for each in others if key(name) in (key(each.label), key(each.state.name))), None):
        raise Refusal(f"There is already an encounter called {taken.label}. Pick another name, or delete that one.")
    if len(others) >= MOST_ENCOUNTERS:
        raise Refusal(f"A campaign can keep {MOST_ENCOUNTERS} encounters. Delete one first.")
    return name


@action(GM, "start an encounter")
def start(table: Table, named: str | int, *, hidden: bool = False) -> Joined:
    """Add an encounter's foes to this channel's fight, which starts if none is running. The encounter stays saved."""
    encounter = saved_encounters.find(table, named).state
    groups = Foes(table).lined_up(encounter)
    running = fights.fight_here(table)
    fight = running or count.start_fight(table, encounter.distance)
    coming = sum(each.places for each in encounter.foes)
    room = MOST_FIGHTERS - (
        places_taken(fight, fight.people.values()) if running else saved_encounters.party_size(table)
    )
    if coming > room:
        way_out = "Take some out with /count leave." if running else "The party needs its places: save fewer foes."
        raise Refusal(
            f"That is {coming} foes, and this fight has room for {room} more, as it holds {MOST_FIGHTERS}. {way_out}"
        )
    place = _starting_place(fight, encounter)
    rolls = [
        roll
        for each in groups
        for roll in joining.add(
            fight,
            each.pattern,
            each.size,
            None,
            hidden=hidden,
            horde=each.horde,
            place=None if each.is_an_ally else place,
        )
    ]
    if running is None:  # The command is answered privately, so the Count's card goes out as news.
        table.news.append(TurnCalled(count_view.view(fight), []))
    return joining.joined(table, rolls)


def _starting_place(fight: ActiveFight, encounter: Encounter) -> int | None:
    """Return where an encounter's foes come in. If it has a distance and the fight has no line, ask which is meant."""
    if encounter.distance is not None and fight.state.distance is None:
        question = f"{encounter.name} starts {encounter.distance} m away, and the Count here has no line."
        if not fight.table.choose(question, {"Give it a line": True, "Play it without": False}):
            return None
        street.lay(fight, encounter.distance)
    return encounter.distance


@action(GM, "delete an encounter")
def delete(table: Table, named: str | int) -> Report:
    """Delete a saved encounter. Undo brings it back."""
    found = saved_encounters.find(table, named)
    boards.close_board(table, found.number)
    return table.report(table.log("Encounter deleted", note=found.state.name, audience="gm"))
