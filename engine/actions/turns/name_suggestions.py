"""Autocomplete for characters' names. Each suggestion, sent back as text, means the same character."""

from engine.actions.turns import copies, fights
from engine.records.character import Listing
from engine.table import access
from engine.table.permissions import ANYONE, query
from engine.table.table import Table
from engine.text.foes import bestiary


def _known(table: Table) -> list[Listing]:
    """List the characters worth suggesting to the actor, nearest first."""
    return access.nearest_first(table, copies.worth_suggesting(table, access.known(table)))


def names(listings: list[Listing], typed: str) -> list[str]:
    """Suggest the labels of those among these characters that fit the text."""
    return [each.label for each in access.by_name(listings).suggest(typed)]


@query(ANYONE)
def playable(table: Table, typed: str) -> list[str]:
    """Suggest characters that the actor may act for, nearest first."""
    return names(access.nearest_first(table, copies.worth_suggesting(table, access.playable(table))), typed)


@query(ANYONE)
def fighters(table: Table, typed: str) -> list[str]:
    """Suggest who could be added to a fight: the actor's characters, and then for a GM the bestiary's foes."""
    foes = [each.name for each in bestiary(table.book).suggest(typed)] if table.is_gm else []
    return list(dict.fromkeys([*playable(table, typed), *foes]))


@query(ANYONE)
def known(table: Table, typed: str) -> list[str]:
    """Suggest any character that the actor knows of, nearest first."""
    return names(_known(table), typed)


@query(ANYONE)
def several(table: Table, typed: str) -> list[str]:
    """Complete the last name in a list of names with commas between."""
    *before, last = (name.strip() for name in typed.split(","))
    return [", ".join([*before, name]) for name in playable(table, last) if name not in before]


@query(ANYONE)
def readable(table: Table, typed: str) -> list[str]:
    """Suggest characters whose sheets the actor may read."""
    return names([each for each in _known(table) if table.is_gm or not each.npc], typed)


@query(ANYONE)
def several_targets(table: Table, typed: str) -> list[str]:
    """Complete the last name in a list of targets with commas between."""
    *before, last = (name.strip() for name in typed.split(","))
    lists = [", ".join([*before, name]) for name in targets(table, last) if name not in before]
    return lists or targets(table, typed)


@query(ANYONE)
def targets(table: Table, typed: str) -> list[str]:
    """Suggest targets: those standing in this channel's fight first, then NPCs."""
    fight = fights.fight_here(table)
    standing = {each.number for each in fight.standing} & fight.known.keys() if fight else set()
    return names(sorted(_known(table), key=lambda each: (each.number not in standing, not each.npc)), typed)
