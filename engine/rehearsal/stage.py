"""A table with no database behind it, and none of the bookkeeping that undo, cards and the log need.

Nothing here decides anything about the game.
"""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from engine.actions.attacks import attacking, grappling
from engine.actions.effects import events
from engine.actions.effects.ground import entering
from engine.actions.fights import morale_actions
from engine.actions.group_rolls import departures
from engine.actions.hooks import HOOKS
from engine.actions.turns import fights, hiding, hordes, parts, pending_attacks, sustaining, turn_starts
from engine.content.book import BOOK, Book
from engine.errors import BrokenPromise
from engine.records.board import Board
from engine.records.campaign import Actor, Campaign
from engine.records.changes import START, Change, FieldChange, FieldName
from engine.records.character import Character, People
from engine.records.entry import Detail, Entry, Kind
from engine.records.roll import Roll
from engine.rules.dice import Roller
from engine.rules.sheets.tracks import Health
from engine.store.campaigns import Seat
from engine.store.mapping import BOARDS, CHARACTERS, ENTRIES, Mapping, R
from engine.store.rows import Rows
from engine.table.census import Census
from engine.table.ledger import Ledger
from engine.table.table import Hooks, Table
from engine.values import cached_property, replace

_FOR_NO_REASON = nullcontext()


class Understudy(Character):
    """A copy that remembers its health and side until they change, since the Count asks many times a turn."""

    has_fallen = False  # in this fight
    __setattr__ = object.__setattr__  # No store is watching.

    @cached_property
    def health(self) -> Health | None:
        return super().health

    @cached_property
    def is_a_foe(self) -> bool:
        return super().is_a_foe


class _MemoryRows(Rows):
    """Rows that are kept in dictionaries, with no database."""

    def __init__(self, campaign: Campaign, characters: People) -> None:
        self.campaign, self.writable = campaign, True
        self._kept: dict[Mapping[Any], dict[Any, Any]] = {CHARACTERS: characters, BOARDS: {}, ENTRIES: {}}
        self._open: dict[str, list[Board]] = {}  # by kind

    def get(self, mapping: Mapping[R], number: int | None) -> R | None:
        return self._kept[mapping].get(number)

    def has(self, mapping: Mapping[R], number: int) -> bool:
        """Say that every record is loaded, so that nothing tries to fetch one."""
        return True

    def add(self, mapping: Mapping[R], record: R) -> R:
        self._kept[mapping][getattr(record, mapping.key)] = record
        if isinstance(record, Board):
            self._open.clear()
        return record

    def assign(self, record: object, field: str, value: object) -> None:
        """Set a field, and drop an `Understudy`'s remembered health and side."""
        fields = vars(record)
        fields[field] = value
        fields.pop("health", None)
        if field == "conditions":
            fields.pop("is_a_foe", None)
        elif field == "open":
            self._open.clear()

    def open_boards(self, kind: str) -> list[Board]:
        if kind not in self._open:
            self._open[kind] = [each for each in self._kept[BOARDS].values() if each.kind == kind and each.open]
        return self._open[kind]

    def flush(self, only: Mapping[Any] | None = None) -> None:
        """Raise. Every database search flushes first, so one that a rehearsal does not know fails loudly."""
        raise BrokenPromise("a rehearsal reached for the database")


class _RecordingLedger(Ledger):
    """A ledger for characters that are only in memory."""

    def __init__(self, rows: Rows, characters: People) -> None:
        super().__init__(rows)
        self._characters = characters

    @property
    def census(self) -> Census:
        """The index of names, which is made only if someone comes in during the fight."""
        if self._census is None:
            self._census = Census(())
            for each in self._characters.values():
                self._census.update(each)
        return self._census


