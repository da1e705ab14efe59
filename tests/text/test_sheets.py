import cProfile
import pstats
from contextlib import suppress

import pytest

from engine.errors import Question, Refusal
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.sheets import parse_sheet

CLEAN = parse_sheet("QUICK 3, GRIT 2, Ballistics 3 (Revolvers)").laid_over(Sheet())


def test_the_clean_sheet():
    assert (CLEAN.attribute(Attribute.QUICK), CLEAN.attribute(Attribute.IRON)) == (3, 1)
    assert (CLEAN.skills, CLEAN.specializations) == ({Skill.BALLISTICS: 3}, {Skill.BALLISTICS: "Revolvers"})


@pytest.mark.parametrize("flattened", [False, True])
@pytest.mark.parametrize(
    "typed",
    [
        "Quick: 3\nGrit: 2\nBallistics: 3 (Revolvers)",
        "quick=3; grit=2; ballistics=3 (Revolvers)",
        "QUICK3\nGRIT2\nBallistics3(Revolvers)",
        "- QUICK 3\r\n- GRIT 2\r\n\r\n• Ballistics (Revolvers) 3",
        "**QUICK** 3\n**GRIT:** 2\n* **Ballistics 3** (Revolvers)",
        "QUICK ●●●○○\nGRIT ●●○○○\nBallistics ●●●○ (Revolvers)",
        "# Caleb's sheet\nQUICK 3\nGRIT 2\nBallistics 3 (Revolvers)",
        "Character sheet 2026\nAttributes\nQUICK 3.0\nGRIT 2\nSkills:\nBallistics 3 (Revolvers)",
        "Quick Draw McGraw\nQUICK – 3\nGRIT ２\nBallistics 3 (Revolvers), QUICK 3",
        "Name: Caleb Thorne\nQUICK 3\nGRIT 2\nBallistics 3 (Revolvers)\nScar: Shot, and left for dead\nRoot: Home",
    ],
)
def test_the_same_sheet_however_it_is_written(typed, flattened):
    assert parse_sheet(" ".join(typed.split()) if flattened else typed).laid_over(Sheet()) == CLEAN


def test_private_text_stops_at_the_next_private_label_and_not_before():
    draft = parse_sheet("IRON 2 Name: Doc Scar: I lost my grit 2 winters ago, at the mill Secret: my drive: revenge")
    assert draft.name == "Doc" and draft.numbers == {"IRON": 2}
    assert draft.memories == {"Scar": "I lost my grit 2 winters ago, at the mill", "Secret": "my drive: revenge"}


