"""The GM's Apply form, filled in as people do."""

import pytest

from engine.answers import NO_ANSWERS
from engine.content.book import BOOK
from engine.errors import Refusal
from engine.rules.editions import EDITIONS
from engine.text.outcomes import parse_conditions
from tests.support.fighting import line_up
from tests.support.talents import give


def read(typed, against="", ends=""):
    return parse_conditions(typed, against, ends, next(iter(EDITIONS.values())), BOOK, NO_ANSWERS)


@pytest.mark.parametrize(
    ("typed", "ends", "expected"),
    [
        ("Prone, Blinded", "", [("Prone", 0), ("Blinded", 0)]),
        ("prone and blinded", "2 rounds", [("Prone", 20), ("Blinded", 20)]),
        ("Blinded for 7 Ticks, Prone,", "3 Ticks", [("Blinded", 7), ("Prone", 3)]),
        ("Prone, Woozy: -2 dice, TN +1 for 5 Ticks", "", [("Prone", 0), ("Woozy", 5)]),
        ("Tarred and feathered", "", [("Tarred and feathered", 0)]),
        ("Owed for supper", "", [("Owed for supper", 0)]),
    ],
)
def test_the_box_takes_a_list_of_conditions_with_their_ends(typed, ends, expected):
    assert [(each.name, each.ticks) for each in read(typed, ends=ends)] == expected


@pytest.mark.parametrize(
    ("typed", "against", "reason"),
    [
        ("3 damage", "", "goes in Amounts"),
        ("Strain: 2", "", "goes in Amounts"),
        ("Prone, −1 Strain", "", "goes in Amounts"),
        ("Prone, Blinded", "TN -2", "one condition"),
        (",", "", "needs a name"),
        (": -2 dice", "", "needs a name"),
    ],
)
def test_what_is_no_condition_does_not_become_a_label(typed, against, reason):
    with pytest.raises(Refusal, match=reason):
        read(typed, against)


async def test_each_target_gets_each_condition(club):
    await line_up(club, ("Mara", 0), ("Caleb", 1), ("Bandit", 2))
    await give(club, "Mara", "Whisper")
    form = await club.gm.press(await club.bob.do("talent", "765555", name="Whisper", target="Caleb"), "Apply")
    assert form.result.modal["title"] == "Apply Whisper"
    applied = await club.gm.fill(form, target=["1", "3"], amounts="-1 Strain", condition="Prone, Woozy: -2 dice")
    applied.says("−1 Strain", "Caleb · now Prone", "Bandit · now Prone")
    applied.says("Caleb · now Woozy (−2 dice)", "Bandit · now Woozy (−2 dice)")
