"""Lists, tracks and Notes through create, edit, the form and files."""

import json

import pytest

from bot.features.characters.cards.sheet_forms import EXAMPLE
from tests.features.characters.test_sheet_forms import opened
from tests.support.sheet_texts import BETSY, WHOLE
from tests.support.workbooks import xlsx

IMPORT = "character import"
EVERYTHING = f"{WHOLE}\nStrain 2, Legend 3, Mettle bought 1\nNotes: The gold is under the mill"
LONG_GEAR = "Gear: " + ", ".join(f'"Keepsake {number} from the house on the hill"' for number in range(90))


async def stored(person):
    _, data = await (await person.do("character export")).download()
    return json.loads(data)["characters"][0]


async def test_a_typed_sheet_is_saved_whole_and_travels(empty_club):
    ann = empty_club.ann
    made = await ann.do("character create", name="Jo", sheet=EVERYTHING)
    assert made.public and "gold" not in made.public_text
    jo = await stored(ann)
    assert (jo["other_tracks"], jo["strain"], jo["erosion"]) == ({"xp": 4, "scrip": 35, "legend": 3}, 2, 1)
    assert (jo["notes"], jo["mettle"], jo["sheet"]["items"]["Dynamite"]["count"]) == (
        "The gold is under the mill",
        2,
        3,
    )
    (far_ann,) = empty_club.elsewhere(ann)
    told = (await far_ann.upload(IMPORT, *await (await ann.do("character export")).download())).public_text
    assert "Dynamite" in told and "gold" not in told
    assert await stored(far_ann) == jo


async def test_a_campaign_export_carries_it_all(club):
    await club.ann.do("character edit", sheet=EVERYTHING)
    far_gm, far_ann = club.elsewhere(club.gm, club.ann)
    await far_gm.upload("gm import", *await (await club.gm.do("gm export")).download())
    assert await stored(far_ann) == await stored(club.ann)


async def test_a_spreadsheet_gives_what_the_text_gives(empty_club):
    ann = empty_club.ann
    cells = {"Name": "Jo", "Origin": "rail rider", "Tragedy": "Debt", "Calling": "Psy-Slinger", "Armor": "Duster"}
    cells |= {"Talents": "Ghost Bullet, Dead Eye, Grave Whisper (Rank 2)", "Gear": "Lantern\n3 Dynamite", "XP": 4}
    cells |= {"Weapons": f"Peacemaker, Knife, {BETSY}", "Scrip": 35, "Erosion": 1, "Strain": 2, "Legend": 3}
    cells |= {"Mettle bought": 1, "Notes": "The gold is under the mill"}
    await ann.upload(IMPORT, "a.xlsx", xlsx({"A": [list(cells), list(cells.values())]}))
    (far_ann,) = empty_club.elsewhere(ann)
    await far_ann.do("character create", name="Jo", sheet=EVERYTHING)
    assert await stored(ann) == await stored(far_ann)


async def test_an_edit_is_posted_and_undone(club):
    before = await stored(club.ann)
    told = (await club.ann.do("character edit", sheet=EVERYTHING)).public_text
    assert all(each in told for each in ("XP 4", "(was 0)", "Dynamite 0 → 3", "Dead Eye", "Notes are written"))
    assert "gold" not in told
    await club.gm.do("gm undo")
    assert await stored(club.ann) == before


async def test_the_longest_lists_fit_their_cards(club):
    def table(mark):
        names = [f'""{number:03}{mark * 57}""' for number in range(100)]
        return f'Name,Talents,Gear,Notes\nJo,"{",".join(names[:50])}","{",".join(names)}",{mark * 2000}\n'.encode()

    assert (await club.ann.upload(IMPORT, "a.csv", table("*"))).public
    assert (await club.ann.press(await club.ann.upload(IMPORT, "a.csv", table("_")), "Confirm")).public
    assert len((await stored(club.ann))["sheet"]["items"]) == 100


async def test_a_list_that_drops_items_says_so(club):
    await club.ann.do("character edit", sheet=WHOLE)
    (await club.ann.do("character edit", sheet="Gear: Rope")).says("removed Lantern and Dynamite")


async def test_a_partial_file_changes_only_what_it_names(club):
    await club.ann.do("character edit", sheet=EVERYTHING)
    before = await stored(club.ann)
    asked = await club.ann.upload(IMPORT, "a.csv", b"Name,XP,Gear,Notes\nCaleb,9,,Silver now\n")
    told = (await club.ann.press(asked.says("XP 4 → 9", "Silver now"), "Confirm")).public_text
    assert "XP 9" in told and "Notes are rewritten" in told and "Silver" not in told
    assert await stored(club.ann) == before | {
        "notes": "Silver now",
        "other_tracks": before["other_tracks"] | {"xp": 9},
    }


async def test_a_track_past_its_cap_changes_nothing(club):
    before = await stored(club.ann)
    (await club.ann.do("character edit", sheet="XP 3, Strain 7")).refuses("0 to 6", "Strain cap 7")
    (await club.ann.upload(IMPORT, "a.csv", b"Name,Erosion\nJo,6\n")).refuses("Jo", "0 to 5")
    assert await stored(club.ann) == before


async def test_a_new_sheet_is_compared_with_a_starter(club):
    (await club.ann.do("character create", name="Jo", sheet=EXAMPLE)).says("match a starter's")
    (await club.ann.upload(IMPORT, "a.csv", b"Name,IRON\nBo,2\n")).says("attributes total 7")
    (await club.gm.do("character create", name="Foe", sheet="IRON 2", npc=True)).lacks("starter")


