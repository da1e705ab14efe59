"""A count beside a name is read alike by a sheet, a cell and `/gear add`."""

import pytest

from engine.answers import NO_ANSWERS
from engine.content.book import BOOK
from engine.errors import Question, Refusal
from engine.files.characters import read_characters
from engine.rules.sheets.sheet import Sheet
from engine.text.gear import items
from engine.text.gear.equipment import outfitted
from engine.text.sheet_draft import sheet_text
from engine.text.sheets import parse_sheet


def on_a_sheet(typed, answers):
    return parse_sheet(f"Gear: {typed}", answers).laid_over(Sheet()).gear


def in_a_cell(typed, answers):
    return read_characters("a.csv", f'Name,IRON,Gear\nJo,2,"{typed}"'.encode(), answers).characters[0].sheet.gear


def by_command(typed, answers):
    return dict(
        items.to_add(BOOK, Sheet(), each, None, answers)
        for each in items.each_to_add(BOOK, Sheet(), typed, None, answers)
    )


def answered(read, typed, *labels):
    answers = NO_ANSWERS
    for label in labels:
        with pytest.raises(Question) as asked:
            read(typed, answers)
        answers = answers.with_pick(asked.value.fingerprint, asked.value.labels.index(label))
    return read(typed, answers)


@pytest.mark.parametrize("read", [on_a_sheet, in_a_cell, by_command])
@pytest.mark.parametrize(
    ("typed", "labels", "gear"),
    [
        *((each, [], {each: 1}) for each in ("50 ft rope", "10 gallon hat", "12 gauge shells", "1873 Winchester")),
        *((each, [], {each: 1}) for each in ("ten gallon hat", "a few coins", "The Good Book")),
        *((each, [], {"Lantern": 2}) for each in ("two Lanterns", "2 lanterns", "Lantern (2)", "Lantern 2")),
        *((each, [], {"Lantern": 1}) for each in ("a Lantern", "the lantern", "One Lantern")),
        ("a dozen Dynamite", [], {"Dynamite": 12}),
        ("twenty-five Salt Rounds", [], {"Salt Rounds": 25}),
        ("two knives", [], {"Bowie Knife": 2}),
        ("an old photograph", [], {"old photograph": 1}),
        ("Candle x3", [], {"Candle": 3}),
        ("a Lantern, Rope, and 3 Dynamite", [], {"Lantern": 1, "Rope": 1, "Dynamite": 3}),
        ("2 Old Betsy (WR 4, Tempo 5), Rope", [], {"Old Betsy (WR 4, Tempo 5)": 2, "Rope": 1}),
        ("45 Colt", ["One “45 Colt”"], {"45 Colt": 1}),
        ("45 Peacemaker", ["Peacemaker ×45"], {"Peacemaker": 45}),
        ("three Candles", [], {"Candles": 3}),
        ("3 wax candles", ["wax candles ×3"], {"wax candles": 3}),
        ("six shooter", ["One “six shooter”"], {"six shooter": 1}),
    ],
)
def test_one_rule_everywhere(read, typed, labels, gear):
    assert answered(read, typed, *labels) == gear


def test_the_second_question_can_settle_the_rest():
    labels = "One “45 Colt”", "This and the rest are counts"
    gear = answered(on_a_sheet, "45 Colt, 30 Candles, 40 Nails, 50 ft rope", *labels)
    assert gear == {"45 Colt": 1, "Candles": 30, "Nails": 40, "50 ft rope": 1}


@pytest.mark.parametrize("count", [1, 3, 45])
@pytest.mark.parametrize(
    "name", ["Candles", "45 Colt", "Peacemaker", "Duster", "a Lantern", "two Lanterns", "ft rope", "Rope and Hook"]
)
def test_what_the_bot_writes_reads_back_unasked(name, count):
    text = sheet_text("Jo", outfitted(Sheet(), {name: count}, ""), {})
    assert parse_sheet(text).laid_over(Sheet()).gear == {name: count}


def test_what_could_be_a_list_is_never_silently_one_item():
    assert answered(by_command, "Salt and Pepper", "One item") == {"Salt and Pepper": 1}
    assert answered(by_command, "Rope & Hook", "2 items") == {"Rope": 1, "Hook": 1}
    with pytest.raises(Refusal, match="Put commas"):
        on_a_sheet("Rope and Lantern", NO_ANSWERS)


async def test_a_list_is_added_whole_or_not_at_all(club):
    added = await club.ann.do("gear add", item="Peacemaker and twenty Scrip")
    added.says("Gear added", "Peacemaker 0 → 1", "Scrip 20 (was 0)")
    (await club.ann.do("gear add", item="Lantern, Rope", count=2)).refuses("takes no count")
    (await club.ann.do("gear add", item="Lantern, 1000 Rope")).refuses("1 to 999")
    (await club.ann.do("gear add", item="Lantern, Rope")).says("Lantern 0 → 1", "Rope 0 → 1")


async def test_an_edit_asks_before_it_saves(club):
    question = (await club.ann.do("character edit", sheet="Gear: 50 ft rope, 45 Colt")).asks("45 Colt")
    (await club.ann.press(question, "One")).says("50 ft rope", "45 Colt").lacks("×45", "×50")


@pytest.mark.parametrize("typed", ["Lantern, Oil", "lantern; oil", "Lantern & Oil"])
def test_a_list_that_spells_one_items_name_is_asked_about(typed):
    assert answered(by_command, typed, "One item") == {"Lantern Oil": 1}
    assert [name.lower() for name in answered(by_command, typed, "2 items")] == ["lantern", "oil"]


def test_a_name_with_no_joint_or_with_its_own_is_not_asked_about():
    assert by_command("lantern-oil", NO_ANSWERS) == {"Lantern Oil": 1}
    sheet = outfitted(Sheet(), {"Flint, Steel": 1}, "")
    assert items.each_to_add(BOOK, sheet, "flint, steel", None, NO_ANSWERS) == ["flint, steel"]
