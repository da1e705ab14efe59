"""`/gm setup`, `export`, `import` and `erase`."""

import discord

from bot.answering import Interaction, look
from bot.features.campaign.cards import data as data_cards
from bot.features.campaign.controls.campaign_data import export_campaign, import_campaign
from bot.features.campaign.controls.settings import set_up
from bot.kit.replies import privately
from bot.wiring.groups import gm_group
from bot.wiring.options import options
from engine.actions.campaign import campaign_data
from engine.rules.editions import EditionName


@gm_group.command(
    description="Manage Server: choose the GM role, the edition, gritty fights and a deadline, or see them"
)
@options(
    role="Members with this role are GMs",
    edition="Which text of Chapter 4 to play by",
    gritty="In the Count, count rounds, jams and Suppression",
    deadline="For play by post: the hours that the game waits for a player; 0 for ever",
)
async def setup(
    interaction: Interaction,
    role: discord.Role | None = None,
    edition: EditionName | None = None,
    gritty: bool | None = None,
    deadline: int | None = None,
) -> None:
    await set_up(interaction, role.id if role else None, edition, gritty, deadline)


@gm_group.command(description="GM: download the whole campaign")
@options(log="Include the log (default: yes)")
async def export(interaction: Interaction, log: bool = True) -> None:
    await export_campaign(interaction, log=log)


@gm_group.command(name="import", description="GM: restore a campaign from its export")
@options(file="A file from /gm export")
async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    await import_campaign(interaction, file.url, file.size)


@gm_group.command(description="GM: delete everything in the campaign that is played here; asks first")
async def erase(interaction: Interaction) -> None:
    await look(
        interaction,
        lambda table: campaign_data.size(table),
        privately(data_cards.confirm_erasure),
    )
