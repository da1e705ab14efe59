"""Which posted cards an action has put out of date. It is worked out from what was logged, so no action must say."""

from collections.abc import Iterable, Iterator

from engine.actions.campaign import ruptures
from engine.actions.group_rolls import digests, tallies
from engine.actions.rolls import answer_offers, consequences
from engine.actions.turns import deaths, fights
from engine.content.conditions import SUPPRESSED
from engine.records.board import Board, Contest, Extended, Fight, PendingAttack, Request, hide_of
from engine.records.calls import Call, PostedCall, pool_call
from engine.records.changes import (
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    SheetChange,
    TrackChange,
    one_by_one,
)
from engine.records.entry import SELF_PLAY, Entry
from engine.records.journal import Note
from engine.rules.sheets.tracks import Health, Track
from engine.rules.tension import POOL_SIZE
from engine.store import board_lists, roster
from engine.store.cards import postings
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.store.schema import THE_POOL
from engine.table.table import Table

RECENT_TENSION = 50  # of the pool's entries, searched for a Rupture that offers the Shiver
CATCH_UP_ROLLS = 1000  # in one action, since others wait to write
_WHO_IS_AWAITED = ("deleted", "npc", "owner_id", "away")  # a character's fields


def mark(table: Table) -> None:
    """At the end of an action, list the cards that it put out of date.

    `table.redraw` gets the cards whose words have changed, and `table.tidy` those that may only offer other buttons.
    """
    for entry in table.entries:
        table.redraw |= dict.fromkeys(_cards_reworded_by(table, entry))
        table.tidy |= dict.fromkeys(_rolls_closed_or_reopened_by(table, entry))
        for change in one_by_one(entry.changes):
            table.tidy |= dict.fromkeys(_offers_changed_by(table, change))
    table.tidy |= dict.fromkeys(_ruptures_offering_a_condition(table))
    table.tidy |= dict.fromkeys(_cards_of_those_who_came_or_went(table))
    for undone in filter(None, (table.rows.get(ENTRIES, number) for number in (*table.undone, *table.redone))):
        table.redraw |= dict.fromkeys(
            [undone.number, *_told_on(table, undone.number), *_cards_reworded_by(table, undone)]
        )
        table.tidy |= dict.fromkeys(_rolls_closed_or_reopened_by(table, undone))
    if any(_bears_on_reactions(change) for entry in table.entries for change in entry.changes):
        table.tidy |= {each.number: None for each in table.rows.open_boards("standoff")}
    table.tidy |= dict.fromkeys(_rolls_offering_other_answers(table))


def settle(table: Table) -> None:
    """After `mark`, bring boards' digests up to date, and drop from its lists the cards that are yet to be posted."""
    for roll in digests.touched_rolls(table):
        roll.awaits_apply = consequences.is_waiting(roll.roll)
    just_logged = {entry.number for entry in table.entries}
    _keep_boards_current(table)
    table.redraw = {number: None for number in table.redraw if number not in just_logged}
    table.tidy = {number: None for number in table.tidy if number not in just_logged and number not in table.redraw}


def mark_again(table: Table, entries: Iterable[Entry]) -> None:
    """List the cards that some earlier entries reworded, in case a kill left them out of date."""
    table.redraw |= dict.fromkeys(number for each in entries for number in _cards_reworded_by(table, each))


def _keep_boards_current(table: Table) -> None:
    """Update the digest of each board that is to be redrawn, and mark its Reveal's card too."""
    for board in [table.rows.get(BOARDS, number) for number in table.redraw]:
        if board and isinstance(board.state, Contest | Extended | Request):
            _keep_current(table, board)
        if board and isinstance(board.state, Request) and board.state.revealed_in:
            table.redraw[board.state.revealed_in] = None
        if board and isinstance(board.state, Note) and board.state.shown_in:
            table.redraw[board.state.shown_in] = None
    if any(entry.board == entry.number for entry in table.entries):
        _catch_up(table)


def _catch_up(table: Table) -> None:
    """Give a digest to boards that have none, because they were imported or are older than digests."""
    rolls_read = 0
    for board in board_lists.unsettled(table.rows):
        if board.digest is None and isinstance(board.state, Contest | Extended | Request):
            rolls = history.rolls_on(table.rows, board.number)
            board.digest = digests.of_rolls(board.state, rolls)
            _keep_current(table, board)
            rolls_read += len(rolls)
            if rolls_read >= CATCH_UP_ROLLS:
                return


