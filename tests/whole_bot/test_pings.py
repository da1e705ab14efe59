import discord
import pytest

from tests.support.club import raw_text
from tests.support.phones import SILENT

FUMBLE = "11"


def pinged(club, seen):
    stored = [club.env.backend.get_message(club.channel.id, each.id) for each in seen.public]
    return {user: each.content for each in stored for user in each.ping_user_ids}


def rung(club, seen):
    """A turn card that only moves down keeps its mentions, in silence."""
    stored = [club.env.backend.get_message(club.channel.id, each.id) for each in seen.public]
    return {user: each.content for each in stored if not each.flags & SILENT for user in each.ping_user_ids}


async def fill_the_pool(club):
    """By a player's rolls alone."""
    while "The pool is full" not in (last := await club.ann.roll("2", FUMBLE)).text:
        last.says("Tension")
    return last


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm session", {}),
        ("gm rest", {"kind": "camp"}),
        ("gm ask", {"check": "stealth"}),
        ("gm undo", {}),
        ("count start", {}),
        ("character create", {"name": "Crowe", "sheet": "Pool 4", "npc": True}),
        ("track", {"what": "strain", "change": "+1", "character": "Mara"}),
    ],
)
async def test_a_pool_that_a_player_fills_pings_whoever_last_ran_the_game(club, command, options):
    await club.gm.do("tension add")
    cat = club.join("cat", club.guild.create_role("Keeper", permissions=discord.Permissions(manage_guild=True)))
    await cat.do(command, **options)
    await club.restart()
    assert rung(club, await fill_the_pool(club)) == {cat.id: f"The pool is full · <@{cat.id}>"}


async def test_the_owner_is_pinged_if_nobody_has_acted_as_a_gm(club):
    owner_id = club.env.bot.get_guild(club.guild.id).owner_id
    assert pinged(club, await fill_the_pool(club)).keys() == {owner_id}


async def test_typed_text_never_becomes_a_command_or_a_name(club):
    note = f"⚠️ use `/roll` or /track <@{club.bob.id}>"
    card = (await club.ann.roll("2", "55", note=note)).says(note)
    assert "</" not in raw_text(card.messages[0])
    refusal = (await club.ann.do("dice", roll="x” /track `/log` “y")).refuses("x” /track `/log` “y", "/roll")
    assert raw_text(refusal.messages[0]).count("</") == 1
