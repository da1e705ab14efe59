"""A campaign's own foes work wherever the bestiary's do, and stay secret."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.foes import encounter_actions, encounter_lists, npcs
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.rehearsal import playing
from engine.text.homebrew.entries import read_pack
from tests.support.homebrew import brew, brew_in
from tests.support.script import always
from tests.support.standin import walk
from tests.support.world import GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

GHOUL = """
[Mine Ghoul]
kind = "foe"
tier = "elite"
tags = ["veil-born", "Burrower"]
pool = 6
defense = 9
vitality = 12
speed = 5
attacks = [{ name = "Pick", rating = 3, tempo = 4 }, "coach gun"]
talents = ["shard burst", "corpse reek", "Tunnel Sense"]

["Corpse Reek"]
timing = "passive"
rules = [{ on = "roll", if = ["attack"], do = { damage = 2 } }]
"""


async def test_it_is_made_with_its_figures_attacks_and_abilities(world):
    await brew_in(world, GHOUL)
    await world.act(GM, npcs.add, "ghoul")
    sheet = (await world.sheet("ghoul")).sheet
    assert (sheet.foe, sheet.vitality, sheet.defense, sheet.speed) == ("Mine Ghoul", 12, 9, 5)
    assert (sheet.held.weapon.name, list(sheet.items)) == ("Pick", ["Coach Gun"])
    assert list(sheet.talents) == ["Shard Burst", "Corpse Reek", "Tunnel Sense"]


async def test_its_tags_are_known_to_the_books_rules_and_the_tables(world):
    hunter = '[Molecatcher]\nlist = "combat"\ntiming = "passive"\n'
    hunter += 'rules = [{ on = "roll", if = ["other:burrower"], do = { damage = 4 } }]'
    await brew_in(world, GHOUL + hunter)
    await world.act(GM, npcs.add, "Gus", "Mine Ghoul")
    await world.act(GM, npcs.add, "Sheriff Crowe")
    await world.act(GM, characters.edit, "Caleb", "Talents: Molecatcher\nGear: Salt Rounds")
    world.game.roller = always(5)  # 10, which is no Step against Defense 9 or 10
    damage = []
    for target, mods in (("Sheriff Crowe", None), ("Gus", None), ("Gus", "Salt Rounds")):
        shot = await world.act(GM, attack_actions.attack, target, weapon="Peacemaker", mods=mods, named="Caleb")
        damage.append(shot.entry.roll.damage)
    assert damage[:2] == [3 - 1, 3 + 4] and damage[2] > damage[1]


async def test_it_counts_in_a_budget_and_is_rehearsed_with_its_abilities(world):
    await brew_in(world, GHOUL)
    await world.act(GM, npcs.add, "Gus", "Mine Ghoul")
    await world.act(GM, encounter_actions.save, "Shaft", "2 mine ghouls, Gus")
    assert (await world.look(GM, encounter_lists.one, "Shaft")).budget.points == 3 * 3
    matchup = await world.look(GM, encounter_lists.matchup, "Shaft")
    fight = playing.play(matchup, always(7))
    assert "Corpse Reek" in fight.table.book.talents and playing.ending_of(matchup, fight).downed


async def test_a_psionic_one_casts_for_nothing_with_the_echo_that_it_needs(world):
    await brew_in(world, '[Hag]\nkind = "foe"\npool = 4\ntalents = ["phantom pain"]')
    await world.act(GM, npcs.add, "Hag")
    sheet = (await world.sheet("Hag")).sheet
    assert (sheet.attributes["ECHO"], dict(sheet.talents)) == (3, {"Seasoned Caster": 0, "Phantom Pain": 3})


async def test_a_house_rule_changes_new_foes_until_it_is_undone(world):
    await world.act(GM, npcs.add, "Old", "Hollow Man")
    await brew_in(world, '["hollow man"]\nvitality = 20')
    await world.act(GM, npcs.add, "New", "Hollow Man")
    assert [(await world.sheet(name)).vitality for name in ("Old", "New")] == [8, 20]
    for _ in range(2):
        await world.act(GM, undoing.undo)
    await world.act(GM, npcs.add, "Newer", "Hollow Man")
    assert (await world.sheet("Newer")).vitality == 8


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ('tier = "Bos"', "tier: .*Did you mean Boss"),
        ("pool = 0", "pool: 1 is the least"),
        ("public = true", "always the GMs' secret"),
        ('attacks = ["Tentacle"]', "attacks 1.*give its rating and tempo"),
        ('attacks = [{ name = "Bite", ratng = 2 }]', "Did you mean rating"),
        ('attacks = [{ name = "Bite WR 9", rating = 2 }]', "would misread it"),
        (f'attacks = [{{ name = "{"Long " * 10}Bite", rating = 2 }}]', "over 60 characters"),
        ('casts = "Sear"', "Did you mean Seer"),
        ('talents = ["Static Brust"]', "Did you mean Static Burst"),
    ],
)
async def test_a_slip_is_refused_by_its_field(world, fields, words):
    with pytest.raises(Refusal, match=words):
        await brew_in(world, f'[Ghoul]\nkind = "foe"\n{fields}')


@pytest.mark.parametrize("name", ["Tom, Dick", "3 Eyes", "Unit 7"])
def test_a_name_that_a_list_would_misread_is_refused(name, database_url):
    with pytest.raises(Refusal, match="list of foes"):
        read_pack(f'["{name}"]\nkind = "foe"')


async def test_through_the_bot_it_is_the_gms_alone(club, database_url):
    gm, ann = club.gm, club.ann
    (await brew(gm, GHOUL)).says(
        "Foe (Elite) · Veil-Born · Burrower · Homebrew", "Tunnel Sense: no entry has this name"
    )
    for command, option in (("npc add", "name"), ("count add", "npc"), ("encounter save", "foes"), ("lookup", "name")):
        assert "Mine Ghoul" in await gm.suggestions(command, option, "mine g")
        assert "Mine Ghoul" not in await ann.suggestions(command, option, "mine g")
    for name in ("Mine Ghol", "Corpse Reak"):
        (await ann.do("lookup", name=name)).refuses().lacks("Mine Ghoul", "Corpse Reek")
    (await gm.do("lookup", name="Corpse Reek")).says("Mine Ghoul has it")
    club.game.roller = always(6)
    await gm.do("count start")
    (await gm.do("count add", npc="mine ghoul", copies=2)).says("Mine Ghoul 2")
    (await gm.sheet("Mine Ghoul 1")).says("Elite · Veil-Born · Burrower", "Corpse Reek · +2 damage")
    club.count.lacks("Reek")
    (there,) = club.elsewhere(gm)
    read = await there.upload("gm import", *await (await gm.do("gm export")).download())
    if "Confirm" in read.buttons:
        await there.press(read, "Confirm")
    (await there.do("npc add", name="Gus", foe="Mine Ghoul")).says("Vitality 12/12")


@pytest.mark.parametrize("name", ["Ghoul (new foe)", "Stormcaller", "Static Burst", "Grave Gas Phantom"])
async def test_the_form_starts_from_a_blank_or_the_books_and_that_saves(club, name, database_url):
    form = await club.gm.do("homebrew", name=name)
    (text,) = (part["value"] for part in walk(form.result.modal["components"]) if "value" in part)
    (await brew(club.gm, text)).says("Saved").lacks("⚠️")
    (await club.ann.do("lookup", name=name.removesuffix(" (new foe)"))).refuses()
