from engine.actions.advancement import advancing
from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.fights import count
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.actions.undo import undoing
from engine.content.talents import TALENTS
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Timing
from engine.rules.sheets.tracks import Track
from tests.support.talents import grant
from tests.support.world import ANN, GM

ADEPT = "IRON 4, GRIT 4, QUICK 4, SAVVY 4, SWAY 4, ECHO 5, Weapon: Peacemaker, " + ", ".join(
    f"{skill} 4" for skill in Skill
)
PEACEMAKER_TEMPO = 4
RANK_COSTS = {0: (0, 0, 0), 1: (1, 0, 0), 2: (2, 0, 0), 3: (0, 1, 0), 4: (0, 2, 0), 5: (0, 0, 1)}


async def acquire(world, talent):
    """Buys it, with only one of the Rank below already on the sheet."""
    below = [
        each.name for each in TALENTS.values() if each.rank and (each.list, each.rank + 1) == (talent.list, talent.rank)
    ]
    await world.act(GM, grant, "Adept", *below[:1])
    await world.act(GM, track_actions.adjust, Track.XP, "+20", "Adept")
    await world.act(ANN, advancing.advance, talent.name)


async def tick(world):
    adept = await world.sheet("Adept")
    return (await world.look(GM, fights.fighter_of, adept)).tick


async def test_every_talent_is_bought_and_used_at_its_cost_and_tempo(world):
    world.game.roller = lambda dice, sides: [8, 7, *[8] * dice][:dice]
    await world.act(ANN, characters.create, "Adept", ADEPT)
    await world.act(GM, characters.create, "Post", "Pool 2, Defense 8, Vitality 99", npc=True)
    slow = [each for each in TALENTS.values() if each.timing is Timing.MINUTES]
    for talent in slow:
        await use(world, talent)
    await world.act(GM, count.start)
    await world.act(ANN, count.join)
    await world.act(GM, count.add, "Post")
    await world.act(GM, count.move, "Post", 19)
    start = await tick(world)
    for talent in (each for each in TALENTS.values() if each not in slow):
        takes_the_weapons = talent.weapon_tempo or talent.name == "Dead Eye"
        assert await use(world, talent, tick) == start + talent.tempo + PEACEMAKER_TEMPO * takes_the_weapons, talent
    assert len(TALENTS) == 171


async def use(world, talent, then=None):
    """Uses it and undoes it. Returns what `then` saw in between."""
    await acquire(world, talent)
    before = await world.sheet("Adept")
    target = None if talent.name == "Brutal Strike" else 4  # which is no Talent for a gun
    entry = (await world.act(ANN, talent_actions.use, talent.name, target)).entry
    after = await world.sheet("Adept")
    strain, erosion, owed = RANK_COSTS[0 if talent.timing is Timing.PASSIVE else talent.rank]
    assert (after.strain, after.erosion, after.owed) == (strain + talent.strain, erosion, owed), talent
    assert after.mettle == (0 if talent.all_mettle else before.mettle - talent.mettle), talent
    assert (talent.name in after.uses, after.reacted) == (bool(talent.limit), talent.timing is Timing.REACTION), talent
    assert ((await world.sheet("Post")).vitality < 99) == (talent.is_a_shot or talent.name == "Dead Eye"), talent
    seen = await then(world) if then else None
    await world.act(GM, undoing.undo, entry.number)
    undone = await world.sheet("Adept")
    assert (undone.mettle, undone.uses, undone.resonance) == (before.mettle, {}, None), talent
    return seen
