"""Moving through the manual."""

from discord import app_commands

from bot.answering import Interaction, say
from bot.features.overview.cards.help import help_card
from bot.features.overview.ids import PickHelpTopic, TurnHelp
from bot.kit.replies import replacing
from bot.wiring.router import Press, handles


async def show_help(interaction: Interaction, topic: str, page: int = 0) -> None:
    commands = (each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command))
    await say(interaction, replacing(help_card(topic, page, [(c.qualified_name, c.description) for c in commands])))


@handles(TurnHelp)
async def turn_page(press: Press, control: TurnHelp) -> None:
    await show_help(press.interaction, control.topic, control.page)


@handles(PickHelpTopic)
async def change_topic(press: Press, control: PickHelpTopic) -> None:
    await show_help(press.interaction, press.choice)
