"""Who is meant by the party."""

from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.sheets.tracks import Health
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
    living = [each for each in roster.party(table.rows) if each.health is not Health.DEAD]
    if not living:
        raise Refusal("There is no party yet. Players join with /character create.")
    return living


PARTY_WORDS = ("party", "wholeparty", "thewholeparty")

WHOLE_PARTY = "The whole party"


def targets(table: Table, named: str | None) -> tuple[list[Character], Character | None]:
    """Those meant, and the one character if it is not the party."""
    if named and key(named) in PARTY_WORDS:
        access.require_owner(table, None, only_a_gm("change the whole party"))
        return living(table), None
    character = access.require_editable(table, named)
    return [character], character