def test_a_stat_block():
    sheet = parse_sheet("Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker").laid_over(Sheet())
    assert (sheet.overrides[Figure.POOL], sheet.defense, sheet.vitality, sheet.armor, sheet.weapon) == (
        4,
        8,
        7,
        1,
        "Peacemaker",
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("QUICK 3, QUICK 4", "QUICK is given twice"),
        ("QUICK 9", "QUICK 9"),
        ("QUICK -1", "1 to 5"),
        ("QUICK 2.5", "whole number"),
        ("Sailing 2", "Sailing 2"),
        ("Sailing 2, QUICK 3", "Sailing 2"),
        ("Name: Doc IRON 2 Sailing 2", "Sailing 2"),
        ("Name: Doc, Sailing 2", "Sailing 2"),
        ("IRON 2\nBalistics 3", "Line 2.*Did you mean Ballistics"),
        ("IRON 2\nBallistics", "Line 2"),
        ("IRON 2\nStealth two", "Line 2"),
        ("IRON 2 (strong)", "only a skill"),
        ("Scrip 1.200", "For thousands, write 1200"),
        ("Strain 2/6", "Strain cap"),
        ("Vitality 7/10", "/track"),
        ("Scar: " + "x" * 301, "300"),
        ("IRON 2, GRIT" + "*" * 5000, "can't read"),
        ("hello", "no entries"),
        ("", "empty"),
    ],
)
def test_a_refusal_names_the_entry(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_sheet(typed)


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        # Text that could swallow the next entry
        ("Weapon: Peacemaker, Secret - I shot him", {"Weapon": "Peacemaker", "Secret": "I shot him"}),
        ("Weapon: Peacemaker Secret—I shot him", {"Weapon": "Peacemaker", "Secret": "I shot him"}),
        ("Weapon: Peacemaker; secret I shot him", {"Weapon": "Peacemaker", "Secret": "I shot him"}),
        ("weapon: saber scar: the fire", {"Weapon": "Saber", "Scar": "the fire"}),
        ("name: Cal secret: I shot him", {"Name": "Cal", "Secret": "I shot him"}),
        ("Weapon: Old Betsy (WR 4, Tempo 5), Armor 1", {"Weapon": "Old Betsy (WR 4, Tempo 5)", "Armor": 1}),
        ("Weapon: Club, WR: 2, Tempo: 4, melee", {"Weapon": "Club, WR: 2, Tempo: 4, melee"}),
        ('Name: Doc "Two-Gun" Hale', {"Name": 'Doc "Two-Gun" Hale'}),
        ("Name: “Hale, Jr.”, IRON 2", {"Name": "Hale, Jr.", "IRON": 2}),
        ("Name: Oscar Root", {"Name": "Oscar Root"}),
        ("**Name: Doc**\n**Scar:** *the* fire **Root**: home", {"Name": "Doc", "Scar": "*the* fire", "Root": "home"}),
        ("Name: Scar Face Joe, Medicine 2 (Scar tissue)", {"Name": "Scar Face Joe", "Medicine": 2}),
        # Text that could be cut short
        ("Secret: ||I shot him||", {"Secret": "||I shot him||"}),
        ("Secret: I killed Pa, weapon still buried there", {"Secret": "I killed Pa, weapon still buried there"}),
        ("Secret: I killed Pa\nweapon still buried there", {"Secret": "I killed Pa weapon still buried there"}),
        ("Secret: I hid the weapon: an axe", {"Secret": "I hid the weapon: an axe"}),
        ("Secret: I shot him (Weapon: Derringer)", {"Secret": "I shot him (Weapon: Derringer)"}),
        ("Scar: Left for dead, June 3", {"Scar": "Left for dead, June 3"}),
        ("Scar: Shot, Ride 2 days to the mill", {"Scar": "Shot, Ride 2 days to the mill"}),
        ("Scar: I lost all those memories", {"Scar": "I lost all those memories"}),
        ('Scar: "Run," he said', {"Scar": '"Run," he said'}),
        # Lines that could be taken for headings
        ("Scar: The mill,\nburning", {"Scar": "The mill, burning"}),
        ("Scar: I lost my\nmemories", {"Scar": "I lost my memories"}),
        ("Scar: The mill\n1871.", {"Scar": "The mill 1871."}),
        (
            "## Scar\nThe mill\n---\n## Root\nHome\n## Skills\n1. Ride 2",
            {"Scar": "The mill", "Root": "Home", "Ride": 2},
        ),
        ("Scar - The mill\nRoot - Home\nWeapon Saber", {"Scar": "The mill", "Root": "Home", "Weapon": "Saber"}),
        ("Scar:\nRoot: Home", {"Scar": "", "Root": "Home"}),
        ("strain_cap 5, Erosion-cap 6, Defence auto", {"Strain cap": 5, "Erosion cap": 6, "Defense": None}),
    ],
)
def test_each_word_goes_to_its_own_entry(typed, entries):
    draft = parse_sheet(typed)
    assert (draft.texts | draft.numbers, draft.ignored) == (entries, [])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Weapon: Saber, Secert: I shot him", "shown to everyone"),
        ("Weapon: Saber Secert I shot him", "shown to everyone"),
        ("Weapon: Saber Backstory: I shot him", "shown to everyone"),
        ("Weapon: Saber, I shot him", "shown to everyone"),
        ("Weapon: Saber - I shot him", "shown to everyone"),
        ("Weapon: Saber (secret is I shot him)", "shown to everyone"),
        ("Weapon: Saber, Melee two", "Melee two"),
        ("Name: Cal Secret Weapon: a knife", "shown to everyone"),
        ("Name: Doc Balistics 3", "Balistics 3"),
        ("Ballistics 3 (Revolvers, Secret: I shot him)", "shown to everyone"),
        ("Ballistics 3 (Revolvers, Secret - I shot him)", "shown to everyone"),
        ("Secert: I shot him\nIRON 2", "Line 1.*Did you mean Secret"),
        ("Secert I shot him\nIRON 2", "Line 1"),
        ("IRON 2\nSecert: I shot him", "Line 2.*Did you mean Secret"),
        ("Melee two\nIRON 2", "Line 1.*Melee two"),
        ("Melle two IRON 2", "Melle two"),
        ("Caleb\nHe shot a man\nIRON 2", "Line 2"),
        ("IRON 2\nHe shot a man", "Line 2"),
        ("IRON 2\n3.", "Line 2"),
        ("IRON 2\nWeapon:\nSaber", "Line 3"),
        ("IRON 2\nSecret", "Line 2.*no text"),
        ("IRON 2, Ori 3", "can't read"),
        ("IRON 2, Gea 3", "list of names"),
        ("IRON 2\nWeapon:\nSABER", "Line 3"),
        ("Player name: Ann\nIRON 2", "Line 1.*Player name"),
        ("Scar: " + "x" * 200 + "\n" + "y" * 200 + "\nRoot: Home", "Line 1.*300"),
        ('Secret: "I killed Pa\nRoot: Home', "Line 1.*never closes"),
    ],
)
def test_what_cannot_be_read_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        parse_sheet(typed)
    assert not isinstance(refused.value, Question)


