"""A caster and a foe, for tests of what Talents do. Each roll's dice come to a sum that is easy to follow."""

from engine.actions.characters import characters
from engine.actions.fights import count, placing
from engine.actions.group_rolls import answering
from engine.actions.group_rolls.answering import Attempt
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling
from engine.actions.turns import fights
from engine.store.log import history
from tests.support.talents import grant
from tests.support.world import GM

CY = 103
WITCH = "IRON 2, GRIT 4, QUICK 2, SAVVY 2, SWAY 2, ECHO 5, Channel 1, Force 1, Stealth 1, Weapon: Peacemaker"
BRUTE = "GRIT 5, Pool 4, Defense 8, Vitality 30, Weapon: Peacemaker"  # Strain cap 8
THIRTEEN = "765555"  # the Witch's Channel
FAILS, RESISTS = "6555", "7755"  # the Brute's 11 and 14


async def gather(world):
    """Add Cy's Witch, and two Brutes whom the table has met."""
    await world.act(CY, characters.create, "Witch", WITCH)
    for name in ("Brute", "Ogre"):
        await world.act(GM, characters.create, name, BRUTE, npc=True)
        await world.roll(GM, "Stealth", "5555", character=name)
    return world


async def cast(world, name, target, dice, steps=0, tapping=()):
    """The Witch channels against a TN that gives a sum of 13 this many Steps."""
    await world.act(GM, grant, "Witch", name)
    typed = RollInput(note=name, tn=str(13 - 3 * steps))
    view = await world.act(CY, channeling.channel, None, typed, target=target, dice=dice, tapping=tapping)
    assert not world.dice.faces
    return view.entry.number


async def line_up(world, **ticks):
    roller, world.game.roller = world.game.roller, lambda dice, sides: [6] * dice
    await world.act(GM, count.start)
    for name, tick in ticks.items():
        await world.act(GM, count.add, name, mods="+5")
        await world.act(GM, placing.move, name, tick)
    world.game.roller = roller
    await world.act(GM, count.begin, await world.look(GM, lambda table: fights.require_fight(table).board.number))


async def request_of(world, source):
    return (await world.look(GM, lambda table: history.children_of(table.rows, source)))[0].number


async def answer(world, user, request, dice):
    view = await world.act(user, answering.roll_on, Attempt(request), dice=dice)
    assert not world.dice.faces
    return view.entry


async def conditions(world, name):
    return {each.name for each in (await world.sheet(name)).conditions}


async def tick_of(world, name):
    return (await world.look(GM, fights.fighter_of, await world.sheet(name))).tick
