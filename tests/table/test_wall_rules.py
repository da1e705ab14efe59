"""Who a wall lets in, checked against discord.py's own working for every person that a small server could have."""

import random
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import discord
import pytest

from bot.answering.places import CachedServer
from engine.actions.campaign import tension
from engine.actions.rolls import roll_actions
from engine.actions.rolls.declaring import RollInput
from engine.actions.scenes import rests
from engine.actions.undo import undoing
from engine.records.walls import EVERYONE, HISTORY, READ, UNKNOWN, VIEW, Overwrite, Server, Wall, mark_of
from engine.store.log import history
from tests.support.world import ANN, BOB, GM

GUILD, BOT, ROLES, PEOPLE, STRANGER = 1, 2, (11, 12, 13), (21, 22), 23
EVERY_SET = [each for size in range(len(ROLES) + 1) for each in combinations(ROLES, size)]


def random_guild(chance, bits):
    def overwrites():
        for who in (GUILD, *ROLES, *PEOPLE):
            if chance.random() < 0.35:
                allow = chance.choice((0, *bits))
                yield {"id": who, "type": int(who in PEOPLE), "allow": allow, "deny": chance.choice(bits) & ~allow}
        yield {"id": BOT, "type": 1, "allow": READ, "deny": 0}

    def granted(role):
        return chance.choice((READ, READ, HISTORY) if role == GUILD else (0, 0, 0, VIEW, 8))

    state = discord.Client(intents=discord.Intents(guilds=True))._connection
    state.user = SimpleNamespace(id=BOT)
    roles = [{"id": each, "name": "role", "permissions": granted(each)} for each in (GUILD, *ROLES)]
    channels = [
        {"id": each, "type": 0, "name": "a", "position": 0, "permission_overwrites": list(overwrites())}
        for each in (31, 32)
    ]
    return discord.Guild(data={"id": GUILD, "roles": roles, "channels": channels}, state=state)


def held(guild, channel, person, roles):
    user = {"id": person, "username": "a", "discriminator": "0", "avatar": None}
    member = discord.Member(data={"user": user, "roles": roles, "flags": 0}, guild=guild, state=guild._state)
    return guild.get_channel(channel).permissions_for(member).value & READ


@pytest.mark.parametrize("bits", [(VIEW,), (VIEW, HISTORY, READ)])
def test_a_place_counts_exactly_when_all_who_see_this_one_can_read_it(bits):
    chance, verdicts = random.Random(7), []
    for _ in range(150):
        guild = random_guild(chance, bits)
        server = CachedServer(guild)
        here, there, grants = server.wall_of(31, UNKNOWN), server.wall_of(32, UNKNOWN), server.grants()
        lacking = False
        for person, roles in ((person, roles) for person in (*PEOPLE, STRANGER) for roles in EVERY_SET):
            in_here, in_there = (held(guild, channel, person, roles) for channel in (31, 32))
            assert there.admits(person, roles, grants) == (in_there == READ)
            lacking |= bool(in_here & VIEW and in_here & ~in_there)
        verdicts.append(there.admits_all_in(here, grants))
        assert verdicts[-1] == (not lacking)
    assert 20 < sum(verdicts) < 130


class Telling(Server):
    """A server that tells the walls of just these places."""

    def __init__(self, walls):
        self.walls = walls

    def wall_of(self, place, remembered):
        return self.walls.get(place, remembered)


def at(world, user, place, walls):
    return replace(world.actor(user), channel_id=place, server=Telling(walls))


def numbers_seen(table):
    """The entries that the actor, and then the table, may see. A query and `Viewer.sees` must agree."""
    every, found = history.page(table.rows, None, None, 0, 99, older=False), []
    for viewer in (table.viewer, table.everyone):
        found.append([each.number for each in history.seen_after(table.rows, viewer, 0)])
        assert found[-1] == [each.number for each in every if viewer.sees(each)]
    return found


async def test_the_logs_queries_go_by_the_same_rule_as_a_viewer(world):
    cellar, anns = 2**40, 2**41
    only_ann = Wall(anns, roles=(Overwrite(EVERYONE, 0, VIEW),), people=(Overwrite(mark_of(ANN), VIEW, 0),))
    walls = {cellar: Wall(7, is_private=True), anns: only_ann}
    world.game.roller = lambda count, sides: [5] * count
    for user, place, secret in ((BOB, cellar, False), (GM, anns, False), (ANN, cellar, True), (GM, None, False)):
        typed = RollInput(check="3", secret=secret)
        await world.game.act(at(world, user, place, walls), lambda table, typed=typed: roll_actions.roll(table, typed))
    await world.game.act(at(world, GM, cellar, walls), rests.start_session)
    await world.game.act(at(world, GM, 7, walls), lambda table: undoing.undo(table, 3))
    for user, place, expected in (
        (ANN, 7, [[1, 2, 4, 5, 6, 7], [1, 2, 6, 7]]),
        (BOB, 7, [[1, 2, 3, 6, 7], [1, 2, 6, 7]]),
        (BOB, cellar, [[1, 2, 3, 6, 7, 8]] * 2),
        (GM, anns, [[1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 4, 6, 7]]),
    ):
        assert (await world.game.look(at(world, user, place, {}), numbers_seen)).result == expected


async def test_a_place_that_was_played_in_before_walls_were_kept_is_learned_and_stays_shut(world):
    await world.game.act(at(world, GM, 8, {}), lambda table: tension.add(table, 1))
    walls = {7: Wall(7), 8: Wall(7, is_private=True)}
    assert (await world.game.look(at(world, ANN, 7, {}), numbers_seen)).result[0] == [1, 2, 3]
    assert (await world.game.look(at(world, ANN, 7, walls), numbers_seen)).result[0] == [1, 2]
    await world.game.act(at(world, GM, 7, walls), lambda table: tension.add(table, 1))
    assert (await world.game.look(at(world, ANN, 7, {}), numbers_seen)).result[0] == [1, 2, 4]
