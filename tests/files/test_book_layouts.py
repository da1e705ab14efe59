"""A sheet or a stat block, laid out as the book lays them out."""

import pytest

from engine.errors import Refusal
from engine.files.characters import read_characters
from engine.text.gear.equipment import armor_of, defense_of, in_hand
from engine.text.sheets import parse_sheet
from tests.support.workbooks import xlsx

CALEB = """Caleb Vance
Origin: Rail-Rider
Tragedy: The Debt
Calling: Psy-Slinger
Final Attributes: IRON 1, GRIT 1, QUICK 3, SAVVY 1, SWAY 2, ECHO 2
Final Skills: Ballistics 2, Channel 2, Awareness 2, Finesse 1, Force 1, Focus 1, Brawl 1, Stealth 1
Derived: HP 9, Def 11, Speed 6, Initiative 5, Mettle 1, Strain Cap 4, Erosion Cap 7
The Scar: The night the mill burned
The Root: My mother's songs
Gear: Rune-Etched Revolver, Duster (AR 1), §20"""
VITALS = "HP 7\nDef 8\nAR 1\nPool 4\nSpeed 6"
ATTACKS = "Attack\tPool\tWR\tTempo\tNotes\nRusty Rifle\t5\t4\t6\tKicks hard"
RIFLE = "Rusty Rifle (WR 4, Tempo 6, Pool 5)"
FIGURES = {"Vitality": 7, "Defense": 8, "Armor": 1, "Pool": 4, "Speed": 6, "Mettle": 0}


def read(text, name="a.txt"):
    (character,) = read_characters(name, text if isinstance(text, bytes) else text.encode()).characters
    return character


def test_a_players_sheet():
    caleb = read(CALEB)
    sheet = caleb.sheet
    assert (sheet.vitality, defense_of(sheet), armor_of(sheet), sheet.speed, sheet.overrides) == (9, 11, 1, 6, {})
    assert (sum(sheet.skills.values()), list(sheet.gear)) == (11, ["Rune-Etched Revolver", "Duster"])
    assert (caleb.memories["Root"].text, caleb.other_tracks) == ("My mother's songs", {"scrip": 20})


def test_only_a_figure_that_differs_from_its_formula_is_fixed():
    sheet = read(CALEB.replace("HP 9", "HP 12").replace("(AR 1)", "(AR 2)")).sheet
    assert sheet.overrides == {"Vitality": 12, "Armor": 2}
    assert defense_of(parse_sheet("QUICK 4").laid_over(sheet)) == 12


@pytest.mark.parametrize(
    ("name", "block"),
    [
        ("a.txt", f"Name: Bandit\nVitality 7, Defense 8, Armor 1, Pool 4, Speed 6\n{ATTACKS}"),
        ("a.txt", f"Bandit\n{VITALS}\nAttacks\n{ATTACKS}\n"),
        ("a.tsv", f"Name Bandit\n{VITALS}\n".replace(" ", "\t\t", 1).replace(" ", "\t") + ATTACKS),
        ("a.txt", f"Bandit\n{VITALS}\n{ATTACKS}".replace("\t", " ")),
        ("a.txt", f"Bandit\nHP: 7 | Def: 8 | AR: 1 | Pool: 4d8 | Mettle: — | Speed: 6m\n{ATTACKS}"),
        ("a.txt", f"Bandit\nHP\tDef\tAR\tPool\tSpeed\n7\t8\t1\t4\t6\n{ATTACKS}"),
        ("a.txt", f"Bandit\nHP\n7\nDef\n8\nAR\n1\nPool\n4\nSpeed\n6\n{ATTACKS}"),
        (
            "a.md",
            "### Bandit\n| HP | Def | AR | Pool | Mettle | Speed |\n|---|---|---|---|---|---|\n|7|8|1|4|—|6|\n\n"
            "| Attack | Pool | WR | Tempo | Notes |\n|--|--|--|--|--|\n| **Rusty Rifle** | 5 | 4 | 6 | Kicks hard |",
        ),
        ("a.csv", f"Name,Bandit\n{VITALS.replace(' ', ',')}\n" + ATTACKS.replace("\t", ",")),
        ("a.csv", "HP,Def,AR,Pool,Speed,Name\n7,8,1,4,6,Bandit\n\n" + ATTACKS.replace("\t", ",")),
        (
            "a.xlsx",
            xlsx(
                {
                    "Foe": [
                        ["Name", "Bandit"],
                        *(line.split() for line in VITALS.splitlines()),
                        *(line.split("\t") for line in ATTACKS.splitlines()),
                    ]
                }
            ),
        ),
    ],
    ids=["labels", "text", "tsv", "spaces", "bars", "a row", "a line each", "markdown", "csv", "csv across", "xlsx"],
)
def test_all_of_a_stat_block_is_read(name, block):
    bandit = read(block, name)
    assert (bandit.name, bandit.sheet.overrides, bandit.sheet.weapon) == ("Bandit", FIGURES, RIFLE)
    assert bandit.notes == "Rusty Rifle: Kicks hard."


