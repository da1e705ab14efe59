"""Every change to a campaign goes through here, so that the log holds exactly what happened."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from engine import limits
from engine.records.board import Board
from engine.records.changes import (
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    FieldName,
    MemoryChange,
    SheetChange,
    TrackChange,
    ValueChange,
)
from engine.records.character import Character
from engine.rules.sheets import tracks
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.penalties import Condition
from engine.rules.sheets.tracks import Track
from engine.rules.tension import POOL_SIZE
from engine.store.mapping import BOARDS, CHARACTERS
from engine.store.rows import Rows


class Ledger:
    """Where a method takes `who`, None means the campaign."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.campaign = rows, rows.campaign
        self.changes: list[Change] = []
        self._cause = ""

    @property
    def entry_number(self) -> int:
        return self.campaign.last_entry + 1

    def close(self) -> tuple[Change, ...]:
        changes, self.changes = tuple(self.changes), []
        return changes

    @contextmanager
    def because(self, cause: str) -> Iterator[None]:
        outer, self._cause = self._cause, cause
        yield
        self._cause = outer

    def value(self, who: Character | None, track: Track) -> int:
        return who.value(track) if who else self.campaign.tension

    def generation(self, who: Character | None, track: Track) -> int:
        return who.generations.get(track, 0) if who else self.campaign.tension_generation

    def bounded(self, who: Character | None, track: Track, value: int) -> int:
        if who is None:
            return max(0, min(value, limits.TENSION))
        if track is Track.OWED:
            return max(0, min(value, len(who.intact)))
        return tracks.within_bounds(track, value, who.sheet)

    def shift(self, who: Character | None, track: Track, amount: int) -> int:
        """Move a track within its bounds, setting nothing else off. Returns how far it went."""
        before = self.value(who, track)
        after = self.bounded(who, track, before + amount)
        self.move(who, track, after)
        return after - before

    def reset(self, who: Character | None, track: Track, value: int) -> None:
        """Set a track outright, which starts a new generation of it."""
        self.move(who, track, self.bounded(who, track, value), generation=self.entry_number)

    def move(
        self,
        who: Character | None,
        track: Track,
        value: int,
        *,
        generation: int | None = None,
        maximum: int | None = None,
        broke: bool = False,
    ) -> None:
        before = self.value(who, track)
        if value == before and generation is None:
            return
        self.changes.append(
            TrackChange(
                character=who.number if who else None,
                cause=self._cause,
                track=track,
                before=before,
                after=value,
                maximum=(tracks.maximum(track, who.sheet) if who else POOL_SIZE) if maximum is None else maximum,
                at=self.entry_number,
                broke=broke,
                generations=None if generation is None else (self.generation(who, track), generation),
            )
        )
        setattr(who or self.campaign, track, value)
        if generation is not None and who:
            who.generations = who.generations | {track: generation}
        elif generation is not None:
            self.campaign.tension_generation = generation

    def set_field(self, who: Character | None, field: FieldName, value: bool | int | str | None) -> None:
        before = getattr(who or self.campaign, field)
        self.apply(FieldChange(character=who.number if who else None, field=field, before=before, after=value))

    def set_condition(self, who: Character, name: str, condition: Condition | None) -> None:
        self.apply(ConditionChange(character=who.number, name=name, before=who.condition(name), after=condition))

    def set_memory(self, who: Character, pillar: Pillar, **fields: Any) -> None:
        before = who.memory(pillar)
        self.apply(MemoryChange(character=who.number, pillar=pillar, before=before, after=replace(before, **fields)))

    def set_board(self, board: Board, *, open: bool | None = None, **fields: Any) -> None:
        if open is not None:
            self.apply(BoardChange(board=board.number, before=board.open, after=open))
        if fields:
            self.apply(BoardChange(board=board.number, before=board.state, after=replace(board.state, **fields)))

    def subject(self, change: Change) -> Character | None:
        return None if change.character is None else self.rows.get(CHARACTERS, change.character)

    def current(self, change: ValueChange) -> Any:
        """What stands now in the place that `change` was made to."""
        who = self.subject(change)
        match change:
            case FieldChange():
                return getattr(who or self.campaign, change.field)
            case ConditionChange() if who:
                return who.condition(change.name)
            case MemoryChange() if who:
                return who.memory(change.pillar)
            case SheetChange() if who:
                return who.sheet
            case BoardChange() if board := self.rows.get(BOARDS, change.board):
                return board.open if isinstance(change.after, bool) else board.state

    def apply(self, change: ValueChange) -> None:
        if change.before == change.after:
            return
        self.changes.append(change if change.cause == self._cause else replace(change, cause=self._cause))
        who = self.subject(change)
        match change:
            case FieldChange():
                setattr(who or self.campaign, change.field, change.after)
            case ConditionChange() if who:
                kept = [each for each in who.conditions if each.name != change.name]
                who.conditions = tuple(sorted(filter(None, [*kept, change.after]), key=lambda each: each.name))
            case MemoryChange() if who:
                memories = who.memories | {change.pillar: change.after}
                who.memories = {pillar: memory for pillar, memory in memories.items() if memory != Memory()}
            case SheetChange() if who:
                who.sheet = change.after
            case BoardChange() if board := self.rows.get(BOARDS, change.board):
                setattr(board, "open" if isinstance(change.after, bool) else "state", change.after)
