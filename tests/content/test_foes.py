from collections import Counter

import pytest

from engine import limits
from engine.content import abilities
from engine.content.abilities import ABILITIES
from engine.content.book import BOOK
from engine.content.foes import FOES
from engine.content.tables import read_table
from engine.content.talents import TALENTS, TalentRow
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Skill
from engine.rules.tension import CREATURES
from engine.text.foes import bestiary, sheet_of
from engine.text.gear import equipment
from engine.text.sheet_draft import sheet_text
from engine.text.sheets import parse_sheet


@pytest.mark.parametrize(
    ("name", "figures", "points", "attacks"),
    [
        ("Consortium Enforcer", (7, 8, 1, 4, 0), 1, [("Volcanic", 3, 4, None), ("Billy Club", 2, 3, None)]),
        ("Circle Guardian", (9, 9, 1, 5, 1), 2, [("Glaive", 3, 5, None), ("Throwing Crystals", 2, 3, 4)]),
        ("Threadripper", (12, 11, 1, 7, 2), 3, [("Phase-Mandibles", 3, 4, None), ("Draining Bite", 0, 5, 6)]),
        ("Rail Baron Thaddeus Craine", (18, 10, 2, 8, 3), 5, [("Dragoon", 4, 5, None), ("Cane-Sword", 3, 4, 7)]),
        ("Broodling", (3, 8, 0, 3, 0), 2, [("Clutch", 2, 3, None)]),
    ],
)
def test_the_published_figures(name, figures, points, attacks):
    foe = bestiary(BOOK).find(name)
    assert (foe.vitality, foe.defense, foe.armor, foe.pool, foe.mettle) == figures
    assert foe.points == points
    assert [(each.name, each.rating, each.tempo, each.pool) for each in foe.attacks] == attacks


def test_it_has_every_block_and_the_townsfolk():
    assert len(FOES) == 41 + 8
    assert set(CREATURES) <= set(FOES)


def test_the_ranged_attacks():
    ranged = {each.name for foe in FOES.values() for each in foe.attacks if each.skill is Skill.BALLISTICS}
    assert ", ".join(sorted(ranged)) == (
        "Absolution, Carbine, Coach Gun, Dragoon, Gatling Arm, Hand Flamer, Harpoon, Paycheck, "
        "Pump-Action, Repeater, Salt Pouch, Scrap-Rifle, Tar Spit, "
        "Telekinetic Crush, Throwing Crystals, Throwing Knives, Thunder-Lance, Volcanic"
    )


@pytest.mark.parametrize("name", FOES)
def test_a_foes_sheet_holds_all_of_it_and_reads_back(name):
    foe = FOES[name]
    sheet = sheet_of(foe)
    names = equipment.weapons(sheet)
    assert tuple(names.values()) == foe.attacks
    assert max(map(len, names), default=0) <= limits.NAME
    assert (equipment.defense_of(sheet), equipment.armor_of(sheet)) == (foe.defense or 9, foe.armor)
    assert (sheet.vitality, sheet.mettle) == (foe.vitality or 9, foe.mettle)
    assert parse_sheet(sheet_text(name, sheet, {})).laid_over(Sheet()) == sheet


@pytest.mark.parametrize(
    ("name", "pool", "speed"),
    [
        ("Stormcaller", 10, 16),
        ("Elder Rhun", 10, 0),
        ("The Brood Mother", 7, 0),
        ("Director Kael", 9, 6),
        ("Broodling", 3, 4),  # The book prints no Speed, so it is QUICK 1 + 3.
        ("Sand Leviathan", 8, 4),  # Nor a Pool, so it is the least of a Boss.
        ("Corpse-Candle", 3, 8),
    ],
)
def test_the_pool_and_speed_on_its_sheet(name, pool, speed):
    sheet = sheet_of(FOES[name])
    assert (sheet.overrides["Pool"], sheet.speed) == (pool, speed)


def test_a_knife_with_its_own_figures_is_no_bowie_knife():
    pasted = parse_sheet("Pool 6\nAttack | Pool | WR | Tempo | Notes\nKnife | 4 | 2 | 3 | -").laid_over(Sheet())
    for sheet in (sheet_of(FOES["Vulture Mirage-Weaver"]), pasted):
        knife = sheet.held.weapon
        assert (knife.name, knife.rating, knife.tempo, knife.pool, knife.qualities) == ("Knife", 2, 3, 4, ())
    assert parse_sheet("Weapon: knife").laid_over(Sheet()).held.weapon.qualities == ("Bleed",)


def test_each_talent_that_a_foe_lists_is_in_the_book_and_each_ability_has_a_foe():
    listed = {name for foe in FOES.values() for name in foe.ranks}
    assert listed - BOOK.talents.keys() == ABILITIES.keys() - listed == set()


def test_no_two_abilities_or_talents_share_a_name():
    names = [*TALENTS, *(name for file in abilities.FILES for name in read_table(file, TalentRow))]
    assert [name for name, times in Counter(names).items() if times > 1] == []
