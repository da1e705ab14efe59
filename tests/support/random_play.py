"""Seeded play: every kind of action, in any order, with arguments that suit the table as it stands.

`play` runs a whole game. For other moves, or for a check after each, make a `RandomPlay` and call `step`.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from engine.actions.campaign import campaign_data, campaigns
from engine.actions.journal import playing
from engine.actions.undo import undoing, unsaying
from engine.errors import Question, Refusal
from engine.store.log import history
from engine.table.permissions import OWNER
from tests.support.campaign_files import snapshot_of
from tests.support.declared import EVERYTHING
from tests.support.random_moves import FIGHT_MOVES, MOVES, NoChance, Scene
from tests.support.world import ANN, BOB, GM

NOT_PLAY = {campaign_data.restore, campaign_data.erase, campaign_data.forget, undoing.undo, undoing.redo}
NOT_PLAY |= {campaigns.create, campaigns.bind, campaigns.unbind, campaigns.choose_gm, campaigns.delete}
NOT_PLAY |= {unsaying.take_back}  # It is an undo.
NOT_PLAY |= {playing.show}  # No undo can take back what was done to its note before it.
KINDS = {function for function, how in EVERYTHING.items() if how.writes} - NOT_PLAY


class RandomPlay:
    def __init__(self, world, chance, moves):
        self.world, self.chance, self.moves = world, chance, moves
        self.states = {}  # the campaign as it stood after each action, by the length of its log
        self.succeeded = Counter()  # by action
        self.favoured = set()  # moves that are tried more often until they succeed
        world.game.roller = lambda dice, sides: chance.choices(
            range(1, sides + 1), (4, 2, 1, 1, 1, 2, 1, 3, 1, 1)[:sides], k=dice
        )

    async def look(self):
        """Note how the campaign stands. Call it before the first step, and after changing anything between steps."""
        self.scene = await self.world.look(GM, lambda table: Scene(table, snapshot_of(table), self.chance))
        self.states[await self.world.look(GM, log_length)] = self.scene.snapshot

    async def step(self):
        """Try one move. Returns its call, or None if it was refused."""
        move, user, call = self._choose()
        self.world.clock.now += 1
        try:
            await self._answering_at_random(call, user)
        except Refusal:
            return None
        self.succeeded[call.function] += 1
        self.favoured.discard(move)
        await self.look()
        return call

    async def _answering_at_random(self, call, user, tapping=()):
        try:
            await call.make(self.world, user, tapping=tapping)
        except Question as question:
            await self._answering_at_random(call, user, (*tapping, self.chance.choice(question.labels)))

    def _choose(self):
        weights = [move.weight * (30 if move in self.favoured else 1) for move in self.moves]
        while True:
            [move] = self.chance.choices(self.moves, weights)
            with suppress(NoChance):
                call = move.draw(self.scene)
                users = [GM, GM, GM, GM, ANN, BOB] if EVERYTHING[call.function].permission is OWNER else [GM]
                return move, move.by or self.chance.choice(users), call


def log_length(table):
    return history.count(table.rows)


async def play(world, chance, length, *, fights=False, also=(), favoured=slice(0)):
    """Try `length` moves, and return the `RandomPlay`. `also` is more moves to draw from."""
    game = RandomPlay(world, chance, (*MOVES, *(FIGHT_MOVES if fights else ()), *also))
    game.favoured.update(game.moves[favoured])
    await game.look()
    for _ in range(length):
        await game.step()
    return game


async def undo_agreeing(world, number):
    """Undo an entry, and go back to it if that is what the bot offers."""
    try:
        return await world.act(GM, undoing.undo, number)
    except Question as question:
        return await world.act(GM, undoing.undo, number, tapping=question.labels)


def undoable(log):
    """The numbers that one plain undo after another takes back. A reveal is a notice, and stays."""
    return [each.number for each in reversed(log) if each.kind not in ("undo", "notice") and not each.undone_by]


def commands(log):
    """The same, with one number for each command. What a Reveal applied is undone by its own number."""
    reveals = {each.number for each in log if each.kind == "notice"}
    return undoable([each for each in log if not each.part_of or each.part_of in reveals])


def in_play(snapshot):
    """What an undo must restore. A name once heard stays heard, and a track never reset is in generation 0."""
    sheets = [
        replace(
            each,
            name=as_made(each),
            revealed=False,
            generations={track: n for track, n in each.generations.items() if n},
        )
        for each in snapshot.characters
        if not each.deleted
    ]
    return (
        sheets,
        snapshot.tension,
        snapshot.tension_generation,
        snapshot.edition,
        snapshot.gritty,
        snapshot.deadline,
        snapshot.stash,
        [each for each in snapshot.boards if each.open],
    )


def as_made(character):
    """A hidden copy keeps the name that it took when it was seen."""
    return re.sub(r" (\d+|\(hidden \d+\))$", "", character.name)
