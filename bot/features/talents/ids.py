"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


class TurnTalents(Control, verb="talentpage"):
    character: int
    page: int


class PickTalent(Control, verb="talent"):
    character: int


class PickAbility(Control, verb="ability"):
    character: int
    code: int


class TurnTalentTargets(Control, verb="talenttargets"):
    character: int
    page: int


class UseTalent(Control, verb="usetalent"):
    character: int


class UseTalentOnAll(Control, verb="usetalentall"):
    character: int


class UseTalentOn(Control, verb="usetalenton"):
    character: int


class ApplyTalent(Control, verb="applytalent"):
    entry: int
    serial: int = 0
