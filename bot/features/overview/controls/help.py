"""Moving through the manual, and the buttons that it opens with."""

import asyncio
from contextlib import suppress

from bot.answering import Exchange, Interaction, act, delivery, open_form, say
from bot.features.campaign.controls.settings import set_up
from bot.features.fights.cards import turn_replies
from bot.features.group_rolls.cards.hidden import asked
from bot.features.overview.cards import first_steps
from bot.features.overview.cards.help import help_card, opening_card
from bot.features.overview.ids import OpenGmForm, PickHelpTopic, ShowSettings, SubmitFight, SubmitRequest, TurnHelp
from bot.kit.replies import replacing
from bot.wiring.groups import listing
from bot.wiring.router import Press, handles
from engine.actions.fights import count, joining
from engine.actions.group_rolls import requests
from engine.actions.overview.standing import standing
from engine.errors import Refusal, Unavailable
from engine.table.table import Table


async def show_help(interaction: Interaction, topic: str, page: int = 0) -> None:
    if topic != "start":
        await say(interaction, replacing(help_card(topic, page, listing(interaction.client.tree))))
        return
    async with Exchange(interaction) as exchange:
        reader = None
        with suppress(Refusal, Unavailable, TimeoutError):  # Help answers wherever, and whenever, play cannot.
            async with asyncio.timeout(delivery.PATIENCE_SECONDS):
                reader = (await exchange.look(standing)).by_actor
        await exchange.send(replacing(opening_card(reader)))


@handles(TurnHelp)
async def turn_page(press: Press, control: TurnHelp) -> None:
    await show_help(press.interaction, control.topic, control.page)


@handles(PickHelpTopic)
async def change_topic(press: Press, control: PickHelpTopic) -> None:
    await show_help(press.interaction, press.choice)


@handles(ShowSettings)
async def show_settings(press: Press, control: ShowSettings) -> None:
    await set_up(press.interaction, None, None, None, None)


@handles(OpenGmForm)
async def open_gm_form(press: Press, control: OpenGmForm) -> None:
    form = first_steps.request_form() if control.form == "ask" else first_steps.fight_form()
    await open_form(press.interaction, lambda _: None, lambda _: form)


@handles(SubmitRequest)
async def ask(press: Press, control: SubmitRequest) -> None:
    check, note = press.filled["check"], press.filled.get("note") or None
    await act(press.interaction, lambda table: requests.ask(table, check, note=note), asked)


@handles(SubmitFight)
async def start_a_fight(press: Press, control: SubmitFight) -> None:
    def start(table: Table) -> joining.Joined:
        count.start(table)
        return joining.joined(table, count.add(table, press.filled["foe"]))

    await act(press.interaction, start, turn_replies.joined)
