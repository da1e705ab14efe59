"""Confirming a deletion that cannot be undone."""

from dataclasses import replace

from bot.answering import Exchange, act
from bot.cards.campaign import data as cards
from bot.controls.router import Press, handles
from bot.ids.campaign import Erase, Forget
from engine.actions.campaign import campaign_data


@handles(Erase)
async def erase(press: Press, control: Erase) -> None:
    await act(press.interaction, campaign_data.erase, cards.erased)


@handles(Forget)
async def forget(press: Press, control: Forget) -> None:
    async with Exchange(press.interaction) as exchange:
        await exchange.act(campaign_data.forget)
        game, actor = exchange.host.game, exchange.actor
        for guild_id in await game.servers_knowing(actor.user_id) if control.everywhere else ():
            await game.act(replace(actor, guild_id=guild_id, pressed_in=None), campaign_data.forget)
        await exchange.send(cards.forgotten())
