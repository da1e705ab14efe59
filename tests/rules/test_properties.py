from collections import Counter
from contextlib import suppress

from hypothesis import assume, given
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.rules import dice
from engine.rules.catalog import CATALOG
from engine.rules.declaration import Declaration
from engine.rules.editions import EDITIONS
from engine.rules.modifiers import Modifier, ModifierTrack, stack
from engine.rules.sheets.sheet import Sheet
from engine.text.sheets import parse_sheet

editions = st.sampled_from(list(EDITIONS))
values = st.lists(st.integers(-6, 6), max_size=5)
named = st.lists(st.sampled_from(list(CATALOG.values())), max_size=8)


def free(track, amounts):
    return tuple(Modifier("", track, amount) for amount in amounts)


def totals(modifiers):
    with suppress(Refusal):
        terms = Declaration(pool=8, modifiers=tuple(modifiers)).terms
        return terms.dice, terms.bonus, terms.tn


@given(st.integers(1, 6), values, st.integers(0, 3), editions)
def test_pool_penalties_are_capped_and_a_die_remains_before_bleed(pool, amounts, bleed, edition):
    terms = Declaration(pool=pool, modifiers=free(ModifierTrack.POOL, amounts), bleed=bleed, edition=edition).terms
    lost = min(-sum(n for n in amounts if n < 0), {"full": 4, "short": 5, "revised": 4}[edition])
    assert terms.dice == max(1, pool + sum(n for n in amounts if n > 0) - lost) + bleed


@given(values, values)
def test_bonuses_and_penalties_are_capped_before_they_meet(amounts, shifts):
    terms = Declaration(pool=4, modifiers=free(ModifierTrack.ROLL, amounts) + free(ModifierTrack.TN, shifts)).terms
    up, down = sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)
    assert (terms.dice, terms.bonus, terms.tn) == (4, min(up, 10) - min(down, 10), max(5, 13 + sum(shifts)))
    assert bool(terms.caps) == (up > 10 or down > 10 or sum(shifts) < -8)


@given(named)
def test_order_and_repetition_change_nothing(modifiers):
    repeats = [each for each in modifiers if each.name != "Assist"]
    assert totals(modifiers) == totals(reversed(modifiers)) == totals(modifiers + repeats)


@given(named)
def test_each_source_counts_once_at_its_strongest(modifiers):
    assume(totals(modifiers))
    counted = {each.source: each for each in stack(modifiers)}
    assert len(counted) == len(stack(modifiers))
    assert all(abs(counted[each.source].value) >= abs(each.value) for each in modifiers)


@given(st.integers(0, 6))
def test_helpers_add_up_to_two(helpers):
    assert totals([CATALOG["Assist"]] * helpers)[0] == 8 + min(helpers, 2)


def test_the_published_sheet():
    sheet = parse_sheet("IRON 1, GRIT 1, QUICK 3, SAVVY 1, SWAY 2, ECHO 2").laid_over(Sheet())
    assert (sheet.mettle, sheet.strain_cap, sheet.erosion_cap, sheet.vitality, sheet.defense) == (1, 4, 7, 9, 11)


def test_no_face_is_favoured(monkeypatch):
    every_byte = iter(range(255, -1, -1))
    monkeypatch.setattr(dice.os, "urandom", lambda count: bytes(next(every_byte) for _ in range(count)))
    assert Counter(dice.fair_faces(252, 6)) == dict.fromkeys(range(1, 7), 42)
