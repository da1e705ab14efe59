"""Where private text could end in two places, its writer is asked, and the table sees nothing until then."""

import pytest

from tests.support.private_texts import KEEP, SPLIT, Typed, own_words
from tests.support.workbooks import xlsx

SECRET = "I killed the sheriff, weapon: his own shovel"


async def on_one_line(person, text):
    return await person.do("character edit", sheet=f"SWAY 2 {' '.join(text.split())}")


async def in_the_form(person, text):
    form = await person.do("character edit")
    filled_in = form.result.modal["components"][0]["component"]["value"]
    return await person.fill(form, sheet=f"{filled_in}\n{text}")


async def in_a_new_sheet(person, text):
    return await person.fill(await person.do("character create", name="Jo"), sheet=f"IRON 2\n{text}")


async def in_a_text_file(person, text):
    return await person.upload("character import", "jo.txt", f"Name: Jo\n{text}".encode())


async def in_a_cell(person, text):
    label, _, cell = text.partition(": ")
    return await person.upload("character import", "a.xlsx", xlsx({"Party": [["Name", label], ["Jo", cell]]}))


PLACES = pytest.mark.parametrize("typing", [on_one_line, in_the_form, in_a_new_sheet, in_a_text_file, in_a_cell])


def all_that_is_public(club):
    public = (each for each in club.messages(club.channel).values() if not each.flags & 64)
    return "".join(f"{each.content}{each.components}" for each in public)


@PLACES
async def test_both_readings_are_shown_and_nothing_is_saved(club, typing):
    log = (await club.gm.do("log")).text
    asked = (await typing(club.ann, f"Secret: {SECRET}")).asks(f"“{SECRET}”", "“weapon: his own shovel” goes on")
    assert asked.buttons == [KEEP, SPLIT, "Cancel"]
    assert (await club.gm.do("log")).text == log and "shovel" not in all_that_is_public(club)


@PLACES
@pytest.mark.parametrize("answer", [KEEP, SPLIT])
async def test_the_reading_that_was_picked_is_saved(club, typing, answer):
    asked = await typing(club.ann, f"Secret: {SECRET}")
    await club.restart()
    await club.ann.press(asked, answer)
    sheet = (await club.ann.sheet()).says("I killed the sheriff")
    assert (SECRET in sheet.text) == (answer == KEEP)
    assert ("shovel" in all_that_is_public(club)) == (answer == SPLIT)
    assert "sheriff" not in all_that_is_public(club)


async def test_confirming_an_import_does_not_repeat_its_question(club):
    asked = await club.ann.upload("character import", "a.csv", b"Name,Secret\nCaleb,I owe them Scrip 500\n")
    preview = (await club.ann.press(asked, SPLIT)).says("Secret: none → I owe them", "Scrip 0 → 500")
    assert "Scrip 500" in (await club.ann.press(preview, "Confirm")).public_text


async def test_a_sheet_too_long_to_hold_beside_the_question_comes_back_whole(club):
    noise = "".join(chr(0x4E00 + number * 7919 % 20000) for number in range(1900))
    typed = f"Notes: {noise}\nSecret: {SECRET}"
    refused = (await in_a_new_sheet(club.ann, typed)).refuses('in "quotes" on a line of its own', "his own shovel")
    form = await club.ann.press(refused, "Fix it")
    assert form.result.modal["components"][0]["component"]["value"] == f"IRON 2\n{typed}"


@pytest.mark.slow
@pytest.mark.parametrize("place", ["in the form", "on one line", "in cells"])
async def test_no_word_of_private_text_is_posted_unless_it_was_split_off(club, place):
    for number, typed in enumerate(map(Typed.drawn, range(12))):
        player = club.join(f"player{number}")
        if place == "in cells":
            table = typed.across.replace(",Cal,", f",Hand {'I' * (number + 1)},")
            seen = await player.upload("character import", "a.csv", table.encode())
        else:
            await player.do("character create", name=f"Hand {number}", sheet="IRON 2")
            seen = await (in_the_form if place == "in the form" else on_one_line)(player, typed.private_lines)
        while KEEP in seen.buttons:
            seen = await player.press(seen, KEEP)
        assert seen.public, typed
        await player.do("sheet", public=True)
        assert own_words((await (await player.do("character export")).download())[1].decode()) == typed.words
    assert own_words(all_that_is_public(club)) == set()
