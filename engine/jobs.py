"""Work on a whole campaign, cut into transactions so short that other servers play on between them."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from engine.actions.campaign import campaign_data, exports
from engine.actions.campaign.campaign_data import Staged
from engine.actions.hooks import HOOKS
from engine.errors import Unavailable
from engine.files.packing import Packed, write_batch
from engine.game import Action, Done, Game
from engine.records.calls import PostedCall
from engine.records.campaign import Actor
from engine.store import bulk, erasure
from engine.store.campaigns import open_campaign
from engine.store.cards import withdrawals
from engine.table.table import Table

T = TypeVar("T")
LANE = -1  # All of this writing shares one place in the writer's rotation, as if it were one server.
LONGEST_REST = 0.02  # seconds
_importing: list[int] = []  # the servers whose imports this process is writing now


async def export(game: Game, actor: Actor, *, log: bool, size_limit: int | None) -> tuple[str, bytes]:
    """Export the actor's campaign. Returns the file's name and bytes."""
    return await long_look(game, actor, lambda table: exports.export(table, log=log, size_limit=size_limit))


@asynccontextmanager
async def staged(game: Game, guild_id: int, packed: Packed) -> AsyncIterator[Staged]:
    """Write a file as a hidden campaign, for `restore`. Afterwards, whichever campaign is not in use is deleted."""
    _importing.append(guild_id)
    try:
        campaign_id = await game.database.write(partial(bulk.insert_hidden, guild_id=guild_id), LANE)
        for batch in packed.batches:
            await _then_rest(game.database.write(partial(write_batch, campaign_id=campaign_id, batch=batch), LANE))
        yield Staged(campaign_id, packed)
    finally:
        _importing.remove(guild_id)
        # If the bot is stopping or the database is down, `finish_interrupted` deletes it later.
        if not isinstance(sys.exception(), asyncio.CancelledError):
            with suppress(Unavailable):
                await delete_leftovers(game, lambda guild: guild == guild_id)


async def delete_leftovers(game: Game, serves: Callable[[int], bool]) -> None:
    """Delete every discarded campaign, and every half-written import that nothing is writing any longer.

    `serves` says whether a server is this process's. Another process may still be writing the others' imports.
    """
    hidden = await game.database.read(bulk.hidden)
    doomed = [each for each, guild in hidden.items() if guild is None or (serves(guild) and guild not in _importing)]
    for campaign_id in doomed:
        if await game.database.write(partial(bulk.discard_if_hidden, campaign_id=campaign_id), LANE):
            while await _then_rest(game.database.write(partial(bulk.delete_some, campaign_id=campaign_id), LANE)):
                pass
    if doomed:
        await game.database.scrub()


async def prepare_to_forget(
    game: Game, actor: Actor, update_cards: Callable[[Actor, Done[None]], object] | None = None
) -> Action[None]:
    """Erase the actor from the older part of a long log. Returns the action that erases the rest."""
    *early, last = await long_look(game, actor, lambda table: erasure.portions(table.rows, actor.user_id))
    for portion in early:
        done = await _then_rest(
            game.act(replace(actor, interaction_id=None), partial(campaign_data.forget, portion=portion))
        )
        if update_cards and (done.tidy or done.spent_calls):
            update_cards(actor, done)
    return partial(campaign_data.forget, portion=last)


async def finish_interrupted(game: Game, serves: Callable[[int], bool]) -> list[tuple[Actor, Done[None]]]:
    """Finish what a crash has left of an import, an erasure or a forgetting. Returns what the tables must be shown."""
    await delete_leftovers(game, serves)
    steps: list[tuple[Actor, Done[None]]] = []
    for guild_id, campaign_id, user_id in await game.database.read(erasure.unfinished):
        if serves(guild_id):
            actor = Actor(guild_id=guild_id, user_id=user_id, pressed_in=campaign_id)
            last_step = await prepare_to_forget(game, actor, lambda *step: steps.append(step))
            steps.append((actor, await game.act(actor, last_step)))
    return steps


async def cards_to_blank(game: Game) -> list[tuple[int, PostedCall]]:
    """List the posted cards of erased entries that still show, each with its server."""
    return await game.database.read(withdrawals.waiting)


async def note_blanking(game: Game, guild_id: int, card: PostedCall, *, may_work_later: bool) -> None:
    """Record a try at blanking an erased entry's card. One that `may_work_later` is tried again for some days."""
    if not may_work_later or withdrawals.is_overdue(card, game.clock()):
        with suppress(Unavailable):  # It is then blanked once more, which does no harm.
            await game.database.write(partial(withdrawals.forget, guild_id=guild_id, card=card), LANE)


async def long_look(game: Game, actor: Actor, query: Action[T]) -> T:
    """Run a slow query on one snapshot, as `Game.look` does, without holding one of the slots for look-ups."""

    def run(connection: sa.Connection) -> T:
        rows, seat = open_campaign(connection, actor, writing=False)
        return query(Table(rows, actor, seat, game.roller, game.clock(), HOOKS))

    return await game.database.read(run)


async def _then_rest(step: Awaitable[T]) -> T:
    """Await a step, and then pause for as long as it took, up to `LONGEST_REST`, so that play gets a turn."""
    start = time.monotonic()
    result = await step
    await asyncio.sleep(min(time.monotonic() - start, LONGEST_REST))
    return result
