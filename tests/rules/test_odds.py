import itertools
import json
from collections import Counter
from pathlib import Path

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from engine.rules.declaration import Declaration
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.odds import chance_of_success, headline, odds, outcomes, reroll_outcomes
from engine.rules.ranked import Face, Ranked
from engine.rules.resolve import resolve
from tests.support.effort import effort

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/odds.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_every_recorded_case(case, capsys):
    assert main(["odds", *case["args"], "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    for name, expected in case["expect"].items():
        assert printed[name] == pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize("dice", [1, 2, 3, 6, 13, 40])
@pytest.mark.parametrize("tn", [7, 13, 16])
def test_plain_dice_agree_with_icepool(dice, tn):
    skilled = icepool.d8.pool(dice).highest(2).sum().probability(">=", tn)
    assert odds(Declaration(pool=dice, tn=tn)).success == pytest.approx(float(skilled), abs=1e-12)
    if dice > 2:
        unskilled = icepool.d8.pool(dice).highest(2, drop=1).sum().probability(">=", tn)
        assert chance_of_success(Declaration(pool=dice - 1, unskilled=True, tn=tn)) == pytest.approx(float(unskilled))


@pytest.mark.parametrize(("dice", "tn"), [(2, 40), (3, 13), (6, 13), (6, 18), (13, 18)])
def test_exploding_dice_agree_with_icepool(dice, tn):
    """icepool knows only sums. A Breach needs three Cursed Dice, which at these TNs would have succeeded anyway."""
    by_sum = float(icepool.d8.explode(depth=6).pool(dice).highest(2).sum().probability(">=", tn))
    assert chance_of_success(Declaration(pool=dice, tn=tn, desperation=True)) == pytest.approx(by_sum, abs=1e-12)


def every_die(explode):
    """The chains of four 8s stand for all longer ones: no TN below tells them apart."""
    if not explode:
        return [((face,), 1 / 8) for face in range(1, 9)]
    return [((*[8] * n, last), 8**-n / (8 if n < 4 else 7)) for n in range(5) for last in range(1, 8)]


@settings(max_examples=effort(quick=15, full=40))
@given(st.data())
def test_odds_agree_with_brute_force_through_the_resolver(data):
    explode, unskilled = data.draw(st.booleans()), data.draw(st.booleans())
    room = (3 if explode else 5) - unskilled
    bleed = data.draw(st.integers(0, min(3, room - 1)))
    edition = data.draw(st.sampled_from(["full", "short"]))
    declaration = Declaration(
        pool=data.draw(st.integers(1, room - bleed)),
        edition=edition,
        unskilled=unskilled,
        tn=data.draw(st.integers(5, 18)),
        modifiers=(Modifier("", ModifierTrack.ROLL, data.draw(st.integers(-3, 10))),),
        bleed=bleed,
        desperation=explode,
        blaze=edition == "short" and data.draw(st.booleans()),
    )
    totals = Counter()
    for roll in itertools.product(every_die(explode), repeat=declaration.terms.dice):
        chance = 1.0
        for _, each in roll:
            chance *= each
        totals[resolve(declaration, tuple(die for die, _ in roll))] += chance

    def of(happened):
        return pytest.approx(sum(chance for outcome, chance in totals.items() if happened(outcome)), abs=1e-11)

    exact = odds(declaration)
    assert exact.success == of(lambda each: each.success) and chance_of_success(declaration) == of(
        lambda each: each.success
    )
    assert (exact.critical, exact.fumble) == (of(lambda each: each.critical), of(lambda each: each.fumble))
    for name in ("flicker", "tear", "breach"):
        assert getattr(exact, name) == of(lambda each, name=name: each.backlash == name)
    assert headline(declaration) == pytest.approx((exact.success, exact.critical, exact.fumble, exact.backlash))
    for steps in range(5):
        assert exact.steps[steps] == of(lambda each, steps=steps: each.success and each.steps == steps)


@pytest.mark.parametrize(
    ("dice", "eleven", "thirteen"), [(3, 58, 34), (4, 75, 50), (5, 85, 63), (6, 91, 73), (8, 97, 86)]
)
def test_the_books_table_of_sums(dice, eleven, thirteen):
    assert [100 * odds(Declaration(pool=dice, tn=tn)).success for tn in (11, 13)] == pytest.approx(
        [eleven, thirteen], abs=1
    )


@pytest.mark.parametrize(("bleed", "one", "more"), [(1, 12.5, 0), (2, 21.9, 1.6), (3, 28.6, 4.4)])
def test_the_books_table_of_backlash(bleed, one, more):
    exact = odds(Declaration(pool=4, bleed=bleed))
    assert [100 * exact.flicker, 100 * (exact.tear + exact.breach)] == pytest.approx([one, more], abs=1)


def test_six_desperate_dice_are_cursed_one_time_in_ten():
    assert odds(Declaration(pool=6, desperation=True)).backlash == pytest.approx(0.102, abs=0.0005)


def test_the_largest_roll_is_answered():
    exact = odds(Declaration(pool=37, bleed=3, tn=99, desperation=True, edition="short", blaze=True))
    assert exact.success == pytest.approx(sum(exact.steps)) and exact.breach < exact.success < 1


def test_the_chances_of_one_exploding_reroll():
    chances = reroll_outcomes(Declaration(pool=2, tn=20, desperation=True), ((7,), (2,)), 1, 40)
    assert sum(chance for _, chance in chances) == pytest.approx(1)
    assert sum(chance for outcome, chance in chances if outcome.success) == pytest.approx(1 / 8 * 4 / 8)
    assert sum(chance for outcome, chance in chances if outcome.backlash) == pytest.approx(1 / 56)


@settings(max_examples=effort(quick=15, full=60))
@given(st.data())
def test_counting_sums_together_changes_nothing_at_any_size(data):
    bleed, unskilled = data.draw(st.integers(0, 3)), data.draw(st.booleans())
    declaration = Declaration(
        pool=data.draw(st.integers(1, 34)),
        edition=data.draw(st.sampled_from(["full", "short"])),
        unskilled=unskilled,
        tn=data.draw(st.integers(5, 99)),
        modifiers=(Modifier("", ModifierTrack.ROLL, data.draw(st.integers(-10, 10))),),
        bleed=bleed,
        desperation=data.draw(st.booleans()),
        blaze=data.draw(st.booleans()),
    )
    sum_by_sum, exact = outcomes(declaration.terms, 12), odds(declaration)
    assert sum(chance for _, chance in sum_by_sum) == pytest.approx(1, abs=1e-13)
    for name in ("success", "critical", "fumble", "backlash"):
        expected = pytest.approx(sum(chance for each, chance in sum_by_sum if getattr(each, name)), rel=1e-9, abs=0)
        assert getattr(exact, name) == expected and getattr(headline(declaration), name) == expected


@pytest.mark.parametrize(("dice", "keep", "drop"), [(40, 2, 0), (40, 3, 1), (4, 3, 1)])
def test_the_highest_sums_agree_with_icepool(dice, keep, drop):
    terms = Declaration(
        pool=dice - drop, unskilled=bool(drop), edition="short", blaze=keep == 3, tn=40, desperation=True
    ).terms
    expected = icepool.d8.explode(depth=4).pool(dice).highest(keep, drop=drop).sum().probability(">=", 40)
    by_sum = sum(chance for outcome, chance in outcomes(terms, 0) if outcome.base_sum >= 40)
    assert by_sum == pytest.approx(float(expected), rel=1e-9, abs=0)


def test_a_remote_possibility_is_not_lost():
    assert odds(Declaration(pool=40, tn=9)).fumble == pytest.approx(41 / 8**40, rel=1e-9, abs=0)  # one 2 at most
    assert all(odds(Declaration(pool=2, unskilled=True, tn=99, desperation=True)).steps)
    assert odds(Declaration(pool=40, tn=17)).success == 0


def test_the_spread_of_ranked_dice():
    coins = Ranked([Face(3, 0.5, cursed=True), Face(1, 0.5)], (True, True), 5)
    assert coins.spread(1) == {(3, 1): 0.5, (1, 0): 0.5}
    assert coins.spread(3) == {(2, 0): 1 / 8, (4, 1): 3 / 8, (5, 2): 3 / 8, (5, 3): 1 / 8}
