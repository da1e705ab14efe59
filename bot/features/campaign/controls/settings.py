"""Changing a server's settings, and checking the bot's install."""

from bot.answering import Interaction, act, install
from bot.features.campaign.cards.settings import settings_card
from bot.kit.command_lists import wholly_the_gms
from bot.kit.parts import Card
from bot.kit.replies import openly
from bot.wiring.groups import listing
from engine.actions.campaign.setup import Setup, setup
from engine.rules.editions import EditionName


async def set_up(
    interaction: Interaction,
    role_id: int | None,
    edition: EditionName | None,
    gritty: bool | None,
    deadline: int | None,
) -> None:
    """Apply any settings that were given, and show them all with a check of the install."""

    def checked(settings: Setup) -> Card:
        found = install.examine(interaction, settings.gm_role_id)
        if found.outside_thread or not install.sees_channel(interaction):
            interaction.client.reach.gm_knows(interaction.channel_id or 0)
        return settings_card(settings, found, wholly_the_gms(listing(interaction.client.tree)))

    await act(interaction, lambda table: setup(table, role_id, edition, gritty, deadline), openly(checked))
