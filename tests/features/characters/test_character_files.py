import re

import pytest

from bot.features.characters.controls import uploads
from tests.support.workbooks import cells_of, ods, xlsx

IMPORT = "character import"


async def exported(person):
    return await (await person.do("character export")).download()


@pytest.mark.parametrize("name", ["Иван", "☠ Doc", "Kid™"])
async def test_valid_utf8_is_read_as_written(empty_club, name):
    ann = empty_club.ann
    assert name in (await ann.upload(IMPORT, "a.csv", f"Name,IRON\n{name},2\n".encode())).public_text
    (far_ann,) = empty_club.elsewhere(ann)
    assert name in (await far_ann.upload(IMPORT, *await exported(ann))).public_text


async def test_another_code_page_is_shown_before_anything_is_saved(empty_club):
    ann = empty_club.ann
    asked = await ann.upload(IMPORT, "a.csv", "Name,IRON\nИван,2\n".encode("cp1251"))
    assert asked.says("Do these read right? “Èâàí”", "save it as UTF-8").private
    await ann.press(asked, "Cancel")
    (await ann.sheet()).refuses("no character")


async def test_windows_1252_is_right_once_confirmed(empty_club):
    ann = empty_club.ann
    asked = await ann.upload(IMPORT, "a.csv", "Name,IRON,Secret\nJosé O’Neil,2,A café\n".encode("cp1252"))
    done = await ann.press(asked.says("“José”, “O’Neil” and “café”", "New: José O’Neil"), "Confirm")
    assert "José O’Neil" in done.public_text and "café" not in done.public_text


@pytest.mark.parametrize("kind", [xlsx, ods])
async def test_a_workbook_gives_the_same_sheet_as_its_csv(empty_club, kind):
    ann, text = empty_club.ann, "Name,IRON,Ballistics,Scar\nJosé,2,3 (Revolvers),The mill\n"
    (far_ann,) = empty_club.elsewhere(ann)
    await ann.upload(IMPORT, "a.csv", text.encode())
    (await far_ann.upload(IMPORT, f"a.{kind.__name__}", kind({"Party": cells_of(text)}))).says("José", "The mill")
    assert await exported(far_ann) == await exported(ann)


async def test_characters_on_several_sheets_are_shown_first(empty_club):
    ann, sheets = empty_club.ann, {name: [["Name", name], ["IRON", 2]] for name in ("Cal", "Example")}
    asked = (await ann.upload(IMPORT, "a.xlsx", xlsx(sheets))).says("sheets “Cal” and “Example”", "New: Example")
    (await ann.sheet()).refuses("no character")
    (await ann.press(asked, "Confirm")).says("Imported 2 characters")


async def test_a_workbook_that_cannot_be_read_is_refused_in_private(club):
    (await club.ann.upload(IMPORT, "a.xls", b"\xd0\xcf\x11\xe0")).refuses("old Excel", ".xlsx")


@pytest.mark.parametrize(
    ("filename", "data"),
    [
        ("a.csv", b"Name,QUICK\nCaleb,4\n"),
        ("a.csv", b"Name,QUICK,Melee,Weapon,Armor,Scar,Ballistics\nCaleb,4,,,,,3\n"),
        ("a.xlsx", xlsx({"A": [["Name", "Caleb"], ["QUICK", 4], ["Weapon", ""]]})),
        ("a.txt", b"Name: Caleb\nQUICK 4"),
    ],
    ids=["some columns", "empty cells", "workbook", "text"],
)
async def test_a_file_changes_only_what_it_gives(empty_club, filename, data):
    ann = empty_club.ann
    whole = b"Name,IRON,QUICK,Melee,Ballistics,Armor,Weapon,Scar\nCaleb,2,3,2,3 (Revolvers),1,Saber,The mill\n"
    await ann.upload(IMPORT, "a.csv", whole)
    _, before = await exported(ann)
    asked = (await ann.upload(IMPORT, filename, data)).says("QUICK 3 → 4")
    assert asked.private and asked.text.count("→") == 1
    assert (await exported(ann))[1] == before
    assert "QUICK 3 → 4" in (await ann.press(asked, "Confirm")).public_text
    assert (await exported(ann))[1] == before.replace(b'"QUICK": 3', b'"QUICK": 4')


async def test_confirm_does_not_read_the_file_again_or_take_another_of_that_name(club, monkeypatch):
    read, read_upload = [], uploads.read_upload
    monkeypatch.setattr(uploads, "read_upload", lambda *args: read.append(args) or read_upload(*args))
    first = await club.ann.upload(IMPORT, "a.csv", b"Name,Melee\nCaleb,0\n")
    await club.ann.upload(IMPORT, "a.csv", b"Name,Melee\nCaleb,3\n")
    (await club.ann.press(first, "Confirm")).says("Melee 2 → 0")
    assert len(read) == 2


