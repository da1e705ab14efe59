"""Redaction: every result passes through here on its way to a card, which so cannot show what it was never given.

A result is walked whole, whatever its type, and each record in it is swapped for what the viewer may know of it.
"""

import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from types import NoneType
from typing import Any, Generic, TypeVar

from frozendict import frozendict

from engine import limits
from engine.errors import BrokenPromise
from engine.records.board import Fight, Request
from engine.records.changes import (
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    MemoryChange,
    TrackChange,
    ValueChange,
)
from engine.records.character import Character, Listing
from engine.records.entry import THE_TABLE, Entry, Viewer
from engine.records.roll import Revision, Roll
from engine.rules.combat.count import Fighter
from engine.rules.consequences import consequences, point_names
from engine.rules.modifiers import Modifier
from engine.rules.resolve import Backlash
from engine.rules.sheets.effects import Condition
from engine.rules.sheets.penalties import TRACK_SOURCES
from engine.rules.sheets.tracks import Health, Track, health
from engine.store.mapping import ENTRIES
from engine.table.table import Report, Table

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
NO_TN = 0  # in place of a hidden one
_WITHHELD = object()
_AS_THEY_ARE = (int, str, NoneType, float, bytes, Roll)  # a roll is redacted with its entry


@dataclass(frozen=True)
class Outline:
    """What the table knows of an NPC. It stands in for the `Character`, and has no sheet, tracks or Memories."""

    number: int
    name: str
    health: Health | None
    deleted: bool
    reacted: bool
    conditions: tuple[Condition, ...]
    npc: bool = True
    owner_id: None = None
    portrait: str | None = None


@dataclass(frozen=True, kw_only=True)
class HealthChange:
    """What the table sees of a change to an NPC's Vitality. It stands in for the `TrackChange`."""

    character: int
    cause: str
    before: Health | None
    after: Health | None


@dataclass(frozen=True)
class Stub(Report):
    """What others know of a secret entry. It stands in for its `Report`."""

    backlash: Backlash | None = None
    backlash_changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Seen(Generic[T_co]):
    """A result for the person who asked, and for the table if they may have it at all."""

    by_actor: T_co
    is_public: bool
    _by_table: T_co | None

    @property
    def by_table(self) -> T_co:
        if self._by_table is None:
            raise BrokenPromise("a secret result was about to be shown to the table")
        return self._by_table


def seen(table: Table, result: T) -> Seen[T]:
    """A result with an `audience` other than everyone is the actor's alone."""
    if getattr(result, "audience", "all") != "all":
        return Seen(redacted(table, table.viewer, result), False, None)
    by_table = for_the_table(table, result)
    # If nothing was kept from the table, nothing is kept from anyone.
    return Seen(result if by_table is result else redacted(table, table.viewer, result), True, by_table)


def for_the_table(table: Table, result: T) -> T:
    return redacted(table, THE_TABLE, result)


def redacted(table: Table, viewer: Viewer, result: T) -> T:
    known: T = result if viewer.is_gm else _Redactor(table, viewer).any(result)
    return known


