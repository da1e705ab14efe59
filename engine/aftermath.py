"""What follows every action within its transaction: who is told, which cards are out of date, and what goes on."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions.by_post import calls, deadlines, going_on
from engine.actions.fights import turn_calls
from engine.actions.fights.turn_calls import FightEnded, TurnCalled
from engine.actions.overview import stale_cards
from engine.actions.tactics import setting_off
from engine.actions.turns import deaths
from engine.records.calls import Call, PostedCall
from engine.store.cards import postings
from engine.store.cards.postings import Posting
from engine.table import game_masters
from engine.table.table import Table


class Aftermath(NamedTuple):
    """What an action leaves to be done once it is committed. A query leaves nothing."""

    goes_on: Sequence[going_on.Sequel] = ()
    spent_calls: Sequence[PostedCall] = ()


def follow(table: Table, posted: Sequence[Posting]) -> Aftermath:
    """Take the steps that end an action. `posted` is the postings that were saved with it."""
    if table.is_gone:
        return Aftermath()
    if table.entries:
        table.sight.remember()
    game_masters.note_who_acted(table)  # A GM who has just acted is not pinged by what follows.
    table.call_for_pool_roll()
    deaths.announce_deaths(table)

    setting_off.mark(table)  # A turn that is about to play itself waits on nobody.
    turn_calls.announce(table)
    goes_on = going_on.due(table)

    stale_cards.mark(table)
    calls.announce(table)  # It goes by the cards that were marked, and gives each turn card its pings.
    _note_cards_due(table)
    stale_cards.settle(table)
    has_a_new_call = any(isinstance(each.key, Call) for each in posted)
    spent_calls = stale_cards.spent_calls(table) if has_a_new_call or stale_cards.may_have_spent_calls(table) else ()

    deadlines.keep_in_step(table)
    return Aftermath(goes_on, spent_calls)


def _note_cards_due(table: Table) -> None:
    """Record each turn card that this action calls for, so that it is posted even if the process dies first."""
    campaign = table.campaign
    for news in (each for each in table.news if isinstance(each, TurnCalled | FightEnded)):
        fight, pings = news.fight.entry, news.pings if isinstance(news, TurnCalled) else ()
        if channel_id := fight.channel_id or table.actor.channel_id:
            postings.note_due(table.rows.connection, campaign.id, fight.number, channel_id, campaign.last_entry, pings)
