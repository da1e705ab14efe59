import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.actions.foes.foe_lists import completions, parse_foes
from engine.content.foes import FOES
from engine.errors import Refusal
from engine.text.lookup import Lookup

OWN = ("Kid Jessup", "Salt and Pepper", "Hale, the Elder", "Three Finger Jack", "Deputy", "Wolf", "Xeno", "Guard 2")
NAMES = Lookup("foe", ((name, name) for name in (*OWN, *FOES)), str)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3 Consortium Enforcer, Kid Jessup", {"Consortium Enforcer": 3, "Kid Jessup": 1}),
        ("3 enforcers and jessup.", {"Consortium Enforcer": 3, "Kid Jessup": 1}),
        ("Ashborn x2; ashborn ×3, 2x Ashborns, Ashborn (2), ２ × Ashborn,", {"Ashborn": 11}),
        ("two Hollow Men, an Ashborn, and the Kid Jessup", {"Hollow Man": 2, "Ashborn": 1, "Kid Jessup": 1}),
        ("2 deputies + 4 wolves & 2 Xeno", {"Deputy": 2, "Wolf": 4, "Xeno": 2}),
        ("Salt and Pepper, 2 Hale, the Elder and Wolf", {"Salt and Pepper": 1, "Hale, the Elder": 2, "Wolf": 1}),
        ("Three Finger Jack, Guard 2, 2 Guard 2", {"Three Finger Jack": 1, "Guard 2": 3}),
        ("30 Walking Dead", {"Walking Dead": 30}),
    ],
)
def test_foes_as_people_type_them(typed, expected):
    assert {each.name: each.count for each in parse_foes(typed, NAMES)} == expected


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" , ", "Name the foes"),
        ("0 Ashborn", "1 or more"),
        ("-2 Ashborn", "1 or more"),
        ("Ashborn, 3", "needs a foe's name"),
        ("2 Vultures", "could be"),
        ("Dragons", "no foe called “Dragons”"),
        ("9" * 400 + " Ashborn", "a fight holds 30"),
        ("Ashborn," * 200, "1000 characters"),
    ],
)
def test_refusals(typed, words):
    with pytest.raises(Refusal, match=words):
        parse_foes(typed, NAMES)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "Kid Jessup"),
        ("3", "3 Kid Jessup"),
        ("a", "Ashborn"),
        ("three f", "Three Finger Jack"),
        ("3 enforcers", "3 Consortium Enforcer"),
        ("ashb x2", "Ashborn x2"),
        ("Wolf,2x dep", "Wolf, 2 Deputy"),
        ("Wolf and two hollow", "Wolf and two Hollow Man"),
    ],
)
def test_the_last_foe_is_completed(typed, first):
    assert completions(typed, NAMES)[0] == first
    assert parse_foes(first, NAMES)


@given(st.lists(st.sampled_from([*", ;x×(-)3+&.", " and ", "a", "s", "Ashborn", "Salt", "the "]), max_size=12))
def test_any_text_is_read_or_refused(parts):
    typed = "".join(parts)
    assert all(any(name in each for name in (*OWN, *FOES)) for each in completions(typed, NAMES))
    try:
        squads = parse_foes(typed, NAMES)
    except Refusal:
        return
    assert 1 <= sum(each.count for each in squads) <= 30


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        *(
            (each, 1)
            for each in (
                "Horde of 6 Walking Dead",
                "a horde of six walking dead",
                "horde: 6 Walking Dead",
                "Horde of Walking Dead x6",
                "Horde of Walking Dead (6)",
                "Horde of Walking Dead (Size 6)",
                "horde Walking Dead 6",
                "Walking Dead horde of 6",
                "Walking Dead horde: 6",
                "Walking Dead Horde (6)",
                "Walking Dead Horde x6",
                "Walking Dead (horde of 6)",
                "Walking Dead horde size 6",
                "6 Walking Dead (horde)",
                "6 Walking Dead as a horde",
                "Walking Dead x6 horde",
                "a mob of 6 Walking Dead",
            )
        ),
        ("2 hordes of 6 Walking Dead", 2),
        ("2x Horde of 6 Walking Dead", 2),
        ("Horde of 6 Walking Dead x2", 2),
        ("two Walking Dead hordes of 6", 2),
        ("Horde of 6 Walking Dead and a horde of 6 Walking Dead", 2),
    ],
)
def test_hordes_as_people_type_them(typed, count):
    assert [(each.name, each.count, each.horde) for each in parse_foes(typed, NAMES)] == [("Walking Dead", count, 6)]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Horde of Walking Dead", "needs the Horde's Size"),
        ("3 hordes of Walking Dead", "needs the Horde's Size"),
        ("Horde of 11 Walking Dead", "several Hordes"),
        ("Horde of 2 Walking Dead", "ordinary copies"),
        ("Horde of 6", "needs a foe's name"),
        ("16 hordes of 3 Walking Dead", "a fight holds 30"),
    ],
)
def test_hordes_that_are_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        parse_foes(typed, NAMES)


def test_a_horde_is_completed_and_a_name_may_hold_the_word():
    assert completions("Wolf, horde of 6 walki", NAMES) == ["Wolf, horde of 6 Walking Dead"]
    names = Lookup("foe", [("Lynch Mob", "Lynch Mob")], str)
    assert [(each.count, each.horde) for each in parse_foes("3 Lynch Mobs", names)] == [(3, 0)]
