"""Gather all that a chronicle holds, or one sheet to print."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.actions.chronicle import annals
from engine.actions.chronicle.passages import Session
from engine.actions.chronicle.witness import Witness
from engine.actions.journal import notes
from engine.content.book import Book
from engine.errors import Refusal
from engine.records.campaign import DEFAULT_NAME
from engine.records.character import Character
from engine.records.entry import Entry, Viewer
from engine.records.journal import Note, Picture
from engine.records.stash import Stash
from engine.store import places, roster
from engine.store.log import story
from engine.table import access, stash
from engine.table.permissions import ANYONE, OWNER, query
from engine.table.table import Table

_RECORDS_AT_HAND = 2000  # before they are dropped, so that a long log passes through without piling up
_HAVE_IT_FULL = "have the full chronicle"


@dataclass(frozen=True)
class Scope:
    is_full: bool
    shut: frozenset[int]  # the channels and threads that are left out
    is_for_a_gm: bool


@dataclass(frozen=True)
class Chronicle:
    name: str  # empty for a campaign that was never given one
    is_full: bool
    written_at: float
    sessions: list[Session]
    notes: list[tuple[Note, Picture | None]]
    stash: Stash
    party: list[Character]
    npcs: list[Character]  # only in a full one
    book: Book
    players: dict[int, str]  # what a mention of each is written as


@dataclass(frozen=True)
class Printable:
    character: Character
    book: Book
    players: dict[int, str]


@query(ANYONE)
def scope_of(table: Table, *, full: bool = False) -> Scope:
    """Work out what a chronicle may hold, or refuse. It takes what Discord says of the server, which a child lacks."""
    if full:
        table.require_gm(_HAVE_IT_FULL)
    if not table.campaign.id:
        raise Refusal("Nothing has been played here yet, so there is no chronicle. /character build makes a start.")
    return Scope(full, frozenset() if full else _shut(table), table.is_gm)


def _shut(table: Table) -> frozenset[int]:
    """Find the places that are shut to the table here, or to the table in the campaign's busiest place.

    The second keeps a GM who asks from a back room from getting that room in a file which says that it can be shared.
    """
    shut_here, private = table.sight.shut_to_the_table(), table.sight.private_places()
    # A group may play nowhere but in one private thread.
    is_home = table.actor.channel_id in private and places.busiest_first(table.rows)[:1] == [table.actor.channel_id]
    return shut_here if is_home else shut_here.union(private)


@query(ANYONE)
def chronicle(table: Table, scope: Scope) -> Chronicle:
    """Gather the campaign as the table may know it, whoever asks; or for a GM who wants it full, all of it."""
    if full := scope.is_full:
        table.require_gm(_HAVE_IT_FULL)
    witness = Witness(table, table.viewer if full else Viewer(shut=lambda: scope.shut))
    readable = [witness.known(note) for _, note in notes.readable(table, witness.viewer)]
    return Chronicle(
        "" if table.campaign.name == DEFAULT_NAME else table.campaign.name,
        full,
        table.now,
        annals.sessions_of(witness, _log(witness)),
        [(each, witness.known(notes.picture_of(table, each))) for each in readable],
        witness.known(stash.contents(table)),
        witness.known(roster.party(table.rows)),
        [each for each in roster.npcs(table.rows) if not each.copied_for] if full else [],
        witness.known(table.book),
        _players(table),
    )


def _log(witness: Witness) -> Iterator[Entry]:
    """Yield each standing entry that the witness may see, oldest first."""
    rows = witness.table.rows
    for entry in story.beside(rows, witness.viewer, None, 0, 0, older=False):
        yield entry
        if rows.count() > _RECORDS_AT_HAND:
            rows.drop_cache()


def _players(table: Table) -> dict[int, str]:
    """Name each player by their character now. A bare name would be wrong for words written before it was theirs."""
    return {user: f"{name}’s player" for user, name in roster.players_names(table.rows).items()}


@query(OWNER)
def printable(table: Table, number: int) -> Printable:
    """Return a character whole, for its owner or a GM."""
    return Printable(access.require_editable(table, number), table.book, _players(table))
