"""Keep a panel short: menus that turn their own pages, and text that gives way on a phone."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option, StoredLine
from bot.kit.text import lines, small

MORE, BACK = "more", "back"  # name the buttons that go between a panel's two sides
_TURN = "#page "  # begins the value of the option that turns a menu's page

# In pixels, as measured in the demo's page at 390 by 844. The room is what a private card has inside its frame.
_ROOM, _WIDTH, _GAP = 514, 265, 6
_MENU, _FURTHER_PICK, _BUTTON = 40, 30, 32
_BUTTON_PADDING, _BUTTON_LETTER = 32, 8
_LETTERS_AND_HEIGHT = {"": (31, 22), "-# ": (35, 20), "### ": (28, 22)}  # of a line, by how it begins


@dataclass(frozen=True)
class Tap:
    """The control that was just used on a panel, which decides the side and the menu's page that it shows next."""

    control: str = ""
    choice: str = ""  # if it is a menu

    @property
    def turns_a_page(self) -> bool:
        return self.choice.startswith(_TURN)

    def page_of(self, menu: str, options: Sequence[Option], pinned: Sequence[Option] = ()) -> list[Option]:
        """The options that a menu shows now. If they do not all fit, one of them leads on to the others.

        It opens at the option that was just picked, or else the chosen one. The `pinned` ones end every page.
        """
        if len(options) + len(pinned) <= MENU_SIZE:
            return [*options, *pinned]
        size, picked = MENU_SIZE - len(pinned) - 1, self.choice if self.control == menu else ""
        pages = -(-len(options) // size)
        if picked.startswith(_TURN):
            page = int(picked.removeprefix(_TURN)) % pages
        else:
            page = next((at for at, each in enumerate(options) if each.chosen or each.value == picked), 0) // size
        turn = Option("Others…", f"{_TURN}{page + 1}", f"This is page {page + 1} of {pages}")
        return [*options[page * size : (page + 1) * size], turn, *pinned]


NO_TAP = Tap()


def on_one_screen(card: Card, spare: Mapping[str, str]) -> Card:
    """Swap the `spare` lines of a card's text for shorter or empty ones, in order, until it fits a phone's screen."""
    for line, shorter in spare.items():
        if sum(_height(each) + _GAP for each in card.blocks if each) <= _ROOM + _GAP:
            break
        card = replace(card, blocks=[_swapped(each, line, shorter) for each in card.blocks])
    return card


def _swapped(block: Block | None, line: str, shorter: str) -> Block | None:
    if not isinstance(block, str):
        return block
    return lines(*(shorter if each == line else each for each in block.split("\n")))


def _height(block: Block) -> int:
    match block:
        case Menu():
            return _MENU + _FURTHER_PICK * max(sum(each.chosen for each in block.options) - 1, 0)
        case list():
            return _rows_of(block) * (_BUTTON + _GAP + 2) - _GAP - 2
        case StoredLine():
            return _height(small(f"{block.label}: {block.text}")) + len(block.text) // 5  # Code is set wider.
        case str():
            return sum(map(_line_height, block.split("\n")))
    return 0


def _rows_of(buttons: Sequence[Button]) -> int:
    rows, left = 0, 0
    for width in (_BUTTON_PADDING + _BUTTON_LETTER * len(each.label) for each in buttons):
        rows, left = (rows, left - width) if width <= left else (rows + 1, _WIDTH - width)
    return rows


def _line_height(line: str) -> int:
    start = max((each for each in _LETTERS_AND_HEIGHT if line.startswith(each)), key=len)
    letters, height = _LETTERS_AND_HEIGHT[start]
    return height * len(textwrap.wrap(re.sub(r"\*\*|\\", "", line.removeprefix(start)), letters))
