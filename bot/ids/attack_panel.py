"""The attack panel's controls."""

from dataclasses import dataclass

from bot.ids.control import Control
from engine.rules.combat.ranges import Band
from engine.rules.sheets.memories import Pillar


@dataclass(frozen=True)
class Aim:
    """The whole state of the attack panel, but for the text that its card holds."""

    character: int
    tick: int | None
    target: int | None
    weapon: str
    band: Band | None
    shot: str
    bleed: int
    desperation: bool
    blaze: Pillar | None


class ChangeAim(Control, verb="aim"):
    control: str  # a menu's name, or `quick` or `called`; any other just shows the state
    aim: Aim


class TurnAim(Control, verb="aimpage"):
    page: int  # of the targets
    aim: Aim


class RollAim(Control, verb="strike"):
    aim: Aim
