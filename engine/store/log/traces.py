"""Find the entries that hold something of one person's, and which of those others' records rest on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.rules.sheets.tracks import SHEET_TRACKS
from engine.store.mapping import IN_CAMPAIGN
from engine.store.rows import Rows
from engine.store.schema import boards, entries, involvements

_NOBODYS_DICE = ("Tension roll", *(each.label for each in SHEET_TRACKS))  # titles of dice thrown for the table


def changes_mention(user_id: int) -> sa.ColumnElement[bool]:
    """Match every entry whose changes hold this id anywhere. It may also match a few with the same digits."""
    return sa.type_coerce(entries.c.changes, sa.Text).contains(str(user_id))


def in_campaign(rows: Rows, table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.campaign_id == rows.campaign.id


def _belongs_to(user_id: int, numbers: set[int]) -> sa.ColumnElement[bool]:
    """Match the entries about these characters, all that this person said, and the rolls they made with no sheet."""
    is_a_roll = entries.c.detail.is_not(None) & entries.c.title.not_in(_NOBODYS_DICE)
    is_their_own = (entries.c.kind == "speech") | (entries.c.character.is_(None) & is_a_roll)
    return entries.c.character.in_(numbers) | ((entries.c.actor_id == user_id) & is_their_own)


def _entries_involving(involved: Iterable[int], first: int, last: int) -> sa.Select[Any]:
    """Select the entries in a span that involve these characters. Naming them makes it an index lookup."""
    return sa.select(involvements.c.number).where(
        involvements.c.campaign_id == IN_CAMPAIGN,
        one_of(involvements.c.character, involved),
        involvements.c.number.between(first, last),
    )


def _involved_characters(rows: Rows) -> set[int]:
    """Every character that any entry involves, found by hopping along the index from each to the next."""
    lowest = sa.select(sa.func.min(involvements.c.character).label("character")).where(in_campaign(rows, involvements))
    hops = lowest.cte(recursive=True)
    following = lowest.where(involvements.c.character > hops.c.character).scalar_subquery()
    hops = hops.union_all(sa.select(following).where(hops.c.character.is_not(None)))
    return set(rows.execute(sa.select(hops.c.character).where(hops.c.character.is_not(None))).scalars())


def one_of(column: sa.ColumnElement[int], numbers: Iterable[int]) -> sa.ColumnElement[bool]:
    """Match any of these numbers. They are written into the statement, since a driver limits its parameters."""
    return column.in_(sa.bindparam(None, sorted(numbers), sa.Integer, expanding=True, literal_execute=True))


class Trace(NamedTuple):
    """An entry that holds something of one person's."""

    number: int
    parent: int | None  # the entry that it revises or undoes
    is_theirs: bool  # it is about their character, or is their speech, or a roll that they made with none
    is_shared: bool  # a board, the pool or another's sheet rests on it
    is_mention: bool  # it names them or their characters
    is_by_them: bool
    is_posted: bool
    is_speech: bool


def traces_of(rows: Rows, user_id: int, numbers: set[int], among: Sequence[int]) -> list[Trace]:
    """Find the entries that hold something of this person's. `among` is the entries to look at, in order."""
    if not among:
        return []
    span = among[0], among[-1]
    others = set(rows.execute(_entries_involving(_involved_characters(rows) - numbers, *span)).scalars())
    own = set(rows.execute(_entries_involving(numbers, *span)).scalars())
    on_a_pending_attack = sa.exists().where(
        in_campaign(rows, boards), boards.c.number == entries.c.board, boards.c.kind == "standoff"
    )
    found = sa.select(
        entries.c.number,
        sa.case((entries.c.kind != "roll", entries.c.parent)),  # A roll made with Again is not a revision.
        _belongs_to(user_id, numbers),
        entries.c.board.is_not(None) & ~on_a_pending_attack,
        changes_mention(user_id),
        entries.c.actor_id == user_id,
        entries.c.message_id.is_not(None),
        entries.c.kind == "speech",
    ).where(
        in_campaign(rows, entries),
        entries.c.number.between(*span) if isinstance(among, range) else one_of(entries.c.number, among),
    )
    selected: Sequence[Any] = rows.execute(found.order_by(entries.c.number)).all()
    return [
        Trace(number, parent, theirs, on_a_board or number in others, named or number in own, acted, posted, said)
        for number, parent, theirs, on_a_board, named, acted, posted, said in selected
        if theirs or named or acted or number in own
    ]


def families_of(traces: Iterable[Trace]) -> list[list[Trace]]:
    """Group each of their rolls with its revisions and undo, which go or stay together. Any other entry is alone."""
    roots: dict[int, int] = {}
    families: dict[int, list[Trace]] = defaultdict(list)
    for trace in traces:
        if trace.is_theirs:
            roots[trace.number] = roots.get(trace.parent or trace.number, trace.number)
        families[roots.get(trace.number, trace.number)].append(trace)
    return list(families.values())


def is_kept(family: list[Trace]) -> bool:
    """Whether a family of their entries must stay, because others' records rest on it."""
    first = family[0]
    return first.is_theirs and not first.is_speech and (bool(first.parent) or any(each.is_shared for each in family))