async def test_the_form_does_not_put_back_what_play_changed(club):
    await club.ann.do("character edit", sheet=EVERYTHING)
    form, text = await opened(club.ann)
    await club.ann.do("track", what="strain", change="+1")
    await club.gm.do("character edit", character="Caleb", sheet="XP 9, Gear: Rope, Weapon: Bowie Knife")
    before = await stored(club.ann)
    await club.ann.fill(
        form, sheet=text.replace("Scrip 35", "Scrip 30").replace("Weapons: Peacemaker", "Weapons: 2 Peacemaker")
    )
    before["other_tracks"]["scrip"], before["sheet"]["items"]["Peacemaker"]["count"] = 30, 2
    assert await stored(club.ann) == before


async def test_two_changes_to_one_track_are_a_question(club):
    await club.ann.do("character edit", sheet=WHOLE)
    form, text = await opened(club.ann)
    await club.gm.do("character edit", character="Caleb", sheet="XP 9")
    (await club.ann.fill(form, sheet=text.replace("XP 4", "XP 5"))).refuses("XP from 9 to 5")


async def test_the_form_keeps_what_it_has_no_room_for(club):
    await club.ann.do("character edit", sheet=f"{LONG_GEAR}\nTalents: Dead Eye\nNotes: {'x' * 2000}")
    before = await stored(club.ann)
    form, text = await opened(club.ann)
    assert "kept: Gear" in text and "Keepsake" not in text
    (await club.ann.fill(form, sheet=f"{text}\nGear: Rope")).refuses("too small")
    form, text = await opened(club.ann)
    await club.ann.fill(form, sheet=text.replace("Talents: Dead Eye", ""))
    before["sheet"]["talents"] = {}
    assert await stored(club.ann) == before


@pytest.mark.parametrize(
    "table",
    [
        'Name,Weapon\nJo,"Saber, Secret: I shot Pa"\n',
        'Name,Gear\nJo,"Rope, Secret: I shot Pa"\n',
        "Name,Armor\nJo,Duster Notes: I shot Pa\n",
        "Name,IRON\nJo Secret: I shot Pa,2\n",
        "Name,Lore\nJo,3 (Secret: I shot Pa)\n",
        "Name,Scar,Secret,Weapon\nJo,The mill, burning,Shot Pa\n",
        "Name,Jo\nIRON,2\nSecret,I shot Pa, then ran\n",
        "Name,Jo,Bo\nIRON,2,3\nSecret,I shot Pa, then ran\n",
    ],
)
async def test_a_cell_that_may_hold_a_secret_is_refused(empty_club, table):
    (await empty_club.ann.upload(IMPORT, "a.csv", table.encode())).refuses("Line")
    (await empty_club.ann.sheet()).refuses("no character")


@pytest.mark.parametrize(
    "table",
    [
        "Name,IRON,Secret,Weapon\nJo,2,I shot Pa, then ran\n",
        "Name,IRON,Secret,Weapon\nJo,2,I shot Pa,then ran\n",
        "Name, IRON, Secret, Weapon\nJo, 2, I shot Pa, Ma saw\n",
    ],
)
async def test_a_secret_that_may_have_run_into_the_next_cell_is_a_question(empty_club, table):
    (await empty_club.ann.upload(IMPORT, "a.csv", table.encode())).asks("Line 2", "as the Weapon")
    (await empty_club.ann.sheet()).refuses("no character")


@pytest.mark.parametrize(
    ("table", "weapon"),
    [
        ('Name,Secret,Weapon\nJo,"I shot Pa, then ran",rusty pipe\n', "rusty pipe"),
        ("Name, Secret, Weapon, IRON\nJo, I shot Pa, saber, 2\n", "Saber"),
        ("Name,Secret,Weapon\nJo,I shot Pa,none\n", ""),
    ],
)
async def test_a_weapon_beside_a_secret(empty_club, table, weapon):
    await empty_club.ann.upload(IMPORT, "a.csv", table.encode())
    held = (await stored(empty_club.ann))["sheet"]["held"]
    assert (held["name"] if held else "") == weapon


@pytest.mark.parametrize(
    ("table", "meant"),
    [
        ("Name,IRON,Secert\nJo,2,Gold\n", "Secret"),
        ("Name,Balistics\nJo,2\n", "Ballistics"),
        ("Name,Jo\nIRON,2\nBalistics,2\n", "Ballistics"),
    ],
)
async def test_a_mistyped_heading_asks_first(empty_club, table, meant):
    asked = (await empty_club.ann.upload(IMPORT, "a.csv", table.encode())).says(f"did you mean {meant}")
    (await empty_club.ann.sheet()).refuses("no character")
    assert "Jo" in (await empty_club.ann.press(asked, "Confirm")).public_text


@pytest.mark.parametrize(("meanwhile", "shown"), [("Name: Cal", "New: Caleb"), ("QUICK 5", "QUICK 5 → 4")])
async def test_a_stale_confirm_asks_again(club, meanwhile, shown):
    asked = await club.ann.upload(IMPORT, "a.csv", b"Name,QUICK\nCaleb,4\n")
    await club.ann.do("character edit", sheet=meanwhile)
    before = await stored(club.ann)
    again = (await club.ann.press(asked, "Confirm")).says("have changed", shown)
    assert not again.public and await stored(club.ann) == before
    await club.ann.do("track", what="vitality", change="-1")
    await club.restart()
    assert "Imported" in (await club.ann.press(again, "Confirm")).public_text
