"""Who a wall lets in, checked against discord.py's own working for every person that a small server could have."""

import random
from itertools import combinations
from types import SimpleNamespace

import discord
import pytest

from bot.answering.places import CachedServer
from engine.records.walls import HISTORY, READ, UNKNOWN, VIEW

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
