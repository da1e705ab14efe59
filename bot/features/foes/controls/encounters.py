"""Pick, start, rehearse and delete a saved encounter."""

import asyncio

from bot.answering import Exchange, Interaction, act, look
from bot.features.foes.cards import encounters as cards
from bot.features.foes.cards.rehearsal import rehearsal_card, waiting_card
from bot.features.foes.cards.rehearsal_chart import rehearsal_chart
from bot.features.foes.ids import DeleteEncounter, PickEncounter, RehearseEncounter, StartEncounter, TurnEncounters
from bot.kit.replies import in_place, replacing
from bot.wiring.router import Press, handles
from engine.actions.foes import encounter_actions, encounter_lists
from engine.files.subprocesses import in_a_subprocess
from engine.rehearsal.playing import rehearse


@handles(TurnEncounters)
async def turn(press: Press, control: TurnEncounters) -> None:
    await look(press.interaction, encounter_lists.every, in_place(lambda shelf: cards.list_card(shelf, control.page)))


@handles(PickEncounter)
async def pick(press: Press, control: PickEncounter) -> None:
    await look(
        press.interaction, lambda table: encounter_lists.one(table, int(press.choice)), in_place(cards.encounter_card)
    )


@handles(StartEncounter)
async def start(press: Press, control: StartEncounter) -> None:
    await act(
        press.interaction,
        lambda table: encounter_actions.start(table, control.board, hidden=control.hidden),
        cards.started,
        once=True,
    )


@handles(DeleteEncounter)
async def delete(press: Press, control: DeleteEncounter) -> None:
    await act(
        press.interaction, lambda table: encounter_actions.delete(table, control.board), in_place(cards.deleted_card)
    )


async def show_rehearsal(interaction: Interaction, named: str | int) -> None:
    """Rehearse an encounter in a child process, and show the result in private."""
    async with Exchange(interaction) as exchange:
        matchup = (await exchange.look(lambda table: encounter_lists.matchup(table, named))).by_actor
        if interaction.message:  # Discord shows that a command is under way, but not that a press is.
            await exchange.send(replacing(waiting_card(matchup)))
        async with exchange.long_job():
            rehearsal = await asyncio.to_thread(in_a_subprocess, rehearse, matchup)
        chart = await exchange.crunch(rehearsal_chart, rehearsal)
        await exchange.send(replacing(rehearsal_card(matchup, rehearsal, chart)))


@handles(RehearseEncounter)
async def rehearse_it(press: Press, control: RehearseEncounter) -> None:
    await show_rehearsal(press.interaction, control.board)
