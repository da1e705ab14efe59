from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.combat.attacks import attacked
from bot.commands.options import Bleed, PillarChoice, options
from engine.actions.combat import attacks
from engine.mechanics.rolls.declaring import Stakes
from engine.queries import suggest


@app_commands.command(description="Attack someone: the bot finds the TN, rolls, and applies the damage")
@options(
    target=("Who to attack", lambda table, typed, _: suggest.targets(table, typed)),
    weapon=(
        "From the table, or such as: WR 3 Tempo 4 (default: your sheet's)",
        lambda _, typed, __: suggest.weapons(typed),
    ),
)
async def attack(
    interaction: Interaction,
    target: str,
    weapon: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    blaze: PillarChoice | None = None,
    character: str | None = None,
) -> None:
    staked = Stakes(bleed, desperation, blaze)
    await act(
        interaction,
        lambda table: attacks.attack(table, target, weapon=weapon, mods=mods, stakes=staked, named=character),
        attacked,
    )
