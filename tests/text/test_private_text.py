"""No word of a Memory or of Notes is public unless its writer confirmed that reading."""

import random
from functools import partial

import pytest

from engine.errors import Question, Refusal
from engine.files.characters import read_characters
from engine.rules.sheets.sheet import Sheet
from engine.text.sheets import parse_sheet
from tests.support.private_texts import KEEP, KEEP_ALL, SPLIT, Typed, answering, own_words

SEEDS = range(300)


def entries(typed, label):
    draft, asked = answering(partial(parse_sheet, typed), lambda _: label)
    assert asked
    return draft.texts | draft.numbers | draft.lists


@pytest.mark.parametrize(
    ("head", "joint", "tail", "split"),
    [
        ("I killed the sheriff", ", ", "weapon: his own shovel", {"Weapon": "his own shovel"}),
        ("I killed the sheriff", ", ", "name: Bob Ford", {"Name": "Bob Ford"}),
        ("I killed the sheriff", ", ", "calling: hangman", {"Calling": "hangman"}),
        ("I killed the sheriff", ", ", "talents: lying", {"Talents": {"lying": 0}}),
        ("I owe the Consortium", " ", "Scrip 500", {"Scrip": 500}),
        ("I killed him. Murder", " ", "weapon: Saber", {"Weapon": "Saber"}),
        ("One last", " ", "ride 2 (with his wife)", {"Ride": 2}),
        ("Left for dead, June 3", ", ", "GRIT 2", {"GRIT": 2}),
        ("The fire", " ", "Skills: Ride 2", {"Ride": 2}),
        ("Wanted under another", "\n", "name: Jed Cole", {"Name": "Jed Cole"}),
        ("I killed Pa", "\n", "Weapon: Saber and I hid it", {"Weapon": "Saber and I hid it"}),
        ("The mill burned\nand Pa with it", "\n", "IRON 2", {"IRON": 2}),
    ],
)
def test_a_tail_that_could_be_an_entry_has_two_readings(head, joint, tail, split):
    typed = f"Secret: {head}{joint}{tail}"
    whole, head = " ".join(f"{head}{joint}{tail}".split()), " ".join(head.split())
    with pytest.raises(Question) as asked:
        parse_sheet(typed)
    assert f"GMs see “{whole}”" in str(asked.value)
    assert f"“{head}” stays private, and “{tail}” goes on the open sheet" in str(asked.value)
    assert entries(typed, KEEP) == {"Secret": whole}
    assert entries(typed, SPLIT) == {"Secret": head} | split


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (", Balistics 3", "Did you mean Ballistics"),
        (", Melee two", "Melee two"),
        (", QUICK 3, and more", "and more"),
        ("\nSecert: I shot him", "Line 2.*Did you mean Secret"),
        ("\nSailing 2", "Line 2.*Sailing 2"),
        ("\n2 Ride", "Line 2.*2 Ride"),
        ("\nRide 2 horses", "Line 2.*horses"),
        ("\nWeapon still buried there", "Line 2.*still buried"),
        ("\nGear was all lost", "Line 2.*all lost"),
        ("\nDark Secret - I shot him", "Line 2.*Dark Secret"),
    ],
)
def test_a_mistyped_entry_is_not_swallowed_in_silence(slip, cause):
    typed = f"Scar: The mill{slip}"
    assert entries(typed, KEEP) == {"Scar": " ".join(f"The mill{slip}".split())}
    with pytest.raises(Refusal, match=cause):
        entries(typed, SPLIT)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('Secret: "I did it, weapon: a shovel"', {"Secret": "I did it, weapon: a shovel"}),
        ("Secret: I owe Scrip 500 to the bank", {"Secret": "I owe Scrip 500 to the bank"}),
        ("Secret: I did it, The Root: home", {"Secret": "I did it", "Root": "home"}),
        ("Secret: I did it\nIRON 2\nName: Doc", {"Secret": "I did it", "IRON": 2, "Name": "Doc"}),
        ("Secret: I did it\nWeapon: Saber", {"Secret": "I did it", "Weapon": "Saber"}),
    ],
)
def test_text_with_one_reading_is_not_asked_about(typed, read):
    draft = parse_sheet(typed)
    assert draft.texts | draft.numbers == read


