"""Take changes back: within each track's bounds, setting nothing else off, and leaving later changes alone."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from engine.records.changes import Change, TrackChange, ValueChange
from engine.table.ledger import Ledger


def take_back(ledger: Ledger, changes: Sequence[Change]) -> list[Change]:
    """Newest first. Returns the changes that could not be taken back in full."""
    missed: list[Change] = []
    for change in reversed(changes):
        if change.character is not None and ledger.subject(change) is None:
            continue  # forgotten at its player's request
        if not (_track(ledger, change) if isinstance(change, TrackChange) else _value(ledger, change)):
            missed.append(change)
    return missed


def _track(ledger: Ledger, change: TrackChange) -> bool:
    who, track = ledger.subject(change), change.track
    if ledger.generation(who, track) > change.at:
        return change.before == change.after
    wanted = ledger.value(who, track) + change.before - change.after
    value = ledger.bounded(who, track, wanted)
    ledger.move(who, track, value, generation=change.generations[0] if change.generations else None)
    return value == wanted


def _value(ledger: Ledger, change: ValueChange) -> bool:
    current = ledger.current(change)
    restored, whole = _rewound(current, change.before, change.after)
    ledger.apply(replace(change, before=current, after=restored))
    return whole


def _rewound(current: Any, before: Any, after: Any) -> tuple[Any, bool]:
    """`current`, with each part that still stands as `after` put back as `before`; and whether that was every part."""
    if before == after or current == before:
        return current, True
    if current == after:
        return before, True
    three = (current, before, after)
    if all(isinstance(each, dict) for each in three):
        parts = {name: _rewound(*(each.get(name) for each in three)) for name in {**before, **after, **current}}
        return {name: value for name, (value, _) in parts.items() if value is not None}, all(
            ok for _, ok in parts.values()
        )
    if all(is_dataclass(each) for each in three):
        parts = {field.name: _rewound(*(getattr(each, field.name) for each in three)) for field in fields(current)}
        return replace(current, **{name: value for name, (value, _) in parts.items()}), all(
            ok for _, ok in parts.values()
        )
    return current, False
