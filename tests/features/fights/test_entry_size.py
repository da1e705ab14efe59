import pytest
from pydantic import TypeAdapter

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.fights import count
from engine.actions.undo import undoing
from engine.records.entry import Entry
from tests.support.campaign_files import snapshot_of
from tests.support.world import GM, World


async def first_attack(database, fighters):
    """The largest there is: it also starts the Count, and closes everyone's initiative roll."""
    world = World(database)
    world.game.roller = lambda dice, sides: [6] * dice
    await world.act(GM, count.start)
    for number in range(fighters):
        await world.act(GM, characters.create, f"Thug {number}", "Pool 4, Weapon: Peacemaker", npc=True)
        await world.act(GM, count.add, f"Thug {number}")
    before = await world.look(GM, snapshot_of)
    entry = (await world.act(GM, attack_actions.attack, "Thug 1")).entry
    await world.act(GM, undoing.undo)
    after = await world.look(GM, snapshot_of)
    assert (after.boards, after.characters) == (before.boards, before.characters)
    return len(TypeAdapter(Entry).dump_json(entry))


@pytest.mark.slow
async def test_an_attacks_entry_does_not_grow_with_the_fight(database):
    few, many = await first_attack(database, 3), await first_attack(database, 30)
    print(f"{few} bytes among 3, {many} among 30")
    assert many <= 2 * few
