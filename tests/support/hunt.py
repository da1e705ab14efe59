"""Two heroes and some of the bestiary's foes, with dice that meet any Defense by as many Steps as a test asks for."""

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.effects import condition_actions
from engine.actions.foes import npcs
from engine.actions.gear import gear
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling
from engine.store.log import history
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM, World

HERO = (
    "IRON 3, GRIT 3, QUICK 3, SAVVY 2, SWAY 1, ECHO 5, Channel 1, Ballistics 1, Melee 1, Brawl 1, "
    "Vitality 30, Defense 10, Mettle 4, Armor {armor}\nWeapon: Peacemaker"
)
USUAL = (6, 5)  # the best two dice of any roll that a test does not script: 11
LOW, HIGH, CRITICAL = (5, 5), (7, 7), (8, 8)


class Hunt(World):
    """Ada has Armor 2 and Ben has none. Neither is asked for a Reaction, or before a roll to resist."""

    async def of(self, *foes, ada=(), carrying=()):
        self.game.roller, self.script = self._roll, []
        for owner, name, armor in ((ANN, "Ada", 2), (BOB, "Ben", 0)):
            await self.act(owner, characters.create, name, HERO.format(armor=armor))
            await self.act(owner, attack_actions.set_stance, "take it")
        await self.act(GM, grant, "Ada", *ada)
        for item in carrying:
            await self.act(ANN, gear.add, item)
        for name in foes:
            await self.act(GM, npcs.add, name)
            await self.act(GM, npcs.introduce, name)
        self.foe = foes[0]
        return self

    def _roll(self, count, sides):
        """Each throw takes the next of the script: one die's face, or a pool's best two."""
        assert self.script or count > 1, f"a d{sides} was thrown that the test did not expect"
        best = self.script.pop(0) if self.script else USUAL
        return [best] if isinstance(best, int) else [*best, *[2] * count][:count]

    async def scripted(self, script, user, action, *args, **options):
        self.script = list(script)
        done = await self.act(user, action, *args, **options)
        assert not self.script, f"{self.script} was never thrown"
        return done

    async def attack(self, who, target, weapon=None, *mods, steps=0, dice=USUAL, then=(), **options):
        """Attack with a sum that passes the first target's printed Defense by this many Steps."""
        defense = (await self.sheet(target.split(", ")[0])).sheet.defense
        typed = ", ".join([*mods, *([f"{gap:+}"] if (gap := defense + 3 * steps - sum(dice)) else [])])
        view = await self.scripted(
            [dice, *then], GM, attack_actions.attack, target, weapon=weapon, mods=typed, named=who, **options
        )
        return view.entry

    async def dealt(self, weapon=None, *mods, by="Ada", to=None, **options):
        """The Vitality that one attack takes."""
        before = (await self.sheet(to or self.foe)).vitality
        await self.attack(by, to or self.foe, weapon, *mods, **options)
        return before - (await self.sheet(to or self.foe)).vitality

    async def cast(self, talent, target=None, then=(), **options):
        """Ada channels with a sum of 14, against a TN that gives no Step."""
        await self.act(GM, grant, "Ada", talent)
        typed = RollInput(note=talent, tn="13", character="Ada")
        script = [HIGH, *then]
        return (
            await self.scripted(script, GM, channeling.channel, None, typed, target=target or self.foe, **options)
        ).entry

    async def give(self, name, condition):
        await self.act(GM, condition_actions.add, condition, named=name)

    async def conditions(self, name=None):
        return [each.name for each in (await self.sheet(name or self.foe)).conditions]

    async def last_roll(self, name=None):
        number = (await self.sheet(name or self.foe)).number
        return next(iter(await self.look(GM, lambda table: history.recent_rolls(table.rows, None, number, 1))), None)
