"""Estimate a card's height on a phone, and shorten its text until it fits."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.kit.parts import Block, Button, Card, Menu, StoredLine
from bot.kit.text import lines, small

# In pixels, as measured in the demo's page at 390 by 844. The room is what a private card has inside its frame.
_ROOM, _WIDTH, _GAP = 514, 265, 6
_MENU, _FURTHER_PICK, _BUTTON = 40, 30, 32
_BUTTON_PADDING, _BUTTON_LETTER = 32, 8
_LETTERS_AND_HEIGHT = {"": (31, 22), "-# ": (35, 20), "### ": (28, 22)}  # of a line, by how it begins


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
