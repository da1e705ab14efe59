"""Channels and threads that only some can read, and some play to keep in them."""

import discord

SHUT, LET_IN = discord.PermissionOverwrite(view_channel=False), discord.PermissionOverwrite(view_channel=True)
WORDS = ("WALLSAID", "WALLNOTE", "WALLASK", "WALLSCENE", "WALLCHECK", "WALLREASON", "WALLDICE", "Zorblax", "TN 23")


def channel_for(club, *people, name="backstage"):
    """A channel for the bot and these people or roles."""
    let_in = {getattr(each, "member", each): LET_IN for each in people}
    channel = club.guild.create_text_channel(name, overwrites={club.guild.default_role: SHUT, **let_in})
    let_the_bot_into(club, channel)
    return channel


def let_the_bot_into(club, channel):
    backend = club.env.backend
    overwrites = backend.get_channel(channel.id).overwrites
    own = type(overwrites[0])(backend.bot_user.id, 1, discord.Permissions.view_channel.flag, 0)
    backend.edit_channel(channel.id, {}, overwrites=[*overwrites, own])


def private_thread(club, *people):
    backend = club.env.backend
    made = backend.create_thread(club.channel.id, "cellar", club.gm.id, type=12)
    for each in (backend.bot_user, *people):
        backend.add_thread_member(made.id, each.id)
    return next(each for each in club.channel.threads if each.id == made.id)


def walled_off(club, kind):
    """A place for the GM and Bob."""
    return channel_for(club, club.gm, club.bob) if kind == "channel" else private_thread(club, club.bob)


async def play_in(club, place):
    gm, bob = club.gm.at(place), club.bob.at(place)
    await gm.do("character create", name="Zorblax", npc=True, sheet="Pool 4, Vitality 30")
    await gm.do("scene start", name="WALLSCENE", who="Mara, Zorblax")
    await gm.do("say", text="WALLSAID", character="Zorblax")
    await gm.do("gm ask", check="lore", who="Mara, Caleb", tn="23", note="WALLASK")
    await gm.do("gm extended", check="ride", name="WALLCHECK", threshold=9, limit=3)
    await gm.do("track", what="strain", change="+2", character="Caleb", reason="WALLREASON")
    await gm.do("tension add", reason="WALLREASON")
    await gm.roll("focus", character="Caleb", tn="23", note="WALLNOTE")
    await bob.do("dice", roll="1d6", note="WALLDICE")
    await bob.do("journal", title="A clue", text="For the whole table")
    await gm.do("count start")
    await gm.do("count add", npc="Zorblax")
    return await bob.roll("lore", tn="23", note="WALLNOTE")
