"""Real deletion."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.records.entry import Entry
from engine.store.history import MOST_CARDS
from engine.store.mapping import ENTRIES
from engine.store.postings import COPY
from engine.store.rows import Rows
from engine.store.schema import boards, campaigns, characters, entries, involvements, messages, seats


def delete_campaign(rows: Rows) -> None:
    """Every other table cascades from it."""
    rows.execute(campaigns.delete().where(campaigns.c.id == rows.campaign.id))


def servers_knowing(connection: sa.Connection, user_id: int) -> list[int]:
    traces = sa.union(
        sa.select(characters.c.campaign_id).where(characters.c.owner_id == user_id),
        sa.select(seats.c.campaign_id).where(seats.c.user_id == user_id),
        sa.select(entries.c.campaign_id).where((entries.c.actor_id == user_id) | _names(user_id)),
    )
    return list(connection.scalars(sa.select(campaigns.c.guild_id).where(campaigns.c.id.in_(traces))))


def _names(user_id: int) -> sa.ColumnElement[bool]:
    """Every entry whose changes hold this id, wherever in them it stands; and perhaps a few with the same digits."""
    return sa.type_coerce(entries.c.changes, sa.Text).contains(str(user_id))


def characters_of(rows: Rows, user_id: int) -> set[int]:
    """Deleted ones too."""
    owned = sa.select(characters.c.number).where(_here(rows, characters), characters.c.owner_id == user_id)
    return set(rows.execute(owned).scalars())


def _here(rows: Rows, table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.campaign_id == rows.campaign.id


def _theirs(user_id: int, numbers: set[int]) -> sa.ColumnElement[bool]:
    is_a_roll = entries.c.detail.is_not(None) & (entries.c.title != "Tension roll")
    return entries.c.character.in_(numbers) | (
        (entries.c.actor_id == user_id) & entries.c.character.is_(None) & is_a_roll
    )


def _shared(rows: Rows, user_id: int, numbers: set[int]) -> set[int]:
    """Their entries that a board, the pool or another's sheet rests on, each with its roll, revisions and undo."""
    standoffs = sa.select(boards.c.number).where(_here(rows, boards), boards.c.kind == "standoff")
    touching = sa.select(involvements.c.number).where(
        _here(rows, involvements), involvements.c.character.not_in(numbers)
    )
    is_shared = (entries.c.board.is_not(None) & entries.c.board.not_in(standoffs)) | entries.c.number.in_(touching)
    # Again names its first roll as its parent, and is a roll of its own.
    parent = sa.case((entries.c.kind != "roll", entries.c.parent))
    theirs = sa.select(entries.c.number, parent, is_shared).where(_here(rows, entries), _theirs(user_id, numbers))
    roots: dict[int, int] = {}
    shared_roots = set()
    found: Sequence[Any] = rows.execute(theirs.order_by(entries.c.number)).all()
    for number, parent_number, shared in found:
        roots[number] = roots.get(parent_number, parent_number or number)
        if shared or (parent_number and parent_number not in roots):
            shared_roots.add(roots[number])
    return {number for number, root in roots.items() if root in shared_roots}


class Erased(NamedTuple):
    kept: list[Entry]  # their own, which others' records rest on
    mentions: list[Entry]  # any that name them or their characters
    cards: list[tuple[int, int]]  # the channel and message of each newer card whose entry is gone


def erase_person(rows: Rows, user_id: int) -> Erased:
    """Deletes their characters and every entry that is theirs alone. The caller cleans those that it returns."""

    def delete(table: sa.Table, condition: sa.ColumnElement[bool]) -> None:
        rows.execute(table.delete().where(_here(rows, table), condition))

    numbers = characters_of(rows, user_id)
    kept = sorted(_shared(rows, user_id, numbers))
    is_kept = entries.c.number.in_(sa.bindparam("kept", kept, expanding=True, literal_execute=True))
    doomed = sa.select(entries.c.number).where(_here(rows, entries), _theirs(user_id, numbers), ~is_kept)
    posted = doomed.with_only_columns(entries.c.channel_id, entries.c.message_id).where(
        entries.c.message_id.is_not(None)
    )
    cards = rows.execute(posted.order_by(entries.c.number.desc()).limit(MOST_CARDS)).all()
    is_a_copy = (messages.c.topic == COPY) & messages.c.key.in_(
        doomed.with_only_columns(sa.cast(entries.c.number, sa.Text))
    )
    copies = rows.execute(
        sa.select(messages.c.channel_id, messages.c.message_id).where(_here(rows, messages), is_a_copy)
    ).all()
    delete(messages, is_a_copy)
    delete(boards, boards.c.number.in_(doomed))
    delete(involvements, involvements.c.number.in_(doomed))
    delete(entries, _theirs(user_id, numbers) & ~is_kept)
    rows.execute(
        entries.update().where(_here(rows, entries), entries.c.actor_id == user_id).values(actor_id=None, note="")
    )
    rows.drop_cache()
    touching = sa.select(involvements.c.number).where(_here(rows, involvements), involvements.c.character.in_(numbers))
    mentions = rows.find(ENTRIES, ENTRIES.select.where(entries.c.number.in_(touching) | _names(user_id)))
    delete(involvements, involvements.c.character.in_(numbers))
    delete(seats, (seats.c.user_id == user_id) | seats.c.character.in_(numbers))
    delete(characters, characters.c.number.in_(numbers))
    places = [(row.channel_id, row.message_id) for row in (*cards, *copies)]
    return Erased(rows.find(ENTRIES, ENTRIES.select.where(is_kept)), mentions, places)


def delete_person(rows: Rows, user_id: int) -> tuple[set[int], list[Entry]]:
    """`erase_person`, for a caller that wants only their characters' numbers and the entries left to clean."""
    numbers = characters_of(rows, user_id)
    erased = erase_person(rows, user_id)
    return numbers, erased.kept + erased.mentions
