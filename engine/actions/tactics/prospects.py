"""What an attack or a Talent is likely to do between two sheets. The real planning and odds work it out."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.actions.attacks import ammunition, planning, psionic_shots
from engine.actions.attacks.panel.forecasts import supposing
from engine.actions.effects import defences, rule_sources
from engine.actions.effects.situations import Situation
from engine.actions.rolls import several_targets
from engine.actions.rolls.declaring import ParsedRoll, declare
from engine.actions.tactics import worth
from engine.actions.tactics.paper import Paper
from engine.actions.tactics.worth import Gain
from engine.actions.talents import timing
from engine.actions.turns import turns
from engine.records.board import PendingAttack
from engine.records.character import Character
from engine.rules.checks import Check, pool_for, read_check, skill_check
from engine.rules.combat.channeling import RANKS
from engine.rules.combat.distances import LONGEST
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.declaration import MIN_TN, Declaration, Terms
from engine.rules.dice import SIDES
from engine.rules.effects.areas import Area, metres_of
from engine.rules.effects.defences import RESISTED_TRACKS, factor_of, meeting, sparing
from engine.rules.effects.fields import TRACK_FIELDS
from engine.rules.effects.firing import Fired, fire, on_the_roll
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Does, Rule
from engine.rules.group_rolls.contests import largest
from engine.rules.odds import chance_of_success, outcomes
from engine.rules.resolve import MARGIN_PER_STEP, MAX_STEPS, Outcome
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent
from engine.table.table import Table
from engine.text.gear import equipment

GUESSED_POOL = 5  # for an NPC's roll to resist, by a side that has yet to learn better
HOLDING = 2.0  # what it is worth to get hold of someone
A_KILL = 2.0  # of one of a Horde
_HIGHEST_TN = 40  # No pool's chance changes past this.


class Prospect(NamedTuple):
    """What an action comes to on average, a failure counting as nothing."""

    gains: tuple[Gain, ...]
    tempo: int
    targets: int = 1  # the most that it takes
    rounds: int = 1
    area: Area | None = None
    reach: int = 2 * LONGEST  # in metres, if a rule sets it. A weapon's own bands limit it too.


class _Result(NamedTuple):
    """One way in which an action can come off."""

    chance: float
    steps: int = 0
    margin: int = 0
    final_sum: int = RANKS[1].tn
    dealt: int = 0
    is_an_attack: bool = False  # whose planning has judged its rules' tags already


def of_an_attack(paper: Paper, weapon: Weapon, talent: Talent | None, band: Band | None) -> Prospect:
    """Work out an attack's prospect. Raises `Refusal` if it could not be made."""
    user, target = paper.user, paper.target
    shot = None
    if talent and talent.is_a_shot:
        shot = psionic_shots.shot_of(talent, psionic_shots.channeling_of(paper, user, talent, target), weapon)
    declared = PendingAttack(
        attacker=user.number,
        target=target.number,
        weapon=weapon,
        mods=talent.name if talent and not shot else "",
        shot=shot,
        band=band,
        bleed=0,
        desperation=False,
        blaze=None,
        tick=None,
    )
    planned = ammunition.loaded(None, user, planning.plan(paper, declared, {}, forecast=not paper.is_gm))
    # A hit's options are never asked for, so each source gives its first.
    options = {each.source: each.rule.option for each in reversed(planned.fired) if each.rule.option}
    fired = [
        each
        for each in planned.fired
        if each.rule.on in (Moment.HIT, Moment.ATTACK, Moment.USE)
        and each.rule.option in ("", options.get(each.source))
    ]
    gains = []
    for outcome, chance in _successes(planned.declaration.terms._replace(modifiers=(), caps=())):
        roll = supposing(planned, outcome)
        lands = chance * (
            1 - max((each.rule.do.miss for each in (roll.hit.met if roll.hit else ())), default=0) / SIDES
        )
        result = _Result(lands, roll.steps, roll.margin, outcome.final_sum, roll.damage, is_an_attack=True)
        gains += [Gain("always", -lands * (roll.damage + HOLDING * roll.holds + A_KILL * roll.kills))]
        gains += _of_rules(paper, fired if roll.connects else (), result, roll.kinds)
    shaping = [each.rule for each in on_the_roll(planned.fired)]
    area = next((each.area for each in shaping if each.area), None)
    most = several_targets.most_targets(planned)
    found = Prospect(_summed(gains), turns.tempo_of(planned), most, planned.attack.rounds, area)
    return _within(found, next((each.do.range for each in shaping if each.do.range), talent.range if talent else None))


