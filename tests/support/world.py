"""Drive the engine's actions without Discord."""

import itertools
from dataclasses import replace

from engine.actions.campaign import tension
from engine.actions.characters import characters
from engine.actions.rolls import declaring, roll_actions
from engine.errors import Question
from engine.game import Game
from engine.records.campaign import Actor
from engine.rules.stakes import Stakes
from engine.table import access
from tests.support.script import CALEB, MARA, Clock, ScriptedDice

GM, ANN, BOB = 100, 101, 102
_serial = itertools.count(1000)


class World:
    def __init__(self, database):
        self.dice, self.clock, self.guild = ScriptedDice(), Clock(), next(_serial)
        self.game = Game(database, self.dice, self.clock)

    async def seated(self):
        await self.act(ANN, characters.create, "Caleb", CALEB)
        await self.act(BOB, characters.create, "Mara", MARA)
        return self

    def actor(self, user):
        return Actor(
            guild_id=self.guild, user_id=user, manages_server=user == GM, channel_id=7, interaction_id=next(_serial)
        )

    async def act(self, user, action, *args, dice=None, tapping=(), **options):
        """`tapping` is the labels to answer the action's questions with, in order. Each must be asked for."""
        actor, labels = self.actor(user), list(tapping)
        while True:
            if dice is not None:
                self.dice.load(dice)
            try:
                done = await self.game.act(actor, lambda table: action(table, *args, **options))
            except Question as question:
                if not labels:
                    raise
                self.dice.faces.clear()
                position = question.labels.index(labels.pop(0))
                actor = replace(actor, answers=actor.answers.with_pick(question.fingerprint, position))
            else:
                assert not labels, "the action did not ask"
                return done.result

    async def look(self, user, query, *args, **options):
        return (await self.game.look(self.actor(user), lambda table: query(table, *args, **options))).result

    async def roll(self, user, check, dice=None, *, bleed=0, desperation=False, blaze=None, **typed):
        stakes = Stakes(bleed, desperation, blaze)
        return await self.act(
            user, roll_actions.roll, declaring.RollInput(check=check, stakes=stakes, **typed), dice=dice
        )

    async def sheet(self, name="Caleb"):
        return await self.look(GM, access.find, name)

    async def tension(self):
        return (await self.look(GM, tension.show)).tension