class _Redactor:
    def __init__(self, table: Table, viewer: Viewer) -> None:
        self._table, self._viewer = table, viewer

    def any(self, value: Any) -> Any:
        """The very same object, if there is nothing in it to hide."""
        if isinstance(value, _AS_THEY_ARE):
            return value
        match value:
            case Character():
                return self._character(value)
            case Entry():
                return self._entry(value)
            case Report() if not self._sees(value.entry):  # even which buttons apply would tell
                return Stub(self._entry(value.entry), self._roller_only(value), (), *self._backlash(value.entry))
            case Listing():
                return value if value.revealed or not value.npc else _WITHHELD
            case Fight():
                in_sight = {number: self.any(each) for number, each in value.fighters.items() if not each.hidden}
                return replace(value, fighters=frozendict(in_sight), guns=frozendict())
            case Request():
                return replace(value, tn=NO_TN) if value.hide else value
            case Fighter():
                return replace(value, quick=0) if value.npc else value
            case Mapping():
                known = [self.any(each) for each in value.values()]
                return value if _same(known, value.values()) else frozendict(zip(value, known, strict=True))
            case list() | tuple() | set() | frozenset():
                known = [each for each in map(self.any, value) if each is not _WITHHELD]
                if _same(known, value):
                    return value
                return type(value)(*known) if hasattr(value, "_fields") else type(value)(known)
        return self._change(value) if isinstance(value, TrackChange | ValueChange) else self._parts(value)

    def _parts(self, value: Any) -> Any:
        if not is_dataclass(value) or isinstance(value, type) or value.__module__.startswith("engine.rules."):
            return value
        changed = {
            name: known
            for name, part in vars(value).items()
            if not isinstance(part, _AS_THEY_ARE) and (known := self.any(part)) is not part
        }
        return replace(value, **changed) if changed else value

    def _sees(self, entry: Entry) -> bool:
        return self._viewer.sees(entry.audience, entry.actor_id)

    def _backlash(self, entry: Entry) -> tuple[Backlash | None, tuple[Change, ...]]:
        """A player's Backlash is told openly with what it changed, since their sheet and the pool would show it."""
        roll = entry.detail
        if not isinstance(roll, Roll) or entry.audience != "roller" or entry.undone_by or not roll.outcome.backlash:
            return None, ()
        points = point_names(consequences(roll.outcome._replace(fumble=False)))
        return roll.outcome.backlash, self._changes(tuple(each for each in roll.standing if each.cause in points))

    def _roller_only(self, report: Report) -> Any:
        return self.any({report.character.number: report.character} if report.character else {})

    def _character(self, character: Character) -> Character | Outline:
        if character.npc:
            stranger = Outline(character.number, "Someone", character.health, character.deleted, character.reacted, ())
            if not character.revealed:
                return stranger
            return replace(stranger, name=character.name, conditions=character.conditions, portrait=character.portrait)
        has_secrets = character.notes or any(each.text for each in character.memories.values())
        if character.owner_id == self._viewer.user_id or not has_secrets:
            return character
        blanked = {pillar: replace(memory, text="") for pillar, memory in character.memories.items()}
        return replace(character, memories=frozendict(blanked), notes="")

    def _entry(self, entry: Entry) -> Entry:
        if not self._sees(entry):
            return replace(entry, note="", detail=None, changes=(), awaits_apply=False)
        detail = entry.detail
        if isinstance(detail, Roll):
            detail = self._roll(detail, entry.character)
        elif isinstance(detail, Revision):
            revised = self._table.rows.get(ENTRIES, entry.parent)
            roller = revised.character if revised else entry.character
            detail = replace(detail, before=self._roll(detail.before, roller), after=self._roll(detail.after, roller))
        changes = self._changes(entry.changes)
        unchanged = detail is entry.detail and changes is entry.changes
        return entry if unchanged else replace(entry, detail=detail, changes=changes)

    def _roll(self, roll: Roll, roller: int | None) -> Roll:
        if (standing := self._changes(roll.standing)) is not roll.standing:
            roll = replace(roll, standing=standing)
        who = self._table.person(roller)
        return _without_ranks(roll) if who and who.npc else roll

    def _changes(self, changes: tuple[Change, ...]) -> tuple[Change, ...]:
        known = tuple(each for each in map(self._change, changes) if each is not _WITHHELD)
        return changes if known == changes else known

    def _change(self, change: Change) -> Any:
        if change.secret:
            return _WITHHELD
        if change.character is None:
            return self._parts(change) if isinstance(change, BoardChange) else change
        who = self._table.person(change.character)
        if who is None:
            return _WITHHELD
        if who.npc:
            return change if isinstance(change, ConditionChange) and who.revealed else _health_change(change, who)
        if isinstance(change, FieldChange) and change.field == "notes":
            before, after = _masked(str(change.before), str(change.after))
            return replace(change, before=before, after=after)
        return _without_text(change) if isinstance(change, MemoryChange) else change


def _same(known: Sequence[Any], whole: Collection[Any]) -> bool:
    return len(known) == len(whole) and all(map(operator.is_, known, whole))


def _health_change(change: Change, npc: Character) -> object:
    if not (isinstance(change, TrackChange) and change.track is Track.VITALITY and npc.revealed):
        return _WITHHELD
    before, after = (health(value, change.maximum, npc.sheet.dead_at) for value in (change.before, change.after))
    return HealthChange(character=npc.number, cause=change.cause, before=before, after=after)


def _masked(old: str, new: str) -> tuple[str, str]:
    """All that is left to tell is whether there is a text, and whether it changed."""
    masks = {new: "(the new text)", old: "(the old text)", "": ""}
    return masks[old], masks[new]


def _without_text(change: MemoryChange) -> MemoryChange:
    old, new = _masked(change.before.text, change.after.text)
    return replace(change, before=replace(change.before, text=old), after=replace(change.after, text=new))


def _without_ranks(roll: Roll) -> Roll:
    """The same dice and outcome, from a pool that says nothing of the NPC's sheet."""
    declaration, terms = roll.declaration, roll.declaration.terms
    if declaration.unskilled and not terms.discard and declaration.pool < limits.DICE:
        declaration = replace(declaration, pool=declaration.pool + 1, unskilled=False)
    declaration = replace(declaration, modifiers=tuple(map(_unnamed, terms.modifiers)))
    return replace(roll, ranks="", declaration=declaration, left_out=tuple(map(_unnamed, roll.left_out)))


def _unnamed(modifier: Modifier) -> Modifier:
    """Naming a Depleted or Erosion penalty would give the NPC's tracks away."""
    from_a_track = modifier.automatic and modifier.source in TRACK_SOURCES
    return replace(modifier, name="Hindered", source=None) if from_a_track else modifier
