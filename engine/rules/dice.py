"""Dice, and where their faces come from."""

import os
import secrets
from collections.abc import Callable, Sequence

SIDES = 8
MAX_CHAIN = 30  # a budget on explosions; fair dice reach it once in 10^26 tries

Die = tuple[int, ...]
"""One die's faces in the order rolled: `(5,)`, or `(8, 8, 3)` when it exploded."""

Dice = tuple[Die, ...]
"""A whole roll: ordinary dice first, Bleed Dice last."""

Roller = Callable[[int, int], Sequence[int]]
"""Given a count and a number of sides, that many faces."""


def fair_faces(count: int, sides: int) -> list[int]:
    """Faces from the operating system's randomness."""
    if sides > 256:
        return [secrets.randbelow(sides) + 1 for _ in range(count)]
    unbiased = 256 - 256 % sides  # higher bytes would favour the low faces
    faces: list[int] = []
    while len(faces) < count:
        faces += [byte % sides + 1 for byte in os.urandom(count - len(faces)) if byte < unbiased]
    return faces


def roll_dice(roller: Roller, count: int, *, explode: bool) -> Dice:
    """Roll d8s. With `explode`, each 8 is rolled again and added."""
    faces = roller(count, SIDES)
    if not explode:
        return tuple(zip(faces))
    return tuple(_exploded(roller, face) for face in faces)


def _exploded(roller: Roller, face: int) -> Die:
    chain = [face]
    while chain[-1] == SIDES and len(chain) < MAX_CHAIN:
        chain += roller(1, SIDES)
    return tuple(chain)


def is_cursed(die: Die) -> bool:
    """Whether a die exploded and then ended on a 1."""
    return len(die) > 1 and die[-1] == 1
