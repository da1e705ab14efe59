"""Take changes back: within each track's bounds, setting nothing else off, and leaving later changes alone."""

from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass, replace
from typing import Any

from frozendict import frozendict

from engine.errors import Refusal
from engine.records.changes import (
    Change,
    MemoryChange,
    SheetChange,
    StashChange,
    TrackChange,
    UsesChange,
    ValueChange,
    one_by_one,
)
from engine.records.character import Character
from engine.records.saved_rolls import SavedRoll
from engine.rules.effects.durations import Uses
from engine.rules.sheets.gear import Held
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.store.mapping import CHARACTERS, ENTRIES
from engine.store.schema import THE_POOL
from engine.table import bargains
from engine.table.bargains import BARGAIN, stands_in_the_way
from engine.table.books import book_of
from engine.table.ledger import Ledger
from engine.table.stash import TheStash
from engine.values import fields_of


def take_back(ledger: Ledger, changes: Sequence[Change]) -> list[Change]:
    """Take these changes back, newest first. Returns those that could not be taken back in full."""
    missed: list[Change] = []
    history.load(ledger.rows, CHARACTERS, (each.character for each in changes))
    for change in reversed(list(one_by_one(changes))):
        who = ledger.subject(change)
        if change.character is not None and who is None:
            continue  # The character was erased at its player's request.
        if isinstance(change, StashChange) and change.cause == BARGAIN:
            bargains.take_back_from(TheStash(ledger), change)
            in_full = True
        elif who and change.cause == BARGAIN:
            in_full = _take_back_bargain(ledger, who, change)
        else:
            in_full = _take_back_change(ledger, change)
        if not in_full:
            missed.append(change)
    return missed


def reverse_exactly(ledger: Ledger, changes: Sequence[Change]) -> None:
    """Reverse changes that nothing has built on, as Redo does with an undo's.

    Bounds are not checked, since the sheet that sets them may be changing too.
    """
    history.load(ledger.rows, CHARACTERS, (each.character for each in changes))
    for change in reversed(list(one_by_one(changes))):
        who = ledger.subject(change)
        if change.character is not None and who is None:
            continue
        _require_goods_as_left(ledger, who, change)
        if isinstance(change, TrackChange):
            value = ledger.value(who, change.track) + change.before - change.after
            ledger.move(who, change.track, value, generation=change.generations[0] if change.generations else None)
        else:
            current = ledger.current(change)
            ledger.apply(replace(change, before=current, after=_rewound(current, change.before, change.after)[0]))


def _require_goods_as_left(ledger: Ledger, who: Character | None, change: TrackChange | ValueChange) -> None:
    """Refuse to reverse a change of goods or money in part, as a Redo would if another had moved them since."""
    match change:
        case TrackChange(track=Track.XP | Track.SCRIP) if who:
            value = who.value(change.track) + change.before - change.after
            has_moved = value != ledger.bounded(who, change.track, value)
        case SheetChange() if who and bargains.moved_gear(change.before, change.after):
            has_moved = bargains.moved_gear(who.sheet, change.after)
        case StashChange():
            has_moved = ledger.stash != change.after
        case _:
            return
    if has_moved:
        has = f"{who.name} has" if who else "the stash holds"
        raise Refusal(f"What {has} has changed since that undo, so it can't be put back. Do it again by hand.")


def _take_back_change(ledger: Ledger, change: TrackChange | ValueChange) -> bool:
    """Take back one change. Returns whether it went back in full."""
    return _take_back_track(ledger, change) if isinstance(change, TrackChange) else _take_back_value(ledger, change)


def _take_back_bargain(ledger: Ledger, who: Character, change: TrackChange | ValueChange) -> bool:
    """Take back one change of a purchase, a gift or an award. Returns whether it went back in full.

    Refuses if what was gained can no longer be given up.
    """
    match change:
        case TrackChange(track=Track.XP | Track.SCRIP) if ledger.generation(who, change.track) <= change.at:
            bargains.require_it_fits_back(who, change.track, change.after - change.before)
            ledger.shift(who, change.track, change.before - change.after)
            return True
        case TrackChange(track=Track.SCRIP):
            raise stands_in_the_way(f"#{ledger.generation(who, change.track)} has since set {who.name}'s Scrip")
        case TrackChange(track=Track.EROSION):
            if not _take_back_track(ledger, change):
                raise stands_in_the_way(f"{who.name}'s Erosion has since been set, or has no room for it")
            return True
        case MemoryChange() if who.memory(change.pillar).burnt:
            raise stands_in_the_way(f"{who.name}'s {change.pillar} has burnt again")
        case SheetChange() if bargains.moved_gear(change.before, change.after):
            current, restored = who.sheet, bargains.gear_taken_back(who, change.before, change.after)
            ledger.apply(replace(change, before=current, after=restored))
            return restored != current
        case SheetChange():
            restored, whole = _rewound(who.sheet, change.before, change.after)
            if not whole:
                raise stands_in_the_way(f"what {who.name} bought has been raised or changed since")
            bargains.require_nothing_built_on(book_of(ledger.rows), who, change.after, restored)
    return _take_back_change(ledger, change)


