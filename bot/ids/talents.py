"""A character's menu of Talents, and Apply on a Talent's card. The card holds the name of the one picked."""

from bot.ids.control import Control


class OpenTalents(Control, verb="talents"):
    character: int


class TurnTalents(Control, verb="talentpage"):
    character: int
    page: int


class PickTalent(Control, verb="talent"):
    character: int


class TurnTalentTargets(Control, verb="talenttargets"):
    character: int
    page: int


class UseTalent(Control, verb="usetalent"):
    character: int


class UseTalentOn(Control, verb="usetalenton"):
    character: int


class OpenApply(Control, verb="applying", on_its_card=True):
    entry: int


class ApplyTalent(Control, verb="applytalent"):
    entry: int
    serial: int = 0
