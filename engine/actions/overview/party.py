"""Everyone's tracks, and what is waiting on whom."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from engine.actions.by_post import waits
from engine.actions.by_post.inboxes import NAMES, THE_COUNT
from engine.actions.by_post.waits import Need, Wait
from engine.actions.rolls import roll_state
from engine.actions.turns import fights
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.stash import Stash
from engine.store import roster
from engine.table import stash
from engine.table.permissions import ANYONE, query
from engine.table.table import Table

_WHAT = NAMES | {Need.REVEAL: "To reveal"}


class OpenCard(NamedTuple):
    """A card that waits on someone: for what, and on whom."""

    card: Entry
    what: str
    names: list[str]
    moves: bool = False  # Its card is posted again and again, so a link to one message would die.


@dataclass(frozen=True)
class Party:
    guild_id: int
    characters: list[Character]
    tension: int
    waits: list[OpenCard]
    stash: Stash


@query(ANYONE)
def party(table: Table, *, public: bool = False) -> Party:
    """Look at the party, the Tension Pool and the open cards that wait on someone. `public` is for posting it."""
    characters = roster.party(table.rows)
    viewer = table.everyone if public else table.viewer
    seen = (each for each in _open_cards(table) if each.card.audience == "all" and viewer.sees(each.card))
    cards = [each for each in seen if not _is_an_npcs_roll(table, each)]
    return Party(table.actor.guild_id, characters, table.campaign.tension, cards, stash.contents(table))


@query(ANYONE)
def still_open(table: Table) -> list[OpenCard]:
    """List every card that the actor may see and someone has yet to answer, newest first."""
    return [each for each in _open_cards(table) if roll_state.visible(table, each.card)]


def _is_an_npcs_roll(table: Table, open_card: OpenCard) -> bool:
    roller = table.person(open_card.card.character) if open_card.card.kind == "roll" else None
    return roller is not None and roller.npc


def _open_cards(table: Table) -> list[OpenCard]:
    """Gather the waits by their cards, newest first. A near miss is left out, since a GM need offer nothing."""
    awaited = (each for each in waits.everything(table) if each.need is not Need.OFFER)
    found = {number: _card_of(table, list(own)) for number, own in groupby(awaited, lambda each: each.card.number)}
    for fight in fights.running(table):  # One whose turn is held up by another card is still open.
        up = [each.name for each in fight.order[:1] if each.number in fight.in_sight]
        found.setdefault(fight.board.number, OpenCard(fight.entry, THE_COUNT, up or ["the GM"], moves=True))
    return [found[number] for number in sorted(found, reverse=True)]


def _card_of(table: Table, own: list[Wait]) -> OpenCard:
    first, people = own[0], table.people(each.character for each in own)
    what = THE_COUNT if first.is_on_the_count else _WHAT.get(first.need, first.card.title)
    names = [each.name for each in people.values()] or ["the GM"]
    return OpenCard(first.card, what, names, first.is_on_the_count)
