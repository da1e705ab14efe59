"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from dataclasses import dataclass

from bot.kit.control import Control
from engine.rules.combat.ranges import Band
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import Reaction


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
    """Any menu or toggle on the attack panel."""

    control: str  # a menu's or a button's name, which also tells the side of the panel that it is on
    aim: Aim


class TurnAim(Control, verb="aimpage"):
    page: int  # of the targets
    aim: Aim


class RollAim(Control, verb="strike"):
    aim: Aim


class AttackTarget(Control, verb="attack"):
    """A menu that 0.1.0 posted."""

    character: int
    tick: int | None


class React(Control, verb="react", on_its_card=True):
    """An answer to the attack that waits in entry `standoff`. No Reaction means Take it."""

    standoff: int
    reaction: Reaction | None


class CallOff(Control, verb="calloff", on_its_card=True):
    standoff: int


class InterceptFor(Control, verb="interceptor"):
    entry: int
