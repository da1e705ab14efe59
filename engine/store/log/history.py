"""Queries on the log. Each walks an index from its newest end, so none slows as the log grows.

An entry *stands* until it is undone.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from engine import limits
from engine.errors import Refusal
from engine.records.campaign import Actor
from engine.records.entry import NEW_SESSION, ORDERS, SAVING, Entry, Viewer
from engine.records.roll import Roll
from engine.rules.sheets.tracks import Track
from engine.store.mapping import ENTRIES, IN_CAMPAIGN, Mapping, R
from engine.store.precompiled import Precompiled
from engine.store.rows import MOST_CARDS, Rows, upsert
from engine.store.schema import entries, involvements

MOST_PARTS = 10_000
ENTRIES_SEARCHED = 10_000  # how far back `latest_made_in` looks

_NOWHERE = sa.literal_column("0", sa.BigInteger)
_NUMBERS = ENTRIES.select.with_only_columns(entries.c.number)
_STANDING = ENTRIES.select.where(entries.c.undone_by.is_(None)).order_by(entries.c.number)
_ON_BOARD = _STANDING.where(entries.c.board == sa.bindparam("on_board"), entries.c.kind == "roll")
_LATEST_ON_BOARD = _ON_BOARD.order_by(None).order_by(entries.c.number.desc()).limit(sa.bindparam("most"))
_CHILDREN = Precompiled(
    _STANDING.where(entries.c.parent == sa.bindparam("of"), entries.c.kind == sa.bindparam("of_kind"))
)
_ROLLS_ON = Precompiled(_ON_BOARD)

_INVOLVING = ENTRIES.select.join_from(
    involvements,
    entries,
    (involvements.c.campaign_id == entries.c.campaign_id) & (involvements.c.number == entries.c.number),
).where(involvements.c.campaign_id == IN_CAMPAIGN)


def count(rows: Rows) -> int:
    """The number of entries in the log."""
    return int(rows.execute(_NUMBERS.with_only_columns(sa.func.count(entries.c.number))).scalar_one())


def lowest_number(rows: Rows) -> int:
    """The number of the latest entry that was numbered below zero, or else 0."""
    return min(0, rows.execute(_NUMBERS.with_only_columns(sa.func.min(entries.c.number))).scalar() or 0)


def involve(rows: Rows, entry: int, characters: Iterable[int]) -> None:
    """Record that a revision has drawn these characters into a roll, as an Intercept does."""
    for character in characters:
        row = {"campaign_id": rows.campaign.id, "character": character, "number": entry}
        rows.execute(upsert(rows.connection, involvements).values(row).on_conflict_do_nothing())


def rolls_on(rows: Rows, board: int) -> list[Entry]:
    """The standing rolls on a board, oldest first."""
    return rows.find(ENTRIES, _ROLLS_ON, on_board=board)


def latest_rolls_on(rows: Rows, board: int, count: int) -> list[Entry]:
    """The last few standing rolls on a board, oldest first."""
    return rows.find(ENTRIES, _LATEST_ON_BOARD, on_board=board, most=count)[::-1]


def load(rows: Rows, mapping: Mapping[R], numbers: Iterable[int | None]) -> None:
    """Read many records in one trip, so that `rows.get` has them at hand."""
    if keys := [number for number in set(numbers) if number and abs(number) < 2**31 and not rows.has(mapping, number)]:
        rows.load(mapping, keys)


def revisions_of(rows: Rows, roll: int) -> list[Entry]:
    """A roll's standing revisions, oldest first."""
    return rows.find(ENTRIES, _CHILDREN, of=roll, of_kind="revision")


def last_revised_by(rows: Rows, roll: int) -> str | None:
    """The title of a roll's latest revision, even if that has been undone."""
    revisions = ENTRIES.select.where(entries.c.parent == roll, entries.c.kind == "revision")
    return next((each.title for each in rows.find(ENTRIES, revisions.order_by(entries.c.number.desc()).limit(1))), None)


def repeats_of(rows: Rows, roll: int) -> list[Entry]:
    """The standing rolls that were made from this one with Again, oldest first."""
    return rows.find(ENTRIES, _CHILDREN, of=roll, of_kind="roll")


def latest_made_in(
    rows: Rows, actor: Actor, *, title: str | None = None, after: Entry | None = None, speech: bool = False
) -> Entry | None:
    """The newest standing entry in the actor's channel that is not an undo; or, with `title`, such an undo.

    With `speech` it finds only speech, and otherwise none. An entry that was imported from another server has no
    channel, and counts as made in all of them.
    """
    of_its_kind = entries.c.kind == "speech" if speech else entries.c.kind.not_in(("undo", "speech"))
    here = _STANDING.order_by(None).where(
        (entries.c.made_in == actor.channel_id) | entries.c.made_in.is_(None),
        of_its_kind if title is None else (entries.c.kind == "undo") & (entries.c.title == title),
        entries.c.title != ORDERS,  # No message tells of one, so an undo with no number could not mean it.
        entries.c.title.not_in(SAVING) | (entries.c.actor_id == actor.user_id),  # Only its maker is told of one.
    )
    since = max(after.position[0] if after else 0, rows.campaign.last_entry - ENTRIES_SEARCHED)
    numbered = here.where(entries.c.number > since).order_by(entries.c.number.desc())
    unnumbered = here.where(entries.c.number < 0, entries.c.follows >= since).order_by(entries.c.number)
    found = [each for statement in (numbered, unnumbered) for each in rows.find(ENTRIES, statement.limit(1))]
    return max(found, key=lambda each: each.position, default=None)


