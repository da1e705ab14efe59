"""Catch up: what the actor may know of their scene since they last acted, a page at a time."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.actions.by_post import inboxes
from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import Tally
from engine.actions.overview import beats, whereabouts
from engine.actions.overview.whereabouts import Whereabouts
from engine.actions.rolls import roll_state
from engine.actions.tactics import played_turns
from engine.actions.tactics.played_turns import Passing
from engine.records.board import Contest, Extended, Request
from engine.records.changes import PUT_OFF, START, Change
from engine.records.character import Character, People
from engine.records.entry import Audience, Entry
from engine.store import roster
from engine.store.log import history, story
from engine.store.log.story import Read, Span
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import access
from engine.table.inbox import Inbox
from engine.table.permissions import OWNER, query
from engine.table.table import Table, only_a_gm

STORY_PAGE = 10
REACH = story.REACH
SITTING_SECONDS = 10 * 60  # Further back passes over acts as close as this, which belong to one visit.
Way = Literal["later", "earlier"]
Start = Literal["acted", "each", "joined", "chosen", "reach", "log"]
"""A story starts after its reader's last act (or in each channel), an arrival or an earlier act, or at its limit."""


@dataclass(frozen=True)
class Story:
    """One page of Catch up. A card shows as many of its entries as fit, from the side that it was turned from."""

    guild_id: int
    character: int | None  # None: the whole campaign
    channels: list[int]
    closed: int | None  # the channel of their scene, if they may not be able to read it
    since: int
    starts: Start
    started_at: float | None
    further: int | None  # the `since` that reaches further back
    start: int  # the entry that the page was turned from
    way: Way
    entries: list[Entry]  # oldest first, each roll as it stands now
    has_more: bool  # that way
    people: People
    passing: Mapping[int, Passing]
    tallies: Mapping[int, Tally]  # for an entry that opens a board, reveals one or is the latest roll on one
    revealed: Mapping[int, Entry]  # for the Reveal of a single roll
    cards: Mapping[int, Entry]  # whose posted card tells an entry
    on_orders: Collection[int]
    inbox: Inbox
    audience: Audience = "roller"


@query(OWNER)
def catch_up(
    table: Table,
    number: int | None,
    since: int | None = None,
    start: int | None = None,
    way: Way = "later",
) -> Story:
    """Return a page of a character's story, or for a GM the whole campaign's.

    The story runs from after the entry `since`, by default the actor's last act. The page lies one `way` from `start`.
    """
    if table.is_gm or number is None:
        access.require_owner(table, None, only_a_gm("catch up on the whole campaign", table.campaign))
        character, where = None, whereabouts.of_a_gm(table)
    else:
        character = access.require_editable(table, number)
        where = whereabouts.of_a_character(table, character)
    floor = story.out_of_reach(table.rows)
    anchor, starts = _anchor(table, character, where, since)
    since = anchor.number if anchor else floor
    start = since if start is None or 0 <= start < since else start
    read, told = _read(table, where.spans, since, start, way, where.read if starts == "each" else None)
    shown = sorted(told[:STORY_PAGE], key=lambda each: each.position)
    passing, found = _passing(read, shown), _tallies(table, shown)
    revealed = {each.number: one for each in shown if (one := _revealed_by(table, each))}
    named = [*(each.involved for each in (*shown, *revealed.values())), *(each.named for each in passing.values())]
    return Story(
        table.actor.guild_id,
        character.number if character else None,
        list(dict.fromkeys(each.channel_id for each in where.spans or () if each.end > since + 1)),
        where.closed,
        since,
        starts,
        anchor.created_at if anchor else None,
        _further_back(table, character, where, anchor) if anchor else None,
        start,
        way,
        shown,
        len(told) > STORY_PAGE,
        table.people({each for some in named for each in some if each}),
        passing,
        found,
        revealed,
        {each.number: card for each in shown if (card := inboxes.card_of(table, each))},
        [each.number for each in shown if beats.is_on_orders(table, each)],
        inboxes.of_a_player(table, roster.owned_by(table.rows, table.actor.user_id))
        if character
        else inboxes.of_a_gm(table)[0],
    )


