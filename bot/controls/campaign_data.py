"""Restoring or erasing a campaign, and being forgotten: what cannot be undone."""

import asyncio
from dataclasses import replace

from bot.answering import Exchange, Interaction, act
from bot.cards.campaign import data as cards
from bot.cards.kit import questions
from bot.controls.router import Press, handles
from bot.controls.uploads import download
from bot.ids.campaign import Erase, Forget, ImportCampaign
from bot.ids.control import campaign_of
from engine.actions.campaign import campaign_data
from engine.files.campaign import read_campaign


def _as_of(press: Press, control: Erase) -> int | None:
    """A card from 0.1.0 does not say, unless it was for a server with no campaign yet."""
    was_empty = campaign_of(press.interaction.custom_id or "") == 0
    return 0 if was_empty else control.as_of


@handles(Erase)
async def erase(press: Press, control: Erase) -> None:
    as_of = _as_of(press, control)
    await act(press.interaction, lambda table: campaign_data.erase(table, as_of), cards.erased)


@handles(Forget)
async def forget(press: Press, control: Forget) -> None:
    async with Exchange(press.interaction) as exchange:
        await exchange.act(campaign_data.forget)
        game, actor = exchange.host.game, exchange.actor
        for guild_id in await game.servers_knowing(actor.user_id) if control.everywhere else ():
            there = replace(actor, guild_id=guild_id, channel_id=None, interaction_id=None, pressed_in=None)
            exchange.also_update(there, await game.act(there, campaign_data.forget))
        await exchange.send(cards.forgotten())


async def import_campaign(
    interaction: Interaction, url: str, *, confirmed: bool = False, as_of: int | None = None
) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.look(lambda table: campaign_data.size(table))
        async with exchange.long_job():
            file = await asyncio.to_thread(read_campaign, await download(interaction, url))
            result = await exchange.act(
                lambda table: campaign_data.restore(table, file, confirmed=confirmed, as_of=as_of)
            )
        await exchange.send(cards.campaign_imported(url)(result))


@handles(ImportCampaign)
async def confirm_campaign(press: Press, control: ImportCampaign) -> None:
    await import_campaign(press.interaction, press.kept(questions.FILE_SLOT), confirmed=True, as_of=control.as_of)
