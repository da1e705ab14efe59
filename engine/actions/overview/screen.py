"""What a GM keeps an eye on during play, and whom to remind."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.by_post import inboxes, reminders, stalls, waits
from engine.actions.by_post.reminders import Reminder
from engine.actions.by_post.stalls import Stalled
from engine.actions.by_post.waits import Need
from engine.actions.fights import count_view, morale
from engine.actions.fights.count_view import FightView
from engine.actions.overview import screen_taps
from engine.actions.turns import copies, fights
from engine.content.book import BOOK
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.entry import Audience
from engine.rules.combat.fighters import Fighter
from engine.store import roster
from engine.store.log import history
from engine.table.inbox import Inbox
from engine.table.permissions import GM, query
from engine.table.secrecy import where_it_belongs
from engine.table.table import Report, Table
from engine.text.tidy import key

_USE = "use the GM screen"


class Figure(NamedTuple):
    """A character on the GM's screen."""

    character: Character
    fighter: Fighter | None  # in any channel's fight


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
    stalled: Stalled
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
    awaited, to_undo = waits.everything(table), screen_taps.next_to_undo(table)
    return Screen(
        table.actor.guild_id,
        campaign.tension,
        campaign.tension_generation,
        fight,
        _figures(table, fighters),
        *inboxes.of_a_gm(table),
        to_apply=[table.report(each) for each in history.awaiting_apply(table.rows)],
        to_reveal=[each.card.number for each in awaited if each.need is Need.REVEAL],
        can_nudge=any(reminders.can_be_nudged(table, each) for each in awaited),
        to_undo=table.report(to_undo) if to_undo else None,
        undone_with_it=len(history.parts_of(table.rows, to_undo.number)) if to_undo else 0,
        last_entry=campaign.last_entry,
        stalled=stalls.lasting(table),
        morale_is_due=bool(here and morale.due(here)),
        conditions=sorted(table.book.conditions, key=lambda name: (name not in BOOK.conditions, key(name))),
    )


@query(GM, _USE)
def nudge(table: Table) -> dict[int, Reminder]:
    """List by channel the players whom public cards are waiting on, or refuse if there are none."""
    by_channel = reminders.of_the_players(table)
    if not by_channel:
        raise Refusal("Nothing in the open is waiting on a player now, so nobody was nudged.")
    return where_it_belongs(table, by_channel)


def _figures(table: Table, first: list[Character]) -> list[Figure]:
    """List the screen's characters: `first`, then the rest of the party, then the other NPCs in play."""
    in_play = {each.number for each in copies.worth_suggesting(table, roster.listings(table.rows))}
    npcs = [each for each in roster.npcs(table.rows) if each.number in in_play]
    everyone = {each.number: each for each in (*first, *roster.party(table.rows), *npcs)}
    return [Figure(each, fights.fighter_of(table, each)) for each in everyone.values()]
