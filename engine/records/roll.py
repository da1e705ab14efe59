"""A roll as the log keeps it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from engine.records.changes import Change
from engine.rules.checks import Check
from engine.rules.declaration import Declaration
from engine.rules.dice import Dice
from engine.rules.modifiers import Modifier
from engine.rules.resolve import Outcome, resolve


@dataclass(frozen=True, kw_only=True)
class Roll:
    check: Check
    ranks: str
    declaration: Declaration
    left_out: tuple[Modifier, ...] = ()
    dice: Dice
    standing: tuple[Change, ...] = ()  # its costs and consequences as they are now
    type: Literal["roll"] = "roll"

    @cached_property
    def outcome(self) -> Outcome:
        return resolve(self.declaration, self.dice)
