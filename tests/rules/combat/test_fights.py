import pytest

from engine.content.weapons import WEAPONS
from engine.errors import Refusal
from engine.rules.catalog import CATALOG
from engine.rules.combat.count import on_loop, starting_tick
from engine.rules.combat.damage import damage
from engine.rules.combat.fighters import Fighter
from engine.rules.combat.weapons import attack_tempo
from engine.rules.editions import FULL, SHORT
from engine.rules.effects.firing import Fired
from engine.rules.resolve import steps_for
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import health
from engine.text.gear.weapons import parse_weapon, weapon_label
from engine.text.sheets import parse_sheet

PEACEMAKER, DRAGOON = parse_weapon("peacemaker"), parse_weapon("dragoon")


def test_the_published_damage():
    assert damage(PEACEMAKER, steps_for(15 - 11), 0, FULL).total == 4
    assert damage(PEACEMAKER, steps_for(6), 1, FULL).total == 4


def test_armor_breakers_and_vital_strikes():
    piercing = [Fired(source="Breaker", rule={"on": "roll", "do": {"pierce": 1}})]
    assert [damage(DRAGOON, 0, armor, FULL, fired=piercing).total for armor in (0, 1, 2, 9)] == [4, 4, 3, 0]
    assert [damage(PEACEMAKER, 0, 2, edition, vital=True).total for edition in (FULL, SHORT)] == [3, 2]


def test_tick_18_and_tempo_6_is_tick_4():
    assert on_loop(Fighter(tick=18, npc=False, margin=0, quick=1).after("Recover", 6).tick) == 4


def test_iron_3_is_wounded_at_5_and_dead_at_minus_5():
    sheet = parse_sheet("IRON 3").laid_over(Sheet())
    states = [health(vitality, sheet.vitality, sheet.dead_at) for vitality in (6, 5, 1, 0, -4, -5)]
    assert states == [None, "Wounded", "Wounded", "Downed", "Downed", "Dead"]


def test_starting_ticks():
    assert [starting_tick(margin, success=margin >= 0) for margin in (-1, 0, 3, 4, 6, 7, 9, 10)] == [
        6,
        4,
        4,
        3,
        3,
        2,
        2,
        0,
    ]


def test_quick_and_called_shots():
    quick, called = [CATALOG["Quick Shot"]], [CATALOG["Called Shot"]]
    assert [attack_tempo(parse_weapon(name), quick) for name in ("carbine", "volcanic", "derringer")] == [4, 3, 3]
    assert attack_tempo(PEACEMAKER, called) == 6


def test_weapons_as_typed():
    assert tuple(parse_weapon(weapon_label(each)) for each in WEAPONS) == WEAPONS
    assert {
        (each.rating, each.tempo)
        for each in map(parse_weapon, ["WR 5 Tempo 2", "tempo 2, wr5", "5/2", "Axe (WR 5, T2)"])
    } == {(5, 2)}
    club = parse_weapon(parse_sheet("Weapon: Club WR 2, Tempo 3, IRON 2").texts["Weapon"] + " melee breaker")
    assert (club.name, club.skill, club.breaker, parse_weapon("sabre").name) == ("Club", "Melee", True, "Saber")


@pytest.mark.parametrize("typed", ["laser", "s", "WR 3", "WR 3 Tempo 0", "WR 300 Tempo 3", "WR 2.5 Tempo 3"])
def test_a_bad_weapon_is_refused(typed):
    with pytest.raises(Refusal):
        parse_weapon(typed)
