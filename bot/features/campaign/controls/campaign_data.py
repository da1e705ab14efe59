"""Exporting, restoring or erasing a campaign, and being forgotten: what cannot be undone."""

import asyncio
from typing import cast

from bot.answering import Exchange, Interaction
from bot.features.campaign.cards import data as cards
from bot.features.campaign.cards.campaigns import deleted
from bot.features.campaign.ids import DeleteCampaign, Erase, Forget, ImportCampaign
from bot.kit import questions
from bot.kit.control import campaign_of
from bot.kit.replies import private
from bot.wiring.downloads import download
from bot.wiring.router import Press, handles
from engine import jobs
from engine.actions.campaign import campaign_data, campaigns
from engine.actions.campaign.campaign_data import Restored
from engine.files.packing import read_packed
from engine.files.sizes import require_small_campaign
from engine.records.campaign import Actor
from engine.table.secrecy import Seen


def _as_of(press: Press, control: Erase) -> int | None:
    """The last entry when the erasure was asked for.

    A card from 0.1.0 does not say, unless it was for a server with no campaign yet.
    """
    was_empty = campaign_of(press.interaction.custom_id or "") == 0
    return 0 if was_empty else control.as_of


@handles(Erase)
async def erase(press: Press, control: Erase) -> None:
    as_of = _as_of(press, control)
    async with Exchange(press.interaction) as exchange:
        result = await exchange.act(lambda table: campaign_data.erase(table, as_of, at_once=False))
        await jobs.delete_leftovers(exchange.host.game, exchange.host.serves)
        await exchange.send(cards.erased(result))


@handles(DeleteCampaign)
async def delete(press: Press, control: DeleteCampaign) -> None:
    async with Exchange(press.interaction) as exchange:
        result = await exchange.act(lambda table: campaigns.delete(table, control.campaign, control.as_of))
        await jobs.delete_leftovers(exchange.host.game, exchange.host.serves)
        await exchange.send(deleted(result))


@handles(Forget)
async def forget(press: Press, control: Forget) -> None:
    """Forget the user in this campaign, and then in each other one that the request covers."""
    async with Exchange(press.interaction) as exchange:
        exchange.admit()
        game, actor = exchange.host.game, exchange.actor
        await exchange.act(await jobs.prepare_to_forget(game, actor, exchange.also_update))
        here = exchange.delivery.campaign
        known = await game.campaigns_knowing(actor.user_id, None if control.everywhere else actor.guild_id)
        for guild_id, campaign_id in (each for each in known if each[1] != here):
            there = Actor(guild_id=guild_id, user_id=actor.user_id, pressed_in=campaign_id)
            last_step = await jobs.prepare_to_forget(game, there, exchange.also_update)
            exchange.also_update(there, await game.act(there, last_step))
        await jobs.delete_leftovers(game, exchange.host.serves)
        await exchange.send(cards.forgotten())


async def export_campaign(interaction: Interaction, *, log: bool) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.look(lambda table: table.require_gm("export the campaign"))  # Refuse before it takes a turn.
        async with exchange.long_job():
            file = await jobs.export(exchange.host.game, exchange.actor, log=log, size_limit=interaction.filesize_limit)
        await exchange.send(private(cards.campaign_exported(file)))


async def import_campaign(
    interaction: Interaction, url: str, size: int = 0, *, confirmed: bool = False, as_of: int | None = None
) -> None:
    """Read an export and restore it, asking first if that replaces a campaign.

    `size` is the file's, as Discord gives it; Confirm needs none, since its file has been read once.
    """
    async with Exchange(interaction) as exchange:
        await exchange.look(campaign_data.size)
        name = (await exchange.look(campaigns.listed)).by_actor.here
        require_small_campaign(size)
        async with exchange.long_job():
            packed = await asyncio.to_thread(
                read_packed, await download(interaction, url), exchange.actor.guild_id, name
            )
            question = await exchange.look(
                lambda table: campaign_data.question_before_restoring(
                    table, packed.head, confirmed=confirmed, as_of=as_of
                )
            )
            if question.by_actor:
                await exchange.send(cards.campaign_imported(url)(cast(Seen[Restored], question)))
                return
            async with jobs.staged(exchange.host.game, exchange.actor.guild_id, packed) as file:
                result = await exchange.act(
                    lambda table: campaign_data.restore(table, file, confirmed=confirmed, as_of=as_of)
                )
        await exchange.send(cards.campaign_imported(url)(result))


@handles(ImportCampaign)
async def confirm_campaign(press: Press, control: ImportCampaign) -> None:
    await import_campaign(press.interaction, press.kept(questions.FILE_SLOT), confirmed=True, as_of=control.as_of)
