"""Who is here: the one answer for every command that takes a group."""

from engine.actions.scenes import scenes
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.character import Character
from engine.store import roster
from engine.table import access
from engine.table.table import Table, only_a_gm
from engine.text.groups import GROUP_WORDS, Group
from engine.text.tidy import key

NO_PARTY = "There is no party yet. Players join with /character build."


def here(table: Table, channel_id: int | None) -> list[Character]:
    """List who is in a channel: its cast, or else each player's active character who is in no other channel's cast.

    A player's character who is in this channel's fight is here too. The list may be empty.
    """
    cast = scenes.cast_in(table, channel_id)
    present = scenes.not_cast_elsewhere(table, channel_id, active_party(table)) if cast is None else cast
    fights_here = (fight for fight in fights.running(table) if fight.entry.channel_id == channel_id)
    fighting = (each for fight in fights_here for each in fight.order if not each.npc)
    return list({each.number: each for each in (*present, *fighting)}.values())


def everyone(table: Table) -> list[Character]:
    """List each player's active character, and any other of theirs that is in a scene."""
    cast = (each for scene in scenes.running(table) for each in scene.living if not each.npc)
    found = {each.number: each for each in (*active_party(table), *cast)}
    return [found[number] for number in sorted(found)]


def active_party(table: Table) -> list[Character]:
    """List one living character for each player: the one that they are playing."""
    seats = roster.seating(table.rows).items()
    # The last of each player's characters wins: the one that they picked, or else their newest.
    seated_last = sorted(roster.living_party(table.rows), key=lambda each: (each.owner_id, each.number) in seats)
    playing = {each.owner_id: each for each in seated_last}
    return sorted(playing.values(), key=lambda each: each.number)


def players_here(table: Table) -> list[Character]:
    """List the players' characters to measure an encounter against.

    If none is here it is the active party, since a GM may prepare in an empty channel.
    """
    return [each for each in here(table, table.actor.channel_id) if not each.npc] or active_party(table)


def members(table: Table, group: Group) -> list[Character]:
    """List the characters in a group, or refuse if it is empty."""
    channel_id = table.actor.channel_id
    found = here(table, channel_id) if group is Group.HERE else everyone(table)
    if found:
        return found
    if group is Group.HERE and scenes.cast_in(table, channel_id) is not None:
        raise Refusal("Nobody is left in this scene. Start another with /scene start, or end it with /scene end.")
    if everyone(table):
        raise Refusal(
            "Everyone is in another channel's scene. Use the command there, or give “everyone” as its who or character."
        )
    raise Refusal(NO_PARTY)


def group_named(table: Table, typed: str | None) -> Group | None:
    """Return the group that a typed word means, if any. A character of that name comes first."""
    group = GROUP_WORDS.get(key(typed or ""))
    return group if group and access.by_name(access.known(table)).exact(typed or "") is None else None


def targets(table: Table, named: str | None) -> tuple[list[Character], Character | None]:
    """Return the characters that a `character` option means, and the one character unless it means a group.

    Only a GM may name a group.
    """
    if group := group_named(table, named):
        access.require_owner(table, None, only_a_gm("change the whole party", table.campaign))
        return members(table, group), None
    character = access.require_editable(table, named)
    return [character], character
