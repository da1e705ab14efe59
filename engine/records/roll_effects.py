"""Work out what a roll's rules do: at which moments, to whom, and who rolls to resist. `Roll` keeps the answers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.records.purposes import Attack
from engine.rules.combat.channeling import RANKS
from engine.rules.editions import Benefit
from engine.rules.effects.demands import Demand, demands
from engine.rules.effects.firing import Fired, modifiers_of, on_the_roll
from engine.rules.effects.happenings import Happening, Occasion, happenings
from engine.rules.effects.moments import Moment, Special
from engine.values import replace

if TYPE_CHECKING:
    from engine.records.roll import Roll

OF_A_ROLL = "roll"  # how the key of a roll's demand begins

_OF_ITS_FIGURES = (Moment.ROLL, Moment.TARGETED)
_OF_ONE_TARGET = (Moment.USE, Moment.ATTACK, Moment.HIT, Moment.CRITICAL)


def occasion_of(roll: "Roll") -> Occasion:
    """The moments that it brings about for its rules. A roll that keeps its consequences back brings none."""
    is_an_attack, is_seen = isinstance(roll.purpose, Attack), not roll.hidden and roll.withheld != "all"
    aimed_at = [roll.attack.victim] if is_an_attack else [each for each in roll.others if each][-1:]
    came_about = {
        Moment.USE: roll.success or _is_cast_all_the_same(roll),
        Moment.ATTACK: is_an_attack,
        Moment.HIT: roll.connects,
        Moment.SUCCESS: roll.success,
        Moment.FAILURE: not roll.success,
        Moment.CRITICAL: roll.benefit is Benefit.QUALITY and roll.connects,
        Moment.FUMBLE: roll.outcome.fumble and not roll.withheld,
    }
    return Occasion(
        moments=[moment for moment, came in came_about.items() if came and is_seen and not roll.is_moot],
        targets=_as_reflected(roll, roll.targets.reached(roll.steps))
        if roll.targets and not is_an_attack
        else aimed_at,
        steps=roll.steps,
        margin=roll.margin,
        dealt=hit.total if (hit := roll.hit) else 0,
        final_sum=roll.outcome.final_sum,
        is_channeled=roll.channeling is not None,
        kinds=roll.kinds,
        attacked=roll.attack.target if is_an_attack else None,
    )


def _is_cast_all_the_same(roll: "Roll") -> bool:
    """Whether a psionic shot has met its Rank's TN, and so works even if it misses."""
    shot, outcome = roll.shot, roll.outcome
    return shot is not None and not outcome.fumble and outcome.final_sum >= (shot.least_tn or RANKS[shot.cast.rank].tn)


def _as_reflected(roll: "Roll", targets: Sequence[int]) -> Sequence[int]:
    turned = roll.reflected
    return list(dict.fromkeys(turned.get(each, each) for each in targets)) if turned else targets


def occasions_of(roll: "Roll") -> Sequence[tuple[tuple[Fired, ...], Occasion]]:
    """The rules and the occasion for each target. Only the easiest decides a success, a failure or a Fumble."""
    first, *others = roll.strikes
    occasion = first.occasion
    found = [(first.fired, occasion)]
    if roll.targets and isinstance(roll.purpose, Attack) and Moment.USE in occasion.moments:
        used = replace(occasion, moments=[Moment.USE], targets=roll.targets.reached(roll.steps))
        rest = replace(occasion, moments=[each for each in occasion.moments if each is not Moment.USE])
        found = [(first.fired, used), (first.fired, rest)]
    for each in others:
        moments = [moment for moment in each.occasion.moments if moment in _OF_ONE_TARGET]
        found.append((each.fired, replace(each.occasion, moments=moments)))
    return found


def happenings_of(roll: "Roll") -> Sequence[Happening]:
    """What its rules do, besides changing its own figures."""
    found: dict[tuple[str, int | None], Happening] = {}
    for fired, occasion in roll.occasions if roll.has_events else ():
        for each in happenings(fired, occasion, roll.effect_dice):
            found.setdefault((each.fired.key, each.target), each)  # What a hit gives its attacker comes once.
    struck = [each.attack.victim for each in roll.strikes if each.hit and each.attack.horde] if found else ()
    return [_harmless(each) if each.target in struck else each for each in found.values()]


def has_events(roll: "Roll") -> bool:
    """Whether any of its rules could make something happen. Most only change its figures."""
    return any(each.rule.on not in _OF_ITS_FIGURES for each in roll.fired)


def demands_of(roll: "Roll", roller: int | None) -> list[Demand]:
    """The rolls to resist that it demands. Targets who face the same terms share one."""
    found: dict[str, Demand] = {}
    for fired, occasion in roll.occasions if roll.may_be_resisted else ():
        for each in demands(fired, occasion, roller, OF_A_ROLL, roll.at_tick):
            twin = found.get(each.key)
            if twin is None:
                found[each.key] = each
            elif twin == replace(each, who=twin.who):
                found[each.key] = replace(twin, who=tuple(dict.fromkeys((*twin.who, *each.who))))
            elif each.who != twin.who:
                key = f"{each.key}:{each.who[0]}"
                found[key] = replace(each, key=key)
    return list(found.values())


def yet_to_act(roll: "Roll") -> Sequence[Fired]:
    """Its rules that have done nothing that the table could see."""
    if not roll.fired:
        return []
    if roll.further:
        seen = {each for strike in roll.strikes for each in set(strike.fired) - set(strike.yet_to_act)}
        return [each for each in roll.fired if each not in seen]
    on_the_jam = (Special.JAM_DIE, *([Special.NO_FUMBLE_JAMS] if roll.outcome.fumble else []))
    acted = [one for each in roll.happenings for one in (each.fired, *each.met)]
    acted += roll.hit.met if roll.hit else ()
    acted += [each for each in on_the_roll(roll.fired) if each.rule.shapes_an_attack]
    acted += [each for each in roll.fired if any(special in on_the_jam for special in each.rule.do.special)]
    acted += [each for each in roll.fired if Special.SPREADS in each.rule.do.special and roll.stray]
    acted += [each for each in roll.fired if Special.FOREWARNED in each.rule.do.special]
    acted += [each for each in on_the_roll(roll.fired) if each.rule.do.heal and roll.success]
    acted += [each for each in roll.fired if Special.NOT_SURPRISED in each.rule.do.special and not roll.success]
    on_the_hit = [each for each in roll.fired if roll.hit and each.rule.on in (Moment.ROLL, Moment.TARGETED)]
    ignoring = [each for each in roll.fired if roll.ignored and each.rule.do.ignore]
    return [
        each
        for each in roll.fired
        if each.left_out or not (each in (*acted, *on_the_hit, *ignoring) or modifiers_of([each]))
    ]


def _harmless(happening: Happening) -> Happening:
    """Take the damage out of what a rule does to a Horde that was hit, whose kills are counted from the hit alone."""
    amounts = {name: 0 if name in ("damage", "rating") else value for name, value in happening.amounts.items()}
    return replace(happening, amounts=amounts, faces={}, met=(), unmet={})
