"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control
from engine.actions.fights.move_panel import Heading


class JoinFight(Control, verb="join"):
    fight: int


class BeginFight(Control, verb="begin"):
    fight: int


class EndFight(Control, verb="endfight"):
    fight: int


class ClearCopies(Control, verb="clearcopies"):
    fight: int


class OpenGmTurn(Control, verb="gmturn"):
    """Opens a hidden fighter's turn for the GM. It names no fighter and no Tick, since anyone can read an id."""

    fight: int


class PlayFoes(Control, verb="playfoes"):
    character: int
    tick: int


class LeaveFoesOn(Control, verb="foeson"):
    fight: int
    on: bool


class PassUp(Control, verb="goon"):
    """Lets foes that play themselves go on. It names the turn that they wait at."""

    character: int
    tick: int


class StayHidden(Control, verb="stayhidden"):
    character: int
    tick: int


class TakeAction(Control, verb="act"):
    """The menu of actions on a turn card."""

    character: int
    tick: int


class QuickAction(Control, verb="quick"):
    """A turn card's button for one action."""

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
    tick: int | None  # None: outside a fight


class TurnCare(Control, verb="carepage"):
    character: int
    tick: int | None
    page: int


class DrawWeapon(Control, verb="draw"):
    character: int
    tick: int


class HoldTurn(Control, verb="hold"):
    character: int
    tick: int
    serial: int = 0


class ActNow(Control, verb="actnow"):
    character: int
    held_in: int


class TakeOpening(Control, verb="opening"):
    character: int
    target: int


class OpenMoves(Control, verb="moves"):
    character: int
    tick: int


class ChangeMove(Control, verb="movepanel"):
    """Shows the move panel with this heading, and this page of fighters."""

    page: int | None
    heading: Heading


class PickMark(Control, verb="movemark"):
    heading: Heading


class AskMetres(Control, verb="askmetres"):
    heading: Heading


class SetMetres(Control, verb="metres"):
    serial: int
    heading: Heading


class MakeMove(Control, verb="move"):
    action: str
    heading: Heading


class OpenFightOrders(Control, verb="fightorders"):
    fight: int


class OpenMorale(Control, verb="morale"):
    fight: int


class RollMorale(Control, verb="moraleroll"):
    fight: int
    times_settled: int
    tn: int


class PassUpMorale(Control, verb="moralepass"):
    fight: int
    times_settled: int


class IntimidateTarget(Control, verb="intimidate"):
    character: int
    tick: int


class TurnIntimidations(Control, verb="intimidatepage"):
    character: int
    tick: int
    page: int