def _take_back_track(ledger: Ledger, change: TrackChange) -> bool:
    """Move a track back, unless it has since been set outright. Returns whether it went back in full."""
    who, track = ledger.subject(change), change.track
    if ledger.generation(who, track) > change.at:
        return change.before == change.after
    now, amount = ledger.value(who, track), change.before - change.after
    moved = _still_felt(ledger, change, amount + _overflow_against(ledger, change))
    value = ledger.bounded(who, track, now + moved)
    generation = change.generations[0] if change.generations else None
    ledger.move(
        who, track, value, generation=generation, overflow=0 if generation is not None else now + amount - value
    )
    return value == now + amount


def _overflow_against(ledger: Ledger, change: TrackChange) -> int:
    """Return how much of this change an earlier undo has already cancelled.

    For example, undoing a Mettle cost cancels the Surge after it if the refund does not fit under the cap.
    """
    if change.at == ledger.campaign.last_entry or change.generations:
        return 0
    later = history.undos_since(ledger.rows, change.character or THE_POOL, change.track, change.at)
    moves = (each for each in (*ledger.changes, *(c for entry in later for c in entry.changes)))
    place = change.character, change.track
    overflow = sum(
        each.overflow for each in moves if isinstance(each, TrackChange) and (each.character, each.track) == place
    )
    made = change.after - change.before
    return min(overflow, made, key=abs) if overflow * made > 0 else 0


def _still_felt(ledger: Ledger, change: TrackChange, amount: int) -> int:
    """Return how far to move a track back: no further than would have kept it in bounds at every moment since.

    A point of Strain that a rest has eased is gone, and taking it back must not cancel a newer one.
    """
    who = ledger.subject(change)
    if change.at == ledger.campaign.last_entry:
        return amount
    value = ledger.value(who, change.track)
    for entry in history.moving_since(ledger.rows, who.number if who else THE_POOL, change.track, change.at):
        for later in reversed(entry.standing):
            if isinstance(later, TrackChange) and (later.character, later.track) == (change.character, change.track):
                value -= later.after - later.before
                room = ledger.bounded(who, change.track, value + amount) - ledger.bounded(who, change.track, value)
                amount = min(amount, room, key=abs)
    return amount


def _take_back_value(ledger: Ledger, change: ValueChange) -> bool:
    """Put back each part of a value that has not changed since. Returns whether that was all of it."""
    current = ledger.current(change)
    if isinstance(change, UsesChange) and _is_overtaken(ledger, change, current):
        return current is None
    restored, whole = _rewound(current, change.before, change.after)
    ledger.apply(replace(change, before=current, after=restored))
    return whole


def _is_overtaken(ledger: Ledger, change: UsesChange, current: Uses | None) -> bool:
    """Whether a change to a count of uses must be left alone.

    That is so if the count belongs to a later scene by now, or the use that would come back has been undone.
    """
    if change.after is None and change.before:
        first_use = ledger.rows.get(ENTRIES, change.before.since)
        return change.before.count == 1 and bool(first_use and first_use.undone_by)
    return bool(current and change.after and current.since != change.after.since)


def _rewound(current: Any, before: Any, after: Any) -> tuple[Any, bool]:
    """Return `current` with each part that still equals `after` put back to `before`, and whether all were."""
    if before == after or current == before:
        return current, True
    if current == after:
        return before, True
    if all(isinstance(each, Mapping) for each in (current, before, after)):
        parts, whole = _rewound_parts(current, before, after)
        return frozendict({name: value for name, value in parts.items() if value is not None}), whole
    if all(is_dataclass(each) for each in (current, before, after)) and not isinstance(current, Held | SavedRoll):
        parts, whole = _rewound_parts(fields_of(current), fields_of(before), fields_of(after))
        return replace(current, **parts), whole
    return current, False


def _rewound_parts(
    current: Mapping[Any, Any], before: Mapping[Any, Any], after: Mapping[Any, Any]
) -> tuple[dict[Any, Any], bool]:
    """Apply `_rewound` to each key of three mappings."""
    parts, whole = {}, True
    for name in {**current, **before, **after}:  # In their present order, by which foes draw lots.
        parts[name], restored = _rewound(current.get(name), before.get(name), after.get(name))
        whole = whole and restored
    return parts, whole
