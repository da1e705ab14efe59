"""Typing a sheet: nothing private is posted, nothing typed is lost, and nothing newer is overwritten."""

import pytest
from hypothesis import given, settings

from tests.support.effort import effort
from tests.support.sheet_texts import PRIVATE, typed_sheets


def text_of(form, box=0):
    return form.result.modal["components"][box]["component"].get("value")


async def opened(person):
    form = await person.do("character edit")
    return form, text_of(form)


async def test_no_word_of_a_memory_is_posted(club):
    drawn = []
    settings(max_examples=effort(quick=15, full=60))(given(typed_sheets())(lambda typed: drawn.append(typed)))()
    saved = 0
    for number, typed in enumerate(drawn):
        player = club.join(f"player{number}")
        await player.do("character create", name=f"Hand {number}", sheet=typed if number % 2 else "SWAY 2")
        edited = await player.do("character edit", sheet=typed.replace("Cal", f"Cal{'x' * number}"[:40]))
        saved += bool(edited.public)
        await player.do("sheet", public=True)
    public = [each for each in club.messages(club.channel).values() if not each.flags & 64]
    assert saved > 5 and PRIVATE not in "".join(f"{each.content}{each.components}" for each in public).lower()


@pytest.mark.parametrize(
    ("typed", "memory"),
    [
        ("Weapon: Peacemaker, Secret - I shot him", "I shot him"),
        ("weapon: saber scar: the fire", "the fire"),
        ("name: Cal secret: I shot him", "I shot him"),
        ("Secret: I killed Pa, weapon still buried there", "I killed Pa, weapon still buried there"),
        ("Scar: Left for dead, June 3", "Left for dead, June 3"),
        ("Scar:\nThe mill burned\nand Pa with it", "The mill burned and Pa with it"),
    ],
)
async def test_a_memory_is_saved_whole_and_not_posted(club, typed, memory):
    edited = await club.ann.do("character edit", sheet=typed)
    assert edited.public and memory[-6:] not in edited.public_text
    (await club.ann.sheet()).says(memory)


async def test_a_refused_option_can_be_fixed_for_the_same_character(club):
    typed = "Weapon: Saber, Secert: I shot him"
    refused = (await club.ann.do("character edit", sheet=typed)).refuses("shown to everyone")
    await club.ann.do("character create", name="Spare", sheet="IRON 2")
    form = await club.ann.press(refused, "Fix it")
    assert text_of(form) == typed
    assert "shot" not in (await club.ann.fill(form, sheet=typed.replace("Secert", "Secret"))).public_text
    (await club.ann.sheet("Caleb")).says("Saber", "I shot him", "Ballistics 3")


@pytest.mark.parametrize("name", ["Mara", "Cal secret: I shot him", "Cal secret: " + "I shot him. " * 9 + "Twice"])
async def test_a_refused_name_can_be_fixed_too(club, name):
    refused = (await club.ann.do("character create", name=name, sheet="IRON 4")).refuses()
    form = await club.ann.press(refused, "Fix it")
    assert (text_of(form), text_of(form, 1)) == ("IRON 4", name)
    (await club.ann.fill(form, sheet="IRON 4", name="Jo")).says("Jo is saved", "IRON 4")


async def test_a_refused_text_too_long_for_a_card_comes_back_as_a_file(club):
    typed = "IRON 2, Scar: " + "é" * 5900
    refused = (await club.ann.do("character create", name="Jo", sheet=typed)).refuses("300", "as a file")
    assert await refused.download() == ("sheet.txt", typed.encode())


@pytest.mark.parametrize(
    ("old", "new"), [("Secret:", "Secert:"), ("Secret:", "# Hidden"), ("Stealth 1", "\nStealth one")]
)
async def test_a_slip_in_the_form_erases_nothing(club, old, new):
    await club.ann.do("character edit", sheet="Secret: Gold")
    form, text = await opened(club.ann)
    refused = (await club.ann.fill(form, sheet=text.replace(old, new))).refuses()
    assert text_of(await club.ann.press(refused, "Fix it")) == text.replace(old, new)
    (await club.ann.sheet()).says("Gold", "Stealth 1")


