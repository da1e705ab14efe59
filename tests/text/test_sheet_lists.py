"""Beginnings, lists and tracks in a sheet's text."""

import re
from pathlib import Path

import pytest

from bot.features.characters.cards.sheet_forms import EXAMPLE
from bot.features.characters.commands.character import create
from engine.content.gear import GEAR
from engine.content.talents import TALENTS
from engine.content.weapons import WEAPONS
from engine.errors import Refusal
from engine.files.characters import read_characters
from engine.rules.sheets.sheet import Sheet
from engine.text.sheets import parse_sheet
from tests.support.script import is_a_starter
from tests.support.sheet_texts import BETSY, WHOLE

ROOT = Path(__file__).parents[2]


def read(text, over=None):
    return parse_sheet(text).laid_over(over or Sheet())


@pytest.mark.parametrize("joint", ["\n", " ", ", ", "; ", "\n- "])
@pytest.mark.parametrize("case", [str, str.lower])
def test_a_whole_character_on_its_lines_or_flattened(joint, case):
    draft = parse_sheet(case(WHOLE).replace("\n", joint))
    sheet = draft.laid_over(Sheet())
    assert (sheet.origin, sheet.tragedy, sheet.calling) == ("Rail-Rider", "The Debt", "Psy-Slinger")
    assert sheet.talents == {"Ghost Bullet": 1, "Dead Eye": 0, case("Grave Whisper"): 2}
    assert sheet.gear == {"Peacemaker": 1, "Bowie Knife": 1, case(BETSY): 1, "Duster": 1, "Lantern": 1, "Dynamite": 3}
    assert (sheet.weapon, sheet.overrides, draft.ignored) == ("Peacemaker", {}, [])
    assert draft.tracks == {"xp": 4, "scrip": 35, "erosion": 1}


@pytest.mark.parametrize("after", ["", ", XP 1", " XP 1", " Notes: a"])
def test_every_name_in_the_book_reads_as_itself(after):
    for name, talent in TALENTS.items():
        assert read(f"Talents: {name}{after}").talents == {name: talent.rank}
    for name in [*GEAR, *(each.name for each in WEAPONS)]:
        assert read(f"Gear: 2 {name}{after}").gear == {name: 2}


@pytest.mark.parametrize(
    "typed",
    [
        "Gear: 2 Lanterns, Pa's watch.",
        "Gear: lantern x2; Pa's watch",
        'Gear: 2x Lantern, "Pa\'s watch"',
        "Gear: Lantern, Pa's watch, Lantern",
        "Gear: Lantern (2), Pa's watch",
        "Gear: 2 Lantern,\nPa's watch",
        "**Gear:**\n- 2 Lantern\n- Pa's watch\n- IRON 1",
        "Gear: - 2 Lantern - Pa's watch",
        "**Gear: 2 Lantern, Pa's watch**",
    ],
)
def test_the_same_gear_however_it_is_written(typed):
    assert read(typed).gear == {"Lantern": 2, "Pa's watch": 1}


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [
        (f"Weapons: Saber, {BETSY}, Weapon: old betsy", BETSY),
        ("Weapon: knife, Weapons: Saber, Knife", "Bowie Knife"),
        ("Weapons: superior saber", "Superior Saber"),
        ("Weapons: Saber, Weapon: none", ""),
        ('Weapon: "Peacemakr"', "Peacemakr"),
    ],
)
def test_the_weapon_in_hand(typed, weapon):
    assert read(typed).weapon == weapon


def test_a_list_replaces_only_its_own_kind():
    sheet = read("Gear: Rope, Armor: none", read(WHOLE))
    assert set(sheet.gear) == {"Peacemaker", "Bowie Knife", BETSY, "Rope"}
    assert (len(sheet.talents), sheet.weapon, sheet.calling) == (3, "Peacemaker", "Psy-Slinger")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Talents: Gost Bullet", "Did you mean Ghost Bullet"),
        ("Calling: Gunhnad", "Did you mean Gunhand"),
        ("Weapon: Peacemakr", "Did you mean Peacemaker"),
        ("Armor: Dsuter", "Did you mean Duster"),
        ("Gear: Rope Lantern", "with a comma"),
        ("Weapons: Old Betsy", "its figures"),
        ("Weapons: Old Betsy (WR 4)", "one WR and one Tempo"),
        ("Talents: Ghost Bullet (Rank 3)", "is Rank 1"),
        ("Talents: Grave Whisper (Rank 6)", "1 to 5"),
        ("Gear: 0 Rope", "1 to 999"),
        ("Armor: two", "as a number"),
        ("XP +2", "/track"),
        ("Legend 11", "0 to 10"),
        ("Notes: " + "x" * 2001, "2000"),
        ("Gear: " + ", ".join(f'"{n}"' for n in range(101)), "100 different items"),
        ("Talents: " + ", ".join(f'"{n}"' for n in range(51)), "50 Talents"),
        ("Gear: Rope, Secert: I shot Pa", "everyone sees"),
        ("Gear: Rope, Secret shot Pa", "everyone sees"),
        ("Gear: Rope, Backstory: shot Pa", "everyone sees"),
        ("Gear: Rope, I shot Pa", "everyone sees"),
        ("Gear: Rope - shot Pa", "everyone sees"),
        ("Gear: Rope (Secret: shot Pa)", "everyone sees"),
        ("Gear: Rope, Balistics 3", "everyone sees"),
        ("Gear: Rope, Melee two", "everyone sees"),
        ("Gear: Rope\nShot Pa", "Line 2"),
        ("- Gear: Rope\n- Shot Pa", "Line 2"),
        ("Gear: Rope, Dark Secret, shot Pa", "everyone sees"),
    ],
    ids=lambda value: value[:40],
)
def test_when_unsure_it_asks(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_every_example_is_a_legal_starter():
    in_the_help = re.search(r"```\n(.*?)```", (ROOT / "bot/help/sheets.md").read_text("utf-8"), re.DOTALL)[1]
    in_the_manual = re.search(r"```csv\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.DOTALL)[1]
    in_the_command = create.get_parameter("sheet").description.partition(": ")[2]
    assert all(is_a_starter(read(text)) for text in (in_the_help, in_the_command, EXAMPLE))
    assert is_a_starter(read_characters("a.csv", in_the_manual.encode()).characters[0].sheet)