async def test_confirm_keeps_the_address_behind_the_name_of_the_file(club):
    asked = await club.ann.upload(IMPORT, "my_party.csv", b"Name,Melee\nCaleb,0\n")
    on_screen = re.sub(r"\[(.*?)\]\(<.*?>\)", r"\1", asked.text)
    assert "From my party.csv" in on_screen and "://" not in on_screen
    await club.restart()
    (await club.ann.press(asked, "Confirm")).says("Melee 2 → 0")


async def test_a_changed_memory_is_quoted_only_to_its_owner(club):
    await club.ann.do("memory set", pillar="secret", text="Buried gold")
    asked = await club.ann.upload(IMPORT, "a.csv", b"Name,Secret\nCaleb,Stolen silver\n")
    assert asked.says("Secret: Buried gold → Stolen silver").private
    told = (await club.ann.press(asked, "Confirm")).public_text
    assert "Secret" in told and "gold" not in told and "silver" not in told


async def well_used(club):
    ann = club.ann
    await ann.do("memory set", pillar="scar", text="The mill")
    await ann.confirm("memory burn", pillar="scar")
    await ann.do("track", what="strain", change="+2")
    await ann.do("condition add", name="Blinded")
    await ann.do("mettle", action="dodge")
    return await exported(ann)


async def test_an_export_arrives_whole_and_the_table_sees_its_state(club):
    file = await well_used(club)
    (far_ann,) = club.elsewhere(club.ann)
    told = (await far_ann.upload(IMPORT, *file)).public_text
    assert all(each in told for each in ("Strain 2/6", "Scar is burnt", "Blinded", "Dodge is ready"))
    assert "mill" not in told
    (await far_ann.sheet()).says("Dodge is ready")
    assert await exported(far_ann) == file


async def test_an_export_over_a_character_names_all_that_it_leaves(club):
    file = await well_used(club)
    (far_ann,) = club.elsewhere(club.ann)
    await far_ann.do("character create", name="Caleb", sheet="IRON 2, GRIT 3, Ride 2")
    await far_ann.do("condition add", name="Shiver")
    asked = (await far_ann.upload(IMPORT, *file)).says("Ride 2 → 0", "Scar: none → The mill")
    kept, left = (re.search(f"{label}: (.*)", asked.text)[1] for label in ("Kept from play", "Not taken from the file"))
    assert "Strain 0/6" in kept and "Shiver" in kept
    assert all(each in left for each in ("Strain 2/6", "Scar is burnt", "Blinded", "Dodge is ready"))
    (await far_ann.press(asked, "Confirm")).says("Strain 0/6", "Shiver", "The mill").lacks("Blinded")


async def test_a_file_means_the_twin_of_its_own_kind(club):
    await club.gm.do("character create", name="Crowe", sheet="IRON 4", npc=True)
    await club.ann.do("character create", name="Crowe", sheet="IRON 2")
    (await club.gm.upload(IMPORT, "a.csv", b"Name,IRON\nCrowe,5\n", npc=True)).says("IRON 4 → 5")
    (await club.gm.upload(IMPORT, "a.csv", b"Name,IRON\nCrowe,5\n")).says("IRON 2 → 5")


async def test_a_long_question_counts_what_it_cannot_show(empty_club):
    def party(word):
        return ("Name,Scar\n" + "".join(f"{'*' * 50}{n},{word * 300}\n" for n in range(25))).encode()

    await empty_club.ann.upload(IMPORT, "a.csv", party("*"))
    asked = await empty_club.ann.upload(IMPORT, "a.csv", party("_"))
    assert re.search(r"… and \d+ more", asked.text)
    (await empty_club.ann.press(asked, "Confirm")).says("Imported 25 characters")


@pytest.mark.parametrize(
    ("name", "filename"),
    [("Zoë Núñez", "zoe-nunez"), ("Łukasz “Two-Gun” O’Straße", "lukasz-two-gun-ostrasse"), ("李 ☠", "character")],
)
async def test_an_export_is_named_after_its_character(empty_club, name, filename):
    await empty_club.ann.do("character create", name=name, sheet="IRON 2")
    assert (await exported(empty_club.ann))[0] == f"{filename}.json"


async def test_hundreds_of_problems_fit_one_refusal_that_counts_them(club):
    table = "Name,IRON\n" + "".join(f"Hand {number},*9*\n" for number in range(300))
    refused = (await club.ann.upload(IMPORT, "a.csv", table.encode())).refuses("300 things to fix", "Line 2:")
    assert refused.text.count("• ") + int(re.search(r"and (\d+) more", refused.text)[1]) == 300


async def test_a_stat_block_from_the_book_can_attack(club):
    block = "Bandit\nHP 7\nDef 8\nAR 1\nPool 4\nSpeed 6\nAttack\tPool\tWR\tTempo\nRusty Rifle\t5\t4\t6\n"
    (await club.gm.upload(IMPORT, "a.txt", block.encode(), npc=True)).says("Vitality 7/7", "Defense 8", "Speed 6")
    await club.ann.do("track", what="mettle", change="=0")  # Otherwise the shot waits for a Reaction.
    (await club.gm.do("attack", "66611", character="Bandit", target="Caleb")).says("Rusty Rifle", "12 vs TN 11")
