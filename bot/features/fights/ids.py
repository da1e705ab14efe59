"""The fields of this feature's buttons, menus and forms. A higher feature may handle one."""

from bot.kit.control import Control


class JoinFight(Control, verb="join"):
    fight: int


class TakeAction(Control, verb="act"):
    character: int
    tick: int


class BeginFight(Control, verb="begin"):
    fight: int


class EndFight(Control, verb="endfight"):
    fight: int


class ClearCopies(Control, verb="clearcopies"):
    fight: int


class OpenGmTurn(Control, verb="gmturn"):
    """Names no fighter and no Tick, since anyone can read an id."""

    fight: int


class StayHidden(Control, verb="stayhidden"):
    character: int
    tick: int


class QuickAction(Control, verb="quick"):
    character: int
    tick: int
    action: str


class AttackAgain(Control, verb="attackagain"):
    character: int
    tick: int


class GrappleTarget(Control, verb="grapple"):
    character: int
    tick: int


class TurnGrapples(Control, verb="grapplepage"):
    character: int
    tick: int
    page: int


class PickCare(Control, verb="care"):
    character: int
    tick: int


class TurnCare(Control, verb="carepage"):
    character: int
    tick: int
    page: int


class DrawWeapon(Control, verb="draw"):
    character: int
    tick: int
