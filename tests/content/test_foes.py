import pytest

from engine import limits
from engine.content.foes import FOES
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Skill
from engine.rules.tension import CREATURES
from engine.text import equipment
from engine.text.foes import BESTIARY, sheet_of
from engine.text.sheet_draft import sheet_text
from engine.text.sheets import parse_sheet


@pytest.mark.parametrize(
    ("name", "figures", "points", "attacks"),
    [
        ("Consortium Enforcer", (7, 8, 1, 4, 0), 1, [("Volcanic", 3, 4, None), ("Billy Club", 2, 3, None)]),
        ("Circle Guardian", (9, 9, 1, 5, 1), 2, [("Glaive", 3, 5, None), ("Throwing Crystals", 2, 3, 4)]),
        ("Threadripper", (12, 11, 1, 7, 2), 3, [("Phase-Mandibles", 3, 4, None)]),
        ("Rail Baron Thaddeus Craine", (18, 10, 2, 8, 3), 5, [("Dragoon", 4, 5, None), ("Cane-Sword", 3, 4, 7)]),
        ("Broodling", (3, 8, 0, 3, 0), 2, [("Attack", 2, 3, None)]),
    ],
)
def test_the_published_figures(name, figures, points, attacks):
    foe = BESTIARY.find(name)
    assert (foe.vitality, foe.defense, foe.armor, foe.pool, foe.mettle) == figures
    assert foe.points == points
    assert [(each.name, each.rating, each.tempo, each.pool) for each in foe.attacks] == attacks


def test_a_line_needs_a_pool_and_an_attack():
    assert len(FOES) == 35
    assert not {"Sand Leviathan", "Corpse-Candle", "Vein Crawler", "The Conductor"} & set(FOES)
    assert set(CREATURES) <= set(FOES)


def test_the_ranged_attacks():
    ranged = {each.name for foe in FOES.values() for each in foe.attacks if each.skill is Skill.BALLISTICS}
    assert ", ".join(sorted(ranged)) == (
        "Absolution, Boiler Scream, Carbine, Coach Gun, Dragoon, Gatling Arm, Hand Flamer, Harpoon, Paycheck, "
        "Pump-Action, Repeater, Salt Pouch, Scrap-Rifle, Shard Burst, Shatter-Scream, Static Burst, Tar Spit, "
        "Telekinetic Crush, Throwing Crystals, Throwing Knives, Thunder-Lance, Volcanic"
    )


@pytest.mark.parametrize("name", FOES)
def test_a_foes_sheet_holds_all_of_it_and_reads_back(name):
    foe = FOES[name]
    sheet = sheet_of(foe)
    names = equipment.weapons(sheet)
    assert tuple(names.values()) == foe.attacks
    assert max(map(len, names)) <= limits.NAME
    assert (equipment.defense_of(sheet), equipment.armor_of(sheet)) == (foe.defense, foe.armor)
    assert (sheet.vitality, sheet.mettle) == (foe.vitality, foe.mettle)
    assert parse_sheet(sheet_text(name, sheet, {})).laid_over(Sheet()) == sheet
