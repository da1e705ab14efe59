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


class TurnTargets(Control, verb="targetpage"):
    character: int
    tick: int | None
    page: int


class AttackTarget(Control, verb="attack"):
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
