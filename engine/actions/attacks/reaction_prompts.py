"""An attack that waits for its targets' Reactions."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.attacks import defending
from engine.actions.turns import fights
from engine.records.board import PendingAttack
from engine.records.character import People
from engine.records.entry import Entry
from engine.rules.sheets.mettle import Reaction
from engine.table import boards
from engine.table.table import Table


class Asked(NamedTuple):
    """A target who has yet to answer."""

    number: int
    guards: tuple[tuple[Reaction, int], ...]  # what they may do, and the Defense that each adds


@dataclass(frozen=True)
class ReactionPrompt:
    """What the card of an attack that waits for a Reaction shows."""

    entry: Entry
    open: bool
    state: PendingAttack
    people: People
    asked: tuple[Asked, ...] = ()
    pinged_by_the_count: bool = False  # The fight's turn card calls on the target, which saves a message.
    time_is_up: int | None = None


def prompt_for(table: Table, number: int) -> ReactionPrompt:
    """Work out what the card of a waiting attack shows now."""
    board, entry = boards.stored_board(table, number)
    state = board.state
    assert isinstance(state, PendingAttack)
    attacker = table.person(state.attacker)
    targets = filter(None, map(table.person, state.waits_for))
    asked = tuple(Asked(each.number, tuple(defending.guards(table, each, state.weapon).items())) for each in targets)
    fight = fights.fight_of(table, attacker) if attacker else None
    is_in_its_channel = fight is not None and fight.entry.channel_id == entry.channel_id
    people = table.people(state.characters)
    return ReactionPrompt(
        entry, board.open, state, people, asked, is_in_its_channel, table.hooks.time_is_up(table, board)
    )
