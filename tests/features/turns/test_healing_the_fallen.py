from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.fights import count, named_actions, placing
from engine.rules.sheets.tracks import Track
from tests.support.random_fights import snapshot, the_count
from tests.support.world import GM


async def test_an_npc_who_fell_in_its_own_turn_comes_back_at_the_clock(world):
    await world.act(GM, characters.create, "Thug", "Pool 2, Vitality 9", npc=True)
    await world.act(GM, count.start)
    world.game.roller = lambda dice, sides: [6] * dice
    for name, tick in {"Thug": 2, "Caleb": 8}.items():
        await world.act(GM, count.add, name)
        await world.act(GM, placing.move, name, tick)
    await world.act(GM, count.begin)
    for vitality in ("=0", "=3"):
        await world.act(GM, track_actions.adjust, Track.VITALITY, vitality, "Thug")
    await world.act(GM, named_actions.act, "Recover", "Thug")
    thug = await world.sheet("Thug")
    assert the_count(await snapshot(world)).fighters[thug.number].tick == 8 + 6
