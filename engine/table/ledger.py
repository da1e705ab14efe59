"""Every change to a campaign goes through here, so that the log holds exactly what happened."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from frozendict import frozendict

from engine import limits
from engine.errors import Refusal
from engine.records import soundness
from engine.records.board import Board, Fight
from engine.records.changes import (
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    FieldName,
    HomebrewChange,
    MemoryChange,
    RollsClosed,
    SavedRollChange,
    SheetChange,
    StashChange,
    TrackChange,
    UsesChange,
    ValueChange,
)
from engine.records.character import Character
from engine.records.homebrew import Homebrew
from engine.records.saved_rolls import SavedRoll
from engine.records.stash import Stash
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Uses
from engine.rules.sheets import tracks
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.tracks import Track
from engine.rules.tension import POOL_SIZE
from engine.store import homebrew, roster, stashes
from engine.store.mapping import BOARDS, CHARACTERS
from engine.store.rows import Rows
from engine.table.census import Census
from engine.text.homebrew import references
from engine.values import replace


class Ledger:
    """Makes changes to a campaign, and records each for the next log entry.

    Where a method takes `who`, None means the campaign itself, whose one track is Tension.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows, self.campaign = rows, rows.campaign
        self.changes: list[Change] = []
        self.aside: int | None = None  # the next entry's number, while entries are numbered below zero
        self._cause = ""
        self._census: Census | None = None
        self._homebrew: Homebrew | None = None
        self._stash: Stash | None = None

    @property
    def homebrew(self) -> Homebrew:
        """The campaign's own entries as they were written, which are read on first use and then kept current."""
        if self._homebrew is None:
            self._homebrew = homebrew.read(self.rows)
        return self._homebrew

    @property
    def stash(self) -> Stash:
        """What is in the party's stash, which is read on first use and then kept current."""
        if self._stash is None:
            self._stash = stashes.read(self.rows)
        return self._stash

    @property
    def census(self) -> Census:
        """The index of names and owners, which is read on first use and then kept current."""
        if self._census is None:
            self._census = Census(roster.listings(self.rows))
        return self._census

    def forget_what_was_read(self) -> None:
        """Read the names, homebrew and stash afresh at their next use, after changes to them were rolled back."""
        self._census = self._stash = self._homebrew = None

    @property
    def entry_number(self) -> int:
        """The number that the next log entry will have."""
        return self.aside or self.campaign.last_entry + 1

    def close(self) -> tuple[Change, ...]:
        """Return the recorded changes for an entry, and start afresh.

        Refuses if they leave a character in a state that an import would reject.
        """
        changes, self.changes = tuple(self.changes), []
        for number in {change.character for change in changes if _could_make_unsound(change)}:
            if number and (character := self.rows.get(CHARACTERS, number)):
                _require_sound(character)
        return changes

    @contextmanager
    def because(self, cause: str) -> Iterator[None]:
        """Mark the changes made in this block with a cause, by which undo and revisions tell them apart."""
        outer, self._cause = self._cause, cause
        yield
        self._cause = outer

    @property
    def cause(self) -> str:
        """The cause that changes are now marked with."""
        return self._cause

    @contextmanager
    def secretly(self) -> Iterator[None]:
        """Keep the changes made in here from the table, even if their entry is public."""
        start = len(self.changes)
        yield
        self.changes[start:] = [replace(each, secret=True) for each in self.changes[start:]]

    @contextmanager
    def set_off_by(self, source: str, cause: str | None) -> Iterator[None]:
        """Mark the changes made in here as a rule's, and give them all one cause: this one, or else the present one."""
        start, cause = len(self.changes), cause or self._cause
        yield
        self.changes[start:] = [replace(each, source=source, cause=cause) for each in self.changes[start:]]

    def value(self, who: Character | None, track: Track) -> int:
        """Return a track's current value."""
        return who.value(track) if who else self.campaign.tension

    def generation(self, who: Character | None, track: Track) -> int:
        """Return a track's generation: the number of the entry that last set it outright, or 0."""
        return who.generations.get(track, 0) if who else self.campaign.tension_generation

    def bounded(self, who: Character | None, track: Track, value: int) -> int:
        """Clamp a value to the range that the track allows."""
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
        overflow: int = 0,
    ) -> None:
        """Put a track at exactly this value, with no check of its bounds, and record the change.

        `generation` also changes the track's generation. `broke` says that it reached its cap and started again, and
        `overflow` is the part of an undo that did not fit within the bounds.
        """
        before = self.value(who, track)
        if value == before and generation is None and not overflow:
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
                overflow=overflow,
                generations=None if generation is None else (self.generation(who, track), generation),
            )
        )
        if who is None:
            self.rows.assign(self.campaign, "tension", value)
        else:
            self.rows.assign(who, *who.storing(track, value))
        if generation is not None and who:
            self.rows.assign(who, "generations", who.generations.set(track, generation))
        elif generation is not None:
            self.rows.assign(self.campaign, "tension_generation", generation)

    def set_field(self, who: Character | None, field: FieldName, value: bool | int | str | None) -> None:
        """Set a plain field of a character or of the campaign."""
        before = getattr(who or self.campaign, field)
        self.apply(FieldChange(character=who.number if who else None, field=field, before=before, after=value))

    def close_rolls(self, characters: Iterable[Character]) -> None:
        """Close each character's open roll, so that it can no longer be Pushed or answered."""
        closing = {each.number: each.open_roll for each in characters if each.open_roll}
        if closing:
            self.changes.append(RollsClosed(cause=self._cause, rolls=frozendict(closing)))
        for number in closing:
            self.rows.assign(self.rows.get(CHARACTERS, number), "open_roll", None)

    def set_condition(self, who: Character, name: str, condition: Condition | None) -> None:
        """Put the named condition on a character, or take it off if `condition` is None."""
        self.apply(ConditionChange(character=who.number, name=name, before=who.condition(name), after=condition))

    def set_uses(self, who: Character, name: str, uses: Uses | None) -> None:
        """Set how often a character has used something that has a limit. None clears the count."""
        self.apply(UsesChange(character=who.number, name=name, before=who.uses.get(name), after=uses))

    def set_prepaid(self, who: Character, talent: str, paid: Uses | None) -> None:
        """Record that a Talent was paid for ahead of its roll. None clears the record."""
        before = who.prepaid.get(talent)
        self.apply(UsesChange(character=who.number, field="prepaid", name=talent, before=before, after=paid))

    def set_memory(self, who: Character, pillar: Pillar, **fields: Any) -> None:
        """Change these fields of one of a character's Memories."""
        before = who.memory(pillar)
        self.apply(MemoryChange(character=who.number, pillar=pillar, before=before, after=replace(before, **fields)))

    def set_saved_roll(self, who: Character, name: str, saved: SavedRoll | None) -> None:
        """Save a roll under a name's key, or remove it if `saved` is None."""
        self.apply(SavedRollChange(character=who.number, name=name, before=who.saved_rolls.get(name), after=saved))

    def set_board(self, board: Board, *, open: bool | None = None, **fields: Any) -> None:
        """Open or close a board, and change these fields of its state."""
        if open is not None:
            self.apply(BoardChange(board=board.number, before=board.open, after=open))
        if fields:
            self.apply(BoardChange(board=board.number, before=board.state, after=replace(board.state, **fields)))

    def _note_who_came_or_went(self, before: object, after: Any) -> None:
        """Count it as a refit if a fight's new state has other fighters, or has them in another order."""
        if isinstance(before, Fight) and before.fighters is not after.fighters:
            self.rows.refits += list(before.fighters) != list(after.fighters)

    def set_homebrew(self, entries: Homebrew) -> None:
        """Give the campaign just these entries of its own."""
        before = frozendict({name: each for name, each in self.homebrew.items() if entries.get(name) != each})
        after = frozendict({name: each for name, each in entries.items() if self.homebrew.get(name) != each})
        self.apply(HomebrewChange(before=before, after=after))

    def set_stash(self, stash: Stash) -> None:
        """Give the party's stash just these contents."""
        self.apply(StashChange(before=self.stash, after=stash))

    def subject(self, change: Change) -> Character | None:
        """Return the character that a change was made to. None if it has none, or the character was erased."""
        return None if change.character is None else self.rows.get(CHARACTERS, change.character)

    def current(self, change: ValueChange) -> Any:
        """Return the present value of whatever `change` was made to."""
        who = self.subject(change)
        match change:
            case FieldChange():
                return getattr(who or self.campaign, change.field)
            case ConditionChange() if who:
                return who.condition(change.name)
            case UsesChange() if who:
                return getattr(who, change.field).get(change.name)
            case MemoryChange() if who:
                return who.memory(change.pillar)
            case SavedRollChange() if who:
                return who.saved_rolls.get(change.name)
            case SheetChange() if who:
                return who.sheet
            case BoardChange() if board := self.rows.get(BOARDS, change.board):
                return board.open if isinstance(change.after, bool) else board.state
            case StashChange():
                return self.stash
            case HomebrewChange():
                touched = {*change.before, *change.after}
                return frozendict({name: each for name, each in self.homebrew.items() if name in touched})

    def apply(self, change: ValueChange) -> None:
        """Make a change and record it, unless it changes nothing."""
        if change.before == change.after:
            return
        recorded = _without_untouched_fighters(change) if isinstance(change, BoardChange) else change
        is_as_made = recorded.cause == self._cause and not recorded.source
        self.changes.append(recorded if is_as_made else replace(recorded, cause=self._cause, source=""))
        who, assign = self.subject(change), self.rows.assign
        match change:
            case FieldChange():
                assign(who or self.campaign, change.field, change.after)
                if who and self._census:
                    self._census.update(who)
                self.rows.refits += change.field == "deleted"
            case ConditionChange() if who:
                conditions = [each for each in who.conditions if each.name != change.name]
                if change.after:
                    conditions.append(change.after)
                assign(who, "conditions", tuple(sorted(conditions, key=lambda each: each.name)))
                self.rows.refits += 1
            case UsesChange() if who:
                had = getattr(who, change.field)
                assign(
                    who, change.field, had.set(change.name, change.after) if change.after else had.delete(change.name)
                )
            case MemoryChange() if who:
                memories = who.memories.set(change.pillar, change.after)
                assign(who, "memories", memories.delete(change.pillar) if change.after == Memory() else memories)
            case SavedRollChange(name=name, after=saved) if who:
                assign(who, "saved_rolls", who.saved_rolls.set(name, saved) if saved else who.saved_rolls.delete(name))
            case SheetChange() if who:
                assign(who, "sheet", change.after)
                self.rows.refits += 1
            case BoardChange(after=bool()) if board := self.rows.get(BOARDS, change.board):
                assign(board, "open", change.after)
            case BoardChange() if board := self.rows.get(BOARDS, change.board):
                self._note_who_came_or_went(board.state, change.after)
                assign(board, "state", change.after)
                board.copy_listing()
            case StashChange():
                self._stash = change.after
                stashes.write(self.rows, change.after)
            case HomebrewChange():
                kept = {name: each for name, each in self.homebrew.items() if name not in change.before}
                self._homebrew = frozendict({**kept, **change.after})
                references.require_sound(self._homebrew, self.rows.pace)
                homebrew.write(self.rows, self._homebrew)


