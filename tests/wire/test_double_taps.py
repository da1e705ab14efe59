import asyncio

import pytest

from tests.support.process import words
from tests.support.script import CALEB
from tests.support.standin import walk


def control(message, kind):
    return next(part for part in walk(message["components"]) if kind in part)


@pytest.mark.quick
async def test_two_presses_of_one_push_pay_once(wire):
    async with wire.bot():
        await wire.ask(wire.ann, "character create", name="Caleb", sheet=CALEB)
        card = (await wire.slash(wire.ann, "roll", {"check": "ballistics"})).message
        menu = (await wire.click(wire.ann, card, "Push: reroll a die · 1 Mettle")).message
        select = control(menu, "options")
        taps = await asyncio.gather(
            *(wire.click(wire.ann, menu, select["custom_id"], [select["options"][0]["value"]]) for _ in "12")
        )
        assert sorted("has changed" in words(tap.message) for tap in taps) == [False, True]
        await wire.until(lambda: "→" in words(card))
        assert words(card).count("→") == 1
        assert "Mettle 2/3" in await wire.ask(wire.ann, "sheet")


async def test_two_presses_of_the_panel_roll_once(wire):
    async with wire.bot():
        panel = (await wire.slash(wire.ann, "roll")).message
        await wire.click(wire.ann, panel, control(panel, "options")["custom_id"], ["6 dice"])
        taps = await asyncio.gather(*(wire.click(wire.ann, panel, "Roll") for _ in "12"))
        assert sorted("done already" in words(tap.message) for tap in taps) == [False, True]
