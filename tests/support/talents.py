"""Put Talents on a sheet without buying them."""

from dataclasses import replace

from frozendict import frozendict

from engine.actions.characters import sheet_changes
from engine.content.talents import TALENTS
from engine.records.campaign import Actor
from engine.table import access


def grant(table, character, *names, own=()):
    """`own` holds the name and Rank of each of the table's own."""
    who = access.find(table, character)
    talents = {name: TALENTS[name].rank for name in names} | dict(own)
    sheet_changes.refit(table, who, replace(who.sheet, talents=frozendict(talents)))
    table.log("Talents granted", who, audience="gm")


async def give(club, character, *names, own=()):
    gm = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True)
    await club.game.act(gm, lambda table: grant(table, character, *names, own=own))
