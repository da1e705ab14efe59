"""A fight on a line, played on the engine alone."""

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.fights import count, placing
from tests.support.world import ANN, BOB, GM

RUNNER = "QUICK 3, IRON 2, Athletics 2, Ballistics 2, Melee 2, Mettle 3, Weapons: Saber, Peacemaker"  # Speed 8
BANDIT = "Pool 4, Defense 8, Vitality 30, Speed 6, Mettle 1, Weapon: Peacemaker"
PLAYERS = {"Hero": ANN, "Pal": BOB}


class Street:
    def __init__(self, world):
        self.world, self.act = world, world.act

    async def lay(self, *places, distance=20, more=""):
        """Each fighter is a name, a Tick and a place. `more` goes on Hero's sheet."""
        game, act = self.world.game, self.act
        await act(GM, count.start, distance)
        roller, game.roller = game.roller, lambda dice, sides: [6] * dice
        for name, tick, metres in places:
            if name in PLAYERS:
                await act(PLAYERS[name], characters.create, name, f"{RUNNER}\n{more if name == 'Hero' else ''}")
                await act(GM, attack_actions.set_stance, "take it", name)
            else:
                await act(GM, characters.create, name, BANDIT, npc=True)
            await act(GM, count.add, name, mods="+5")
            await act(GM, placing.move, name, tick)
            if distance is not None:
                await act(GM, placing.place, name, metres)
        game.roller = roller
        await act(GM, count.begin)
        return self

    async def fight(self):
        return await self.world.look(GM, count.behind_the_screen)

    async def fighter(self, name="Hero"):
        return (await self.fight()).state.fighters[(await self.world.sheet(name)).number]

    async def conditions(self, name="Hero"):
        return [each.name for each in (await self.world.sheet(name)).conditions]