def cells(text, *labels):
    taps = iter(labels)
    file, asked = answering(partial(read_characters, "a.csv", text.encode()), lambda _: next(taps))
    assert len(asked) == len(labels)
    return [(each.memories["Secret"].text, each.sheet.weapon or each.other_tracks) for each in file.characters]


@pytest.mark.parametrize(
    ("text", "kept", "split"),
    [
        ('Name,Secret\nJo,"I did it, weapon: a shovel"\n', "I did it, weapon: a shovel", ("I did it", "a shovel")),
        ("Name,Secret,Weapon\nJo,I did it, with a shovel\n", "I did it, with a shovel", ("I did it", "with a shovel")),
        ("Name,Secret,Scrip\nJo,I owe 1,500\n", "I owe 1,500", ("I owe 1", {"scrip": 500})),
    ],
)
def test_a_cell_has_two_readings_too(text, kept, split):
    assert cells(text, KEEP) == [(kept, {})]
    assert cells(text, SPLIT) == [split]


def test_two_answers_can_settle_a_whole_table():
    text = "Name,Secret\n" + "".join(f"Hand {number},I owe Scrip {number}\n" for number in range(1, 51))
    first, *rest = cells(text, SPLIT, KEEP_ALL)
    assert first == ("I owe", {"scrip": 1})
    assert rest == [(f"I owe Scrip {number}", {}) for number in range(2, 51)]


def draft_of(typed, place, answers):
    text = getattr(typed, place)
    if place in ("in_the_form", "on_one_line"):
        return parse_sheet(text, answers)
    return next(iter(read_characters("a.csv", text.encode(), answers).drafts.values()))


def public_part(draft):
    return draft.name, draft.laid_over(Sheet()), draft.tracks, draft.ignored, draft.remarks


def private_part(draft):
    return " ".join([*draft.memories.values(), draft.notes or ""])


PLACES = pytest.mark.parametrize("place", ["in_the_form", "on_one_line", "across", "down"])


@PLACES
def test_unless_its_writer_splits_it_private_text_changes_nothing_public(place):
    without_any, questions = public_part(parse_sheet("Name: Cal, IRON 2, Lore 1")), 0
    for typed in map(Typed.drawn, SEEDS):
        draft, asked = answering(partial(draft_of, typed, place), lambda _: KEEP)
        questions += bool(asked)
        assert public_part(draft) == without_any, typed
        assert own_words(private_part(draft)) == typed.words, typed
    assert len(SEEDS) / 2 < questions < len(SEEDS)


@PLACES
def test_nothing_before_a_confirmed_split_is_public(place):
    chance, splits = random.Random(17), 0
    for typed in map(Typed.drawn, SEEDS):
        try:
            draft, asked = answering(partial(draft_of, typed, place), lambda question: chance.choice(question.labels))
        except Refusal:
            continue  # What was split off is not an entry after all, so nothing is saved.
        offers = (text.rpartition(f"{SPLIT}:")[2] for text, label in asked if label == SPLIT)
        agreed = own_words(" ".join(offer.rpartition("stays private")[2] for offer in offers))
        for name, text in typed.texts.items():
            is_split = any(label == SPLIT and f"the {name} end" in question for question, label in asked)
            if is_split and place == "in_the_form":  # The text ends at the split, so a later line is not in it.
                agreed |= own_words(text.partition("\n")[2])
        public = own_words(repr(public_part(draft)))
        splits += bool(public)
        assert public <= agreed, typed
        assert public | own_words(private_part(draft)) == typed.words, typed
    assert splits > len(SEEDS) / 20
