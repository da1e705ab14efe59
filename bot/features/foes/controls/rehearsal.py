"""Run a rehearsal, show its estimate as it is refined, and stop it."""

import asyncio
import time
from dataclasses import replace
from typing import NamedTuple

from bot.answering import Exchange, Interaction
from bot.answering.faults import reason_for
from bot.features.foes.cards import rehearsal as cards
from bot.features.foes.cards.rehearsal_chart import rehearsal_chart
from bot.features.foes.ids import RehearseEncounter, StopRehearsal
from bot.kit.parts import Card, Reply
from bot.kit.replies import replacing
from bot.wiring.router import Press, handles
from engine.actions.foes import encounter_lists
from engine.actions.foes.encounter_lists import Matchup
from engine.errors import Refusal, Restarting
from engine.rehearsal.results import Ending, Rehearsal
from engine.rehearsal.running import rehearse

FIRST_ESTIMATE = 50  # fights
SECONDS_BETWEEN_EDITS = 2.0  # Discord takes about five edits of a message in two seconds.
SECONDS_BETWEEN_LOOKS = 0.05


class _Running(NamedTuple):
    user_id: int
    playing: asyncio.Task[None]


# By the interaction that asked for each. A server's presses all reach the one process, and a rehearsal dies with it.
_running: dict[int, _Running] = {}


async def show_rehearsal(interaction: Interaction, named: str | int) -> None:
    """Rehearse an encounter, on one private card that shows how far it has come and then what it found."""
    async with Exchange(interaction) as exchange:
        matchup = (await exchange.look(lambda table: encounter_lists.matchup(table, named))).by_actor
        found: list[Ending] = []
        playing = asyncio.create_task(_play_in_its_turn(exchange, matchup, found))
        _running[interaction.id] = _Running(interaction.user.id, playing)
        try:
            await _show_progress(exchange, matchup, found, playing)
        finally:
            playing.cancel()
            del _running[interaction.id]
        await exchange.delivery.revise(await _last_card(exchange, matchup, Rehearsal(tuple(found)), playing))


async def _play_in_its_turn(exchange: Exchange, matchup: Matchup, found: list[Ending]) -> None:
    async with exchange.long_job():
        await rehearse(matchup, found)


async def _show_progress(
    exchange: Exchange, matchup: Matchup, found: list[Ending], playing: asyncio.Task[None]
) -> None:
    """Post the card, and edit it until the fights end: at once for the first estimate, and then at a steady pace."""
    stop = StopRehearsal(exchange.interaction.id)
    await exchange.send(replacing(cards.progress_card(matchup, Rehearsal(()), stop)))
    shown, shown_at = 0, time.monotonic()
    while not playing.done():
        is_due = shown < FIRST_ESTIMATE <= len(found) or time.monotonic() - shown_at >= SECONDS_BETWEEN_EDITS
        if is_due and len(found) > shown:
            so_far = Rehearsal(tuple(found))
            await exchange.delivery.revise(cards.progress_card(matchup, so_far, stop), may_be_lost=True)
            shown, shown_at = len(so_far.endings), time.monotonic()
        await asyncio.wait([playing], timeout=SECONDS_BETWEEN_LOOKS)


async def _last_card(exchange: Exchange, matchup: Matchup, rehearsal: Rehearsal, ended: asyncio.Task[None]) -> Card:
    """Draw what was found by the time that the fights ended, were stopped or ran out of time, or else their fault."""
    match None if ended.cancelled() else ended.exception():
        case None:
            rehearsal = replace(rehearsal, cut_short="stopped" if ended.cancelled() else None)
        case TimeoutError():
            rehearsal = replace(rehearsal, cut_short="time")
        case Restarting() if rehearsal.endings:
            rehearsal = replace(rehearsal, cut_short="restart")
        case fault:
            return cards.failed_card(matchup, reason_for(fault))
    if not rehearsal.endings:
        return cards.no_estimate_card(matchup, rehearsal)
    try:
        chart = await exchange.crunch(rehearsal_chart, rehearsal)
    except Refusal:  # The server has too many sums waiting, which is no reason to lose the figures.
        chart = None
    return cards.rehearsal_card(matchup, rehearsal, chart)


@handles(RehearseEncounter)
async def rehearse_it(press: Press, control: RehearseEncounter) -> None:
    await show_rehearsal(press.interaction, control.board)


@handles(StopRehearsal)
async def stop(press: Press, control: StopRehearsal) -> None:
    async with Exchange(press.interaction) as exchange:
        exchange.admit()
        running = _running.get(control.asked)
        if running is None:
            raise Refusal(
                "That rehearsal is no longer running: it has ended, or I have restarted. "
                "Its card shows how far it got, and /encounter rehearse starts another."
            )
        if running.user_id != exchange.actor.user_id:
            raise Refusal("Only the GM who started a rehearsal can stop it.")
        running.playing.cancel()
        await exchange.send(Reply())  # The interaction that is running it draws its last card.