def _keep_current(table: Table, board: Board) -> None:
    """Store a board's digest, and whether it is settled.

    Do it once, at the end of an action: until then `digests.current` adds the action to what is stored.
    """
    digest = digests.current(table, board)
    if board.open:
        board.settled = tallies.waiting_on(table, board) is None and not hide_of(board.state)
    if digest != board.digest:
        board.digest = digest
    table.digested.add(board.number)


def _cards_reworded_by(table: Table, entry: Entry) -> Iterator[int]:
    """Yield the entries whose cards read differently because of this one."""
    if entry.board:
        yield entry.board
        yield from _fights_held_up_by(table, entry.board)
    come_or_gone = set()
    for change in entry.changes:
        if isinstance(change, BoardChange):
            yield change.board
            yield from _fights_held_up_by(table, change.board)
        elif deaths.is_a_death_or_its_undoing(table, change) and change.character:
            come_or_gone.add(change.character)
        elif isinstance(change, TrackChange) and change.track is Track.METTLE:
            yield from _fight_offering_to_shake_off(table, change.character)
        elif isinstance(change, FieldChange) and change.field == "gritty":
            yield from (each.board.number for each in fights.running(table))
        elif isinstance(change, FieldChange) and change.character and change.field in _WHO_IS_AWAITED:
            come_or_gone.add(change.character)
            if (who := table.person(change.character)) and who.copied_for:
                yield who.copied_for
    yield from board_lists.open_naming(table.rows, come_or_gone)
    # A roll made with Again changes nothing on the card of the roll that it repeats.
    if entry.kind != "roll" and (parent := table.rows.get(ENTRIES, entry.parent)):
        yield parent.number
        yield from _told_on(table, parent.number)
        yield from _cards_reworded_by(table, parent)


def _fight_offering_to_shake_off(table: Table, number: int | None) -> Iterator[int]:
    """Yield the fight of a player's Suppressed character, whose turn offers what their Mettle allows."""
    who = table.person(number)
    if who and not who.npc and who.condition(SUPPRESSED.name) and (fight := fights.fight_of(table, who)):
        yield fight.board.number


def _told_on(table: Table, number: int) -> Iterator[int]:
    """Yield the entry of the Play foes whose one card tells of this entry, if there is one."""
    entry = table.rows.get(ENTRIES, number)
    if entry and (first := table.rows.get(ENTRIES, entry.part_of)) and first.title in SELF_PLAY:
        yield first.number


def _fights_held_up_by(table: Table, number: int) -> Iterator[int]:
    """Yield the fights that this board holds up, if it is a waiting attack or a roll to resist."""
    board = table.rows.get(BOARDS, number)
    state = board.state if board else None
    if isinstance(state, PendingAttack):
        attacker = table.person(state.attacker)
        if attacker and (fight := fights.fight_of(table, attacker)):
            yield fight.board.number
    elif isinstance(state, Request) and state.demand:
        # Someone who no longer has to roll has left `who`, so their fight cannot be told from the board.
        yield from (each.board.number for each in fights.running(table))


def _offers_changed_by(table: Table, change: Change) -> Iterator[int]:
    """Yield the entries whose cards may offer other buttons because of this change."""
    who = table.person(change.character)
    match change:
        case BoardChange():
            yield from _rolls_on(table, change.board)
        case FieldChange(field="open_roll"):
            for number in (each for each in (change.before, change.after) if isinstance(each, int)):
                yield from (number, *(_told_on(table, number) if who and who.npc else ()))
        case TrackChange(track=Track.METTLE | Track.STRAIN) | SheetChange() if who and who.open_roll:
            yield who.open_roll
        case TrackChange(track=Track.OWED) if who and 0 in (change.before, change.after):
            yield from history.posted_about(table.rows, [who.number], moving=Track.OWED)


