"""Controls in a fight. `tick` names the turn that one was drawn for."""

from bot.ids.control import Control
from engine.rules.sheets.mettle import Reaction


class JoinFight(Control, verb="join"):
    fight: int


class TakeAction(Control, verb="act"):
    character: int
    tick: int


class OpenTargets(Control, verb="targets"):
    character: int
    tick: int | None  # the turn that it was drawn for; a sheet's is for any


class AttackTarget(Control, verb="attack"):
    """A menu that 0.1.0 posted."""

    character: int
    tick: int | None


class React(Control, verb="react", on_its_card=True):
    standoff: int
    reaction: Reaction | None


class CallOff(Control, verb="calloff", on_its_card=True):
    standoff: int


class Intercept(Control, verb="intercept", on_its_card=True):
    entry: int


class InterceptFor(Control, verb="interceptor"):
    entry: int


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


class Jam(Control, verb="jam", on_its_card=True):
    entry: int
