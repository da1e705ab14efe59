"""The one kind of rule: at a moment, if some tags hold, do something."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from annotated_types import Interval, Len, MaxLen
from pydantic import BeforeValidator, Field, ValidationError, model_validator

from engine import limits
from engine.rules.checks import Check, skill_check
from engine.rules.dice import SIDES
from engine.rules.effects import tags
from engine.rules.effects.amounts import Amount
from engine.rules.effects.areas import Area, Span
from engine.rules.effects.data import Data
from engine.rules.effects.durations import Until
from engine.rules.effects.kinds import Kind, KindTests
from engine.rules.effects.moments import ANSWERS, CRISES, SPECIALS_AT, Moment, Special
from engine.rules.effects.parts import Part
from engine.rules.sheets.sheet import ShortText
from engine.rules.sheets.skills import Attribute, Skill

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
    prices_times: Annotated[float, Interval(ge=0.1, le=10)] = 1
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


TRACK_FIELDS = ("damage", "heal", "strain", "erosion", "mettle", "tension")
OF_A_CONDITION = ("free_move", "reactions", "ward", "silence")
"""The standing fields that only a condition can hold."""
MODIFIER_FIELDS = ("dice", "roll", "tn")
ATTACK_FIELDS = ("tempo", "base_tempo", "targets", "rounds", "least_rounds", "hits", "against", "least_margin", "range")
HIT_FIELDS = ("damage", "rating", "rating_times", "pierce")
_ON_A_ROLL = (*MODIFIER_FIELDS, "label", "group", "ignore", "damage", "rating", "rating_times", "pierce", "heal")
_AT_AN_EVENT = (
    *TRACK_FIELDS,
    *("push", "brings", "part", "count", "delay", "minutes"),
    "sunder",
    "actions",
    "stacks",
    "rating",
    "item",
    "vitality",
    "dispel",
    "up_to_rank",
    "remove",
    "condition",
    "rules",
    "until",
    "ticks",
    "rolls",
)
_OF_A_MARK = ("condition", "rules", "until", "ticks")
EVENTS = (
    Moment.USE,
    Moment.ATTACK,
    Moment.HIT,
    Moment.CRITICAL,
    Moment.SUCCESS,
    Moment.FAILURE,
    Moment.FUMBLE,
    Moment.ATTACKED,
    Moment.JOIN,
    Moment.ACTED,
    Moment.TURN,
    Moment.ENTER,
    Moment.END,
    *CRISES,
)
"""The moments at which something happens, where the others only change figures."""
FIELDS_AT: dict[Moment, tuple[str, ...]] = {
    Moment.ROLLED: ("reroll", "margin"),
    Moment.STRUCK: ("damage", "rating", "rating_times"),
    Moment.ROLL: (*_ON_A_ROLL, "margin", *ATTACK_FIELDS, "attribute"),
    Moment.TARGETED: _ON_A_ROLL,
    Moment.HARMED: ("damage_times", "damage", "rating", "pierce", "miss", "group", "ignore", "immune", *_OF_A_MARK),
    Moment.ALWAYS: (
        "armor",
        "defense",
        "least_armor",
        "least_defense",
        "attribute",
        "ranks",
        "immune",
        "up_to_rank",
        "instead",
        "speed",
        "speed_times",
        "most_speed",
        "prices_times",
        "grip",
        "head_start",
        *OF_A_CONDITION,
    ),
    Moment.ACT: ("tempo",),
    **dict.fromkeys(EVENTS, _AT_AN_EVENT),
}
OF_AN_AURA = (
    Moment.ROLL,
    Moment.TARGETED,
    Moment.HARMED,
    Moment.ALWAYS,
    Moment.ACT,
    Moment.TURN,
    Moment.ACTED,
    Moment.ENTER,
)
"""The moments of the rules that an aura can lend."""


MOST_CHECKS = 3


def read_check(text: str) -> Check:
    """Read `GRIT`, `Focus` or `ECHO + Resilience`."""
    words = [each.strip().lower() for each in text.split("+")]
    attribute = next((each for each in Attribute if each.lower() == words[0]), None)
    skill = next((each for each in Skill if each.lower() == words[-1]), None)
    if len(words) != bool(attribute) + bool(skill):
        raise ValueError(f'"{text}" is not a check; give an attribute, a skill or both, as in "GRIT + Resilience"')
    return skill_check(skill) if skill and not attribute else Check(attribute, skill)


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
        if self.aura and (self.area or self.aura.is_aimed):
            raise ValueError("an aura lies around its owner, so it takes neither a shape nor an area")
        if self.aura and self.on not in OF_AN_AURA:
            raise ValueError(f"an aura goes with these moments: {', '.join(OF_AN_AURA)}")
        if self.on is Moment.ENTER and not self.aura:
            raise ValueError('on "enter" needs an aura to enter, as in aura = "Near"')
        if self.area and self.on not in (Moment.ROLL, *EVENTS):
            raise ValueError('area goes with on = "roll", for an attack, or with an event such as "use"')
        if self.area and self.to:
            raise ValueError("area says whom the rule happens to, so it takes no to")
        if self.area and self.area.is_aimed and self.on not in (Moment.ROLL, Moment.USE, Moment.ATTACK, Moment.HIT):
            raise ValueError(f'on "{self.on}" has no target for a {self.area.shape} to be aimed at')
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
        do = self.do
        if (self.face or self.at_random) and self.on is not Moment.TURN:
            raise ValueError('face and at_random go with on = "turn"')
        if (self.at_random or self.those) and (self.recipient != "target" or self.on not in EVENTS):
            raise ValueError("at_random and those pick among the rule's targets, so give it an area")
        if Special.SWAPS in do.special and self.at_random != 2:
            raise ValueError(f'"{Special.SWAPS}" goes with at_random = 2')
        if Special.ONE_AT_A_TIME in do.special and not do.condition:
            raise ValueError(f'"{Special.ONE_AT_A_TIME}" goes with a condition')
        if self.fails_by and not (self.resist or self.on is Moment.FAILURE):
            raise ValueError('fails_by goes with resist, or with on = "failure"')
        if (do.brings and do.part) or (do.count and not (do.brings or do.part)):
            raise ValueError("count is how many of one thing come, so give either brings or part")
        if (do.minutes and not do.brings) or (do.delay and do.part):
            raise ValueError("minutes goes with brings, and a part comes with no delay")
        return self

    @model_validator(mode="before")
    @classmethod
    def _with_a_list_of_tags(cls, value: Any) -> Any:
        return value | {"if": [value["if"]]} if isinstance(value, dict) and isinstance(value.get("if"), str) else value

    @model_validator(mode="after")
    def _fits_its_moment(self) -> Self:
        do, allowed = self.do, FIELDS_AT[self.on]
        if misfit := next((name for name in do.given() if name not in (*allowed, "special")), None):
            raise ValueError(f'{misfit} does nothing on "{self.on}", which takes: {", ".join(allowed)}')
        # A shot at its bearer can take the jam die too, which is how a Warp reaches the guns of foes.
        placed = [
            each
            for each in do.special
            if self.on is not Moment.TARGETED or each not in (Special.JAM_DIE, Special.REMINDS)
        ]
        moment = Moment.USE if self.on in EVENTS and self.on is not Moment.FUMBLE else self.on
        if special := next((each for each in placed if SPECIALS_AT[each] not in (moment, self.on)), None):
            raise ValueError(f'"{special}" goes with on = "{SPECIALS_AT[special]}"')
        if self.on in ANSWERS and not do.given():
            raise ValueError(f'on "{self.on}" needs something to do: {", ".join(allowed)}')
        has_a_rank = "up_to_rank" in do.given() and not do.immune
        if not do.dispel and (has_a_rank or {Special.OPPOSED, Special.SPARES_FRIENDS} & {*do.special}):
            raise ValueError(
                'up_to_rank, "opposed" and "spares friends" go with dispel, which says how many effects end'
            )
        if self.on not in EVENTS and (
            (self.to and self.on not in ANSWERS) or any(each.has_dice for each in do.amounts.values())
        ):
            raise ValueError(f'on "{self.on}" takes neither to nor dice such as 1d6; those go with "hit" or "use"')
        if (do.rules or do.until or do.ticks or do.rolls) and not do.condition:
            raise ValueError("rules, until, ticks and rolls describe a condition, so give its name in condition")
        if self.on is not Moment.ROLL and bool(do.attribute) != bool(do.ranks):
            raise ValueError("attribute and ranks go together: which one, and how much it gains")
        if do.instead and not do.immune:
            raise ValueError("instead takes the place of a condition, so name that one in immune")
        if do.item and self.on is not Moment.USE:
            raise ValueError('item goes with on = "use"')
        if self.option and not self.face and self.on not in (Moment.USE, Moment.HIT):
            raise ValueError('option goes with on = "use" or on = "hit"')
        if do.actions > 1 and do.until is not Until.ACTION:
            raise ValueError('actions goes with until = "action"')
        if do.stacks and not do.rules:
            raise ValueError("stacks adds a condition's rules to those that it has, so give them in rules")
        if do.hits and not do.rounds:
            raise ValueError("hits says how many more of its rounds hit, so give their number in rounds")
        if Special.ERODES in do.special and not do.strain:
            raise ValueError(f'"{Special.ERODES}" goes with strain')
        if self.steps and self.on not in EVENTS:
            raise ValueError(f'on "{self.on}" comes before any Steps, so it takes no steps')
        if any(each.do.rules for each in do.rules):
            raise ValueError("a condition's own rules can give another only by its name")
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
Rules = Annotated[tuple[Rule, ...], MaxLen(limits.RULES)]
