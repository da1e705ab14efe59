import pytest

from engine.errors import Refusal
from engine.rules.checks import COMMON_CHECKS, FEAR, Check
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.checks import parse_check
from engine.text.numbers import parse_adjustment, parse_tn


@pytest.mark.parametrize(
    "typed",
    [
        "quick+ballistics",
        "Ballistics + QUICK",
        "quick ballistics",
        "ballis",
        "ｑｕｉｃｋ＋ballistics",
        " Ballistics (6 dice)\u00a0",
    ],
)
def test_one_pool_by_many_spellings(typed):
    assert parse_check(typed) == Check(Attribute.QUICK, Skill.BALLISTICS)


@pytest.mark.parametrize("typed", ["6", "6d8", "6 dice", "6D8", "6 d8", "６", "6d"])
def test_dice_notation(typed):
    assert parse_check(typed) == Check(dice=6)


def test_every_check_reads_back_from_its_name():
    checks = [*COMMON_CHECKS, *(Check(attribute, skill) for attribute in Attribute for skill in (*Skill, None))]
    assert [parse_check(check.name) for check in checks] == checks
    assert parse_check("fear") == FEAR


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6d6", "d8s"),
        ("d20", "d8s"),
        ("s", "Stealth, Scrounge, Streetwise, SAVVY or SWAY"),
        ("balistics", "Did you mean Ballistics"),
        ("0", "1 to 40"),
        ("−3", "1 to 40"),
        ("9" * 5000, "1 to 40"),
        ("6d8+2", "bonuses go in mods"),
        ("quick iron", "not a check"),
        ("", "not a check"),
    ],
)
def test_a_bad_check_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_check(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "15",
        "TN 15",
        "tn15",
        "hard",
        "Hard (15)",
        "15 hard",
        "１５",
        "TN: 15",
        "15+",
        "vs 15",
        "vs. TN 15",
        "13+2",
        "17 − 2",
        "standard +2",
    ],
)
def test_tn(typed):
    assert parse_tn(typed) == 15


@pytest.mark.parametrize(
    "typed",
    ["hard 13", "+2", "−2", "100", "0", "13.5", "1 5", "tn", "tough", "13--2", "13+2 cover", "13-15", "98+2", "13-"],
)
def test_a_bad_tn_is_refused(typed):
    with pytest.raises(Refusal):
        parse_tn(typed)


@pytest.mark.parametrize("typed", ["-2", "−2", "–2", "—2", "－２", "‐ 2", "\u202f-\u00a02", "\u200b-2", "➖2"])
def test_any_dash_is_a_minus(typed):
    assert parse_adjustment(typed) == (-2, False)


@pytest.mark.parametrize(("typed", "value"), [("max", 6), ("Full", 6), ("=max", 6), ("3/6", 3), ("=-2 / 6", -2)])
def test_a_track_is_set_by_its_reading(typed, value):
    assert parse_adjustment(typed, top=6) == (value, True)


@pytest.mark.parametrize(("typed", "cause"), [("3/7", "maximum is 6"), ("-2/6", "=-2"), ("--2", "one sign")])
def test_a_doubtful_change_is_a_question(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_adjustment(typed, top=6)


def test_an_unsigned_change_is_a_question():
    with pytest.raises(Refusal, match="Include the sign"):
        parse_adjustment("2")