def _ruptures_offering_a_condition(table: Table) -> list[int]:
    """List the recent Ruptures, if this action gave or ended a condition that one of them may offer."""
    changes = (each for entry in table.entries for each in entry.changes)
    if not any(isinstance(each, ConditionChange) and each.name in ruptures.GIVEN for each in changes):
        return []
    recent = history.page(table.rows, None, THE_POOL, table.ledger.entry_number, RECENT_TENSION, older=True)
    return [each.number for each in recent if ruptures.of_entry(each)]


def _rolls_offering_other_answers(table: Table) -> list[int]:
    """List the open rolls, if this action changed what anyone could answer them with."""
    changes = [each for entry in table.entries for each in entry.changes if each.character]
    changed = table.people(each.character for each in changes if getattr(each, "field", "") != "open_roll")
    may_answer = any(not each.npc and answer_offers.talents_of(table, each) for each in changed.values())
    if not (
        may_answer
        or any(isinstance(each, SheetChange) and each.before.talents != each.after.talents for each in changes)
    ):
        return []
    open_rolls = [each.open_roll for each in roster.with_open_rolls(table.rows) if each.open_roll]
    # A bare pool's roll is nobody's open roll, and can be answered while its rival has yet to roll.
    contests = (each.number for each in board_lists.unsettled(table.rows) if isinstance(each.state, Contest))
    return [*open_rolls, *contests, *(first for each in open_rolls for first in _told_on(table, each))]


def _cards_of_those_who_came_or_went(table: Table) -> list[int]:
    """List the posted cards of characters that were deleted, restored, or made or unmade an NPC."""
    changes = (each for entry in table.entries for each in entry.changes)
    fields = (each for each in changes if isinstance(each, FieldChange) and each.field in ("deleted", "npc"))
    numbers = {each.character for each in fields if each.character}
    searches = (history.posted_about, history.posted_involving, board_lists.closed_naming) if numbers else ()
    return [number for search in searches for number in search(table.rows, numbers)]


def _bears_on_reactions(change: Change) -> bool:
    """Whether a change could alter the Reactions that a waiting attack offers."""
    match change:
        case TrackChange(track=Track.METTLE | Track.VITALITY) | FieldChange(field="reacted"):
            return True
        case BoardChange() | ConditionChange():
            return True
    return False


def _rolls_closed_or_reopened_by(table: Table, entry: Entry) -> Iterator[int]:
    """Yield the rolls on an entry's board that it may have closed or reopened.

    One roll on a request or an extended check changes no other, unless it is its interval's first.
    """
    board = table.rows.get(BOARDS, entry.board)
    before = board.digest if board and entry.kind == "roll" and isinstance(board.state, Extended | Request) else None
    if board and before and digests.current(table, board).interval == before.interval:
        return
    yield from _rolls_on(table, entry.board)


def _rolls_on(table: Table, number: int | None) -> Iterator[int]:
    """Yield the rolls that a board's closing, or its next interval, could close."""
    board = table.rows.get(BOARDS, number)
    # Even an edit that changed nothing would give a secret board away.
    if board is None or hide_of(board.state) == "all":
        return
    if isinstance(board.state, Contest):  # A side may have no sheet, and so no `open_roll` to go by.
        yield from (each.number for each in history.rolls_on(table.rows, board.number))
    elif not (isinstance(board.state, Fight) and board.open):
        yield from (each.open_roll for each in table.people(board.state.characters).values() if each.open_roll)


def spent_calls(table: Table) -> list[PostedCall]:
    """Return and forget the posted notices, of a full pool or a death, that no longer hold."""
    spent = [each for each in postings.calls(table.rows) if not _still_stands(table, each.call)]
    postings.drop_calls(table.rows, spent)
    return spent


def may_have_spent_calls(table: Table) -> bool:
    """Whether this action moved Tension, or caused or undid a death, so that `spent_calls` is worth asking."""
    changes = (change for entry in table.entries for change in entry.changes)
    moved_tension = any(entry.moved_tension for entry in table.entries)
    return moved_tension or any(deaths.is_a_death_or_its_undoing(table, each) for each in changes)


def _still_stands(table: Table, call: Call) -> bool:
    """Whether a posted notice is still true: its character is dead, or its pool is full."""
    if call.topic == "death":
        who = table.person(call.key)
        return who is not None and who.health is Health.DEAD
    return call == pool_call(table.campaign.tension_generation) and table.campaign.tension >= POOL_SIZE
