"""Restoring or erasing a campaign, and being forgotten: what cannot be undone."""

import asyncio
from dataclasses import replace

from bot.answering import Exchange, Interaction, act
from bot.cards.campaign import data as cards
from bot.cards.kit import questions
from bot.controls.router import Press, handles
from bot.controls.uploads import download
from bot.ids.campaign import Erase, Forget, ImportCampaign
from engine.actions.campaign import campaign_data
from engine.files.campaign import read_campaign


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


_one_campaign_at_a_time = asyncio.Lock()  # a long log takes a lot of memory to read


async def import_campaign(interaction: Interaction, url: str, *, confirmed: bool = False) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.look(lambda table: campaign_data.size(table, "import a campaign"))
        async with _one_campaign_at_a_time:
            file = await asyncio.to_thread(read_campaign, await download(interaction, url))
            result = await exchange.act(lambda table: campaign_data.restore(table, file, confirmed=confirmed))
        await exchange.send(cards.campaign_imported(url)(result))


@handles(ImportCampaign)
async def confirm_campaign(press: Press, control: ImportCampaign) -> None:
    await import_campaign(press.interaction, press.kept(questions.FILE_SLOT), confirmed=True)
