"""Delete a campaign, or one person's part in it, for good."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from engine.records.entry import SELF_PLAY, Entry
from engine.store import journal
from engine.store.log import history
from engine.store.log.traces import changes_mention, families_of, in_campaign, is_kept, one_of, traces_of
from engine.store.mapping import ENTRIES
from engine.store.rows import MOST_CARDS, Rows, upsert
from engine.store.schema import (
    IS_LIVE,
    boards,
    campaigns,
    card_copies,
    characters,
    due_turn_cards,
    entries,
    involvements,
    seats,
    unfinished_erasures,
)

SPAN = 500  # the entries that one statement looks through, when portions are planned
PORTION = 80  # the work in one transaction, counted in entries deleted
LARGEST_FAMILY = 1000  # in the same units
REWRITING = 8  # Rewriting an entry is as much work as deleting this many.


def delete_campaign(rows: Rows) -> None:
    """Delete the campaign in one statement. Its rows in every other table cascade from it."""
    rows.execute(campaigns.delete().where(campaigns.c.id == rows.campaign.id))


def campaigns_knowing(connection: sa.Connection, user_id: int, guild_id: int | None = None) -> list[tuple[int, int]]:
    """The server and the id of each campaign that holds anything about a person, in one server or in all."""
    where = IS_LIVE if guild_id is None else IS_LIVE & (campaigns.c.guild_id == guild_id)
    is_known = sa.or_(
        campaigns.c.gm_id == user_id,
        sa.type_coerce(campaigns.c.access, sa.Text).contains(str(user_id)),
        sa.exists().where(characters.c.campaign_id == campaigns.c.id, characters.c.owner_id == user_id),
        sa.exists().where(boards.c.campaign_id == campaigns.c.id, journal.holds(user_id)),
        sa.exists().where(seats.c.campaign_id == campaigns.c.id, seats.c.user_id == user_id),
        sa.exists().where(
            entries.c.campaign_id == campaigns.c.id, (entries.c.actor_id == user_id) | changes_mention(user_id)
        ),
    )
    found = connection.execute(sa.select(campaigns.c.guild_id, campaigns.c.id).where(where, is_known))
    return [(row.guild_id, row.id) for row in found]


def characters_of(rows: Rows, user_id: int) -> set[int]:
    """The numbers of a person's characters, including deleted ones."""
    owned = sa.select(characters.c.number).where(in_campaign(rows, characters), characters.c.owner_id == user_id)
    return set(rows.execute(owned).scalars())


class Portion(NamedTuple):
    """Entries that one short transaction can take a person out of, and the campaign as it was when that was planned."""

    entries: list[int]
    is_last: bool
    campaign_id: int
    lowest_entry: int
    last_entry: int
    characters: set[int]


def portions(rows: Rows, user_id: int) -> list[Portion]:
    """Plan a person's erasure as a series of short transactions.

    Their open rolls, open boards and newest cards wait for the last, so that the game stays whole in between.
    """
    numbers, campaign = characters_of(rows, user_id), rows.campaign
    traces = [trace for span in _spans(rows) for trace in traces_of(rows, user_id, numbers, span)]
    in_play = sa.union(
        sa.select(characters.c.open_roll).where(in_campaign(rows, characters), characters.c.open_roll.is_not(None)),
        sa.select(boards.c.number).where(in_campaign(rows, boards), boards.c.open, boards.c.kind != "note"),
    )
    waiting = set(rows.execute(in_play).scalars())
    posted = [each.number for each in traces if each.is_posted and each.is_theirs and not each.is_speech]
    waiting.update(posted[-MOST_CARDS:])
    batches: list[list[int]] = [[]]
    last, weight = [], 0
    for family in families_of(traces):
        if any(each.number in waiting for each in family):
            last += [each.number for each in family]
            continue
        is_deleted = family[0].is_theirs and not is_kept(family)
        for trace in family:
            # A family stays in one portion, unless it is far larger than play could make it.
            if weight >= (PORTION if trace is family[0] else LARGEST_FAMILY):
                batches.append([])
                weight = 0
            batches[-1].append(trace.number)
            weight += 1 if is_deleted else REWRITING
    batches[-1] += last
    lowest = history.lowest_number(rows)
    return [
        Portion(sorted(batch), batch is batches[-1], campaign.id, lowest, campaign.last_entry, numbers)
        for batch in batches
    ]


def _spans(rows: Rows) -> Iterator[range]:
    """Cut the log into ranges of `SPAN` entries each, however far apart their numbers are."""
    after = history.lowest_number(rows) - 1
    later = sa.select(entries.c.number).where(in_campaign(rows, entries), entries.c.number > sa.bindparam("after"))
    last = sa.select(sa.func.max(later.order_by(entries.c.number).limit(SPAN).subquery().c.number))
    while end := rows.execute(last, after=after).scalar():
        yield range(after + 1, end + 1)
        after = end


class Erased(NamedTuple):
    """What is left for the caller to do after an erasure: entries to clean, and cards to withdraw."""

    kept: list[Entry]  # their own, which others' records rest on
    mentions: list[Entry]  # any that name them or their characters
    cards: list[tuple[int, int]]  # the channel and message of each to blank: all speech, and the newest of the rest
    told_on: list[int]  # the entries whose one card tells of several, and so of some of theirs


