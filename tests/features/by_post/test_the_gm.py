"""Who is pinged as the GM."""

import asyncio
import json
import shutil
from pathlib import Path

import discord
import pytest

from engine.actions.campaign import tension
from engine.actions.rolls import roll_actions
from engine.actions.rolls.declaring import RollInput
from engine.game import Game
from engine.records.campaign import Actor
from engine.store.connect import connect
from tests.support.phones import Phones
from tests.support.world import ANN, BOB, GM


@pytest.fixture
async def phones(club):
    club.game.roller = lambda count, sides: [5] * count
    await club.gm.do("gm session")
    return Phones(club)


async def near_miss(club, phones, player=None):
    phones.later()
    await (player or club.ann).roll("stealth", tn="11")
    return phones


async def on_record(club):
    return (await club.game.look(Actor(guild_id=club.guild.id, user_id=0), lambda table: table.campaign)).result


def manager(club, name):
    return club.join(name, club.guild.create_role(name, permissions=discord.Permissions(manage_guild=True)))


async def test_of_several_gms_it_is_the_last_to_do_anything(club, phones):
    cat = manager(club, "cat")
    await cat.roll("3")
    (await near_miss(club, phones)).rang(cat)


async def test_a_manager_who_only_plays_does_not_take_the_gms_place(club, phones):
    cat = manager(club, "cat")
    await cat.do("character create", name="Pike", sheet="QUICK 2, Stealth 2")
    (await near_miss(club, phones, cat)).rang(club.gm)
    await cat.do("tension add")
    (await near_miss(club, phones)).rang(cat)


@pytest.mark.parametrize("mentionable", [True, False])
async def test_the_role_is_pinged_if_it_can_be_and_else_whoever_used_it(club, phones, mentionable):
    role = club.guild.create_role("Keeper", mentionable=mentionable)
    await club.gm.do("gm setup", role=role)
    cat = club.join("cat", role)
    await cat.do("tension add")
    may_mention_any = club.env.bot.get_guild(club.guild.id).me.guild_permissions.mention_everyone
    (await near_miss(club, phones)).rang(role if mentionable or may_mention_any else cat)


async def test_someone_who_turns_out_to_have_lost_the_role_is_dropped(club, phones):
    role = club.guild.create_role("Keeper")
    await club.gm.do("gm setup", role=role)
    cat = club.join("cat", role)
    await cat.do("tension add")
    assert (await on_record(club)).gm_id == cat.id
    await club.env.bot.get_guild(club.guild.id).get_role(role.id).delete()
    await cat.roll("3")
    assert (await on_record(club)).gm_id is None


async def test_a_campaign_with_a_list_pings_only_someone_on_it(club, phones):
    cat = club.join("cat")
    here = club.guild.create_text_channel("salt")
    gm, ann = club.gm.at(here), club.ann.at(here)
    await gm.do("campaign create", name="Salt")
    await ann.do("character create", name="Pike", sheet="QUICK 2, Stealth 2")
    await gm.do("campaign gm", member=cat.member)
    await cat.at(here).do("tension add")
    (await near_miss(club, phones, ann)).rang(cat)
    await gm.do("campaign gm", member=cat.member, remove=True)
    await manager(club, "dee").at(here).do("tension add")
    (await near_miss(club, phones, ann)).rang(club.gm)


async def test_an_export_does_not_say_and_whoever_imports_is_the_gm(club, phones):
    name, data = await (await club.gm.do("gm export")).download()
    assert b"gm_acted_at" not in data and b'"gm_id"' not in data
    cat = manager(club, "cat")
    await cat.press(await cat.upload("gm import", name, data), "Confirm")
    (await near_miss(club, phones)).rang(cat)


async def test_forget_me_reaches_a_gm_who_logged_nothing(club, phones):
    cat = manager(club, "cat")
    await cat.do("gm setup", deadline=0)
    assert await club.game.campaigns_knowing(cat.id) == [(club.guild.id, (await on_record(club)).id)]
    await cat.press(await cat.do("forget-me"), "Confirm")
    campaign = await on_record(club)
    assert (campaign.gm_id, campaign.gm_acted_at, await club.game.campaigns_knowing(cat.id)) == (None, 0, [])


async def test_actions_that_share_a_commit_each_see_the_gm_before_them(world, database_url):
    if not database_url.startswith("sqlite"):
        pytest.skip("Only SQLite keeps the order in which they were queued.")
    await world.act(GM, tension.add, 1)
    world.clock.now += 1000
    world.game.roller = lambda count, sides: [5] * count

    def roll(table):
        roll_actions.roll(table, RollInput(check="3", tn="11"))
        return table.campaign.gm_acted_at

    done = await asyncio.gather(*(world.game.act(world.actor(each), roll) for each in (BOB, GM, ANN)))
    assert done[-1].result == world.clock.now


async def test_a_campaign_of_0_2_0_still_knows_its_gm(tmp_path):
    release = Path(__file__).parents[2] / "released" / "0.2.0"
    file = json.loads((release / "campaign.json").read_bytes())
    (gm_id,) = {each["actor_id"] for each in file["log"] if each["audience"] == "gm"}
    game = Game(await connect(f"sqlite:///{shutil.copy(release / 'veil-lead.db', tmp_path)}"))
    try:
        campaign = (await game.look(Actor(guild_id=file["guild_id"], user_id=0), lambda table: table.campaign)).result
    finally:
        await game.close()
    assert campaign.gm_id == gm_id and campaign.gm_acted_at in [each["created_at"] for each in file["log"]]
