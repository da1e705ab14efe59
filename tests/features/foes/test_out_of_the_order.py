"""Parts, the fled and Hordes that are gone: fighters who are in a fight, and take no turns."""

import pytest

from engine.actions.characters import characters
from engine.actions.effects import condition_actions
from engine.actions.fights import count, holding, morale, morale_actions, named_actions
from engine.actions.gear import gear
from engine.actions.turns import fights, street
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.table import access
from tests.support.homebrew import brew_in
from tests.support.lairs import Lair
from tests.support.world import BOB, GM

RAIDER = "Dust Vulture Raider"
CRAB = """
[Crab]
kind = "foe"
talents = ["Shell"]

[Shell]
timing = "passive"
rules = [{ on = "join", do = { part = { name = "Carapace", vitality = 5 } } }]
"""


async def test_a_part_neither_acts_nor_holds_nor_checks_morale(world):
    lair = await Lair(world).open("Elder Rhun", RAIDER)
    with pytest.raises(Refusal, match="takes no turns"):
        await lair.gm(named_actions.act, "Wait", "Rhun's Tank")
    with pytest.raises(Refusal, match="takes no turns"):
        await lair.gm(holding.hold, "", "Rhun's Tank")
    with pytest.raises(Refusal, match="checks no morale"):
        await lair.gm(morale_actions.check, "15", None, "Rhun's Tank")
    with lair.any_dice():
        check = await lair.gm(morale_actions.check, "9")
    assert [each.character for each in check.entry.roll.purpose.results(-9, success=False)] == [
        (await lair.sheet(RAIDER)).number
    ]


async def test_a_part_moves_with_its_owner(world):
    await brew_in(world, CRAB)
    lair = await Lair(world).open("Crab", distance=20)
    await lair.gm(named_actions.act, "Rush", "Crab")
    assert (await lair.fighter("Crab")).place == (await lair.fighter("Carapace")).place == 12


async def test_a_part_goes_with_an_owner_who_is_deleted_and_comes_back_with_them(world):
    lair = await Lair(world).open("Elder Rhun")
    deleted = await lair.gm(characters.delete, (await lair.sheet("Elder Rhun")).number)
    assert set(await lair.fighters()) == {"Ada", "Bo"}
    await lair.gm(undoing.undo, deleted.entry.number)
    assert set(await lair.fighters()) == {"Ada", "Bo", "Elder Rhun", "Rhun's Tank"}


async def test_one_who_has_fled_cannot_hold_and_is_in_no_blast(world):
    lair = await Lair(world).open(RAIDER, "Consortium Enforcer", "Ashborn", distance=15)
    await lair.gm(condition_actions.add, "Routed", RAIDER)
    with pytest.raises(Refusal, match="no turn to hold"):
        await lair.gm(holding.hold, "", RAIDER)
    await lair.gm(gear.add, "Dynamite", named="Ada")
    with lair.any_dice(3):
        blast = await lair.attack("Ada", "Ashborn", "", "Dynamite")
    caught = {each.attack.target for each in blast.entry.roll.strikes}
    assert caught == {(await lair.sheet(each)).number for each in ("Ashborn", "Consortium Enforcer")}


@pytest.mark.parametrize(("kills", "others", "is_half"), [(4, 4, True), (4, 5, False), (3, 2, True), (2, 1, False)])
async def test_half_a_side_counts_each_member_of_a_horde_however_it_ended(world, kills, others, is_half):
    lair = await Lair(world).open()
    with lair.any_dice():
        await lair.gm(count.add, RAIDER, horde=4)
        await lair.gm(count.add, RAIDER, others)
    await lair.hurt(f"{RAIDER} Horde", kills)
    is_due = await world.look(GM, lambda table: morale.due(fights.require_fight(table)) is not None)
    assert is_due == is_half


async def test_a_foe_who_is_handed_to_a_player_changes_sides(world):
    lair = await Lair(world).open("Consortium Enforcer", RAIDER, distance=2)
    await lair.gm(characters.give, "Consortium Enforcer", BOB)

    def engaging(table):
        return [each.name for each in street.engaging(fights.require_fight(table), access.find(table, "Ada"))]

    assert await world.look(GM, engaging) == [RAIDER]


async def test_cards_tell_a_horde_that_was_wiped_out_from_one_that_broke_up(club):
    await club.gm.do("count start")
    await club.gm.do("count add", "222222", npc="Walking Dead", horde=4, copies=2)
    for name, change in (("Walking Dead Horde 1", "-4"), ("Walking Dead Horde 2", "-3")):
        await club.gm.do("track", what="vitality", change=change, character=name)
    (await club.gm.do("attack", target="Walking Dead Horde 2", character="Caleb")).refuses("is gone")
    await club.gm.do("count end")
    club.count.says("Walking Dead Horde 1 · wiped out", "Walking Dead Horde 2 · broken up")