def _anchor(
    table: Table, character: Character | None, where: Whereabouts, since: int | None
) -> tuple[Entry | None, Start]:
    """Return the entry after which the story starts, if it is within reach, and what it is to the reader."""
    floor, act = story.out_of_reach(table.rows), where.last_act
    arrival = story.first_about(table.rows, character.number) if character and not act else None
    usual = act or arrival
    anchor = usual if since is None else table.rows.get(ENTRIES, since)
    if anchor is None or anchor.number <= floor or not roll_state.visible(table, anchor):
        return None, "reach" if floor else "log"
    if anchor is not usual:
        return anchor, "chosen"
    return anchor, "each" if where.read else "acted" if act else "joined"


def _further_back(table: Table, character: Character | None, where: Whereabouts, anchor: Entry) -> int:
    """Return the actor's last act of the visit before, or else 0, which reaches as far as can be."""
    until = anchor.created_at - SITTING_SECONDS
    act = whereabouts.last_act(table, character, where.spans, end=anchor.number, until=until)
    return act.number if act else 0


def _read(
    table: Table, spans: Sequence[Span] | None, since: int, start: int, way: Way, known: Read | None
) -> tuple[list[Entry], list[Entry]]:
    """Read one way until there is more than a page to tell. Returns all that was read, and those to tell."""
    read, told = [], []
    for entry in story.beside(table.rows, table.viewer, spans, since, start, older=way == "earlier", read=known):
        read.append(entry)
        if beats.is_told(table, entry) and not _is_told_by_its_roll(table, entry, spans, since, known):
            told.append(entry)
        if len(told) > STORY_PAGE:
            break
    return read, told


def _is_told_by_its_roll(
    table: Table, entry: Entry, spans: Sequence[Span] | None, since: int, known: Read | None
) -> bool:
    """Whether an entry revises a roll that is in the story too, where it is shown as it stands now."""
    roll = table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" and not entry.unpressed else None
    if roll is None or roll.position <= (since, 0) or (known and known.covers(roll)):
        return False
    return spans is None or any(
        each.channel_id == roll.made_in and each.first <= roll.number < each.end for each in spans
    )


def _passing(read: Iterable[Entry], shown: Iterable[Entry]) -> dict[int, Passing]:
    """Gather what the Count did after each entry. A turn's start that was put off is told only where it came again."""
    changes: dict[int, list[Change]] = {}
    started: dict[int | None, list[Change]] = {}  # by channel
    for entry in sorted(read, key=lambda each: each.position):
        if any(each.cause == PUT_OFF for each in entry.changes) and (earlier := started.get(entry.made_in)):
            earlier[:] = [each for each in earlier if each.cause != START]
        changes[entry.number] = list(entry.standing)
        if entry.kind != "revision" and any(each.cause == START for each in entry.standing):
            started[entry.made_in] = changes[entry.number]
    return {each.number: played_turns.passing_in(changes[each.number]) for each in shown}


def _tallies(table: Table, shown: Iterable[Entry]) -> dict[int, Tally]:
    """Give how a request, contest or extended check stands, for its opening, its latest roll and its Reveal."""
    found = {}
    for entry in shown:
        board = table.rows.get(BOARDS, entry.parent if entry.kind == "notice" else entry.board)
        if board is None or not isinstance(board.state, Contest | Extended | Request):
            continue
        if entry.kind != "roll" or history.latest_rolls_on(table.rows, board.number, 1)[0] is entry:
            tally = tallies.tally(table, board.number)
            if roll_state.visible(table, tally.entry):
                found[entry.number] = tally
    return found


def _revealed_by(table: Table, entry: Entry) -> Entry | None:
    roll = table.rows.get(ENTRIES, entry.parent) if entry.kind == "notice" else None
    return roll if roll and roll.detail and not roll.undone_by else None
