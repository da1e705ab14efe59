"""Work on a whole campaign, cut into transactions so short that other servers play on between them."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from engine.actions.campaign import campaign_data
from engine.actions.campaign.campaign_data import Staged
from engine.errors import Unavailable
from engine.files.packing import Packed, write_batch
from engine.game import Action, Done, Game
from engine.queries import exports
from engine.records.campaign import Actor
from engine.store import bulk, erasure
from engine.store.campaigns import open_campaign
from engine.table.table import Table

T = TypeVar("T")
LANE = -1  # all such writing takes the turns of one server
LONGEST_REST = 0.02  # seconds


async def export(game: Game, actor: Actor, *, log: bool, size_limit: int | None) -> tuple[str, bytes]:
    return await _long_look(game, actor, lambda table: exports.export(table, log=log, size_limit=size_limit))


@asynccontextmanager
async def staged(game: Game, packed: Packed) -> AsyncIterator[Staged]:
    """Write a file as a hidden campaign, for `restore`. Afterwards, whichever campaign is not in use is deleted."""
    campaign_id = await game.database.write(partial(bulk.insert_hidden, now=game.clock()), LANE)
    try:
        for batch in packed.batches:
            await _then_rest(game.database.write(partial(write_batch, campaign_id=campaign_id, batch=batch), LANE))
        yield Staged(campaign_id, packed)
    finally:
        with suppress(Unavailable):  # `finish_interrupted` catches up
            await game.database.write(partial(bulk.discard_if_hidden, campaign_id=campaign_id), LANE)
            await delete_discarded(game)


async def delete_discarded(game: Game) -> None:
    hidden = await game.database.read(bulk.hidden)
    discarded = [campaign_id for campaign_id, is_discarded in hidden.items() if is_discarded]
    for campaign_id in discarded:
        while await _then_rest(game.database.write(partial(bulk.delete_some, campaign_id=campaign_id), LANE)):
            pass
    if discarded:
        await game.database.scrub()


async def prepare_to_forget(
    game: Game, actor: Actor, update_cards: Callable[[Actor, Done[None]], object] | None = None
) -> Action[None]:
    """Take the actor out of the older part of a long log. Gives the action that forgets the rest."""
    *early, last = await _long_look(game, actor, lambda table: erasure.portions(table.rows, actor.user_id))
    for portion in early:
        done = await _then_rest(
            game.act(replace(actor, interaction_id=None), partial(campaign_data.forget, portion=portion))
        )
        if update_cards and (done.tidy or done.spent_calls):
            update_cards(actor, done)
    return partial(campaign_data.forget, portion=last)


async def finish_interrupted(game: Game) -> None:
    """Housekeeping: what a crash has left of an import, an erasure or a forgetting."""
    if await game.database.read(bulk.hidden):
        await game.database.write(partial(bulk.discard_abandoned, now=game.clock()), LANE)
        await delete_discarded(game)
    for guild_id, campaign_id, user_id in await game.database.read(erasure.unfinished):
        actor = Actor(guild_id=guild_id, user_id=user_id, pressed_in=campaign_id)
        await game.act(actor, await prepare_to_forget(game, actor))


async def _long_look(game: Game, actor: Actor, query: Action[T]) -> T:
    """One snapshot, as `Game.look` has, without taking one of the few turns that look-ups share."""

    def run(connection: sa.Connection) -> T:
        rows, seated = open_campaign(connection, actor, writing=False)
        return query(Table(rows, actor, seated, game.roller, game.clock()))

    return await game.database.read(run)


async def _then_rest(step: Awaitable[T]) -> T:
    """Leave the database to play for as long as the step took."""
    start = time.monotonic()
    result = await step
    await asyncio.sleep(min(time.monotonic() - start, LONGEST_REST))
    return result