def of_a_use(paper: Paper, talent: Talent, option: str) -> Prospect:
    """Work out the prospect of a Talent that is an action of its own. Raises `Refusal` if it could not be used."""
    user, results = paper.user, [_Result(1)]
    figure = Situation(paper, user).figure
    if talent.is_channeled:
        psionic_shots.channeling_of(paper, user, talent, paper.target)
    if talent.is_channeled or talent.check:
        check = skill_check(Skill.CHANNEL) if talent.is_channeled else read_check(talent.check)
        tn = RANKS[talent.rank].tn if talent.is_channeled else talent.tn
        intent = ParsedRoll(check, tn, target=paper.target, using=talent, blind=not paper.is_gm)
        terms = declare(paper, user, intent).declaration.terms._replace(modifiers=(), caps=())
        results = [_Result(chance, each.steps, each.margin, each.final_sum) for each, chance in _successes(terms)]
    # Its rules' tags are left for the moment itself to judge.
    every = fire(talent, (Moment.USE,), lambda _: None, figure, "used")
    situation = Situation(paper, user, other=paper.target, blind=not paper.is_gm)
    met = defences.met(
        situation, [each for each in every if each.rule.option in ("", option)], [paper.target.number], talent
    )
    fired, kinds = [each for each in met if each.rule.on is Moment.USE], ["psionic"] * talent.is_channeled
    gains = [gain for result in results for gain in _of_rules(paper, fired, result, kinds)]
    targets = talent.targets.for_owner(figure).after(0).total()
    area = talent.area or next((each.rule.area for each in fired if each.rule.area), None)
    return _within(Prospect(_summed(gains), timing.tempo(paper, user, talent), targets, area=area), talent.range)


def _within(found: Prospect, span: Band | int | None) -> Prospect:
    """Hold a prospect to a range, and to its area if that lies around its user or starts from them."""
    spans = [span, found.area.within if found.area and found.area.shape != "blast" else None]
    return found._replace(reach=min([found.reach, *(metres_of(each) for each in spans if each is not None)]))


@lru_cache(maxsize=1024)
def _successes(terms: Terms) -> list[tuple[Outcome, float]]:
    """List a roll's successes, with the likeliest outcome standing for all that have as many Steps."""
    by_steps = defaultdict(list)
    for outcome, chance in outcomes(terms, MARGIN_PER_STEP * MAX_STEPS):
        if outcome.success and chance:
            by_steps[outcome.steps].append((chance, outcome))
    return [
        (max(alike, key=lambda each: each[0])[1], sum(chance for chance, _ in alike)) for alike in by_steps.values()
    ]


def _of_rules(paper: Paper, fired: Iterable[Fired], result: _Result, kinds: Collection[str]) -> Iterator[Gain]:
    """Yield what these rules do with this result, weighted by its chance and by that of any roll to resist."""
    that = result.dealt
    for one in (each for each in fired if each.rule.steps <= result.steps and each.among([paper.target.number])):
        rule, before = one.rule, that
        who = paper.user if rule.recipient == "self" else paper.target
        is_known = paper.is_gm or not who.npc
        guards = defences.defences_of(Situation(paper, who, other=paper.user), None) if is_known else ()
        met = meeting(guards, None, {*kinds, *rule.counts_as})
        resisted = 1 if rule.fails_by else _chance_to_resist(paper, who, rule, result, is_known=is_known)
        for does, share in ((rule.resist.success if rule.resist else Does(), resisted), (rule.do, 1 - resisted)):
            means = {name: worth.mean(each, result.steps, result.margin, before) for name, each in does.amounts.items()}
            that = next((round(abs(means[name])) for name in TRACK_FIELDS if name in means), before)
            means = _as_defended(means, met, equipment.armor_of(who.sheet) if is_known else 0)
            does = does.with_amounts(lambda amount: amount.after(result.steps, result.margin))
            for gain in worth.gains_of(paper.book, does, means):
                if not (
                    gain.kind == "gives" and is_known and rule_sources.is_immune(paper, who, gain.name, paper.user)
                ):
                    yield gain._replace(
                        worth=gain.worth * share * result.chance,
                        is_on_the_user=gain.is_on_the_user or who is paper.user,
                        rule=rule if (rule.tests or rule.those) and not result.is_an_attack else None,
                    )


def _as_defended(means: dict[str, float], met: list[Fired], armor: int) -> dict[str, float]:
    """Return a rule's mean amounts as armour and these defences leave them, with all its damage in one."""
    factor = factor_of(met)
    damage = (means.get("damage", 0) + max(means.get("rating", 0) - armor, 0)) * (factor.times if factor else 1)
    return means | {"damage": damage} | {track: 0 for track in RESISTED_TRACKS if sparing(met, track)}


def _chance_to_resist(paper: Paper, who: Character, rule: Rule, result: _Result, *, is_known: bool) -> float:
    if rule.resist is None:
        return 0
    tn = rule.resist.tn.after(result.steps, result.margin).total() if rule.resist.tn else result.final_sum
    check = largest(rule.resist.checks, who.sheet) if is_known else Check(None, None, GUESSED_POOL)
    return chance_of(paper, who, check, tn)


def chance_of(table: Table, who: Character, check: Check, tn: int) -> float:
    """Work out the chance that a character's bare pool for a check reaches a TN."""
    pool = pool_for(check, who.sheet)
    return _chance(Declaration(pool=pool.size, edition=table.edition.name, unskilled=pool.unskilled), tn)


@lru_cache(maxsize=1024)
def _chance(bare: Declaration, tn: int) -> float:
    return chance_of_success(replace(bare, tn=max(MIN_TN, min(tn, _HIGHEST_TN))))


def _summed(gains: Iterable[Gain]) -> tuple[Gain, ...]:
    """Add up the gains that differ only in their worth, and drop those that come to nothing."""
    sums: dict[Gain, float] = defaultdict(float)
    for each in gains:
        sums[each._replace(worth=0)] += each.worth
    return tuple(each._replace(worth=total) for each, total in sums.items() if abs(total) > 1e-9)
