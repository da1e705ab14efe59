"""The entries of the gear tables: what an item, a weapon or a quality costs and does."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Literal

from engine.rules.combat.weapons import Weapon
from engine.rules.effects.amounts import plainly
from engine.rules.effects.areas import Area, Span
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import ANSWERS, Moment
from engine.rules.effects.rule import Rule
from engine.rules.sheets.gear import Item
from engine.rules.sheets.talents import Talent, Timing

RESALE = 0.5  # of a listed price
_FIRED = Rule(on=Moment.ROLL).but(tests=("ranged",))


@dataclass(frozen=True, kw_only=True)
class Trait:
    """A quality of a weapon or of armour."""

    name: str
    gist: str = ""
    of: Literal["weapon", "armour"] = "weapon"
    rules: tuple[Rule, ...] = ()
    ranges: tuple[int, ...] = ()  # as in `Weapon`, for one that has none of its own
    left: str = ""  # what its rules leave to the GM
    story: bool = False  # its effect is the story's, and has no figures to play
    ruling: str = ""

    @property
    def is_nameable(self) -> bool:
        """Whether it rests on a player's word, and so is named among a roll's modifiers."""
        return any(each.when for each in self.rules)

    @cached_property
    def effect(self) -> Talent:
        """What it does, in the shape in which a roll names a Talent."""
        return Talent(name=self.name, rules=self.rules, timing=Timing.PASSIVE, left=self.left, story=self.story)


@dataclass(frozen=True, kw_only=True)
class Gear:
    """An item or a weapon, as its table lists it."""

    name: str
    gist: str = ""
    price: int | None = None
    other_names: tuple[str, ...] = ()
    in_a_roll: str = ""  # what it is called among modifiers, if a Talent has its name
    armor: int = 0
    defense: int = 0
    hardened: bool = False
    qualities: tuple[str, ...] = ()  # of armour; a weapon's are in `weapon`
    weapon: Weapon | None = None  # An item that has one is thrown, and used up by its attack.
    bundle: int = 0  # the WR that each one more adds, when several are thrown together
    rules: tuple[Rule, ...] = ()
    targets: int = 1  # how many it can be used on at once
    range: Span | None = None  # as for a Talent
    area: Area | None = None
    uses: int = 0  # of each one carried; 0: it is never used up
    rounds: bool = False  # its uses are shots, and a shot takes one kind
    tempo: int = 0  # of using it
    limit: int = 0  # 0: none
    per: Until = Until.SCENE
    left: str = ""
    story: bool = False
    ruling: str = ""

    @property
    def protects(self) -> bool:
        """Whether the item adds Armor or changes Defense."""
        return bool(self.armor or self.defense)

    @property
    def has_a_use(self) -> bool:
        """Whether it can be used by itself, and not only in an attack or against one."""
        is_for_attacks = self.rounds or self.weapon is not None or any(each.on in ANSWERS for each in self.rules)
        return not is_for_attacks and (bool(self.uses) or any(each.on is Moment.USE for each in self.rules))

    @property
    def is_nameable(self) -> bool:
        """Whether it can be named in a roll. A weapon can, for a rule that rests on a player's word."""
        return any(each.when for each in self.rules) if self.weapon else self.effect.is_a_boost

    @cached_property
    def effect(self) -> Talent:
        """What it does, in the shape of a Talent, so that it is named in a roll, paid for and used as one is."""
        return Talent(
            name=self.in_a_roll or self.name,
            # A round is fired, and paid for, even at a target that none of its rules is meant for.
            rules=(*self.rules, _FIRED) if self.rounds else self.rules,
            timing=Timing.ACTION if self.uses or self.has_a_use else Timing.PASSIVE,
            tempo=self.tempo,
            targets=plainly(self.targets),
            range=self.range,
            area=self.area,
            limit=self.limit,
            per=self.per,
            uses_an_item=bool(self.uses),
            left=self.left,
            story=self.story,
        )


def marked_up(price: int, markup: float) -> int:
    """A listed price times a markup, rounded up to whole Scrip."""
    return ceil(round(price * markup, 6))


def resale(price: int, lot: Item) -> int:
    """What a lot sells for, rounded down to whole Scrip. An opened one counts for the share of it that is left."""
    each = lot.opened.of if lot.opened else 1
    return int(price * lot.uses_left(each) * RESALE // each)
