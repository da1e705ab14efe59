"""What a GM keeps an eye on during play, and whom to remind."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.by_post import inboxes
from engine.actions.fights import count_view, morale
from engine.actions.fights.count_view import FightView
from engine.actions.overview import party, screen_taps
from engine.actions.overview.party import OpenCard
from engine.actions.turns import copies, fights
from engine.content.book import BOOK
from engine.errors import Refusal
from engine.records.board import Request
from engine.records.character import Character
from engine.records.entry import Audience, Entry
from engine.rules.combat.fighters import Fighter
from engine.store import history, roster
from engine.store.mapping import BOARDS
from engine.table.inbox import Inbox
from engine.table.permissions import GM, query
from engine.table.table import Report, Table
from engine.text.tidy import key

_USE = "use the GM screen"


class Figure(NamedTuple):
    """A character on the GM's screen."""

    character: Character
    fighter: Fighter | None  # in any channel's fight


class Reminder(NamedTuple):
    """A public card, and the players that it waits on. It holds no names, so it can give none away."""

    card: Entry
    what: str
    players: list[int]
    moves: bool


@dataclass(frozen=True)
class Nudge:
    """The reminders to post for players whom cards are waiting on."""

    guild_id: int
    reminders: list[Reminder]


@dataclass(frozen=True)
class Screen:
    guild_id: int
    tension: int
    generation: int
    fight: FightView | None  # this channel's
    figures: list[Figure]  # its fighters in order, then the rest of the party, then the other NPCs
    on_the_gm: Inbox
    on_others: Inbox
    to_apply: list[Report]  # secret rolls whose consequences wait
    to_reveal: list[int]  # requests and contests whose rolls are all in
    can_nudge: bool
    to_undo: Report | None
    undone_with_it: int  # further entries of the same command
    last_entry: int
    conditions: list[str]  # the book's, and then the campaign's own
    morale_is_due: bool = False
    audience: Audience = "gm"


@query(GM, _USE)
def may_use(table: Table) -> None:
    """Refuse anyone but a GM. It is asked at every tap, since players may also take some of the screen's actions."""


@query(GM, _USE)
def show(table: Table) -> Screen:
    """Gather all that the GM's screen shows."""
    here, campaign = fights.fight_here(table), table.campaign
    fight = count_view.view(here, behind_the_screen=True) if here else None
    fighters = [*here.order, *here.people.values()] if here else []
    waits, to_undo = _waits(table), screen_taps.next_to_undo(table)
    return Screen(
        table.actor.guild_id,
        campaign.tension,
        campaign.tension_generation,
        fight,
        _figures(table, fighters),
        *inboxes.of_a_gm(table),
        to_apply=[table.report(each) for each in history.awaiting_apply(table.rows)],
        to_reveal=[each.card.number for each in waits if each.what.endswith(inboxes.TO_REVEAL)],
        can_nudge=bool(_reminders(table, waits)),
        to_undo=table.report(to_undo) if to_undo else None,
        undone_with_it=len(history.parts_of(table.rows, to_undo.number)) if to_undo else 0,
        last_entry=campaign.last_entry,
        morale_is_due=bool(here and morale.due(here)),
        conditions=sorted(table.book.conditions, key=lambda name: (name not in BOOK.conditions, key(name))),
    )


@query(GM, _USE)
def nudge(table: Table) -> Nudge:
    """List the players whom public cards are waiting on, or refuse if there are none."""
    reminders = _reminders(table, _waits(table))
    if not reminders:
        raise Refusal("Nothing in the open is waiting on a player now, so nobody was nudged.")
    return Nudge(table.actor.guild_id, reminders)


def _figures(table: Table, first: list[Character]) -> list[Figure]:
    """List the screen's characters: `first`, then the rest of the party, then the other NPCs in play."""
    in_play = {each.number for each in copies.worth_suggesting(table, roster.listings(table.rows))}
    npcs = [each for each in roster.npcs(table.rows) if each.number in in_play]
    everyone = {each.number: each for each in (*first, *roster.party(table.rows), *npcs)}
    return [Figure(each, fights.fighter_of(table, each)) for each in everyone.values()]


def _waits(table: Table) -> list[OpenCard]:
    """List what is waiting, with each request named by its check, since they all have the same title."""
    waits = []
    for wait in party.still_open(table):
        board = table.rows.get(BOARDS, wait.card.number)
        asked = board.state.check if board and isinstance(board.state, Request) else None
        what = f"{asked.name} roll" if asked else wait.card.title
        if wait.what == party.TO_REVEAL:
            waits.append(wait._replace(what=what + inboxes.TO_REVEAL))
        else:
            waits.append(wait._replace(what=what) if asked else wait)
    return waits


def _reminders(table: Table, waits: list[OpenCard]) -> list[Reminder]:
    """Pair each public card that waits with the players who can answer it."""
    owners = {each.number: each.owner_id for each in roster.party(table.rows) if not each.hollow}
    reminders = []
    for wait in waits:
        players = dict.fromkeys(filter(None, map(owners.get, wait.to_act)))
        if players and wait.card.audience == "all":
            reminders.append(Reminder(wait.card, wait.what, list(players), wait.moves))
    return reminders