def test_a_stat_blocks_prose_goes_to_its_notes():
    bandit = read(
        f"Bandit\nMinion XP 1\n{VITALS}\n{ATTACKS}\nClub\t4\t2\t3\tStun on Crit\nNet\t4\t—\t5\tTangles\n"
        "Traits\nCoward: runs at half HP\nGear\nRusty Rifle, Consortium Vest (AR 1), 2 flares, §1,200"
    )
    assert bandit.sheet.gear == {RIFLE: 1, "Club (WR 2, Tempo 3, melee, Stun)": 1, "Consortium Vest": 1, "flares": 2}
    assert (in_hand(bandit.sheet).name, bandit.other_tracks) == ("Rusty Rifle", {"scrip": 1200})
    assert all(each in bandit.notes for each in ("Net: Pool 4; Tempo 5; Tangles", "Minion", "runs at half HP"))


def test_an_attack_that_is_no_weapon_is_named():
    (remark,) = parse_sheet(f"{VITALS}\n{ATTACKS}\nNet\t4\t—\t5\tTangles").remarks
    assert "Only in the Notes" in remark and remark.endswith("Net.")


def test_a_note_that_wraps_does_not_end_the_table():
    bandit = read(f"Bandit\n{VITALS}\n{ATTACKS}\nwhen it is fired twice\nIron Hook\t4\t2\t3\tMelee\nMettle\t2")
    assert list(bandit.sheet.gear) == [RIFLE, "Iron Hook (WR 2, Tempo 3, melee)"]
    assert bandit.sheet.mettle == 2 and "fired twice" in bandit.notes


def test_a_tables_own_column_is_kept_in_the_notes():
    bandit = read(f"Bandit\n{VITALS}\nAttack\tWR\tTempo\tMade by\nRusty Rifle\t4\t6\tAn uncle\nSecret\tA deserter")
    assert (bandit.sheet.weapon, bandit.notes) == ("Rusty Rifle (WR 4, Tempo 6)", "Rusty Rifle: Made by An uncle.")
    assert bandit.memories["Secret"].text == "A deserter"


def test_a_row_that_is_cut_short_is_refused():
    with pytest.raises(Refusal, match=r"Line 9.*fewer cells"):
        read(f"Bandit\n{VITALS}\n{ATTACKS}\nIron Hook\t4\t2")


def test_private_text_below_a_table_is_no_row_of_it():
    bandit = read(f"Bandit\n{VITALS}\n{ATTACKS}\nSecret - the safe opens to 4 2 3\nor else to 5 1 2")
    assert list(bandit.sheet.gear) == [RIFLE]
    assert bandit.memories["Secret"].text == "the safe opens to 4 2 3 or else to 5 1 2"


def test_a_roster_with_the_books_headings():
    file = read_characters(
        "a.csv", b'Name,HP,Def,AR,Pool,Speed,Scrip,Attack,WR,Tempo\nAl,7,8,1,4,6,"1,200",Rifle,4.0,6\n'
    )
    (al,) = file.characters
    assert al.sheet.overrides == {"Vitality": 7, "Defense": 8, "Armor": 1, "Pool": 4, "Speed": 6}
    assert (al.sheet.weapon, al.other_tracks, file.ignored) == ("Rifle (WR 4, Tempo 6)", {"scrip": 1200}, [])


@pytest.mark.parametrize(
    ("name", "data", "headings"),
    [
        ("a.csv", b"Name,Role\nAnn,Sheriff\nBo,Cook\n", "“Name” and “Role”"),
        ("a.txt", b"Name\tRole\nAnn\tSheriff\n", "“Name” and “Role”"),
        ("a.csv", b"Name,Role,Town\nScar,Sheriff,Ash\nBo,Cook,Ash\n", "“Name”, “Role” and “Town”"),
        ("a.csv", b"Name\nAnn\nBo\n", "“Name”"),
        ("a.xlsx", xlsx({"Folk": [["Name", "Role"], ["Ann", "Sheriff"]]}), "“Name” and “Role”"),
    ],
    ids=["csv", "text", "a name that is a label", "one column", "xlsx"],
)
def test_a_roster_with_no_column_of_ours_but_name_is_refused(name, data, headings):
    with pytest.raises(Refusal, match=f"1 has {headings}, and I found no character"):
        read_characters(name, data)


@pytest.mark.parametrize(
    ("name", "text", "causes"),
    [
        ("a.csv", "Name,IRON,HP\nAl,9,x\n,2,7\nCy,1,7,7\n", ["2: “IRON 9”", "2: “Vitality x”", "4 has", "3 has no"]),
        ("a.txt", f"Bandit\nHP 700, Def 8\n{ATTACKS}\nClub\t4\tlots\t3", ["5: The WR of “Club”", "2: “HP 700”"]),
    ],
)
def test_every_problem_of_a_file_is_listed_at_once(name, text, causes):
    with pytest.raises(Refusal) as refused:
        read(text, name)
    problems = str(refused.value).splitlines()[1:]
    assert all(cause in problem for cause, problem in zip(causes, problems, strict=True))


@pytest.mark.parametrize("text", ["Name,Scrip,XP\nAl,1,200,\n", "Name,Al\nIRON,2\nScrip,1,200\n"])
def test_a_comma_that_cuts_scrip_in_two_is_refused(text):
    with pytest.raises(Refusal, match=r"Line [23]"):
        read(text, "a.csv")
