"""A fight against foes of the bestiary, in which a test says whose turn is next and scripts every die."""

from contextlib import contextmanager

from engine.actions.attacks import attack_actions, grappling
from engine.actions.characters import characters
from engine.actions.fights import count
from engine.actions.rolls import rerolls
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.rules.sheets.tracks import Track
from engine.table import access
from tests.support.world import GM

# Each rolls 4 dice for whatever these tests ask of them, and for a bare attribute 3, of which the highest is dropped.
DRIFTER = (
    "IRON 2, GRIT 2, QUICK 2, SAVVY 2, SWAY 2, ECHO 2, Ballistics 2, Brawl 2, Melee 2, Resilience 2, Athletics 2, "
    "Insight 2, Defense 9, Vitality 20, Mettle 3\nWeapon: {}"
)
LATE = 19


def sum_of(total, dice=4):
    """Faces whose two highest make this sum, from 8 to 15, with no low or exploding dice."""
    return f"{total - total // 2}{total // 2}" + str(min(total // 2, 5)) * (dice - 2)


class Lair:
    def __init__(self, world):
        self.world = world

    async def gm(self, action, *args, dice="", **options):
        result = await self.world.act(GM, action, *args, dice=dice, **options)
        assert not self.world.dice.faces
        return result

    @contextmanager
    def any_dice(self, face=6):
        game = self.world.game
        roller, game.roller = game.roller, lambda dice, sides: [min(face, sides)] * dice
        try:
            yield
        finally:
            game.roller = roller

    async def open(self, *foes, distance=None, begin=True):
        """Ada and Bo stand at 0 m. Ada is up on Tick 0, and everyone else is far behind."""
        for user, name, weapon in ((103, "Ada", "Peacemaker"), (104, "Bo", "Saber")):
            await self.world.act(user, characters.create, name, DRIFTER.format(weapon))
        await self.gm(self._never_react)
        with self.any_dice():
            await self.gm(count.start, distance)
            for name in ("Ada", "Bo", *foes):
                await self.gm(count.add, name, mods="+5")
            if begin:
                await self.gm(self._line_up)
        return self

    def _never_react(self, table):
        for name in ("Ada", "Bo"):
            table.ledger.set_field(access.find(table, name), "stance", "take it")
        table.log("Stances")

    def _line_up(self, table):
        fight = fights.require_fight(table)
        for each in fight.order:
            fight.change(each, tick=0 if each.name == "Ada" else LATE)
        fight.set(begun=True)
        table.log("Lined up")

    async def turn_of(self, name, dice="", tick=None):
        """Start a fighter's turn, with the dice that it throws. Everyone else is put far behind."""

        def call(table):
            fight, who = fights.require_fight(table), access.find(table, name)
            now = fight.state.clock + 1 if tick is None else tick
            for each in fight.order:
                if not fight.fighter(each).hidden:
                    fight.change(each, tick=now if each is who else now + LATE, turn_started=False)
            table.log("Called")

        await self.gm(call, dice=dice)

    async def use(self, foe, ability, target=None, dice="", **options):
        return await self.gm(talent_actions.use, ability, target, foe, dice=dice, **options)

    async def attack(self, attacker, target, dice, weapon=None, **options):
        return await self.gm(attack_actions.attack, target, weapon=weapon, named=attacker, dice=dice, **options)

    async def hold(self, holder, victim):
        def grapple(table):
            one, other = access.find(table, holder), access.find(table, victim)
            grappling.hold(table, one, other)
            grappling.hold(table, other, one)
            table.log("Held")

        await self.gm(grapple)

    async def push(self, roll, position, face):
        return await self.gm(rerolls.push, roll.entry.number, position, dice=face)

    async def hurt(self, name, damage):
        await self.gm(self._hurt, name, damage)

    def _hurt(self, table, name, damage):
        table.ledger.shift(access.find(table, name), Track.VITALITY, -damage)
        table.log("Hurt")

    async def fight(self):
        return await self.world.look(GM, lambda table: fights.require_fight(table).state)

    async def fighters(self):
        """Every fighter by name, the hidden too."""

        def read(table):
            fight = fights.require_fight(table)
            return {each.name: fight.fighter(each) for each in fight.people.values()}

        return await self.world.look(GM, read)

    async def fighter(self, name):
        return (await self.fighters())[name]

    async def sheet(self, name):
        return await self.world.sheet(name)

    async def vitality(self, name):
        return (await self.sheet(name)).vitality

    async def conditions(self, name):
        return {each.name for each in (await self.sheet(name)).conditions}
