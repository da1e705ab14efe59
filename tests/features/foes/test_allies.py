"""NPCs who fight on the party's side."""

import itertools
import random

import pytest

from engine.actions.characters import characters
from engine.actions.effects import condition_actions
from engine.actions.fights import count, morale, placing
from engine.actions.foes import encounter_actions, encounter_lists, npcs
from engine.actions.tactics import choosing, doing
from engine.actions.turns import fights
from engine.actions.undo import undoing
from engine.content.foes import FOES
from engine.rehearsal import playing
from engine.table import access
from tests.support.homebrew import brew_in
from tests.support.lairs import Lair, sum_of
from tests.support.world import GM

HAND, FOE = "Ironbrand Contractor", "Consortium Enforcer"


@pytest.fixture
def lair(world):
    return Lair(world)


async def with_a_hand(lair, *foes, distance=None):
    await lair.open(*foes, distance=distance)
    with lair.any_dice():
        return await lair.gm(count.add, HAND, mods="+5", ally=True)


async def whom_it_attacks(lair, name):
    def chosen(table):
        return [each.name for each in choosing.choose(fights.require_fight(table), access.find(table, name))[0][0]]

    return await lair.world.look(GM, chosen)


@pytest.mark.parametrize(("catches", "hurt"), [("foes", FOE), ("allies", HAND)])
async def test_an_area_knows_an_ally_from_a_foe(lair, catches, hurt):
    area = f'area = {{ within = 9, catches = "{catches}" }}'
    await brew_in(lair.world, f'[Quake]\n{area}\nrules = [{{ on = "use", do = {{ damage = 1 }} }}]')
    await with_a_hand(lair, FOE, distance=5)
    await lair.gm(characters.edit, "Ada", "Talents: Quake")
    await lair.use("Ada", "Quake")
    sheets = [await lair.sheet(each) for each in (FOE, HAND)]
    assert [each.name for each in sheets if each.vitality < each.sheet.vitality] == [hurt]


async def test_a_foes_aura_passes_over_an_ally(lair):
    await with_a_hand(lair, "Captain Beulah Stetzell")
    pool = FOES[HAND].pool
    with lair.any_dice():
        as_an_ally = await lair.world.roll(GM, "stealth", character=HAND)
        await lair.gm(condition_actions.remove, "Ally", HAND)
        as_a_foe = await lair.world.roll(GM, "stealth", character=HAND)
    assert [len(each.entry.roll.dice) for each in (as_an_ally, as_a_foe)] == [pool, pool + 1]


async def test_the_tactics_set_an_ally_and_the_foes_on_each_other(lair):
    await with_a_hand(lair, FOE)
    assert await whom_it_attacks(lair, HAND) == [FOE]
    for name in ("Ada", "Bo"):
        await lair.gm(count.leave, name)
    assert await whom_it_attacks(lair, FOE) == [HAND]


@pytest.mark.parametrize("wounded", [FOE, "Redeemer Acolyte"])
async def test_an_ally_goes_for_the_wounded_as_the_party_does(lair, wounded):
    await with_a_hand(lair, FOE, "Redeemer Acolyte")
    await lair.hurt(wounded, await lair.vitality(wounded) - 1)
    assert await whom_it_attacks(lair, HAND) == [wounded]


@pytest.mark.parametrize(("attacker", "is_picked"), [(HAND, True), (FOE, False)])
async def test_only_a_foes_critical_is_left_open_for_a_players_reroll(lair, attacker, is_picked):
    def take_its_turn(table):
        fight, who = fights.require_fight(table), access.find(table, attacker)
        return doing.carry_out(fight, who, choosing.choose(fight, who))

    await with_a_hand(lair, FOE)
    await lair.gm(characters.edit, "Ada", "Talents: Lucky Break")
    await lair.turn_of(attacker)
    faces = itertools.chain([8, 8], itertools.repeat(5))
    lair.world.game.roller = lambda dice, sides: [min(next(faces), sides) for _ in range(dice)]
    roll = (await lair.gm(take_its_turn)).entry.roll
    assert roll.outcome.critical and (roll.benefit is not None) == is_picked


