"""The panel's chance and expected damage, against real attacks made with every throw of the dice."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.attacks.panel import attack_panel
from engine.actions.attacks.panel.forecasts import forecast
from engine.actions.characters import characters
from engine.errors import Refusal
from engine.table import access
from tests.support.effort import sample
from tests.support.homebrew import brew, brew_in
from tests.support.talents import give
from tests.support.world import ANN, GM

PACK = """
["Scorch"]
public = true
mettle = 1
rules = [
  { on = "hit", do = { damage = { dice = "1d3", step = 1 } } },
  { on = "hit", do = { damage = { of = "that", halved = true } } },
]
["Follow Through"]
public = true
mettle = 1
rules = [{ on = "roll", if = ["attack"], do = { roll = 9, damage = { of = "margin", halved = true } } }]
"""
TALENTS = "Scorch, Follow Through, Fan the Hammer, Whirlwind, Powder and Iron, Trick Shot, Dead Eye, Two-Barrel Justice"
# Every attack has two dice.
ODD = (
    "IRON 1, GRIT 5, QUICK 1, SAVVY 5, SWAY 5, ECHO 1, Ballistics 1, Melee 1, Channel 1, Mettle 6, "
    f"Weapons: Peacemaker, Derringer, Saber, Coach Gun; Talents: {TALENTS}, Ghost Bullet"
)
CASES = [
    ("Peacemaker", "Scorch", 1),
    ("Saber", "Whirlwind, Scorch", 3),
    ("Peacemaker", "Follow Through", 1),
    ("Peacemaker", "Fan the Hammer, Dead Eye, +6", 1),
    ("Peacemaker", "Powder and Iron", 2),
    ("Coach Gun", "Two-Barrel Justice", 2),
    ("Peacemaker", "Trick Shot", 1),
]


class MoreDice(Exception):
    """The attack wants dice that the throw being tried has no faces for."""


async def outcomes(world, draft, names, thrown=(), chance=1.0):
    """Yield the chance, the hits and the Vitality lost for each way that the dice can fall. No attack is kept."""
    script, seen = list(thrown), []

    def roller(count, sides):
        if sides == 8 and len(script) < len(thrown):  # A Grievous Wound's die changes no damage.
            return [1] * count
        if not script:
            raise MoreDice(count, sides)
        return script.pop(0)

    def attack(table):
        roll = attack_panel.attack(table, draft).entry.roll
        hit = {each.attack.target for each in roll.strikes if each.success}
        seen.append((chance, hit, sum(99 - access.find(table, name).vitality for name in names)))
        raise Refusal("That was a trial.")

    world.game.roller = roller
    try:
        with suppress(Refusal):
            await world.act(GM, attack)
    except MoreDice as wanted:
        count, sides = wanted.args
        for faces in product(range(1, sides + 1), repeat=count):
            async for each in outcomes(world, draft, names, (*thrown, faces), chance / sides**count):
                yield each
    else:
        yield seen[0]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("weapon", "mods", "count"), [CASES[1], *sample([CASES[0], *CASES[2:]], every=2)])
async def test_the_forecast_is_the_mean_of_every_real_attack(world, weapon, mods, count):
    await brew_in(world, PACK)
    await world.act(ANN, characters.create, "Odd", ODD)
    marks = {"Ash": "Defense 6, Armor 1", "Birch": "Defense 9", "Cedar": "Defense 12, Armor 4"}
    names = list(marks)[:count]
    for name in names:  # They are players' characters, since a forecast leaves an NPC's armour out.
        sheet = f"IRON 2, GRIT 2, QUICK 2, SAVVY 2, SWAY 2, ECHO 2, Vitality 99, {marks[name]}"
        await world.act(GM, characters.create, name, sheet)
        await world.act(GM, attack_actions.set_stance, "take it", name)
    first, *also = [(await world.sheet(name)).number for name in names]
    draft = (await world.look(GM, attack_panel.opened, "Odd", weapon=weapon, mods=mods)).draft
    view = await world.look(GM, attack_panel.changed, replace(draft, target=first, also=tuple(also)))
    assert view.why_not is None and len(view.planned.strikes) == count
    likely, found = forecast(view.planned), [each async for each in outcomes(world, view.draft, names)]
    assert likely.damage == pytest.approx(sum(chance * lost for chance, _, lost in found))
    assert likely.odds.success == pytest.approx(sum(chance for chance, hit, _ in found if hit))
    for number in (first, *also):
        assert likely.hits[number] == pytest.approx(sum(chance for chance, hit, _ in found if number in hit))


@pytest.fixture
async def foes(club):
    await club.ann.do("character edit", sheet="Weapon: Saber")
    for name in ("Rat", "Ox", "Fox"):
        await club.gm.do("character create", name=name, sheet="Pool 4, Vitality 9, Defense 9", npc=True)
        await club.gm.roll("grit", "6622", character=name)
    return club


async def pick_targets(person, panel, *names):
    message, menu = next(each for each in panel.controls if each[1].get("placeholder") == "Pick the targets")
    values = [each["value"] for each in menu["options"] if each["label"] in names]
    await person.member.select(message, values, custom_id=menu["custom_id"])


async def test_the_panel_takes_several_targets_while_a_talent_allows_it(foes):
    ann = foes.ann
    await give(foes, "Caleb", "Whirlwind")
    panel = (await ann.do("attack")).lacks("pick them")
    await ann.pick(panel, "Whirlwind")
    await pick_targets(ann, panel.says("up to 4 targets", "Tempo 7"), "Fox", "Rat")
    await foes.restart()
    await ann.pick(await ann.press(panel, "More"), "Flanking")
    panel.says("at Fox and 1 more", "Hit anyone", "in all before armor")
    await ann.press(panel, "Back")
    card = await ann.press(panel, "Roll", "5322")
    card.says("With Whirlwind", "3 damage to Fox", "3 damage to Rat").lacks("Ox")


async def test_dropping_the_talent_drops_its_further_targets(foes):
    ann = foes.ann
    await give(foes, "Caleb", "Whirlwind")
    panel = await ann.do("attack", mods="Whirlwind")
    await pick_targets(ann, panel, "Fox", "Rat")
    await ann.pick(panel, "Whirlwind")
    (await ann.press(panel.lacks("1 more"), "Roll", "5422")).says("3 damage to Fox").lacks("Rat")


async def test_the_panel_names_the_passives_that_apply(foes):
    await give(foes, "Caleb", "Bloodied Fury", "Vulture's Patience")
    (await foes.ann.do("attack")).lacks("By itself: Bloodied Fury")
    await foes.gm.do("track", what="vitality", change="=3", character="Caleb")
    (await foes.ann.do("attack")).says("By itself: Bloodied Fury (+1 to the roll, +1 damage)").lacks("Patience (")


async def test_a_players_panel_is_the_same_whatever_an_npc_keeps_secret(foes):
    await brew(
        foes.gm,
        '[Slippery]\ntiming = "passive"\n'
        'rules = [{ on = "targeted", do = { tn = 3, damage = -2 } }, { on = "always", do = { defense = 2 } }]',
    )
    await give(foes, "Caleb", "Whirlwind")

    async def shown(person):
        panel = await person.do("attack", mods="Whirlwind", character="Caleb")
        await pick_targets(person, panel, "Fox", "Rat")
        return panel.text

    before = await shown(foes.ann)
    for name in ("Fox", "Rat"):
        await foes.gm.do("character edit", sheet="Armor 3, Talents: Slippery", character=name)
    assert await shown(foes.ann) == before
    assert "Slippery" in await shown(foes.gm)
