from engine.actions.campaign import closing, resting, staging
from engine.actions.group_rolls import requests
from engine.queries import recap
from tests.support.world import ANN, BOB, GM


async def test_a_scene_a_recap_and_its_loose_ends_on_each_database(world):
    await world.roll(BOB, "2", "11")
    await world.act(GM, resting.start_session)
    await world.act(GM, staging.start, "The mine", "Caleb")
    asked = await world.act(GM, requests.ask, "stealth")
    critical = await world.roll(ANN, "2", "88")
    await world.roll(BOB, "2", "88", secret=True)
    found = await world.look(GM, recap.recap)
    assert (asked.waiting, found.by_roller) == ([1], {1: recap.Fortune(1, 1, 0, [])})
    closed = await world.act(GM, closing.close_waiting, found.last_entry)
    assert [each.number for each in closed.cards] == [asked.entry.number, critical.entry.number]
    assert not (await world.look(GM, recap.recap)).waiting
