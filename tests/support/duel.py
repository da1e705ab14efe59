"""Two heroes and a foe with round figures, for tests of one Talent."""

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.fights import count, placing
from engine.actions.rolls import answer_offers
from engine.actions.talents import answer_actions, talent_actions
from engine.actions.turns import fights
from engine.rules.sheets.tracks import Track
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM, World

# Dead at −5. Channel is ECHO + 1 dice, and Stealth and Ballistics are 3.
HERO = (
    "IRON 3, GRIT 3, QUICK 2, SAVVY 2, SWAY 1, ECHO {echo}, Channel 1, Stealth 1, Ballistics 1, "
    "Vitality 12, Defense 10, Mettle 4\nWeapon: Peacemaker\nGear: Derringer"
)
FOE = "IRON 1, GRIT 3, QUICK 1, SAVVY 1, SWAY 1, ECHO 3, Channel 1, Melee 1, Ballistics 1, Defense 8, Vitality 7"
MAUL, CARBINE = "Maul (WR 4, Tempo 4, melee)", "Musket (WR 4, Tempo 4)"
HIT = "65"  # by the foe's two dice: Margin 1, and so 4 damage


class Duel(World):
    """Ada is Ann's and Ben is Bob's. Neither is asked for a Reaction before an attack."""

    async def between(self, ada=(), ben=(), thug=(), echo=3):
        for owner, name, talents in ((ANN, "Ada", ada), (BOB, "Ben", ben)):
            await self.act(owner, characters.create, name, HERO.format(echo=echo))
            await self.act(owner, attack_actions.set_stance, "take it")
            await self.act(GM, grant, name, *talents)
        await self.act(GM, characters.create, "Thug", FOE, npc=True)
        await self.act(GM, grant, "Thug", *thug)
        return self

    async def line_up(self, **ticks):
        roller, self.game.roller = self.game.roller, lambda dice, sides: [8, 7, *[6] * dice][:dice]
        await self.act(GM, count.start)
        for name, tick in ticks.items():
            await self.act(GM, count.add, name)
            await self.act(GM, placing.move, name, tick)
        self.game.roller = roller
        await self.act(GM, count.begin)

    async def struck(self, victim="Ada", weapon=MAUL, dice=HIT):
        return await self.act(GM, attack_actions.attack, victim, weapon=weapon, named="Thug", dice=dice)

    async def use(self, user, talent, target=None, named=None, **options):
        return await self.act(user, talent_actions.use, talent, target, named, **options)

    async def press(self, user, view, talent, **options):
        (offer,) = (each for each in view.answers if each.talent == talent)
        code = answer_offers.code_of(talent)
        return await self.act(
            user, answer_actions.answer, view.entry.number, offer.character, code, offer.victim, **options
        )

    async def set(self, name, track, value):
        await self.act(GM, track_actions.adjust, Track(track), f"={value}", name)

    async def tracks(self, name="Ada"):
        """Vitality, Mettle and Strain."""
        who = await self.sheet(name)
        return who.vitality, who.mettle, who.strain

    async def conditions(self, name="Ada"):
        return [each.name for each in (await self.sheet(name)).conditions]

    async def fighter(self, name="Ada"):
        return await self.look(GM, fights.fighter_of, await self.sheet(name))
