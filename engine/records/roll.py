"""A roll as the log keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from frozendict import frozendict

from engine import limits
from engine.frozen import Frozen
from engine.records import roll_effects, striking
from engine.records.answers import Answer
from engine.records.changes import Change
from engine.records.morale import MoraleCheck, OfMorale
from engine.records.purposes import Attack, FurtherTarget, Initiative, Purpose, Resisting, Stabilizing, Treating
from engine.records.talents import Channeling, Shot
from engine.rules.checks import Check
from engine.rules.combat import hordes, strays
from engine.rules.combat.count import FOREWARNED_TICK, starting_tick
from engine.rules.combat.damage import Damage, damage
from engine.rules.combat.grapples import GRAPPLED, GRAPPLING
from engine.rules.combat.guns import JAMS_UP_TO
from engine.rules.combat.weapons import GRIEVOUS_DAMAGE, GRIEVOUS_WOUNDS, Grade
from engine.rules.consequences import Price
from engine.rules.declaration import MIN_TN, Declaration
from engine.rules.dice import Dice, Die
from engine.rules.editions import Benefit
from engine.rules.effects import defences
from engine.rules.effects.demands import Demand
from engine.rules.effects.firing import Fired, figures, giving, has_special, kinds_of, named_sources, on_the_roll
from engine.rules.effects.happenings import EffectDice, Happening, Occasion
from engine.rules.effects.kinds import Kind
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.targets import Targets
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.resolve import Failure, Outcome, resolve, steps_for
from engine.rules.sheets.memories import Pillar
from engine.values import cached_property, quickly_made, replace

STAND_IN_TN = MIN_TN
"""What a roll is declared against while its TN is hidden, so that not even a refusal can depend on the real one."""


@dataclass(frozen=True, kw_only=True)
class Stray:
    """Where a shot into melee goes if it misses."""

    face: Annotated[int, Interval(ge=1, le=strays.STRAY_DIE)]
    attack: Attack | None = None  # on the ally whom that face hits
    fired: Annotated[tuple[Fired, ...], MaxLen(limits.FIRED)] = ()  # on that hit


@quickly_made
@dataclass(frozen=True, kw_only=True)
class Roll:
    """A roll: what was declared, the dice, and every choice made about it since."""

    check: Check
    ranks: str
    declaration: Declaration
    left_out: tuple[Modifier, ...] = ()
    ignored: tuple[Modifier, ...] = ()  # because a rule says so
    fired: Annotated[tuple[Fired, ...], MaxLen(limits.FIRED)] = ()
    effect_dice: EffectDice = field(default_factory=frozendict)
    left: Annotated[str, MaxLen(limits.NOTE)] = ""  # what its Talents leave to the GM, if it succeeds
    at_tick: Annotated[int, Interval(ge=0)] | None = None  # which its effects' Ticks are counted from
    targets: Targets | None = None  # of what it uses; for an attack, all whom that use catches
    resisting: Resisting | None = None
    spark: Pillar | None = None
    purpose: Purpose | None = None
    further: Annotated[tuple[FurtherTarget, ...], MaxLen(limits.TARGETS - 1)] = ()
    stray: Stray | None = None
    dice: Dice
    first_dice: Dice | None = None  # set once a Push or Steel has changed them
    pushed: Frozen[int, Die] = field(default_factory=frozendict)  # the old die, by position
    steeled: Dice | None = None  # the dice that Steel replaced
    answers: Annotated[tuple[Answer, ...], MaxLen(limits.FIRED)] = ()
    benefit: Benefit | None = None
    offer: Price | None = None
    accepted: bool = False
    revision: int = 0  # the last entry that revised it; a control names the one it was drawn for
    standing: tuple[Change, ...] = ()  # its costs and consequences as they are now
    beside: int | None = None  # the player's open roll, which a GM's secret one left open; the two close together
    while_dead: bool = False
    # What waits for its board's Reveal. "tn": it holds the stand-in, and only its board knows the real one.
    # "dice": its entry is the GMs' alone, and it has had no consequences.
    hidden: Literal["tn", "dice"] | None = None
    # What a secret roll keeps back until it is applied: a player's, only a Fumble's Tension; a GM's, everything.
    withheld: Literal["fumble", "all"] | None = None
    reopened: bool = False  # by that Reveal, for the choices that had to wait
    keeps_open: tuple[int, ...] = ()  # the rolls that were reopened beside it
    type: Literal["roll"] = "roll"

    @cached_property
    def outcome(self) -> Outcome:
        """What the dice come to.

        Under a hidden TN it has only the sums and any Backlash, and is neither a success nor a failure.
        """
        outcome = resolve(self.declaration, self.dice)
        if self.hidden == "tn":
            return outcome._replace(margin=0, success=False, steps=0, failure=None, critical=False, fumble=False)
        return outcome

    @property
    def strikes(self) -> list["Roll"]:
        """The roll as each of its targets meets it, the easiest first. With one target or none, it is just itself."""
        return list(self._strikes_of_several) if self.further else [self]

    @cached_property
    def _strikes_of_several(self) -> list["Roll"]:
        return striking.split(self)

    @property
    def name(self) -> str:
        """What to call it: by its check, but for morale, whose dice are those of a fear check."""
        return "Morale" if isinstance(self.purpose, MoraleCheck) else self.check.name

    @property
    def attack(self) -> Attack:
        """Its purpose, for a roll that is known to be an attack."""
        assert isinstance(self.purpose, Attack)
        return self.purpose

    def with_attack(self, attack: Attack) -> "Roll":
        """The roll with this in place of its attack on the same target."""
        if attack.target == self.attack.target:
            return self if attack is self.purpose else replace(self, purpose=attack)
        further = (
            replace(each, attack=attack) if each.attack.target == attack.target else each for each in self.further
        )
        return replace(self, further=tuple(further))

    def against(self, tn: int) -> "Roll":
        """The same roll against another TN.

        It is too late to refuse modifiers that carry the TN past the limit, so it is capped there.
        """
        shift = sum(each.value for each in self.declaration.terms.modifiers if each.track is ModifierTrack.TN)
        return replace(self, declaration=replace(self.declaration, tn=min(tn, limits.TN - shift)))

    def revealed(self, tn: int) -> "Roll":
        """The roll with nothing hidden. If its TN was hidden, it takes `tn`, the real one from its board."""
        return replace(self.against(tn) if self.hidden == "tn" else self, hidden=None)

    @cached_property
    def success(self) -> bool:
        """Whether it succeeded, by the dice or at a cost that the player accepted."""
        return self.outcome.success or self.accepted

    @property
    def shot(self) -> Shot | None:
        """The psionic Talent that this attack was made with, if any."""
        return self.purpose.shot if isinstance(self.purpose, Attack) else None

    @cached_property
    def channeling(self) -> Channeling | None:
        """The Talent that this roll channels, by itself or as a shot."""
        if isinstance(self.purpose, Channeling):
            return self.purpose
        return self.shot.cast if self.shot else None

    @cached_property
    def steps(self) -> int:
        """Its Steps, with one more for a channeled Critical or for a Critical spent on a Step."""
        outcome = self.outcome
        channeled = outcome.critical and outcome.success and self.channeling is not None
        steps = steps_for(self.margin) if outcome.success else 0
        return steps + (channeled or self.benefit is Benefit.STEP)

    @cached_property
    def margin(self) -> int:
        """The Margin that its effects count, which a rule can raise for a success."""
        least = giving(self.fired, "least_margin") if self.fired and self.outcome.success else ()
        return max([self.outcome.margin, *(amount for _, amount in least)])

    @property
    def is_rerolled(self) -> bool:
        """Whether a Talent has rerolled it. Those dice stand, so nothing rerolls it again."""
        return any(each.rerolls for each in self.answers)

    @property
    def answered(self) -> int | None:
        """The roll that this one's Talent answers, if any."""
        return self.purpose.answers if isinstance(self.purpose, Channeling) else None

    @cached_property
    def boosts(self) -> tuple[str, ...]:
        """The Talents that were named among its modifiers."""
        return named_sources(self.fired)

    @cached_property
    def hit(self) -> Damage | None:
        """How its damage adds up. It is None for a miss, a grapple, or a roll that is no attack.

        With several targets it is the first's, and `strikes` has the others.
        """
        attack, edition = self.purpose, self.declaration.terms.edition
        if not isinstance(attack, Attack) or not self.success or attack.weapon == GRAPPLING:
            return None
        vital, margin = self.benefit is Benefit.VITAL_STRIKE, self.margin
        fired = [
            each
            for each in striking.fired_against(self, attack.target)
            if each.whose in (None, attack.victim) and (not each.immune or each.among([attack.victim]))
        ]
        return damage(
            attack.weapon,
            self.steps,
            attack.armor,
            edition,
            vital=vital,
            fired=fired,
            margin=margin,
            rounds=attack.rounds,
            met=self._defences_met(fired),
            miss_face=attack.miss_face,
        )

    def _defences_met(self, fired: Sequence[Fired]) -> list[Fired]:
        """List those of its victim's defences that its hit sets off."""
        if not any(each.rule.on is Moment.HARMED for each in fired):
            return []
        fitting = defences.meeting(fired, self.attack.victim, self.kinds, on_the_roll(fired))
        unstrained = defences.sparing(fitting, "strain") if self.subdues else None
        return [each for each in fitting if not each.rule.do.immune or each is unstrained]

    @property
    def less_idle_defences(self) -> tuple[Fired, ...]:
        """Its rules, less those defences of its victim's that a hit of its kinds would not set off."""
        met = self._defences_met(self.fired)
        return tuple(each for each in self.fired if each.rule.on is not Moment.HARMED or each in met)

    @property
    def kinds(self) -> frozenset[Kind]:
        """What it counts as."""
        own = kinds_of(self.fired)
        return own.union(["psionic"]) if self.channeling else own

    @property
    def connects(self) -> bool:
        """Whether it is an attack that hits, and that no defence brings to nothing."""
        return self.success and isinstance(self.purpose, Attack) and not (self.hit and self.hit.is_void)

    @property
    def would_hold(self) -> bool:
        """Whether it is an attack that grapples its victim, unless they are immune to that."""
        return self.connects and (self.attack.weapon == GRAPPLING or has_special(self.fired, Special.GRAPPLES))

    @property
    def holds(self) -> bool:
        """Whether it leaves its attacker and its victim Grappled."""
        return self.would_hold and GRAPPLED not in self.attack.immune

    @cached_property
    def damage(self) -> int:
        """The damage that it deals to all its targets, after armour. A Horde takes none."""
        return sum(hit.total for each in self.strikes if (hit := each.hit) and not each.attack.horde)

    @property
    def kills(self) -> int:
        """How many members of Hordes it kills."""
        hits = ((each.attack, hit) for each in self.strikes if (hit := each.hit) and each.attack.horde)
        return sum(min(hordes.kills(hit, attack.weapon), attack.horde) for attack, hit in hits)

    def more_healing(self, patient: int) -> list[tuple[str, int]]:
        """What its rules add to the Vitality that a successful treatment gives this patient, by their source."""
        if not self.success or not isinstance(self.purpose, Stabilizing | Treating):
            return []
        own = (each for each in on_the_roll(self.fired) if each.whose in (None, patient))
        return figures(own, "heal", self.steps, self.outcome.margin)

    @property
    def leaves_surprised(self) -> bool:
        """Whether, as an initiative roll, it leaves its fighter Surprised."""
        return not self.success and not has_special(self.fired, Special.NOT_SURPRISED)

    @property
    def first_tick(self) -> int:
        """The Tick that, as an initiative roll, it starts its fighter on."""
        assert isinstance(self.purpose, Initiative)
        if self.purpose.leaders_tick is not None:
            return self.purpose.leaders_tick
        tick = starting_tick(self.outcome.margin, success=self.success)
        is_forewarned = has_special(self.fired, Special.FOREWARNED)
        return self.purpose.joined_at + (min(tick, FOREWARNED_TICK) if is_forewarned else tick)

    @cached_property
    def occasion(self) -> Occasion:
        """The moments that it brings about for its rules. A roll that keeps its consequences back brings none."""
        return roll_effects.occasion_of(self)

    @property
    def reflected(self) -> dict[int | None, int]:
        """The targets for whom an answer has turned it back, each with whom it then falls on."""
        return {each.victim: each.reflection.onto for each in self.answers if each.reflection and each.reflection.holds}

    @cached_property
    def occasions(self) -> Sequence[tuple[tuple[Fired, ...], Occasion]]:
        """The rules and the occasion for each target. Only the easiest decides a success, a failure or a Fumble."""
        return roll_effects.occasions_of(self)

    @cached_property
    def happenings(self) -> Sequence[Happening]:
        """What its rules do, besides changing its own figures."""
        return roll_effects.happenings_of(self)

    @cached_property
    def has_events(self) -> bool:
        """Whether any of its rules could make something happen. Most only change its figures."""
        return roll_effects.has_events(self)

    @property
    def is_played_by_rules(self) -> bool:
        """Whether it uses a Talent that has rules, on this roll or on the one that it answers."""
        return bool(self.answered) or any(each.how == "used" for each in self.fired)

    @property
    def is_moot(self) -> bool:
        """Whether it resists an effect that no longer comes, so that nothing follows from it."""
        return self.resisting is not None and not self.resisting.is_needed

    @cached_property
    def may_be_resisted(self) -> bool:
        """Whether some result of it demands a roll to resist. A roll to resist never does, so no chain can start."""
        return self.resisting is None and any(each.rule.resist for each in self.fired)

    def demands(self, roller: int | None) -> list[Demand]:
        """The rolls to resist that it demands. Targets who face the same terms share one."""
        return roll_effects.demands_of(self, roller)

    @cached_property
    def yet_to_act(self) -> Sequence[Fired]:
        """Its rules that have done nothing that the table could see."""
        return roll_effects.yet_to_act(self)

    @property
    def grievous_wound(self) -> str | None:
        """The name of the Grievous Wound that it deals, if any."""
        face = self.purpose.wound_face if isinstance(self.purpose, Attack) else None
        wound = GRIEVOUS_WOUNDS[face - 1] if face and self.is_grievous else None
        return None if wound and wound in self.attack.immune else wound

    @property
    def is_grievous(self) -> bool:
        """Whether its hit does enough damage for a Grievous Wound."""
        is_heavy = (hit := self.hit) is not None and hit.first >= GRIEVOUS_DAMAGE
        return is_heavy and not (self.subdues or self.attack.horde)

    @property
    def subdues(self) -> bool:
        """Whether its damage is dealt as Strain."""
        return has_special(self.fired, Special.SUBDUES)

    @property
    def jams(self) -> bool:
        """Whether it jams the attacker's gun."""
        attack = self.purpose
        if not isinstance(attack, Attack):
            return False
        if attack.jam_face and attack.jam_face <= JAMS_UP_TO and has_special(self.fired, Special.JAM_DIE):
            return True
        if not attack.gritty or not self.outcome.fumble or has_special(self.fired, Special.NO_FUMBLE_JAMS):
            return False
        return attack.jam_called or attack.weapon.grade is Grade.POOR or has_special(self.fired, Special.JAMS)

    @property
    def stray_risk(self) -> strays.Risk:
        """How likely it is to hit an ally, as a shot into melee."""
        return strays.A_SPREAD if has_special(self.fired, Special.SPREADS) else strays.ONE_BULLET

    @property
    def may_stray(self) -> bool:
        """Whether it is a shot into melee that has missed in such a way that its stray die counts."""
        if self.stray is None or self.success or not strays.is_risked(self.declaration.modifiers):
            return False
        return self.stray_risk.on_any_miss or self.outcome.failure is Failure.NEAR_MISS

    @property
    def stray_hit(self) -> "Roll | None":
        """The hit on an ally that it comes to, if any."""
        return self.as_it_strays(self.stray) if self.stray and self.stray.attack and self.may_stray else None

    def as_it_strays(self, stray: Stray) -> "Roll":
        """The roll as a hit on an ally, with no Steps."""
        declaration = Declaration(pool=len(self.dice), edition=self.declaration.edition, margin=0)
        return Roll(
            check=self.check,
            ranks="",
            declaration=declaration,
            fired=stray.fired,
            purpose=stray.attack,
            dice=((2,),) * len(self.dice),
            standing=self.standing,
        )

    @property
    def suppresses(self) -> bool:
        """Whether it Suppresses its target, as a near miss with a gun does in a gritty campaign."""
        is_gritty = isinstance(self.purpose, Attack) and self.purpose.gritty
        return is_gritty and not self.success and self.outcome.failure is Failure.NEAR_MISS

    @property
    def others(self) -> tuple[int | None, ...]:
        """The characters it is aimed at."""
        if isinstance(self.purpose, Attack):
            attacks = (self.purpose, *(each.attack for each in self.further))
            attacked = tuple(number for each in attacks for number in (each.target, each.interceptor))
            return (*self.targets.named[1:], *attacked) if self.targets else attacked
        if self.targets:
            return self.targets.named
        if isinstance(self.purpose, OfMorale):
            return self.purpose.who
        if isinstance(self.purpose, Treating) and self.purpose.second:
            return self.purpose.target, self.purpose.second
        return (self.purpose.target,) if isinstance(self.purpose, Stabilizing | Treating | Channeling) else ()
