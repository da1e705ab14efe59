"""The five Pillars."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import MaxLen

from engine import limits


class Pillar(StrEnum):
    SCAR = "Scar"
    ROOT = "Root"
    DRIVE = "Drive"
    ANCHOR = "Anchor"
    SECRET = "Secret"


@dataclass(frozen=True)
class Memory:
    text: Annotated[str, MaxLen(limits.NOTE)] = ""
    burnt: bool = False
    sparked: bool = False
