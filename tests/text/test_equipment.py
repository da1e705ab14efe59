import pytest
from frozendict import frozendict

from engine.rules.sheets.sheet import Figure, Sheet
from engine.text.gear import equipment
from engine.text.gear.weapons import as_weapon, parse_weapon


def carrying(*gear, weapon="", **fields):
    return equipment.outfitted(Sheet(**fields), dict.fromkeys(gear, 1), weapon)


@pytest.mark.parametrize(
    ("sheet", "armor", "defense"),
    [
        (carrying("Duster", "Consortium Vest", "Heavy Coat"), 2, 9),
        (carrying("Shield", "Iron Bracers", weapon="sabre"), 0, 10),
        (carrying("Saber", weapon="Peacemaker"), 0, 9),
        (carrying("Ironbrand Hardsuit"), 3, 8),
        (carrying("Ironbrand Hardsuit", "Shield"), 3, 9),
        (carrying("Duster", "Shield", overrides=frozendict({Figure.ARMOR: 0, Figure.DEFENSE: 7})), 1, 7),
        (carrying(weapon="a sharp look"), 0, 9),
    ],
)
def test_armor_and_defense(sheet, armor, defense):
    assert (equipment.armor_of(sheet), equipment.defense_of(sheet)) == (armor, defense)


def test_a_tables_own_weapon():
    betsy = parse_weapon("Poor Betsy (WR 4, Tempo 5, 2 rounds, slow reload, superior)")
    assert (betsy.name, betsy.capacity, betsy.qualities, betsy.grade) == ("Poor Betsy", 2, ("Slow Reload",), "Superior")
    assert parse_weapon("poor quality saber").grade == "Poor"


def test_only_a_whole_name_or_figures_make_an_item_a_weapon():
    found = [bool(as_weapon(each)) for each in ("Saber", "Poor Saber", "Club (WR 2, T 3)", "Sab", "Lantern", "Poor")]
    assert found == [True, True, True, False, False, False]