def standing_since(rows: Rows, entry: Entry) -> list[Entry]:
    """Every standing entry after this one, oldest first. It is refused if there are too many to undo."""
    number = entry.position[0]
    if rows.campaign.last_entry - number > limits.UNDO_REACH:
        raise Refusal(f"Over {limits.UNDO_REACH:,} entries have been logged since #{entry.number}, which is too many.")
    found = rows.find(ENTRIES, _STANDING.where(entries.c.number > number))
    found += rows.find(ENTRIES, _STANDING.where(entries.c.number < 0, entries.c.follows >= number))
    return sorted((each for each in found if each.position > entry.position), key=lambda each: each.position)


def undone_by(rows: Rows, undo: int) -> list[Entry]:
    """The entries that this undo took back, oldest first."""
    return sorted(rows.find(ENTRIES, ENTRIES.select.where(entries.c.undone_by == undo)), key=lambda each: each.position)


def undone_after(rows: Rows, entry: int) -> list[Entry]:
    """The entries that were taken back by an undo later than this one."""
    return rows.find(ENTRIES, ENTRIES.select.where(entries.c.undone_by > entry).limit(limits.UNDO_REACH))


def seen_by(viewer: Viewer | None) -> sa.ColumnElement[bool]:
    """Match the entries that `Viewer.sees` lets someone read. None is the game itself, which sees everything."""
    if viewer is None or viewer.is_gm:
        return sa.true()
    seen = entries.c.audience == "all"
    if shut := viewer.shut():
        has_its_card_here = (entries.c.channel_id == viewer.here) & entries.c.message_id.is_not(None)
        place = sa.func.coalesce(entries.c.kept_to, entries.c.made_in, _NOWHERE)
        seen &= place.not_in(shut) | has_its_card_here | (entries.c.title == NEW_SESSION)
    if viewer.user_id is None:
        return seen
    return seen | (entries.c.audience.in_(("all", "roller")) & (entries.c.actor_id == viewer.user_id))


def page(
    rows: Rows,
    viewer: Viewer | None,
    about: int | None,
    start: int,
    size: int,
    *,
    older: bool,
    moving: Track | None = None,
    only: sa.ColumnElement[bool] | None = None,
    back_to: int = 0,
) -> list[Entry]:
    """Up to `size` entries on one side of number `start`, nearest first. `about` is a character, or the pool.

    With `moving`, only those that changed that track, and with `only`, those that match it. Older ones stop short of
    the entry `back_to`.
    """

    sees_all = viewer is None or viewer.is_gm
    edge = rows.get(ENTRIES, start) if start < 0 else None
    follows, place = edge.position if edge else (start, 0)

    def nearest(statement: sa.Select[Any], number: sa.Column[int]) -> list[Entry]:
        statement = statement.where(seen_by(viewer)).limit(size)
        if only is not None:
            statement = statement.where(only)
        if moving:
            statement = statement.where(sa.type_coerce(entries.c.changes, sa.Text).contains(f'"track":"{moving}"'))
        numbered = statement.where(number.between(back_to + 1, follows - (not place)) if older else number > follows)
        found = rows.find(ENTRIES, numbered.order_by(number.desc() if older else number))
        if sees_all:
            position, boundary = sa.tuple_(entries.c.follows, -number), sa.tuple_(*map(sa.literal, (follows, place)))
            unnumbered = statement.where(
                number < 0, entries.c.follows >= back_to, position < boundary if older else position > boundary
            )
            found += rows.find(ENTRIES, unnumbered.order_by(number if older else number.desc()))
        return found

    if about is None:
        found = nearest(ENTRIES.select, entries.c.number)
    else:
        touched = _INVOLVING.where(involvements.c.character == about)
        found = nearest(ENTRIES.select.where(entries.c.character == about), entries.c.number)
        found += nearest(touched if sees_all else touched.where(~involvements.c.secret), involvements.c.number)
    return sorted(found, key=lambda entry: entry.position, reverse=older)[:size]


def awaiting_apply(rows: Rows) -> list[Entry]:
    """The secret rolls whose consequences wait, oldest first."""
    return rows.find(ENTRIES, _STANDING.where(entries.c.awaits_apply == sa.true()).limit(MOST_CARDS))


def latest_titled(rows: Rows, title: str, *, after: int) -> Entry | None:
    """The newest standing change with that title. It looks no further back than entry `after`."""
    titled = _STANDING.where(entries.c.number > after, entries.c.kind == "change", entries.c.title == title)
    return next(iter(rows.find(ENTRIES, titled.order_by(None).order_by(entries.c.number.desc()).limit(1))), None)


