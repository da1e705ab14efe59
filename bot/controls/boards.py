"""Roll, Options and the GM's buttons on a card that asks for rolls."""

from collections.abc import Callable

from bot.answering import act, open_form
from bot.cards.group_rolls.board_options import options_form, who_rolls
from bot.cards.kit.parts import Reply
from bot.cards.kit.verbs import Verb
from bot.cards.rolls.roll import rolled, rolled_from_menu
from bot.controls.router import Press, handles
from engine.actions.group_rolls import answering
from engine.actions.group_rolls.answering import Attempt, WhoRolls
from engine.mechanics.rolls.declaring import Stakes
from engine.mechanics.rolls.roll_state import RollView
from engine.rules.sheets.memories import Pillar


async def _roll(press: Press, attempt: Attempt, show: Callable[[RollView], Reply] = rolled) -> None:
    await act(
        press.interaction,
        lambda table: answering.roll_on(table, attempt),
        lambda result: who_rolls(result) if isinstance(result, WhoRolls) else show(result),
    )


@handles(Verb.BOARD_ROLL)
async def roll(press: Press) -> None:
    await _roll(press, Attempt(press.number(0), press.number(1)))


@handles(Verb.BOARD_ROLL_FOR)
async def roll_for(press: Press) -> None:
    await _roll(press, Attempt(press.number(0), press.number(1), int(press.choice)), rolled_from_menu)


@handles(Verb.BOARD_OPTIONS)
async def open_options(press: Press) -> None:
    attempt = Attempt(press.number(0), press.number(1))
    await open_form(
        press.interaction, lambda table: answering.options(table, attempt), lambda found: options_form(attempt, found)
    )


@handles(Verb.BOARD_FORM)
async def roll_with_options(press: Press) -> None:
    filled = press.filled
    bleed, desperation = map(int, (filled.get("reach") or "0,0").split(","))
    stakes = Stakes(bleed, bool(desperation), Pillar(filled["blaze"]) if filled.get("blaze") else None)
    character = int(filled.get("character") or press.number(2)) or None
    await _roll(
        press,
        Attempt(press.number(0), press.number(1), character, filled.get("check", ""), filled.get("mods", ""), stakes),
    )


@handles(Verb.END_INTERVAL)
async def end_interval(press: Press) -> None:
    await act(
        press.interaction,
        lambda table: answering.end_interval(table, press.number(0), press.number(1)),
        lambda _: Reply(),
    )


@handles(Verb.CLOSE)
async def close(press: Press) -> None:
    await act(press.interaction, lambda table: answering.close(table, press.number(0)), lambda _: Reply())
