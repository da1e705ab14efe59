from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Refusal
from engine.rules.editions import FULL
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.rolls.roll_line import parse_line, written_line
from tests.support.effort import effort

SPECIALIZATIONS = {
    Skill.BALLISTICS: "Revolvers",
    Skill.STEALTH: "Ambush",
    Skill.MELEE: "Bowie & Colt .45",
    Skill.RIDE: "Horses",
    Skill.HANDLING: "Horses",
}
SHEET = Sheet({Attribute.QUICK: 3}, {Skill.BALLISTICS: 3}, SPECIALIZATIONS)


def read(typed):
    return parse_line(typed, FULL, SHEET)


@pytest.mark.parametrize(
    ("spellings", "reading"),
    [
        ("ballistics +2|ballistics+2|ballis + 2|QUICK 3 + Ballistics 3 + 2|Ballistics (6 dice) +2", "Ballistics, +2"),
        (
            "ballistics hard|ballistics vs hard|ballistics Hard (15)|ballistics tn:15|ballistics vs 15+",
            "Ballistics, TN 15",
        ),
        ("ballistics +2 tn 15|ballistics tn 15 +2|ballistics +2 tn hard|ballistics hard+2", "Ballistics, +2, TN 15"),
        ("ballistics aim 2 tn 15 # the #1 lantern", "Ballistics, Aim (+3), TN 15 # the #1 lantern"),
        ("ballistics hard cover hard|ballistics hard, +4 hard cover", "Ballistics, Hard Cover (TN +4), TN 15"),
        ("6d8+2|6 +2|6 dice+2|６ｄ８＋２|6d8k2 + 2", "6 dice, +2"),
        ("6d8kh2 -1 vs 11|6d8+-1>=11|6 moderate −1", "6 dice, −1, TN 11"),
        ("QUICK 3 + Ballistics 3|quick, ballistics|ballistics 3|ballistics (quick)", "Ballistics"),
        ("Ballistics (Revolvers)|revolvers|revolver|Ballistics 3 (Revolvers)", "Ballistics, Specialization (+1)"),
        ("savvy + revolvers", "SAVVY + Ballistics, Specialization (+1)"),
        ("stealth (ambush)", "Stealth, Specialization (+1)"),
        ("stealth ambush", "Stealth, Ambush (+2)"),
        ("Melee (Bowie & Colt .45)|bowie", "Melee, Specialization (+1)"),
        ("ride horses", "Ride, Specialization (+1)"),
        ("ballistics quick shot", "Ballistics, Quick Shot (−2 dice)"),
        ("ballistics assist (2 dice)|Ballistics (8 dice), Assist (+2 dice)", "Ballistics, Assist (+2 dice)"),
        ("willpower|ECHO + Focus", "Focus"),
        ("ride 2 bleed desperation|ride, Bleed +2, Desperation|ride desperate bleed:2", "Ride, 2 Bleed, Desperation"),
        ("6 unskilled hard", "6 dice, unskilled, TN 15"),
        ("quick -2 (rain) without wounded", "QUICK, rain (−2), without wounded"),
    ],
)
def test_spellings(spellings, reading):
    for typed in spellings.split("|"):
        assert (typed, written_line(read(typed))) == (typed, reading)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3+3", "a pool of 6"),
        ("3 + 3", "a pool of 6"),
        ("2d6+1", "/dice"),
        ("6d8kh3", "keeps its 2 highest"),
        ("6d8!", "Desperation"),
        ("QUICK 4 + Ballistics 3", "QUICK 3, not 4"),
        ("ballistics 15", "tn 15"),
        ("ballistics 6d8", "not both"),
        ("ballistics (rifles) +2", "is Revolvers"),
        ("horses", "Ride or Handling"),
        ("quick stealh +2", "Did you mean Stealth"),
        ("stealth svvy +2", "Did you mean SAVVY"),
        ("quick +2 ballistics", "start of the check"),
        ("ballistics hard tn 13", "TN 15 and TN 13"),
        ("ballistics tn 13+2", "the TN or the sum"),
        ("ballistics tn - 15", "mean TN 15"),
        ("ballistics tn 0", "1 to 99"),
        ("ballistics easy shot +2", "goes with Easy"),
        ("ballistics +2 hrad", "Did you mean Hard"),
        ("ballistics +2 desparation", "Did you mean Desperation"),
        ("ballistics aim 2 bleed", "with Aim or with Bleed"),
        ("ballistics 4 bleed", "0 to 3"),
        ("ballistics blaze scar", "blaze option"),
        ("ballistics +2 secret", "secret option"),
        ("ballistics the lantern", "after #"),
        ("hard ballistics", "starts with a skill"),
        ("# a note", "starts with a skill"),
    ],
)
def test_questions(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_ranks_need_a_sheet():
    with pytest.raises(Refusal, match="tn 15"):
        parse_line("ballistics 15", FULL)


STARTS = ["ballistics", "quick", "revolvers", "6", "6d8", "fear", ""]
WORDS = ["aim", "assist", "hard", "cover", "rain", "tn", "vs", "bleed", "dice", "desperation", "without", "unskilled"]
BITS = [*WORDS, "+2", "-1", "2", "15", "+", ",", "(", ")", "#", "²", "d"]


@settings(derandomize=True, max_examples=effort(quick=50, full=500))
@given(st.sampled_from(STARTS), st.lists(st.sampled_from(BITS), max_size=5) | st.text().map(list))
def test_any_line_is_refused_or_reads_back_from_how_it_is_written(start, bits):
    line = None
    with suppress(Refusal):
        line = read(" ".join([start, *bits]))
    assert line is None or read(written_line(line, None if line.check.dice else 5)) == line
