"""The pieces that Why? is written in. A sum runs down the card, with a figure at the start of each line."""

from collections.abc import Iterable

from bot.kit.text import fitted, lines, name_of, number, plain
from engine.actions.why.explaining import Explained
from engine.table.secrecy import Outline
from engine.text.modifier_syntax.names import signed

ROOM_FOR_A_LIST = 420


def start(figure: int, words: str) -> str:
    """The first line of a sum."""
    return f"`{number(figure)}` {words}"


def term(figure: int, words: str) -> str:
    """A line that adds to a sum, or takes from it."""
    return f"`{signed(figure)}` {words}"


def times(factor: float, words: str) -> str:
    """A line that multiplies the sum so far."""
    return f"`×{factor:g}` {words}"


def terms(found: Iterable[tuple[int, str]]) -> str:
    """A line for each of these figures. Those that there is no room for share the last, so the sum still holds."""
    told: list[str] = []
    left = list(found)
    while left and (len(left) == 1 or len(lines(*told)) < ROOM_FOR_A_LIST):
        told.append(term(*left.pop(0)))
    return lines(*told, term(sum(figure for figure, _ in left), f"from {len(left)} more") if left else None)


def total(words: str) -> str:
    """The last line of a sum."""
    return f"= **{words}**"


def names(found: Iterable[str]) -> str:
    """Some names, each once."""
    return fitted(map(plain, dict.fromkeys(found)), 150, ", ")


def who(view: Explained, character: int | None) -> str:
    return name_of(view.people.get(character or 0))


def is_veiled(view: Explained, character: int | None) -> bool:
    """Whether the reader may not know this character's sheet: it is an NPC's, or has been erased."""
    return character is not None and isinstance(view.people.get(character), Outline | None)