async def test_deleting_from_the_form_clears(club):
    await club.ann.do("character edit", sheet="Weapon: Saber, Armor 2, Secret: Gold, Root: Home")
    form, text = await opened(club.ann)
    for deleted in ("\nSecret: Gold", "\nWeapon: Saber", "\nArmor 2", " (Revolvers)"):
        text = text.replace(deleted, "")
    assert "Secret's text is cleared" in (await club.ann.fill(form, sheet=text)).public_text
    (await club.ann.sheet()).says("Home", "Ballistics 3").lacks("Gold", "Saber", "Armor", "Revolvers")


@pytest.mark.parametrize("under_a_newer_form", [False, True])
async def test_only_what_was_changed_in_the_form_is_saved(club, under_a_newer_form):
    form, text = await opened(club.ann)
    await club.gm.do("character edit", character="Caleb", sheet="Name: Cal, Focus 2, QUICK 4, Stealth 0, Root: Home")
    await club.restart()
    if under_a_newer_form:
        form, _ = await opened(club.ann)
    assert "SWAY 1 → 2" in (await club.ann.fill(form, sheet=text.replace("SWAY 1", "SWAY 2"))).public_text
    (await club.ann.sheet()).says("SWAY 2", "Focus 2", "QUICK 4", "Home").lacks("Stealth", "Caleb")


async def test_each_form_has_its_own_id(club):
    forms = [await club.ann.do("character edit") for _ in range(2)]
    assert forms[0].result.modal["custom_id"] != forms[1].result.modal["custom_id"]


@pytest.mark.parametrize(("button", "quick"), [("Save all", "QUICK 5"), ("Save the rest", "QUICK 4")])
async def test_two_changes_to_one_entry_are_a_question(club, button, quick):
    form, text = await opened(club.ann)
    await club.gm.do("character edit", character="Caleb", sheet="QUICK 2, Focus 2")
    asked = await club.ann.fill(form, sheet=text.replace("QUICK 3", "QUICK 5").replace("SWAY 1", "SWAY 2"))
    asked.refuses("QUICK from 2 to 5")
    await club.gm.do("character edit", character="Caleb", sheet="QUICK 4")
    asked = (await club.ann.press(asked, button)).refuses("QUICK from 4 to 5")
    await club.restart()
    await club.ann.press(asked, button)
    (await club.ann.sheet()).says(quick, "SWAY 2", "Focus 2")


async def test_a_text_with_no_version_asks_before_it_takes_anything_back(club):
    """As in a form that 0.1.0 opened."""
    form, text = await opened(club.ann)
    await club.gm.do("character edit", character="Caleb", sheet="QUICK 4, Focus 2")
    asked = await club.ann.fill(form, sheet=text.partition("\n")[2].replace("SWAY 1", "SWAY 2"))
    await club.ann.press(asked.refuses("QUICK from 4 to 3", "Focus from 2 to 0").lacks("SWAY from"), "Save the rest")
    (await club.ann.sheet()).says("QUICK 4", "Focus 2", "SWAY 2")


async def test_another_characters_text_is_a_question(club):
    _, text = await opened(club.ann)
    await club.ann.do("character create", name="Spare", sheet="IRON 5")
    form, _ = await opened(club.ann)
    (await club.ann.fill(form, sheet=text)).refuses("IRON from 5 to 2")


@pytest.mark.parametrize("mettle", [0, 1, 2, 3])
@pytest.mark.parametrize("edits", [["GRIT 1", "GRIT 3"], ["Mettle 0", "Lore 1", "Mettle 1", "Mettle 9", "Mettle auto"]])
async def test_editing_down_and_back_gains_no_mettle(club, mettle, edits):
    await club.ann.do("track", what="mettle", change=f"={mettle}")
    for edit in edits:
        await club.ann.do("character edit", sheet=edit)
        await club.ann.do("track", what="vitality", change="-1")
    (await club.ann.sheet()).says(f"Mettle {mettle}/3")


async def test_a_higher_maximum_keeps_the_mettle_spent_since_it_was_last_set(club):
    await club.ann.do("track", what="mettle", change="=0")
    await club.ann.do("character edit", sheet="Mettle 1")
    await club.ann.do("track", what="mettle", change="+1")
    await club.ann.do("track", what="mettle", change="-1")
    (await club.ann.do("character edit", sheet="Mettle 5")).says("Mettle 4/5")
