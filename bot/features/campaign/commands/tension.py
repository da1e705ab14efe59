"""`/tension`."""

from discord import app_commands

from bot.answering import Interaction, act, look
from bot.features.campaign.cards.tension import pool_changed, pool_rolled, pool_shown
from bot.kit.replies import openly
from bot.wiring.options import options
from engine.actions.campaign import tension

group = app_commands.Group(name="tension", description="The Tension Pool")


@group.command(description="Show the Tension Pool")
async def show(interaction: Interaction) -> None:
    await look(interaction, tension.show, openly(pool_shown))


@group.command(description="GM: add dice to the pool")
@options(dice="How many (default 1; 2 for mass violence or reaching for the Veil)")
async def add(interaction: Interaction, dice: int = 1, reason: str | None = None) -> None:
    await act(interaction, lambda table: tension.add(table, dice, reason), openly(pool_changed))


@group.command(description="GM: take dice from the pool")
@options(dice="How many (default 1)")
async def remove(interaction: Interaction, dice: int = 1, reason: str | None = None) -> None:
    await act(interaction, lambda table: tension.remove(table, dice, reason), openly(pool_changed))


@group.command(name="set", description="GM: set the pool to a number of dice")
@options(dice="How many it holds")
async def set_pool(interaction: Interaction, dice: int) -> None:
    await act(interaction, lambda table: tension.set_to(table, dice), openly(pool_changed))


@group.command(description="GM: empty the pool")
async def clear(interaction: Interaction) -> None:
    await act(interaction, lambda table: tension.set_to(table, 0), openly(pool_changed))


@group.command(description="GM: roll the pool now")
@options(town="Use a town's Ruptures")
async def roll(interaction: Interaction, town: bool = False) -> None:
    await act(interaction, lambda table: tension.roll(table, town=town), openly(pool_rolled))
