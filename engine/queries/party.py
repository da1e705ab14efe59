"""Everyone's tracks, and what is waiting on whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.mechanics import boards
from engine.mechanics.combat import standoffs
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.group_rolls import tallies
from engine.mechanics.rolls import roll_state
from engine.records.board import WAITS_ON_NOBODY, Board, Fight, Standoff, hide_of
from engine.records.character import Character
from engine.records.entry import Entry
from engine.store import history, roster
from engine.store.mapping import ENTRIES
from engine.table.permissions import ANYONE, query
from engine.table.table import Table

BOARDS_SEARCHED = history.MOST_CARDS
TO_REVEAL = "To reveal"


class Wait(NamedTuple):
    card: Entry
    what: str
    names: list[str]
    to_act: Sequence[int] = ()  # the characters in sight who can answer it now


@dataclass(frozen=True)
class Party:
    guild_id: int
    characters: list[Character]
    tension: int
    waits: list[Wait]


@query(ANYONE)
def party(table: Table) -> Party:
    characters = roster.party(table.rows)
    waits = [each for each in _waits(table, characters) if each.card.audience == "all"]
    return Party(table.actor.guild_id, characters, table.campaign.tension, waits)


@query(ANYONE)
def still_open(table: Table) -> list[Wait]:
    """Every card that someone has yet to answer, newest first."""
    characters = [*roster.party(table.rows), *(each for each in roster.with_open_rolls(table.rows) if each.npc)]
    return [each for each in _waits(table, characters) if roll_state.visible(table, each.card)]


def _waits(table: Table, characters: list[Character]) -> list[Wait]:
    unsettled = history.unsettled_boards(table.rows, BOARDS_SEARCHED)
    history.load(table.rows, ENTRIES, [*(each.number for each in unsettled), *(each.open_roll for each in characters)])
    names = {each.number: each.name for each in roster.listings(table.rows)} if unsettled else {}
    waits = [_board_wait(table, board, names) for board in unsettled]
    waits += [_roll_wait(table, character, roll) for character in characters for roll in _open_rolls(table, character)]
    return sorted(filter(None, waits), key=lambda wait: -wait.card.number)


def _board_wait(table: Table, board: Board, names: dict[int, str]) -> Wait | None:
    """`names` has every character who is still here."""
    if isinstance(board.state, WAITS_ON_NOBODY):
        return None
    if isinstance(board.state, Fight):
        fight = ActiveFight(table, board)
        order = [each for each in fight.order if fight.state.begun or not fight.fighter(each).hidden]
        up = ["the GM" if fight.fighter(each).hidden else each.name for each in order[:1]]
        return Wait(fight.entry, "The Count", up, _free_to_act(fight))
    _, entry = boards.stored_board(table, board.number)
    if isinstance(board.state, Standoff):
        targets = table.people([board.state.target])
        return Wait(entry, "A Reaction", [each.name for each in targets.values()], list(targets))
    waiting = tallies.waiting_on(table, board, names)
    if hide_of(board.state) and not waiting:
        return Wait(entry, TO_REVEAL, ["the GM"])
    return None if waiting is None else Wait(entry, entry.title, [names[each] for each in waiting], waiting)


def _free_to_act(fight: ActiveFight) -> list[int]:
    """Nobody before the start, or while whoever is up has an attack waiting for a Reaction."""
    up = [each.number for each in fight.order[:1] if fight.state.begun and not fight.fighter(each).hidden]
    is_held = up and any(each.state.attacker in up for each in standoffs.waiting(fight.table))
    return [] if is_held else up


def _open_rolls(table: Table, character: Character) -> list[Entry]:
    own = table.rows.get(ENTRIES, character.open_roll)
    return [own, *roll_state.reopened_beside(table, own)] if own else []


def _roll_wait(table: Table, character: Character, last: Entry) -> Wait | None:
    if not (last.roll.offer or last.roll.outcome.critical):
        return None
    view = roll_state.view(table, last)
    if view.answer:
        return Wait(last, "A cost is offered", [character.name], [character.number])
    return Wait(last, "A benefit to pick", [character.name], [character.number]) if view.benefits else None
