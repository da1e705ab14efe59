"""An attack that waits for its target's Reaction."""

from dataclasses import dataclass

from engine.actions.attacks import defending
from engine.actions.turns import fights
from engine.records.board import PendingAttack
from engine.records.character import People
from engine.records.entry import Entry
from engine.rules.sheets.mettle import Reaction
from engine.table import boards
from engine.table.table import Table


@dataclass(frozen=True)
class ReactionPrompt:
    """What the card of an attack that waits for a Reaction shows."""

    entry: Entry
    open: bool
    state: PendingAttack
    people: People
    guards: tuple[tuple[Reaction, int], ...] = ()  # what the target may do, and the Defense that each adds
    pinged_by_the_count: bool = False  # The fight's turn card calls on the target, which saves a message.


def prompt_for(table: Table, number: int) -> ReactionPrompt:
    """Work out what the card of a waiting attack shows now."""
    board, entry = boards.stored_board(table, number)
    state = board.state
    assert isinstance(state, PendingAttack)
    target = table.person(state.target)
    attacker = table.person(state.attacker)
    guards = defending.guards(table, target, state.weapon) if target else {}
    fight = fights.fight_of(table, attacker) if attacker else None
    is_in_its_channel = fight is not None and fight.entry.channel_id == entry.channel_id
    people = table.people(state.characters)
    return ReactionPrompt(entry, board.open, state, people, tuple(guards.items()), is_in_its_channel)
