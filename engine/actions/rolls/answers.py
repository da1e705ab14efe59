"""Work an answer into the roll that it answers. Nothing here changes a sheet: `settle` does that."""

from collections.abc import Iterator
from dataclasses import replace

from engine.errors import Refusal
from engine.records.answers import Answer
from engine.records.roll import Roll
from engine.rules.dice import Roller, roll_dice
from engine.rules.effects.firing import Fired, fixed_margin
from engine.rules.effects.moments import ANSWERS, Moment
from engine.rules.effects.rule import Does, Rule


def with_answer(roll: Roll, answer: Answer, cast: Roll | None, roller: Roller) -> Roll:
    """Return the roll with this answer added, or brought up to date with the roll that channels it."""
    works = cast is None or cast.success
    now = replace(answer, works=works, steps=cast.steps if cast and works else 0)
    if cast and now.reflection:
        now = replace(now, reflection=replace(now.reflection, result=cast.outcome.final_sum))
    if answer.positions and works != answer.works:
        roll, now = _rerolled(roll, now, roller) if works else _as_first_thrown(roll, now)
    answers = tuple(now if each == answer else each for each in dict.fromkeys((*roll.answers, answer)))
    own = (each for each in roll.fired if each.how != "answer")
    added = (rule for each in answers if each.works for rule in _rules_added(each))
    fired = (*own, *added)
    if any(each.rule.do.margin for each in answer.fired):
        roll = replace(roll, declaration=replace(roll.declaration, margin=fixed_margin(fired)), offer=None)
    return with_reflections(replace(roll, answers=answers, fired=fired))


def with_reflections(roll: Roll) -> Roll:
    """Judge each answer that would turn a roll on its maker against that roll's sum as it now is."""
    for answer in roll.answers:
        if (old := answer.reflection) is None:
            continue
        is_strong_enough = answer.works and old.result > roll.outcome.final_sum and answer.steps >= old.steps_needed
        shots = (each.attack for each in roll.strikes if roll.shot and each.attack.target == answer.victim)
        shot = next(shots, None)
        holds = is_strong_enough and (shot is None or shot.interceptor in (None, old.onto))
        if holds != old.holds:
            now = replace(answer, reflection=replace(old, holds=holds))
            roll = replace(roll, answers=tuple(now if each is answer else each for each in roll.answers))
            if shot:
                onto, horde = (old.onto, shot.by_a_horde) if holds else (None, 0)
                roll = roll.with_attack(replace(shot, interceptor=onto, armor=old.armors[holds], horde=horde))
    return roll


def _rerolled(roll: Roll, answer: Answer, roller: Roller) -> tuple[Roll, Answer]:
    _require_dice_can_change(roll, answer)
    if roll.is_rerolled:
        raise Refusal(f"That roll has been rerolled since, so it is too late for {answer.talent}.")
    thrown = answer.thrown or roll_dice(roller, len(answer.positions), explode=roll.declaration.desperation)
    new = dict(zip(answer.positions, thrown, strict=True))
    dice = tuple(new.get(position, die) for position, die in enumerate(roll.dice))
    rerolled = replace(roll, dice=dice, first_dice=roll.first_dice or roll.dice, offer=None)
    return rerolled, replace(answer, thrown=thrown, replaced=roll.dice)


def _as_first_thrown(roll: Roll, answer: Answer) -> tuple[Roll, Answer]:
    _require_dice_can_change(roll, answer)
    return replace(roll, dice=answer.replaced, offer=None), replace(answer, replaced=())


def _require_dice_can_change(roll: Roll, answer: Answer) -> None:
    if roll.benefit or roll.accepted:
        raise Refusal(
            f"A benefit or a cost was already chosen from the roll that {answer.talent} answers. Undo that first."
        )


def _rules_added(answer: Answer) -> Iterator[Fired]:
    """Yield what an answer adds to its roll's rules. What it does to a hit becomes a rule of the victim's."""
    for each in answer.fired:
        if each.rule.on is Moment.STRUCK and not answer.reflection:
            rule = each.rule.with_amounts(lambda amount: amount.after(answer.steps))
            yield each.but(rule=rule.but(on=Moment.TARGETED, to=None), whose=answer.victim)
        elif each.rule.on is Moment.ROLLED and each.rule.do.margin:
            yield each.but(rule=Rule(on=Moment.ROLL, do=Does(margin=each.rule.do.margin.after(answer.steps))))
        elif each.rule.on not in ANSWERS:
            yield each
