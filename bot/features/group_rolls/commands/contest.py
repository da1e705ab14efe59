"""`/contest`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.features.group_rolls.cards.contests import contest_started
from bot.wiring.options import Bleed, PillarChoice, any_check, options
from engine.actions.group_rolls import contests
from engine.actions.rolls.declaring import RollInput
from engine.actions.turns import name_suggestions
from engine.rules.group_rolls.contests import PAIRINGS
from engine.rules.stakes import Stakes


@app_commands.command(description="An opposed roll against a character or a number of dice")
@app_commands.choices(kind=[app_commands.Choice(name=kind, value=kind) for kind in PAIRINGS])
@options(
    opponent=("A character, or a number of dice", lambda table, typed, _: name_suggestions.known(table, typed)),
    kind="A common contest, which sets both checks",
    check="What you roll",
    against=("What they roll (default: the same)", any_check),
    even="Neither side defends, so a tie is a stalemate",
    tn="Each side's TN (default 11)",
    secret="GM: both sides roll at once, and only GMs know until you Reveal",
)
async def contest(
    interaction: Interaction,
    opponent: str,
    kind: str | None = None,
    check: str | None = None,
    against: str | None = None,
    even: bool = False,
    tn: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    blaze: PillarChoice | None = None,
    note: str | None = None,
    character: str | None = None,
    secret: bool = False,
) -> None:
    typed = RollInput(
        check=check or "",
        tn=tn,
        mods=mods,
        stakes=Stakes(bleed, desperation, blaze),
        note=note,
        character=character,
        secret=secret,
    )
    await act(
        interaction,
        lambda table: contests.start(table, typed, opponent, kind=kind, against=against, even=even),
        contest_started,
    )
