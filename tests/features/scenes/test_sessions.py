from engine.actions.group_rolls import requests
from engine.actions.overview import closing, recap
from engine.actions.scenes import rests, scene_actions
from tests.support.world import ANN, BOB, GM


async def test_a_scene_a_recap_and_its_loose_ends_on_each_database(world):
    await world.roll(BOB, "2", "11")
    await world.act(GM, rests.start_session)
    await world.act(GM, scene_actions.start, "The mine", "Caleb")
    asked = await world.act(GM, requests.ask, "stealth")
    critical = await world.roll(ANN, "2", "88")
    await world.roll(BOB, "2", "88", secret=True)
    found = await world.look(GM, recap.recap)
    assert (asked.waiting, found.by_roller) == ([1], {1: recap.Fortune(1, 1, 0, [])})
    closed = await world.act(GM, closing.close_waiting, found.last_entry)
    assert [each.number for each in closed.cards] == [asked.entry.number, critical.entry.number]
    assert not (await world.look(GM, recap.recap)).waiting
