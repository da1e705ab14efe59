"""Steps that the tests of Discord's live behaviour share. A real process rolls real dice, so none depends on them."""

from tests.support.process import words
from tests.support.script import CALEB, MARA
from tests.support.standin import EPHEMERAL, walk


async def seat(wire):
    await wire.ask(wire.ann, "character create", name="Caleb", sheet=CALEB)
    await wire.ask(wire.bob, "character create", name="Mara", sheet=MARA)


def saying(wire, phrase):
    return [each for each in wire.messages.values() if phrase in words(each)]


async def shown(wire, phrase):
    """The newest message that says it, once there is one."""
    await wire.until(lambda: saying(wire, phrase), 20)
    return saying(wire, phrase)[-1]


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


async def pick(wire, who, message, value=None):
    menus = (part for part in walk(message["components"]) if "options" in part)
    menu = next(part for part in menus if value in (None, *(each["value"] for each in part["options"])))
    return await wire.click(who, message, menu["custom_id"], [value or menu["options"][0]["value"]])


async def push(wire, who, card):
    return await pick(wire, who, (await wire.click(who, card, "Push: reroll a die · 1 Mettle")).message)


async def roll(wire, who):
    return (await wire.slash(who, "roll", {"check": "ballistics"})).message


def refused(wire):
    return [call for call in wire.calls if call.status >= 400]
