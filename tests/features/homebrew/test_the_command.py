"""`/homebrew`: its list, form, preview, file, export and delete."""

import re

import pytest

from tests.support.homebrew import brew, lucky
from tests.support.standin import walk


def form_text(seen):
    (box,) = (part for part in walk(seen.result.modal["components"]) if part.get("custom_id") == "entry")
    return box["value"]


async def test_an_entry_is_shown_as_understood_and_saved_only_by_save(club):
    (await club.gm.do("homebrew")).says("no entries of its own")
    form = await club.gm.do("homebrew", name="Lucky Boots")
    assert form_text(form).startswith('["Lucky Boots"]\nkind = "talent"')
    preview = await club.gm.fill(form, entry=lucky(2))
    assert preview.says("Lucky Boots", "Passive", "+2 to the roll", "Nothing is saved yet").private
    (await club.gm.do("homebrew")).says("no entries of its own")
    assert (await club.gm.press(preview, "Save")).says("Saved 1 entry").private
    (await club.gm.do("homebrew")).says("Lucky Boots · Talent · GMs only", "1 of 500")
    assert form_text(await club.gm.do("homebrew", name="lucky boots")) == lucky(2).strip()


async def test_the_books_entry_is_the_start_of_a_house_rule_and_comes_back(club):
    await club.ann.do("character edit", sheet="Talents: Duelist's Instinct")
    assert "Duelist's Instinct (the book's Talent)" in await club.gm.suggestions("homebrew", "name", "duel")
    form = await club.gm.do("homebrew", name="Duelist's Instinct (the book's Talent)")
    preview = await club.gm.fill(form, entry=form_text(form).replace("roll = 2", "roll = 5"))
    await club.gm.press(preview.says("House rule", "+5 to the roll"), "Save")
    (await club.ann.roll("initiative", "55555")).says("+ 5 Duelist's Instinct")
    entry = await club.gm.pick(await club.gm.do("homebrew"), "Duelist's Instinct")
    await club.gm.press((await club.gm.press(entry, "Delete")).says("The book's comes back"), "Confirm")
    (await club.ann.roll("initiative", "55555")).says("+ 2 Duelist's Instinct")


@pytest.mark.parametrize("kind", ["Talent", "condition", "item"])
async def test_each_new_kind_starts_from_an_entry_that_saves(empty_club, kind):
    gm = empty_club.gm
    form = await gm.press(await gm.do("homebrew"), f"New {kind}")
    await gm.press(await gm.fill(form, entry=form_text(form)), "Save")
    (await gm.do("homebrew")).says(f"· {kind}")


async def test_a_slip_hands_the_text_back_through_a_restart(club):
    typed = lucky(2).replace("roll = 2", "rol = 2")
    refused = await club.gm.fill(await club.gm.do("homebrew", name="Lucky Boots"), entry=typed)
    refused.refuses("“Lucky Boots”, rule 1, do.rol: there is no such field. Did you mean roll?")
    await club.restart()
    assert form_text(await club.gm.press(refused, "Fix it")) == typed.strip()


async def test_a_pack_is_taken_whole_or_not_at_all(club):
    (await brew(club.gm, lucky(1, "Alpha") + lucky('"two"', "Beta"))).refuses("“Beta”, rule 1, do.roll")
    (await club.gm.do("homebrew")).says("no entries of its own")
    (await brew(club.gm, lucky(1, "Alpha") + lucky(2, "Beta"))).says("Saved 2 entries")
    (await brew(club.gm, lucky(1, "Alpha"))).refuses("nothing changed")
    (await brew(club.gm, lucky(3, "Alpha") + lucky(2, "Beta"))).says("Saved 1 entry", "This replaced your Alpha")


async def test_the_export_keeps_comments_and_opens_in_another_server(club):
    await brew(club.gm, lucky(1, "Alpha") + "# From session two\n" + lucky(2, "Beta"))
    exported = await club.gm.press(await club.gm.do("homebrew"), "Export")
    (attachment,) = exported.messages[-1].attachments
    name, data = attachment.filename, await attachment.read()
    assert exported.private
    assert name == "homebrew.toml" and b'# From session two\n["Beta"]' in data
    (gm,) = club.elsewhere(club.gm)
    (await gm.do("homebrew")).says("no entries of its own")
    (await gm.upload("homebrew", name, data)).says("Saved 2 entries")


async def test_five_hundred_entries_are_listed_in_pages_and_one_more_is_refused(club):
    def name(number):
        return "Knack " + re.sub(r"\d", lambda digit: "bcdfghjklm"[int(digit[0])], f"{number:03}")

    (await brew(club.gm, "".join(lucky(1, name(each)) for each in range(500)))).says("Saved 500", "the other 495")
    (await club.gm.press(await club.gm.do("homebrew"), "Next")).says("2 of 25", name(20)).lacks(name(19))
    (await brew(club.gm, lucky(1))).refuses("501 entries", "can have 500")
    (await club.gm.do("gm undo")).says("Knack bbb is deleted")
    (await club.gm.do("homebrew")).says("no entries of its own")


@pytest.mark.parametrize(
    ("filename", "data", "cause"),
    [
        ("pack.toml", b"# " + b"x" * 2**18, "can be 256 KiB"),
        ("pack.toml", b"", "empty"),
        ("pack.pdf", b"%PDF-1.7", "a PDF"),
        ("campaign.json", b'{"format": "veil-lead-campaign"}', "/gm import"),
        ("pack.png", b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text file"),
    ],
    ids=["large", "empty", "pdf", "json", "picture"],
)
async def test_a_file_that_is_no_pack_is_refused_by_its_cause(empty_club, filename, data, cause):
    (await empty_club.gm.upload("homebrew", filename, data)).refuses(cause)


async def test_it_is_for_gms(club):
    await brew(club.gm, lucky(1))
    for refused in (await club.ann.do("homebrew"), await club.ann.do("homebrew", name="x"), await brew(club.ann, "?")):
        refused.refuses("Only a GM")
    assert await club.ann.suggestions("homebrew", "name", "luck") == []


async def test_an_entry_too_long_for_the_form_says_how_to_edit_it(club):
    await brew(club.gm, lucky(1, more=("# " + "word " * 40 + "\n") * 20 + "mettle = 0"))
    (await club.gm.do("homebrew", name="Lucky Boots")).refuses("too long for a form", "Export")


async def test_an_undo_names_carried_gear_whose_figures_it_put_back(club):
    door = '["Stove Door"]\nkind = "item"\nprice = 12\narmor = '
    await brew(club.gm, door + "1")
    await club.ann.do("gear add", item="Stove Door")
    await brew(club.gm, door + "2")
    (await club.gm.do("gm undo")).says("Caleb", "Stove Door has new figures")
