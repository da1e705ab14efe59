"""Dice that a card gives both as text and as pictures, for whoever sends it to choose between."""

import re
from collections.abc import Mapping
from enum import StrEnum

# Unicode keeps these three for a program's own use, and `plain` takes them out of what users type.
MARKS = _START, _OR, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_BOTH = re.compile(f"{_START}(?P<text>[^{_OR}]*){_OR}(?P<pictures>[^{_END}]*){_END}")
_FACE = re.compile(r"\{(\w+)\}")


class Look(StrEnum):
    """The ways in which a die is drawn."""

    KEPT = "k"
    SPARE = "s"  # neither kept nor discarded
    DISCARDED = "x"
    BLEED_KEPT = "bk"
    BLEED_SPARE = "bs"
    BLEED_DISCARDED = "bx"
    D6 = "d"
    OMEN = "o"  # a 1 in the Tension Pool


def face_name(look: Look, value: int) -> str:
    """The name of a face's picture. It is short, since each use counts towards a card's length."""
    return f"{look}{value}"


_SIDES = {Look.D6: 6, Look.OMEN: 1}
FACES = {face_name(look, value): (look, value) for look in Look for value in range(1, _SIDES.get(look, 8) + 1)}


def picture(look: Look, value: int) -> str:
    """A placeholder for one face, which `as_pictures` turns into its emoji."""
    return "{" + face_name(look, value) + "}"


def text_or_pictures(text: str, pictures: str) -> str:
    """Put both versions of some dice into one string, for `as_text` or `as_pictures` to choose from."""
    return f"{_START}{text}{_OR}{pictures}{_END}"


def has_dice(text: str) -> bool:
    """Whether the text holds any dice from `text_or_pictures`."""
    return _START in text


def as_text(text: str) -> str:
    """Keep the text version of all dice in a string."""
    return _BOTH.sub(lambda found: found["text"], text)


def as_pictures(text: str, emojis: Mapping[str, object]) -> str:
    """Keep the picture version of all dice in a string. Raises `KeyError` for a face that has no emoji."""
    return _BOTH.sub(lambda found: _FACE.sub(lambda face: str(emojis[face[1]]), found["pictures"]), text)
