"""Moving through the manual."""

from discord import app_commands

from bot.answering import Interaction, say
from bot.cards.help import help_card
from bot.cards.kit.parts import replacing
from bot.cards.kit.verbs import Verb
from bot.controls.router import Press, handles


async def show_help(interaction: Interaction, topic: str, page: int = 0) -> None:
    commands = (each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command))
    await say(interaction, replacing(help_card(topic, page, [(c.qualified_name, c.description) for c in commands])))


@handles(Verb.HELP)
async def turn_page(press: Press) -> None:
    await show_help(press.interaction, press.args[0], press.number(1))


@handles(Verb.HELP_TOPIC)
async def change_topic(press: Press) -> None:
    await show_help(press.interaction, press.choice)