def test_every_problem_is_listed_at_once():
    with pytest.raises(Refusal) as refused:
        parse_sheet("IRON 9, GRIT 2\nBalistics 3, Weapon: Peacemakr\nGear: 0 Rope, Lantern, 1000 Dynamite\nHP lots")
    heading, *problems = str(refused.value).splitlines()
    assert heading == "There are 6 things to fix."
    causes = ["1: “IRON 9”", "2: “Balistics 3”", "“Peacemakr”", "“Rope”", "“Dynamite”", "4: I can't read “HP lots”"]
    assert all(cause in problem for cause, problem in zip(causes, problems, strict=True))


@pytest.mark.parametrize("typed", ["Scrip 1,200", "Scrip: §1,200", "§1,200", "Scrip 1,200, XP 0", "Scrip 1,200.00"])
def test_a_comma_may_mark_thousands(typed):
    assert parse_sheet(typed).numbers["Scrip"] == 1200


def test_a_skipped_heading_is_named():
    draft = parse_sheet("VEIL & LEAD\nCharacter Sheet\nIRON 2\nCOMBAT\nMelee 1\nPhysical Skills\nRide 2")
    assert (len(draft.numbers), draft.ignored) == (3, ["VEIL & LEAD", "Character Sheet", "COMBAT", "Physical"])
    assert parse_sheet("Caleb Thorne\nIRON 2\n## At the table\nRide 2").ignored == ["Caleb Thorne", "At the table"]


@pytest.mark.parametrize("label", ["", "Scar: a", "Name: a", "Gear: a"])
@pytest.mark.parametrize(
    "run", ["*", " Ride 2", " Ride (", ", weapon a", ' Root: "', " Skills", "\nand", " -", ", Rope", ", Gear: a", " ("]
)
@pytest.mark.slow
def test_twice_the_text_takes_twice_the_steps(label, run):
    def steps(length):
        with cProfile.Profile() as profile, suppress(Refusal):
            parse_sheet(f"{label}{run * (length // len(run))} z z Root: a")
        return pstats.Stats(profile).total_calls

    assert steps(2000) < 2.2 * steps(1000)