def seen_after(rows: Rows, viewer: Viewer, entry: int) -> list[Entry]:
    """Every entry after this one that the viewer may see, undone or not, oldest first."""
    later = ENTRIES.select.where(entries.c.number > entry, seen_by(viewer))
    return rows.find(ENTRIES, later.order_by(entries.c.number))


def recent_rolls(rows: Rows, viewer: Viewer | None, character: int, count: int) -> list[Roll]:
    """A character's last few standing rolls that the viewer may see, newest first."""
    own = _STANDING.where(entries.c.character == character, entries.c.kind == "roll", seen_by(viewer))
    newest = own.with_only_columns(entries.c.detail).order_by(None).order_by(entries.c.number.desc()).limit(count)
    return list(rows.execute(newest).scalars())


def posted_about(rows: Rows, characters: Collection[int], moving: Track | None = None) -> list[int]:
    """These characters' newest entries that have a card; with `moving`, those that may have moved that track."""
    posted = _NUMBERS.where(entries.c.character.in_(characters), entries.c.message_id.is_not(None))
    if moving:
        posted = posted.where(_may_move(moving))
    return rows.numbers(posted.order_by(entries.c.number.desc()).limit(MOST_CARDS))


def posted_involving(rows: Rows, characters: Collection[int]) -> list[int]:
    """Others' newest entries that have a card and touch these characters, such as attacks on them."""
    posted = _INVOLVING.where(involvements.c.character.in_(characters), entries.c.message_id.is_not(None))
    newest = posted.with_only_columns(entries.c.number).distinct().order_by(entries.c.number.desc()).limit(MOST_CARDS)
    return rows.numbers(newest)


def gifts_of_goods(rows: Rows, character: int, titles: Collection[str]) -> int:
    """Count the standing public entries with these titles that changed a character's gear."""
    gifts = _INVOLVING.where(
        involvements.c.character == character,
        entries.c.title.in_(titles),
        entries.c.audience == "all",
        entries.c.undone_by.is_(None),
        sa.type_coerce(entries.c.changes, sa.Text).contains('"type":"sheet"'),
    )
    return int(rows.execute(gifts.with_only_columns(sa.func.count(entries.c.number))).scalar_one())


def children_of(rows: Rows, entry: int) -> list[Entry]:
    """The changes that were made from an entry's card, and still stand."""
    return rows.find(ENTRIES, _CHILDREN, of=entry, of_kind="change")


def moving_since(rows: Rows, about: int, track: Track, entry: int) -> list[Entry]:
    """The newest standing rolls and changes after `entry` that may have moved a track of a character, or the pool."""
    return _on_a_track(rows, about, track, entry, ("roll", "change"))  # A roll holds what stands of its revisions.


def undos_since(rows: Rows, about: int, track: Track, entry: int) -> list[Entry]:
    """The newest standing undos after `entry` that may have moved a track of a character, or the pool."""
    return _on_a_track(rows, about, track, entry, ("undo",))


def _on_a_track(rows: Rows, about: int, track: Track, entry: int, kinds: Sequence[str]) -> list[Entry]:
    """The newest standing entries of these kinds after `entry` that may have moved a track, newest first."""
    later = entries.c.undone_by.is_(None), entries.c.kind.in_(kinds), entries.c.number > entry, _may_move(track)
    own = ENTRIES.select.where(entries.c.character == about)
    touched = _INVOLVING.where(involvements.c.character == about, involvements.c.number > entry)
    # Only their numbers are selected, since one undo asks many times and would parse the same entries at each.
    searches = (each.with_only_columns(entries.c.number).where(*later) for each in (own, touched))
    newest = (rows.numbers(each.order_by(entries.c.number.desc()).limit(MOST_CARDS)) for each in searches)
    numbers = sorted((number for some in newest for number in some), reverse=True)
    load(rows, ENTRIES, numbers)
    return list(filter(None, (rows.get(ENTRIES, number) for number in numbers)))


def _may_move(track: Track) -> sa.ColumnElement[bool]:
    """Match the entries whose stored text names a track. That is all that moved it, and perhaps a few more."""
    stored = (sa.type_coerce(column, sa.Text) for column in (entries.c.changes, entries.c.detail))
    return sa.or_(*(text.contains(f'"{track}"') for text in stored))


def first_revision(rows: Rows, roll: int) -> Entry | None:
    """A roll's first revision, whether it stands or was undone."""
    revisions = ENTRIES.select.where(entries.c.parent == roll, entries.c.kind == "revision")
    return next(iter(rows.find(ENTRIES, revisions.order_by(entries.c.number).limit(1))), None)


def parts_of(rows: Rows, first: int) -> list[Entry]:
    """The later entries of the same command that still stand, oldest first."""
    nearby = (entries.c.number.between(first, first + MOST_PARTS), entries.c.number < min(first, 0))
    found = {
        each.number: each
        for near in nearby
        for each in rows.find(ENTRIES, _STANDING.where(near, entries.c.part_of == first))
    }
    return sorted(found.values(), key=lambda each: each.position)