async def test_an_ally_starts_with_the_party_flanks_with_it_and_keeps_no_foes_standing(lair):
    await with_a_hand(lair, FOE, distance=2)
    assert (await lair.fighter(HAND)).place == 0
    await lair.gm(placing.place, HAND, 4)
    blow = await lair.attack("Bo", FOE, sum_of(8))
    assert "Flanking" in [each.name for each in blow.entry.roll.declaration.modifiers]
    side = await lair.world.look(GM, lambda table: morale.side(fights.require_fight(table)))
    assert [each.name for each in side] == [FOE]
    await lair.hurt(FOE, await lair.vitality(FOE))
    assert (await lair.world.look(103, count.show)).side_down == "foes"


async def test_an_undo_of_its_joining_leaves_an_npc_a_foe(lair):
    await lair.gm(npcs.add, HAND)
    (joined,) = await with_a_hand(lair)
    await lair.push(joined, 0, "7")
    assert await lair.conditions(HAND) == {"Ally"}
    await lair.gm(undoing.undo, joined.entry.number)
    assert await lair.conditions(HAND) == set()


async def test_those_whom_a_player_brings_in_are_allies(lair):
    await brew_in(lair.world, '[Whistle]\nrules = [{ on = "use", to = "self", do = { brings = "Clockwork Hound" } }]')
    await lair.open(FOE)
    await lair.gm(characters.edit, "Ada", "Talents: Whistle")
    await lair.use("Ada", "Whistle")
    assert await lair.conditions("Clockwork Hound") == {"Ally"}


async def test_a_posse_is_of_allies_but_wins_over_nobody_in_a_fight(lair):
    await lair.open(FOE)
    await lair.gm(npcs.add, HAND)
    await lair.gm(characters.edit, "Ada", "Talents: Posse Leader")
    for name in (HAND, FOE):
        await lair.use("Ada", "Posse Leader", name)
    assert [await lair.conditions(each) for each in (HAND, FOE)] == [{"Posse", "Ally"}, {"Posse"}]


async def test_an_encounters_ally_costs_nothing_and_is_rehearsed_on_the_partys_side(world):
    await world.act(GM, characters.create, "Titan", "Pool 12, Defense 30, Vitality 90, Weapon: Repeater", npc=True)
    await world.act(GM, condition_actions.add, "Ally", "Titan")
    await world.act(GM, encounter_actions.save, "Street", "Titan, Redeemer Acolyte", 10)
    matchup = await world.look(GM, encounter_lists.matchup, "Street")
    assert matchup.encounter.budget.points == 1
    chance = random.Random(1)
    fight = playing.play(matchup, lambda count, sides: [chance.randint(1, sides) for _ in range(count)])
    assert playing.ending_of(matchup, fight).won
    with Lair(world).any_dice():
        await world.act(GM, encounter_actions.start, "Street")
    assert {name: each.place for name, each in (await Lair(world).fighters()).items()} == {
        "Titan": 0,
        "Redeemer Acolyte": 10,
    }


async def test_the_card_puts_an_ally_in_the_partys_lane_and_play_foes_takes_its_turn(club):
    gm = club.gm
    club.game.roller = lambda dice, sides: [min(6, sides)] * dice
    await gm.do("count start", distance=10)
    for name, tick in ((HAND, 0), ("Caleb", 1), (FOE, 9)):
        await gm.do("count add", npc=name, mods="+5", ally=name == HAND)
        await gm.do("count move", character=name, tick=tick)
    await gm.press(club.count, "Begin")
    (await gm.press(club.count, "Play foes")).says(HAND, FOE)
    row = next(each for each in club.count.text.splitlines() if "Tick" in each and HAND in each)
    assert row.startswith("🟦") and "Ally" in row
