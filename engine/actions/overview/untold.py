"""Finish telling a channel of a deadline's answer, after a kill or a fault of Discord's. All is read from the log."""

from collections.abc import Collection
from typing import NamedTuple

from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.by_post import deadlines, stalls, waits
from engine.actions.by_post.answered import AnsweredFor
from engine.actions.by_post.expiry import Paused
from engine.actions.group_rolls.resistance import Demanded
from engine.actions.group_rolls.tallies import RequestTally
from engine.actions.overview import live_cards, stale_cards
from engine.actions.tactics.played_turns import FoesPlayed
from engine.records.deadlines import Key, Step, Watch, Why
from engine.records.entry import THE_TABLE, Entry
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table


class Untold(NamedTuple):
    """An answer, by its first entry, and the entries since whose cards are not known to have been posted."""

    head: int
    missing: Collection[int]


def claim(table: Table, watch: Watch) -> Untold | None:
    """Take the next answer in the actor's channel that may be untold."""
    for key, each in sorted(deadlines.stored(table).items()):
        if each.step is Step.TELLING and each.channel_id == table.actor.channel_id and watch.finds_due(each.due_at):
            if each.tries >= deadlines.MOST_TRIES:
                stalls.stop_here(table, Why.DISCORD)
            elif table.rows.get(ENTRIES, key.card):
                deadlines.change(table, {key: deadlines.next_try(table, each)})
                return Untold(key.card, list(_unposted(table, _made_by_nobody_since(table, key.card))))
            give_up(table, key.card)
    return None


def retell(table: Table, head: int) -> None:
    """Make news again of whatever an answer led to that has no card, and mark the cards that it put out of date."""
    since = _made_by_nobody_since(table, head)
    table.news += _unposted(table, since).values()
    if since and deadlines.is_paused(table):
        table.news.append(Paused(table.campaign.gm_call))
    stale_cards.mark_again(table, since)


def finish(table: Table, head: int) -> None:
    """Count an answer as told, unless a card of it is still missing. Then it is tried again."""
    if not _unposted(table, _made_by_nobody_since(table, head)):
        give_up(table, head)


def give_up(table: Table, head: int) -> None:
    """Stop trying to tell of an answer. The log still has it."""
    deadlines.change(table, {}, dropped=[Key(head)])


def _made_by_nobody_since(table: Table, head: int) -> list[Entry]:
    """List an answer's standing entries, and those of the play that went on by itself after it."""
    since = history.seen_after(table.rows, THE_TABLE, head - 1)
    return [each for each in since if each.actor_id is None and each.made_in == table.actor.channel_id]


def _unposted(table: Table, entries: Collection[Entry]) -> dict[int, object]:
    """The news of each of these entries that should have a card and has none, by its number."""
    waiting = {each.card.number for each in waits.everything(table) if not each.is_on_the_count}
    found: dict[int, object] = {}
    for entry in entries:
        if entry.message_id is None and not entry.undone_by and (entry.part_of is None or entry.number in waiting):
            view = live_cards.view_of(table, entry)
            if isinstance(view, RequestTally):
                found[entry.number] = Demanded(view)
            elif isinstance(view, AnsweredFor | ReactionPrompt) or (isinstance(view, FoesPlayed) and not view.is_empty):
                found[entry.number] = view
    return found
