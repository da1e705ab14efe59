"""A fight between two heroes and foes of the bestiary, on a line or not, with everyone where a test wants them."""

from engine.actions.fights import count, placing
from engine.actions.group_rolls import tallies
from engine.actions.turns import fights
from engine.records.board import Request
from engine.store.log import recent
from tests.support.duel import Duel
from tests.support.world import GM


class Field(Duel):
    async def meet(self, places, *, line=True, hidden=(), begin=True):
        """Put everyone in the Count at these places, on Ticks in this order. A foe keeps the name that it is given."""
        self.names = {}
        roller, self.game.roller = self.game.roller, lambda dice, sides: [8, 7, *[6] * dice][:dice]
        await self.act(GM, count.start, distance=500 if line else None)
        for tick, (name, place) in enumerate(places.items()):
            before = await self.look(GM, lambda table: set(fights.require_fight(table).people))
            await self.act(GM, count.add, name.rstrip("'"), hidden=name in hidden)
            people = await self.look(GM, lambda table: fights.require_fight(table).people)
            (self.names[name],) = (each.name for number, each in people.items() if number not in before)
            await self.act(GM, placing.move, self.names[name], tick)
            if line:
                await self.put(name, place)
        self.game.roller = roller
        if begin:
            await self.act(GM, count.begin)
        return self

    async def put(self, name, place, **options):
        return await self.act(GM, placing.place, self.names[name], place, **options)

    async def latest_roll(self, name, after):
        """The modifiers of a character's latest roll, which must be later than this entry."""
        number = (await self.sheet(name)).number
        (entry,) = await self.look(GM, lambda table: recent.rolls_of(table.rows, number, table.viewer, 1))
        assert entry.number > after
        return {each.name: each.value for each in entry.roll.declaration.modifiers}

    async def asked(self):
        """The open rolls to resist: each one's number, source, TN and whom it waits on."""

        def read(table):
            boards = (each for each in table.rows.open_boards("request") if isinstance(each.state, Request))
            found = ((each, tallies.tally(table, each.number)) for each in boards)
            return [
                (each.number, each.state.demand.source, each.state.tn, [now.people[one].name for one in now.waiting])
                for each, now in found
                if now.waiting
            ]

        return await self.look(GM, read)


def modifiers(view):
    """A roll's modifiers, by name."""
    return {each.name: each.value for each in view.entry.roll.declaration.modifiers}
