"""Who is meant by the party."""

from engine.errors import Refusal
from engine.mechanics import scenes
from engine.records.character import Character
from engine.store import roster
from engine.table import access
from engine.table.table import Table, only_a_gm
from engine.text.tidy import key


def active_party(table: Table) -> list[Character]:
    """One character for each player: the one they are playing."""
    seats = roster.seating(table.rows)
    playing: dict[int | None, Character] = {}
    for character in sorted(living(table), key=lambda each: (each.owner_id, each.number) in seats.items()):
        playing[character.owner_id] = character
    return sorted(playing.values(), key=lambda each: each.number)


def living(table: Table) -> list[Character]:
    """Every player's living characters."""
    living = roster.living_party(table.rows)
    if not living:
        raise Refusal("There is no party yet. Players join with /character build.")
    return living


PARTY_WORDS = ("party", "wholeparty", "thewholeparty")

WHOLE_PARTY = "The whole party"
THE_CAST = "This scene's cast"
EVERYONE = "Everyone"  # in every scene


def cast_here(table: Table) -> list[Character] | None:
    """None if this channel has no cast. One with nobody left does not fall back on people who are elsewhere."""
    cast = scenes.cast_in(table, table.actor.channel_id)
    if cast == []:
        raise Refusal("Nobody is left in this scene. Start another with /scene start, or end it with /scene end.")
    return cast


def players_here(table: Table) -> list[Character]:
    """The players' characters in this channel's cast, or else each player's active one."""
    cast = scenes.cast_in(table, table.actor.channel_id) or []
    return [each for each in cast if not each.npc] or active_party(table)


def means_everyone(table: Table, typed: str | None) -> bool:
    """Unless a character is called that."""
    return key(typed or "") == key(EVERYONE) and access.by_name(access.known(table)).exact(EVERYONE) is None


def means_the_party(table: Table, typed: str) -> bool:
    return key(typed) in PARTY_WORDS or means_everyone(table, typed)


def targets(table: Table, named: str | None) -> tuple[list[Character], Character | None]:
    """Those meant, and the one character if it is not a group. Where there is a cast, the party means them."""
    if named and (key(named) == key(THE_CAST) or means_the_party(table, named)):
        access.require_owner(table, None, only_a_gm("change the whole party", table.campaign))
        cast = None if means_everyone(table, named) else cast_here(table)
        return cast or living(table), None
    character = access.require_editable(table, named)
    return [character], character


def group_name(table: Table, named: str | None = None) -> str:
    """For those whom `targets` gives."""
    has_cast = scenes.cast_in(table, table.actor.channel_id) is not None
    return THE_CAST if has_cast and not means_everyone(table, named) else WHOLE_PARTY
