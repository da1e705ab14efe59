"""What a Talent costs, takes, needs and does."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from engine import limits
from engine.rules.combat.channeling import RANKS
from engine.rules.declaration import DEFAULT_TN
from engine.rules.effects.amounts import Amount, plainly
from engine.rules.effects.areas import Area, Span
from engine.rules.effects.durations import Until
from engine.rules.effects.firing import OF_ONES_OWN_ROLL
from engine.rules.effects.moments import ANSWERS, CRISES, Moment
from engine.rules.effects.rule import Does, Rule
from engine.rules.effects.targets import ONE
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute, Skill

GENERAL_LISTS = ("combat", "non-combat")
SKILL_GROUPS = {
    "Combat": (Skill.BALLISTICS, Skill.BRAWL, Skill.MELEE),
    "Social": (Skill.DECEIT, Skill.FORCE, Skill.INSIGHT, Skill.PERSUASION),
    "Technical": (Skill.DEMOLITIONS, Skill.ENGINEERING, Skill.FINESSE, Skill.GAMBLE),
}


class Timing(StrEnum):
    ACTION = "action"
    REACTION = "reaction"
    MINUTES = "minutes"
    PASSIVE = "passive"


@dataclass(frozen=True)
class Need:
    """One requirement of a Talent.

    It is met by any one of its ranks, each of an attribute, a skill or a group of skills.
    """

    ranks: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return " or ".join(f"{name} {rank}" for name, rank in self.ranks)

    def is_met(self, sheet: Sheet) -> bool:
        return any(_rank(sheet, name) >= rank for name, rank in self.ranks)


def _rank(sheet: Sheet, name: str) -> int:
    if name in SKILL_GROUPS:
        return max(map(sheet.skill, SKILL_GROUPS[name]))
    return sheet.attribute(Attribute(name)) if name.isupper() else sheet.skill(Skill(name))


@dataclass(frozen=True, kw_only=True)
class Talent:
    name: str
    gist: str = ""
    list: str = ""  # empty for a table's own
    rank: int = 0  # 0: mundane
    needs: tuple[Need, ...] = ()
    mettle: int = 0
    all_mettle: bool = False
    strain: int = 0
    tempo: int = 0
    weapon_tempo: bool = False  # `tempo` is added to the weapon's
    timing: Timing = Timing.ACTION
    limit: int = 0  # 0: none
    per: Until = Until.SCENE
    free: int = 0  # of its uses in each `per` that do not cost its Rank's price
    hurried: int = 0  # the Mettle for which it can be used out of turn, as a Reaction
    also: str = ""
    when_dead: bool = False
    uses_an_item: bool = False  # it is an item's effect, and costs one of that item's uses
    rules: tuple[Rule, ...] = ()
    targets: Amount = ONE  # how many it can be used on
    range: Span | None = None  # how far away its target can be; None: any distance
    area: Area | None = None  # whom it catches by itself
    picks: Amount = ONE  # how many of its rules' options its user picks
    spends: str = ""  # an item, one use of which it costs
    keeps: int = 0  # the most that its user may carry of the items that it makes; 0: any number
    picks_for_each: bool = False  # its user picks one option for each target
    check: str = ""  # what a mundane one rolls, if it has a roll of its own
    tn: int = DEFAULT_TN  # of that roll
    lasts: bool = False  # its cost buys a scene's rolls, so it is paid when the Talent is used and not with each
    left: str = ""  # what its rules leave to the GM
    story: bool = False  # its effect is the story's, and has no figures to play
    ruling: str = ""  # how it is played where the book is silent

    @property
    def is_a_shot(self) -> bool:
        """Whether it is a psionic Talent that is cast as an attack with a weapon."""
        return bool(self.rank) and (self.weapon_tempo or self.is_an_attack)

    @cached_property
    def is_an_attack(self) -> bool:
        """Whether it is an action of its own whose rules make an attack, where others only add to one."""
        return self.takes_a_turn and any(each.on is Moment.ROLL and each.needs_an_attack for each in self.rules)

    @cached_property
    def in_an_attack(self) -> "Talent":
        """The Talent with its Tempo and its number of targets as one more rule, which an attack stores."""
        if not self.is_an_attack:
            return self
        first = next(each for each in self.rules if each.on is Moment.ROLL and each.needs_an_attack)
        does = Does()
        if not self.weapon_tempo:
            does = does.but(base_tempo=plainly(self.tempo))
        elif self.tempo and not self.rank:  # A psionic shot stores its own.
            does = does.but(tempo=plainly(self.tempo))
        if self.targets != ONE and not self.catches_others:
            does = does.but(targets=self.targets)
        return replace(self, rules=(*self.rules, first.but(do=does))) if does.given() else self

    @property
    def catches_others(self) -> bool:
        """Whether, as a shot, it is fired at its first target, and the others only meet the rules of its use."""
        return any(each.on is Moment.USE for each in self.rules)

    @property
    def is_channeled(self) -> bool:
        """Whether it is a psionic Talent that takes a roll to channel."""
        return bool(self.rank) and self.timing is not Timing.PASSIVE

    @property
    def takes_a_turn(self) -> bool:
        """Whether it takes time on the Count. One with no Tempo can be used at any moment."""
        return bool(self.tempo) or self.weapon_tempo

    @cached_property
    def is_a_boost(self) -> bool:
        """Whether it is added to another roll, where others are an action of their own."""
        is_its_own_act = self.is_channeled or (
            self.is_an_answer and all(each.on is not Moment.ROLL for each in self.rules)
        )
        return not is_its_own_act and any(each.on in OF_ONES_OWN_ROLL and not each.aura for each in self.rules)

    @cached_property
    def is_an_answer(self) -> bool:
        """Whether it is used on a roll or a hit, after the dice have fallen."""
        return any(each.on in ANSWERS for each in self.rules)

    @cached_property
    def waits_for_an_event(self) -> bool:
        """Whether it goes off by itself, and is paid for, as a Vitality falls."""
        return not self.is_channeled and any(each.on in CRISES for each in self.rules)

    @cached_property
    def applies_by_itself(self) -> bool:
        """Whether its rules act unasked, as a passive's do when it costs nothing."""
        return self.timing is Timing.PASSIVE and not (
            self.is_an_answer or self.mettle or self.limit or self.lasts or self.uses_an_item
        )

    @property
    def is_only_shown(self) -> bool:
        """Whether it is a passive with nothing to use."""
        return self.timing is Timing.PASSIVE and not any(each.on is Moment.USE for each in self.rules)

    @property
    def is_paid_with_a_roll(self) -> bool:
        """Whether each roll that it boosts costs Mettle or one of its uses."""
        return self.is_a_boost and not self.lasts and bool(self.mettle or self.limit or self.uses_an_item)

    @property
    def plays_in_full(self) -> bool:
        """Whether its rules do all that it does."""
        return bool(self.rules) and not (self.left or self.story)

    @property
    def left_to_the_gm(self) -> str:
        """What the bot does not do for it. It is empty if it plays in full."""
        return "" if self.plays_in_full else self.left or "what it does"

    @property
    def attacks_its_target(self) -> bool:
        """Whether using it on someone means making an attack on them."""
        has_a_price = self.is_paid_with_a_roll or (self.is_a_boost and self.lasts)
        return self.is_a_shot or (has_a_price and all(each.needs_an_attack for each in self.rules))


def own_talent(name: str, rank: int) -> Talent:
    """Make a Talent that the book lacks. A psionic one has its Rank's Tempo, and it takes any targets."""
    return Talent(name=name, rank=rank, tempo=RANKS[rank].tempo if rank else 0, targets=plainly(limits.TARGETS))