def erase_person(rows: Rows, user_id: int, last: Portion | None = None) -> Erased:
    """Delete a person's characters, and every entry that is theirs alone. The caller cleans those returned."""
    numbers = characters_of(rows, user_id)
    among: Sequence[int] = range(history.lowest_number(rows), rows.campaign.last_entry + 1)
    # While the plan still holds, only its last portion and the entries logged since are left to look through.
    if last and last.campaign_id == rows.campaign.id and numbers <= last.characters:
        since = (range(among[0], last.lowest_entry), range(last.last_entry + 1, among[-1] + 1))
        among = [*since[0], *last.entries, *since[1]]
    erased = _erase(rows, user_id, numbers, among, most_cards=MOST_CARDS)
    _delete(rows, involvements, involvements.c.character.in_(numbers))
    _delete(rows, seats, (seats.c.user_id == user_id) | seats.c.character.in_(numbers))
    _delete(rows, characters, characters.c.number.in_(numbers))
    _delete(rows, due_turn_cards, due_turn_cards.c.ping == user_id)
    _delete(rows, unfinished_erasures, unfinished_erasures.c.user_id == user_id)
    return erased


def erase_entries(rows: Rows, user_id: int, numbers: set[int], among: Sequence[int]) -> Erased:
    """Erase a person from some older entries, and leave their characters for `erase_person`."""
    return _erase(rows, user_id, numbers, among, most_cards=0)


def _erase(rows: Rows, user_id: int, numbers: set[int], among: Sequence[int], most_cards: int) -> Erased:
    """Delete those of these entries that are theirs alone, and take their name and notes off the rest."""
    traces = traces_of(rows, user_id, numbers, among)
    kept = {each.number for family in families_of(traces) if is_kept(family) for each in family}
    doomed = {each.number for each in traces if each.is_theirs} - kept
    shown = [each for each in reversed(traces) if each.is_posted and each.number in doomed]
    posted = [each.number for each in shown if not each.is_speech][:most_cards]
    posted += [each.number for each in shown if each.is_speech]
    places = _places(rows, entries, one_of(entries.c.number, posted)) if posted else []
    told_on = _heads_of(rows, [each.number for each in traces])
    if doomed:
        is_a_copy = one_of(card_copies.c.entry, doomed)
        places += _places(rows, card_copies, is_a_copy)
        _delete(rows, card_copies, is_a_copy)
        _delete(rows, boards, one_of(boards.c.number, doomed))
        _delete(rows, entries, one_of(entries.c.number, doomed))
    if touched := [each.number for each in traces if each.is_mention]:
        _delete(rows, involvements, involvements.c.character.in_(numbers) & one_of(involvements.c.number, touched))
    if acted := {each.number for each in traces if each.is_by_them} - doomed:
        by_them = entries.update().where(in_campaign(rows, entries), one_of(entries.c.number, acted))
        rows.execute(by_them.values(actor_id=None, note=""))
    rows.drop_cache()
    # Another's roll that they revised, as an Intercept does, has to be cleaned too.
    revised = {each.parent for each in traces if each.is_theirs and each.parent} - kept
    return Erased(_entries(rows, kept), _entries(rows, {*touched, *revised} - doomed), places, told_on)


def _heads_of(rows: Rows, numbers: Collection[int]) -> list[int]:
    """The newest posted entries that head safe answers, or turns that played themselves, with these among them."""
    parts = sa.select(entries.c.part_of).where(in_campaign(rows, entries), one_of(entries.c.number, numbers))
    heads = sa.select(entries.c.number).where(
        in_campaign(rows, entries),
        entries.c.number.in_(parts.correlate(None)),
        entries.c.message_id.is_not(None),
        entries.c.unpressed.is_not(None) | entries.c.title.in_(SELF_PLAY),
    )
    return list(rows.execute(heads.order_by(entries.c.number.desc()).limit(MOST_CARDS)).scalars()) if numbers else []


def _entries(rows: Rows, numbers: Collection[int]) -> list[Entry]:
    in_order = ENTRIES.select.where(one_of(entries.c.number, numbers)).order_by(entries.c.number)
    return rows.find(ENTRIES, in_order) if numbers else []


def _places(rows: Rows, table: sa.Table, condition: sa.ColumnElement[bool]) -> list[tuple[int, int]]:
    """The channel and message of each matching row, newest first."""
    found = sa.select(table.c.channel_id, table.c.message_id).where(in_campaign(rows, table), condition)
    return [(row.channel_id, row.message_id) for row in rows.execute(found.order_by(table.c.message_id.desc()))]


def _delete(rows: Rows, table: sa.Table, condition: sa.ColumnElement[bool]) -> None:
    rows.execute(table.delete().where(in_campaign(rows, table), condition))


def note_unfinished(rows: Rows, user_id: int) -> None:
    """Record that a person's erasure has begun, so that it is finished after a crash."""
    note = upsert(rows.connection, unfinished_erasures).values(campaign_id=rows.campaign.id, user_id=user_id)
    rows.execute(note.on_conflict_do_nothing())


def unfinished(connection: sa.Connection) -> list[tuple[int, int, int]]:
    """The server, the campaign and the person of each erasure that has begun and not ended."""
    notes = sa.select(campaigns.c.guild_id, campaigns.c.id, unfinished_erasures.c.user_id)
    found = connection.execute(notes.join_from(campaigns, unfinished_erasures).where(IS_LIVE))
    return [(row.guild_id, row.id, row.user_id) for row in found]
