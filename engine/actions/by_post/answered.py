"""What the one message of some safe answers tells. It is read from the log, so it follows a Push or an undo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.rolls import roll_state
from engine.actions.rolls.roll_state import RollView
from engine.actions.tactics import played_turns
from engine.actions.tactics.played_turns import FoesPlayed
from engine.records.board import PendingAttack
from engine.records.changes import BoardChange
from engine.records.character import People
from engine.records.entry import Entry
from engine.rules.sheets.mettle import Reaction
from engine.store.log import history
from engine.store.mapping import BOARDS
from engine.table.table import Table

PASSES = "Lets play go on"  # the title of the entry that passes up a character's choices


class Met(NamedTuple):
    """How a target met an attack."""

    target: int
    reaction: Reaction | None


class BlindRoll(NamedTuple):
    """All that the table knows of a blind roll."""

    character: int
    board: int


@dataclass(frozen=True)
class AnsweredFor:
    """News, and a card: what was done for players who did not answer, as it stands now."""

    entry: Entry  # the first, whose undo takes the rest back
    played: FoesPlayed  # its public entries
    met: Mapping[int, Met]  # by the entry that answered an attack
    blind: Sequence[BlindRoll]
    open_rolls: Sequence[RollView]  # those whose cards would have a button to press
    people: People
    whom: Sequence[int]  # the characters who were answered for


def is_the_head(entry: Entry) -> bool:
    """Whether this is the entry that some safe answers are parts of."""
    return entry.unpressed is not None and entry.part_of is None


def view(table: Table, entry: Entry) -> AnsweredFor:
    """Work out what the card of some safe answers shows now."""
    played, parts = played_turns.view(table, entry), history.parts_of(table.rows, entry.number)
    met = {each.number: found for each in played.deeds if (found := _met_in(table, each))}
    blind = [
        BlindRoll(each.character, each.board)
        for each in parts
        if each.audience == "blind" and each.character and each.board
    ]
    people = played.people | table.people(each.character for each in blind)
    acting = (
        met[each.number].target if each.number in met else each.character
        for each in played.deeds
        if _was_awaited(each, entry)
    )
    whom = dict.fromkeys((*acting, *(each.character for each in blind)))
    rolls = (roll_state.view(table, each) for each in played.deeds if each.kind == "roll")
    return AnsweredFor(
        entry,
        played,
        met,
        blind,
        [each for each in rolls if _offers_a_choice(each)],
        people,
        [each for each in whom if each and each in people and not people[each].npc],
    )


def _was_awaited(deed: Entry, head: Entry) -> bool:
    """Whether a deed is an answer, and not a roll to resist that one of the answers demanded."""
    return deed.board is None or deed.board < head.number


def _met_in(table: Table, entry: Entry) -> Met | None:
    """Return whose answer to a waiting attack an entry holds. The last answer is logged as the attack's roll."""
    board = table.rows.get(BOARDS, entry.prompt if entry.kind == "roll" else entry.board)
    if board is None or not isinstance(board.state, PendingAttack):
        return None
    if entry.kind == "roll":
        strikes = (each for each in entry.roll.strikes if each.attack.target in board.state.waits_for)
        strike = next(strikes, entry.roll)
        named = {each.name for each in strike.declaration.modifiers}
        return Met(strike.attack.target, next((each for each in Reaction if each.value in named), None))
    states = (each.after for each in entry.changes if isinstance(each, BoardChange))
    after = next((each for each in states if isinstance(each, PendingAttack)), None)
    return Met(entry.character, after.answers.get(entry.character)) if after and entry.character else None


def _offers_a_choice(view: RollView) -> bool:
    by_a_player = view.character is not None and not view.character.npc
    own = view.push or view.steel or view.benefits or view.offer or view.answer or view.burn or view.second_shot
    return bool(view.intercept or view.answers or (by_a_player and own))
