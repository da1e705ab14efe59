"""The one kind of rule: at a moment, if some tags hold, do something."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from annotated_types import Interval, Len, MaxLen
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from engine import limits
from engine.rules.checks import Check, read_check
from engine.rules.dice import SIDES
from engine.rules.effects import fitting, tags
from engine.rules.effects.amounts import Amount
from engine.rules.effects.areas import Area, Span
from engine.rules.effects.data import Data
from engine.rules.effects.durations import Until
from engine.rules.effects.fields import ATTACK_FIELDS, EVENTS, HIT_FIELDS
from engine.rules.effects.kinds import Kind, KindTests
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.parts import Part
from engine.rules.sheets.sheet import ShortText
from engine.rules.sheets.skills import Attribute

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Names = Annotated[tuple[ShortText, ...], MaxLen(limits.MODIFIERS), _ONE_OR_MORE]


class Does(Data):
    """What a rule does. `FIELDS_AT` says which of these go with each moment."""

    dice: Amount | None = None
    roll: Amount | None = None
    tn: Amount | None = None
    label: ShortText = ""  # what those three are called on a card, if not by the name of their source
    group: ShortText = ""  # modifiers of one group, such as cover, do not stack
    ignore: Names = ()  # modifiers, by their name or their group
    margin: Amount | None = None  # the roll has exactly this Margin, whatever its dice
    reroll: Literal["all", "some", "highest"] | None = None  # its dice; "some" are those that the user picks

    rating: Amount | None = None  # Added to the weapon's WR. At an event it is damage, less Armor.
    rating_times: Annotated[float, Interval(ge=0, le=10)] = 1
    pierce: Amount | None = None  # Armor that does not count
    damage_times: Annotated[float, Interval(ge=0, le=4)] = 1  # after Armor. With 0, a hit does nothing at all.
    miss: Annotated[int, Interval(ge=0, lt=SIDES)] = 0  # A hit misses after all, on a d8 of this or less.
    tempo: Amount | None = None
    targets: Amount | None = None  # the most that one attack roll is compared with
    base_tempo: Amount | None = None  # in place of the weapon's
    rounds: Amount | None = None  # fired, or as many of those as are left
    least_rounds: Amount | None = None  # that must be left
    hits: Amount | None = None  # more of those rounds that hit
    against: Amount | None = None  # the TN, in place of Defense and all that is added to it
    least_margin: Amount | None = None  # that a hit counts as having
    range: Span | None = None  # how far the attack reaches, in place of its weapon's bands

    armor: Amount | None = None
    defense: Amount | None = None
    least_armor: Amount | None = None  # in place of what is worn, if that is less
    least_defense: Amount | None = None  # in place of the sheet's own, if that is less
    attribute: Attribute | None = None  # On a roll it takes the usual one's place, if it gives more dice.
    ranks: Amount | None = None  # added to that attribute
    speed: Amount | None = None
    speed_times: Annotated[float, Interval(ge=0, le=10)] = 1
    most_speed: Amount | None = None
    free_move: Amount | None = None  # metres that its bearer may Shift at any moment, which uses up the condition
    prices_times: Annotated[float, Interval(ge=0.5, le=10)] = 1
    instead: ShortText = ""  # the condition that comes in place of one that it is immune to
    immune: Names = ()  # to these conditions, kinds, tracks, disciplines or psionic Talents
    reactions: Amount | None = None  # more of them between turns
    ward: Amount | None = None  # psionic effects up to this Rank neither reach its bearer nor act on them
    grip: Amount | None = None  # the TN of the IRON roll that breaks its bearer's hold, in place of a contest
    head_start: Amount | None = None  # so many of its bearer's allies begin a fight on its first Tick
    silence: Amount | None = None  # its bearer cannot channel Talents up to this Rank

    damage: Amount | None = None  # On a roll it adds to the hit. Otherwise it comes by itself, and past armour.
    heal: Amount | None = None  # On a roll it adds to a treatment that succeeds.
    strain: Amount | None = None
    erosion: Amount | None = None
    mettle: Amount | None = None
    tension: Amount | None = None
    vitality: Amount | None = None  # what it is raised to, if it is lower
    item: ShortText = ""  # one more of it is carried
    push: Amount | None = None  # metres away from whoever does it, or toward them if it is negative
    brings: ShortText = ""  # a foe, who joins the fight beside whoever it happens to
    part: Part | None = None  # of whoever it happens to, which joins the fight too
    count: Amount | None = None  # of those foes or parts
    delay: Amount | None = None  # Ticks until those foes come, or else that the next turn is put off by
    minutes: Amount | None = None  # until those foes come
    sunder: Amount | None = None  # Armor that is lost for good
    remove: Names = ()  # conditions
    dispel: Amount | None = None  # how many psionic effects it ends. Those in `remove` then count among them.
    up_to_rank: Annotated[int, Interval(ge=1, le=5)] = 5  # of those effects, or of the psionics that it is immune to
    condition: ShortText = ""  # It is one of the book's, or else it is made of `rules`.
    rules: Annotated[tuple["Rule", ...], MaxLen(limits.RULES)] = ()
    until: Until | None = None
    ticks: Amount | None = None
    actions: Annotated[int, Interval(ge=1, le=limits.FIGURE)] = 1  # how many it lasts, if it ends with an action
    stacks: bool = False  # it adds to a condition of the same name, and does not replace it
    rolls: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # it also ends once it has acted on this many

    special: Annotated[tuple[Special, ...], MaxLen(len(Special)), _ONE_OR_MORE] = ()

    @cached_property
    def amounts(self) -> dict[str, Amount]:
        """The amounts that it gives, by their field."""
        return {name: value for name, value in self.given().items() if isinstance(value, Amount)}

    def with_amounts(self, change: Callable[[Amount], Amount]) -> "Does":
        """A copy with each amount changed, in the rules of its condition too."""
        changed: dict[str, Any] = {
            name: new for name, amount in self.amounts.items() if (new := change(amount)) is not amount
        }
        if self.rules:
            changed["rules"] = tuple(each.with_amounts(change) for each in self.rules)
        return self.but(**changed) if changed else self


MOST_CHECKS = 3


class Resist(Data):
    """The roll that its target makes against a rule. What the rule does then follows only from a failure."""

    check: Annotated[tuple[ShortText, ...], Len(1, MOST_CHECKS), _ONE_OR_MORE]  # any one will do
    tn: Amount | None = None  # by default, the user's Final Sum
    dice: Amount | None = None  # added to the target's pool
    success: Does = Does.model_construct()  # what follows all the same

    @model_validator(mode="before")
    @classmethod
    def _from_just_a_check(cls, value: Any) -> Any:
        return {"check": value} if isinstance(value, str | list) else value

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if self.checks and any(each and each.has_dice for each in (self.tn, self.dice)):
            raise ValueError("the tn and dice of a roll to resist take no dice such as 1d6")
        return self

    @property
    def checks(self) -> tuple[Check, ...]:
        return tuple(map(read_check, self.check))

    def with_amounts(self, change: Callable[[Amount], Amount]) -> "Resist":
        """A copy with each amount changed."""
        tn, dice = (change(each) if each else None for each in (self.tn, self.dice))
        return self.but(tn=tn, dice=dice, success=self.success.with_amounts(change))


class Rule(Data):
    """At the moment `on`, `if` its tags hold, `do` this `to` someone."""

    on: Moment
    tests: tags.Tests = Field(default=(), alias="if")
    when: Annotated[str, MaxLen(limits.NAME)] = ""  # what only a player can judge, who then names the rule's Talent
    to: Literal["self", "target", "ally"] | None = None  # an ally is the target, or with none the user
    option: ShortText = ""  # It acts only if its user picks this, among the options that its source's rules name.
    steps: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # the fewest that it acts with
    those: tags.Tests = ()  # It acts only on the targets for whom these hold, each as the `self`.
    face: Annotated[int, Interval(ge=0, le=6)] = 0  # of a d6 that its source's rules share, on which alone it acts
    at_random: Annotated[int, Interval(ge=0, le=limits.TARGETS)] = 0  # so many of its targets are picked by dice
    fails_by: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # the least that its roll to resist must fail by
    resist: Resist | None = None
    counts_as: Annotated[tuple[Kind, ...], MaxLen(limits.TAGS), _ONE_OR_MORE] = ()  # On a roll, the attack does.
    by: KindTests = ()  # the kinds of harm that a defence is for
    area: Area | None = None  # On a roll, whom the attack catches. At an event, whom the rule happens to.
    aura: Area | None = None  # Those within it have the rule as their own, and its owner does not.
    do: Does = Does.model_construct()

    @model_validator(mode="after")
    def _has_a_fitting_area(self) -> Self:
        fitting.check_its_area(self)
        return self

    @model_validator(mode="after")
    def _is_resisted_at_an_event(self) -> Self:
        if self.by and self.on is not Moment.HARMED:
            raise ValueError('by goes with on = "harmed"')
        if self.on is Moment.HARMED and {each.lower() for each in self.do.immune} - {"strain", "erosion"}:
            raise ValueError('on "harmed", immune takes only Strain and Erosion; any other goes with on = "always"')
        if (self.resist or (self.counts_as and self.on is not Moment.ROLL)) and self.on not in EVENTS:
            raise ValueError(f'on "{self.on}" takes neither resist nor counts_as; those go with "hit" or "use"')
        if self.resist and self.resist.success.given():
            Rule(on=self.on, aura=self.aura, do=self.resist.success)  # Its fields are held to the rules of `do`.
        # What is at stake is stored as a rule of the roll to resist, so it must be a sound one there too.
        for on, do in ((Moment.FAILURE, self.do), (Moment.SUCCESS, self.resist.success)) if self.resist else ():
            try:
                Rule(on=on, do=do)
            except ValidationError as error:
                problem = error.errors()[0]["msg"].removeprefix("Value error, ")
                raise ValueError(f"a roll to resist can't decide that, since {problem}") from None
        return self

    @model_validator(mode="after")
    def _has_what_goes_with_its_fields(self) -> Self:
        fitting.check_its_fields(self)
        return self

    @model_validator(mode="before")
    @classmethod
    def _with_a_list_of_tags(cls, value: Any) -> Any:
        return value | {"if": [value["if"]]} if isinstance(value, dict) and isinstance(value.get("if"), str) else value

    @model_validator(mode="after")
    def _fits_its_moment(self) -> Self:
        fitting.check_its_moment(self)
        return self

    @property
    def recipient(self) -> Literal["self", "target", "ally"]:
        """Who it happens to. By default that is the target of a use or a hit, and otherwise its bearer."""
        if self.area:
            return "target"
        return self.to or ("target" if self.on in (Moment.USE, Moment.ATTACK, Moment.HIT, Moment.CRITICAL) else "self")

    @property
    def is_an_event(self) -> bool:
        """Whether it makes something happen, where others only change figures."""
        return self.on in EVENTS

    @cached_property
    def as_lent(self) -> "Rule":
        """An aura's rule, as those within it have it."""
        return self.but(aura=None)

    @property
    def needs_an_attack(self) -> bool:
        """Whether it can act only in an attack."""
        return self.on in (Moment.ATTACK, Moment.HIT, Moment.CRITICAL) or any(
            each in self.tests for each in ("attack", "ranged", "melee attack")
        )

    @property
    def shapes_an_attack(self) -> bool:
        """Whether it changes how an attack is made, which the table sees whether or not it hits."""
        shown = {Special.NO_REACTIONS, Special.FREE_ATTACK, Special.DRAWS, Special.TWO_GUNS}
        if self.area and self.on is Moment.ROLL:
            return True
        return bool(self.do.given().keys() & {*ATTACK_FIELDS, "attribute"} or shown.intersection(self.do.special))

    @property
    def only_changes_a_hit(self) -> bool:
        """Whether all that it does to a roll is to change an attack's damage, time or rounds."""
        return self.on is Moment.ROLL and self.do.given().keys() <= {*HIT_FIELDS, *ATTACK_FIELDS}

    def holds(self, judge: tags.Judge) -> bool | None:
        """Whether its circumstances hold, or None if only a player can tell."""
        verdict = tags.hold(self.tests, judge) if self.tests else True
        return None if verdict and self.when else verdict

    def with_amounts(self, change: Callable[[Amount], Amount]) -> "Rule":
        """A copy with each amount changed."""
        do = self.do.with_amounts(change)
        if self.resist:
            return self.but(do=do, resist=self.resist.with_amounts(change))
        return self if do is self.do else self.but(do=do)


Does.model_rebuild()
Resist.model_rebuild()
NOTHING = Does()  # Copying one is far quicker than making one.
Rules = Annotated[tuple[Rule, ...], MaxLen(limits.RULES)]
