"""Chronicle, on the journal and the recap, and Print, on a sheet's menu."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from bot.answering import Exchange, Interaction
from bot.answering.faults import reason_for
from bot.features.characters.ids import PrintSheet
from bot.features.chronicle.cards import files as cards
from bot.features.chronicle.ids import OpenFullChronicle
from bot.features.journal.ids import OpenChronicle
from bot.kit.parts import Card
from bot.kit.replies import private
from bot.wiring.router import Press, handles
from engine.actions.chronicle import chronicles
from engine.actions.chronicle.chronicles import Scope
from engine.errors import Refusal
from engine.printing import running, sheets
from engine.printing.volumes import Volume

MOST_BYTES = 8 * 2**20  # of one file, whatever more Discord allows, so that a phone can open it
MOST_MINUTES = 13  # An interaction can be answered for 15.
_TOO_LONG = (
    f"The chronicle was not finished within {MOST_MINUTES} minutes, which is as long as Discord waits. "
    "Try again when I am less busy."
)
_asking: set[tuple[int, int]] = set()  # the server and user of each chronicle that is under way


@handles(OpenChronicle)
async def open_chronicle(press: Press, control: OpenChronicle) -> None:
    await _send(press.interaction, full=False)


@handles(OpenFullChronicle)
async def open_full_chronicle(press: Press, control: OpenFullChronicle) -> None:
    await _send(press.interaction, full=True)


async def _send(interaction: Interaction, *, full: bool) -> None:
    """Say in private that a chronicle is being written, and put it, or the reason for none, in that card's place."""
    async with Exchange(interaction) as exchange:
        scope = (await exchange.look(lambda table: chronicles.scope_of(table, full=full))).by_actor
        with _one_at_a_time(exchange.actor.guild_id, exchange.actor.user_id):
            await exchange.send(private(cards.writing_card()))
            await _write(exchange, scope)


async def _write(exchange: Exchange, scope: Scope) -> None:
    interaction = exchange.interaction
    server = interaction.guild.name if interaction.guild else ""
    is_first = True

    async def answer(card: Card) -> None:
        nonlocal is_first
        await (exchange.delivery.revise(card) if is_first else exchange.send(private(card)))
        is_first = False

    async def deliver(volume: Volume) -> None:
        await answer(cards.volume_card(volume, scope))

    try:
        async with asyncio.timeout(60 * MOST_MINUTES), exchange.long_job():
            most_bytes = min(interaction.filesize_limit, MOST_BYTES)
            await running.write(exchange.host.game, exchange.actor, scope, server, most_bytes, deliver)
    except Exception as fault:
        await answer(cards.failed_card(_TOO_LONG if isinstance(fault, TimeoutError) else reason_for(fault)))


@contextmanager
def _one_at_a_time(guild_id: int, user_id: int) -> Iterator[None]:
    if (guild_id, user_id) in _asking:
        raise Refusal("I am writing your chronicle already. It will appear above.")
    _asking.add((guild_id, user_id))
    try:
        yield
    finally:
        _asking.remove((guild_id, user_id))


@handles(PrintSheet)
async def print_sheet(press: Press, control: PrintSheet) -> None:
    async with Exchange(press.interaction) as exchange:
        found = await exchange.look(lambda table: chronicles.printable(table, control.character))
        await exchange.send(private(cards.printed_card(await exchange.crunch(sheets.printed, found.by_actor))))
