"""An attack's own Pool, which is never the sheet's."""

import pytest

from engine.errors import Refusal
from engine.files.characters import read_characters
from engine.rules.sheets.sheet import Figure, Sheet
from engine.text.gear.equipment import weapons
from engine.text.gear.weapons import as_weapon, parse_weapon, weapon_label, weapon_text
from engine.text.sheet_draft import sheet_text
from engine.text.sheets import parse_sheet


@pytest.mark.parametrize(
    ("typed", "name", "pool"),
    [
        ("Claws (WR 3, Tempo 4, Pool 7, melee)", "Claws", 7),
        ("WR 3 Tempo 4 pool: 7", "Weapon", 7),
        ("superior saber (Pool 7)", "Saber", 7),
        ("Pool 8 Cue (WR 1, Tempo 3)", "Pool 8 Cue", None),
    ],
)
def test_a_pool_is_read_among_the_figures_and_written_back(typed, name, pool):
    weapon = parse_weapon(typed)
    assert (weapon.name, weapon.pool) == (name, pool)
    assert as_weapon(weapon_text(weapon, "")) == weapon
    assert parse_weapon(weapon_label(weapon)).pool == pool


@pytest.mark.parametrize(
    ("figures", "why"),
    [
        ("Pool 0", "runs from 1"),
        ("Pool -2", "runs from 1"),
        ("Pool 999", "runs from 1"),
        ("Pool 3, Pool 4", "two Pools"),
    ],
)
def test_an_impossible_pool_is_refused(figures, why):
    with pytest.raises(Refusal, match=why):
        parse_weapon(f"Claws (WR 3, Tempo 4, {figures})")


@pytest.mark.parametrize("label", ["Weapon:", "Weapon", "Weapons:", "Gear:"])
@pytest.mark.parametrize(
    "weapon",
    [
        "Claws (WR 3, Tempo 4, Pool 7)",
        "Claws (Pool 7, WR 3, Tempo 4)",
        "Claws (WR: 3, Tempo: 4, Pool: 7)",
        "Saber (Pool 7)",
    ],
)
@pytest.mark.parametrize(("layout", "own"), [("{}", None), ("Pool 4, {}", 4), ("{}, Pool 4", 4), ("{} Pool 4", 4)])
def test_a_pool_in_brackets_is_the_weapons(label, weapon, layout, own):
    sheet = parse_sheet(layout.format(f"{label} {weapon}")).laid_over(Sheet())
    assert sheet.overrides.get(Figure.POOL) == own
    assert [each.pool for each in weapons(sheet).values()] == [7]
    assert parse_sheet(sheet_text("Thug", sheet, {})).laid_over(Sheet()) == sheet


def test_a_pool_after_figures_with_no_brackets_is_the_sheets():
    sheet = parse_sheet("Weapon: WR 3 Tempo 4, Pool 7").laid_over(Sheet())
    assert (sheet.overrides[Figure.POOL], parse_weapon(sheet.weapon).pool) == (7, None)


def test_a_spreadsheets_cell_keeps_the_pool_on_the_weapon():
    draft = read_characters("a.csv", b'Name,Weapon\nWolf,"Claws (WR 3, Tempo 4, Pool 7)"\n').drafts["Wolf"]
    assert (draft.numbers, draft.texts) == ({}, {"Name": "Wolf", "Weapon": "Claws (WR 3, Tempo 4, Pool 7)"})


@pytest.mark.parametrize("text", ["Name: Thug (Pool 4)", "Gear: Rope (Pool 4)"])
def test_only_a_weapon_takes_a_pool(text):
    with pytest.raises(Refusal):
        parse_sheet(text)
