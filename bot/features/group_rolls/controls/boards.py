"""Roll, Options and the GM's buttons on a card that asks for rolls."""

from bot.answering import act, look, open_form
from bot.features.group_rolls.cards.board_options import attempted, attempted_from_menu, options_form
from bot.features.group_rolls.cards.hidden import private_tally
from bot.features.group_rolls.ids import (
    CloseBoard,
    CloseFromTally,
    EndInterval,
    OpenOptions,
    OpenTally,
    RollOnBoard,
    RollOnBoardFor,
    RollWithOptions,
)
from bot.kit.replies import in_place, silently
from bot.wiring.router import Press, handles
from engine.actions.group_rolls import answering, reveals
from engine.actions.group_rolls.answering import Attempt
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.tallies import Tally
from engine.rules.sheets.memories import Pillar
from engine.rules.stakes import Stakes
from engine.table.table import Table


@handles(RollOnBoard)
async def roll(press: Press, control: RollOnBoard) -> None:
    attempt = Attempt(control.board, control.interval)
    await act(press.interaction, lambda table: answering.roll_on(table, attempt), attempted)


@handles(RollOnBoardFor)
async def roll_for(press: Press, control: RollOnBoardFor) -> None:
    attempt = Attempt(control.board, control.interval, int(press.choice))
    await act(press.interaction, lambda table: answering.roll_on(table, attempt), attempted_from_menu)


@handles(OpenOptions)
async def open_options(press: Press, control: OpenOptions) -> None:
    attempt = Attempt(control.board, control.interval)
    await open_form(
        press.interaction, lambda table: answering.options(table, attempt), lambda found: options_form(attempt, found)
    )


@handles(RollWithOptions)
async def roll_with_options(press: Press, control: RollWithOptions) -> None:
    filled = press.filled
    bleed, desperation = map(int, (filled.get("reach") or "0,0").split(","))
    stakes = Stakes(bleed, bool(desperation), Pillar(filled["blaze"]) if filled.get("blaze") else None)
    character = int(filled["character"]) if filled.get("character") else control.character
    mods = ", ".join(filter(None, (filled.get("boosts"), filled.get("mods"))))
    attempt = Attempt(control.board, control.interval, character, filled.get("check", ""), mods, stakes)
    await act(press.interaction, lambda table: answering.roll_on(table, attempt), attempted)


@handles(EndInterval)
async def end_interval(press: Press, control: EndInterval) -> None:
    await act(press.interaction, lambda table: answering.end_interval(table, control.board, control.interval), silently)


@handles(OpenTally)
async def open_tally(press: Press, control: OpenTally) -> None:
    await look(press.interaction, lambda table: reveals.tally(table, control.board), in_place(private_tally))


@handles(CloseFromTally)
async def close_from_tally(press: Press, control: CloseFromTally) -> None:
    def closed(table: Table) -> Tally | ContestView:
        answering.close(table, control.board)
        return reveals.tally(table, control.board)

    await act(press.interaction, closed, in_place(private_tally))


@handles(CloseBoard)
async def close(press: Press, control: CloseBoard) -> None:
    await act(press.interaction, lambda table: answering.close(table, control.board), silently)
