from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.rolls.roll import rolled
from bot.commands.options import Bleed, PillarChoice, options
from engine.actions.rolls import channeling
from engine.mechanics.rolls.declaring import RollInput, Stakes


@app_commands.command(description="Channel a Talent: its cost, the roll and what follows")
@options(
    rank="The Talent's Rank, 1 to 5",
    talent="Its name",
    resonant="It was the last one you cast successfully since camp",
    tn="The TN, if not the Rank's",
)
async def channel(
    interaction: Interaction,
    rank: app_commands.Range[int, 1, 5],
    talent: str | None = None,
    resonant: bool = False,
    tn: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    blaze: PillarChoice | None = None,
    character: str | None = None,
) -> None:
    typed = RollInput(tn=tn, mods=mods, stakes=Stakes(bleed, desperation, blaze), note=talent, character=character)
    await act(interaction, lambda table: channeling.channel(table, rank, typed, resonant=resonant), rolled)