def _without_untouched_fighters(change: BoardChange) -> BoardChange:
    """Drop from a change to a fight the fighters and guns that it left alone.

    Taking it back merges them one by one, so it needs no others.
    """
    before, after = change.before, change.after
    if not isinstance(before, Fight) or not isinstance(after, Fight):
        return change

    def differing(fight: Fight, other: Fight) -> Fight:
        fighters = {number: each for number, each in fight.fighters.items() if each != other.fighters.get(number)}
        guns = {number: each for number, each in fight.guns.items() if each != other.guns.get(number)}
        return replace(fight, fighters=frozendict(fighters), guns=frozendict(guns))

    return replace(change, before=differing(before, after), after=differing(after, before))


def _could_make_unsound(change: Change) -> bool:
    """Whether a change could leave its character in a state that an import would reject.

    Most cannot: tracks are kept within their bounds as they move, and losing a condition is always safe.
    """
    match change:
        case ConditionChange() | SavedRollChange():
            return change.after is not None
        case FieldChange():
            return change.field in ("name", "npc", "owner_id", "deleted", "notes", "portrait")
    return isinstance(change, SheetChange | MemoryChange)


def _require_sound(character: Character) -> None:
    if flaw := soundness.flaw_in(character):
        raise Refusal(
            f"That would leave {character.name} in a state that play can't reach ({flaw}), so nothing changed."
        )