class _ForgetfulLedger(_RecordingLedger):
    """A ledger that makes the commonest changes without recording them."""

    def because(self, cause: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return _FOR_NO_REASON

    def set_field(self, who: Character | None, field: FieldName, value: bool | int | str | None) -> None:
        vars(who or self.campaign)[field] = value
        if who and field in ("name", "deleted"):
            self.rows.refits += 1
            if self._census:
                self._census.update(who)

    def close_rolls(self, characters: Iterable[Character]) -> None:
        """No roll is revised, so none needs closing."""

    def set_board(self, board: Board, *, open: bool | None = None, **fields: Any) -> None:
        if open is not None:
            super().set_board(board, open=open)
        self._note_who_came_or_went(board.state, state := replace(board.state, **fields))
        vars(board)["state"] = state


def _advance_fights(table: Table) -> None:
    for fight in fights.running(table):
        with table.ledger.because(START):
            turn_starts.advance(fight)


# What stands for each step of the upkeep. Nobody is hidden or waits on a card in a rehearsal.
_UPKEEP: dict[Callable[[Table], None], Callable[[Table], None] | None] = {
    turn_starts.advance_fights: _advance_fights,
    sustaining.end_with_their_source: sustaining.end_with_their_source,
    events.follow_other_harm: events.follow_other_harm,
    hordes.break_up: hordes.break_up,
    entering.follow_moves: entering.meet_auras,
    hiding.reveal_the_named: None,
    hiding.keep_the_hidden_secret: None,
    grappling.let_go: grappling.let_go,
    pending_attacks.call_off_the_stranded: None,
    attacking.call_off_the_outrun: None,
    parts.go_with_the_deleted: None,
    parts.follow_their_owners_side: parts.follow_their_owners_side,
    departures.stop_waiting: None,
    morale_actions.note_what_to_offer: None,
}


def _rehearsed(hooks: Hooks) -> Hooks:
    """Return the hooks with each upkeep step swapped for its stand-in. Raises on a step that has none listed."""
    if unknown := [step.__name__ for step in hooks.upkeep if step not in _UPKEEP]:
        raise BrokenPromise(f"a rehearsal does not know what to do about the upkeep {unknown[0]}")
    return replace(hooks, upkeep=tuple(filter(None, map(_UPKEEP.get, hooks.upkeep))))


class Stage(Table):
    """A table in memory, at which a GM acts for everyone."""

    has_cards = False

    def __init__(self, campaign: Campaign, characters: Iterable[Understudy], roller: Roller, book: Book = BOOK) -> None:
        self._book = book
        self._characters: dict[Any, Character] = {each.number: each for each in characters}
        gm = Actor(guild_id=campaign.guild_id, user_id=0, manages_server=True)
        super().__init__(_MemoryRows(campaign, self._characters), gm, Seat(), roller, now=0, hooks=_rehearsed(HOOKS))
        self.ledger = _ForgetfulLedger(self.rows, self._characters)
        campaign.last_character = max([campaign.last_character, *self._characters])

    @cached_property
    def book(self) -> Book:
        return self._book

    def log(
        self,
        title: str,
        about: Character | None = None,
        *,
        kind: Kind = "change",
        detail: Detail | None = None,
        **_: Any,
    ) -> Entry:
        """Run the upkeep, and keep the entry only as far as later turns read it."""
        is_resisted = self.demanded or (isinstance(detail, Roll) and (detail.resisting or detail.may_be_resisted))
        changes = self._recorded_upkeep() if is_resisted else ()
        for step in () if is_resisted else self.hooks.upkeep:
            step(self)
        self.ledger.changes.clear()
        if about and not about.revealed:
            about.revealed = True
        number = self.campaign.last_entry = self.ledger.entry_number
        entry = Entry(number=number, title=title, kind=kind, character=about.number if about else None, detail=detail)
        if changes:
            entry.changes = changes
        return self.rows.add(ENTRIES, entry)

    def _recorded_upkeep(self) -> tuple[Change, ...]:
        """Run the upkeep on a real ledger, since a roll to resist takes back the turn that it starts."""
        forgetful, self.ledger = self.ledger, _RecordingLedger(self.rows, self._characters)
        # No change to a field is recorded in a rehearsal, but for those of a turn's start that was just taken back.
        forgetful.changes[:] = [each for each in forgetful.changes if not isinstance(each, FieldChange)]
        self.ledger.changes = forgetful.changes
        for step in self.hooks.upkeep:
            step(self)
        self.ledger = forgetful
        return tuple(each for each in forgetful.changes if each.cause == START)

    def people(self, numbers: Iterable[int | None]) -> People:
        return {number: self._characters[number] for number in numbers if number}

    def person(self, number: int | None) -> Character | None:
        return self._characters.get(number)
