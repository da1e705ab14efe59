"""Dice that a card gives both as text and as pictures, for whoever sends it to choose between."""

import re
from collections.abc import Mapping
from enum import StrEnum

# Unicode keeps these three for a program's own use, and `plain` takes them out of what users type.
MARKS = _START, _OR, _END = "\ufdd0", "\ufdd1", "\ufdd2"
_BOTH = re.compile(f"{_START}(?P<text>[^{_OR}]*){_OR}(?P<pictures>[^{_END}]*){_END}")
_FACE = re.compile(r"\{(\w+)\}")


class Look(StrEnum):
    KEPT = "k"
    SPARE = "s"  # neither kept nor discarded
    DISCARDED = "x"
    BLEED_KEPT = "bk"
    BLEED_SPARE = "bs"
    BLEED_DISCARDED = "bx"
    D6 = "d"
    OMEN = "o"  # a 1 in the Tension Pool


def face_name(look: Look, value: int) -> str:
    """Short, since each use counts towards a card's length."""
    return f"{look}{value}"


_SIDES = {Look.D6: 6, Look.OMEN: 1}
FACES = {face_name(look, value): (look, value) for look in Look for value in range(1, _SIDES.get(look, 8) + 1)}


def picture(look: Look, value: int) -> str:
    return "{" + face_name(look, value) + "}"


def text_or_pictures(text: str, pictures: str) -> str:
    return f"{_START}{text}{_OR}{pictures}{_END}"


def has_dice(text: str) -> bool:
    return _START in text


def as_text(text: str) -> str:
    return _BOTH.sub(lambda found: found["text"], text)


def as_pictures(text: str, emojis: Mapping[str, object]) -> str:
    """Raises KeyError for a face that has no emoji."""
    return _BOTH.sub(lambda found: _FACE.sub(lambda face: str(emojis[face[1]]), found["pictures"]), text)
