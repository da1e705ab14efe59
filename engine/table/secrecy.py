"""Redaction. Every result passes through here on its way to a card, so a card cannot show what its reader may not know.

A result is walked whole, and each record in it is swapped for what the viewer may know of it. `rule_for` says how each
type is shown, and raises for a type that nobody has decided on.
"""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, Generic, TypeVar

from frozendict import frozendict

from engine import limits
from engine.content.book import Book
from engine.errors import BrokenPromise
from engine.records import striking
from engine.records.board import Fight, Request
from engine.records.changes import (
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    HomebrewChange,
    MemoryChange,
    RollsClosed,
    SavedRollChange,
    SheetChange,
    StashChange,
    TrackChange,
    UsesChange,
)
from engine.records.character import Character, Listing
from engine.records.entry import THE_TABLE, Entry, Viewer
from engine.records.journal import UNTITLED, Note
from engine.records.morale import Intimidation
from engine.records.revisions import Revision
from engine.records.roll import Roll, Stray
from engine.records.speech import Speech
from engine.rules.combat.fighters import Fighter
from engine.rules.consequences import consequences, point_names
from engine.rules.effects.conditions import Condition
from engine.rules.effects.firing import Fired
from engine.rules.modifiers import Modifier
from engine.rules.plain_dice import TrackDice
from engine.rules.resolve import Backlash
from engine.rules.sheets.penalties import TRACK_SOURCES
from engine.rules.sheets.tracks import Health, Track, health
from engine.store.mapping import ENTRIES
from engine.table.public_types import PUBLIC
from engine.table.table import Report, Table

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
NO_TN = 0  # stands in for a hidden TN
_WITHHELD = object()  # in place of a value that is left out of its collection
_NO_WALLS = THE_TABLE.shut
_SCALARS = (int, str, NoneType, float, bytes, Enum)
_VIEW_MODULES = ("engine.actions.", "engine.table.table")  # Their classes only gather other values for a card.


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
    to_ping: None = None
    portrait: str | None = None
    size: int | None = None  # of a Horde, which anyone can count

    # These read only the conditions, which are public.
    has = Character.has
    is_a_foe = Character.is_a_foe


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
    is_walled: bool = False  # It is private only for a place that it tells of.

    @property
    def by_table(self) -> T_co:
        """The table's copy. Asking for it raises if the result is secret."""
        if self._by_table is None:
            raise BrokenPromise("a secret result was about to be shown to the table")
        return self._by_table


def seen(table: Table, result: T) -> Seen[T]:
    """Redact a result for the actor and for the table.

    It is the actor's alone if its `audience` is not everyone, or if it tells of a place that is shut to this one.
    """
    if getattr(result, "audience", "all") != "all":
        return Seen(redacted(table, table.viewer, result), False, None)
    redactor = _Redactor(table, table.everyone)
    by_table = redactor.any(result)
    if redactor.met_a_wall:
        return Seen(redacted(table, table.viewer, result), False, None, is_walled=True)
    # If nothing was kept from the table, nothing is kept from anyone.
    return Seen(result if by_table is result else redacted(table, table.viewer, result), True, by_table)


def for_the_table(table: Table, result: T) -> T:
    """Redact a result for everyone in the actor's channel."""
    return redacted(table, table.everyone, result)


def where_it_belongs(table: Table, result: T) -> T:
    """Redact a result for a public card that goes to its own channel, wherever the actor is."""
    return redacted(table, THE_TABLE, result)


def redacted(table: Table, viewer: Viewer, result: T) -> T:
    """Redact a result for one viewer. A GM gets it whole."""
    known: T = result if viewer.is_gm else _Redactor(table, viewer).any(result)
    return known


class _Redactor:
    """The rules for what one viewer, who is no GM, may know of each kind of value."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self._table, self._viewer = table, viewer
        self.met_a_wall = False  # An open entry was withheld, for the place that it was made in.

    def any(self, value: Any) -> Any:
        """What the viewer may know of a value. It is the very same object if there is nothing in it to hide."""
        rule = rule_for(value.__class__)
        return rule(self, value) if rule else value

    def _fields(self, view: Any) -> Any:
        """Redact each field of a dataclass. A board's card is the same for all who see it, wherever it was answered."""
        entry = getattr(view, "entry", None)
        is_a_boards_card = isinstance(entry, Entry) and entry.board == entry.number
        if is_a_boards_card and self._viewer.shut is not _NO_WALLS and self._sees(view.entry):
            return _Redactor(self._table, self._viewer._replace(shut=_NO_WALLS))._fields(view)
        changed = {
            name: known
            for name in view.__dataclass_fields__
            if (rule := rule_for((part := getattr(view, name)).__class__)) and (known := rule(self, part)) is not part
        }
        return replace(view, **changed) if changed else view

    def _values(self, mapping: Mapping[Any, Any]) -> Mapping[Any, Any]:
        known = [self.any(each) for each in mapping.values()]
        return mapping if _same(known, mapping.values()) else frozendict(zip(mapping, known, strict=True))

    def _items(self, items: Any) -> Any:
        """Redact each item of a collection, and leave out those that are withheld."""
        known = [each for each in map(self.any, items) if each is not _WITHHELD]
        if _same(known, items):
            return items
        return type(items)(*known) if hasattr(items, "_fields") else type(items)(known)

    def _report(self, report: Report) -> Any:
        if self._sees(report.entry):
            return self._fields(report)
        # The whole report is replaced, since even which buttons apply would tell how the roll went.
        return Stub(self._entry(report.entry), self._roller_only(report), (), *self._backlash(report.entry))

    def _listing(self, listing: Listing) -> object:
        return listing if self._viewer.has_met(listing) else _WITHHELD

    def _fight(self, fight: Fight) -> Fight:
        in_sight = {number: self._fighter(each) for number, each in fight.fighters.items() if not each.hidden}
        distance = None if fight.distance is None else 0  # Where foes start is where hidden ones may be.
        return replace(fight, distance=distance, fighters=frozendict(in_sight), guns=frozendict(), morale=frozendict())

    def _fighter(self, fighter: Fighter) -> Fighter:
        fighter = replace(fighter, met=()) if fighter.met else fighter  # One who is immune meets an aura unawares.
        return replace(fighter, quick=0) if fighter.npc else fighter

    def _request(self, request: Request) -> Request:
        return replace(request, tn=NO_TN) if request.hide else request

    def _track_dice(self, dice: TrackDice) -> TrackDice:
        """Leave out NPCs' throws, which would tell how far their tracks moved."""
        players = [number for number, each in self._table.people(dice.throws).items() if not each.npc]
        return replace(dice, throws=frozendict({number: dice.throws[number] for number in players}))

    def _sees(self, entry: Entry) -> bool:
        is_seen = self._viewer.sees(entry)
        self.met_a_wall |= not is_seen and entry.audience == "all"
        return is_seen

    def _backlash(self, entry: Entry) -> tuple[Backlash | None, tuple[Change, ...]]:
        """The Backlash of a player's secret roll, and its changes. Their sheet and the pool would show it anyway."""
        roll = entry.detail
        if not isinstance(roll, Roll) or entry.audience != "roller" or entry.undone_by or not roll.outcome.backlash:
            return None, ()
        points = point_names(consequences(roll.outcome._replace(fumble=False)))
        return roll.outcome.backlash, self._changes(tuple(each for each in roll.standing if each.cause in points))

    def _roller_only(self, report: Report) -> Any:
        """The report's people, cut down to the character who rolled."""
        return self.any({report.character.number: report.character} if report.character else {})

    def _character(self, character: Character) -> Character | Outline:
        """Outline an NPC, and blank the Memories, Notes and saved rolls of another player's character."""
        if character.npc:
            stranger = Outline(character.number, "Someone", character.health, character.deleted, character.reacted, ())
            if not self._viewer.has_met(character):
                return stranger
            return replace(
                stranger,
                name=character.name,
                conditions=character.conditions,
                portrait=character.portrait,
                size=character.size,
            )
        has_secrets = character.notes or character.saved_rolls or any(each.text for each in character.memories.values())
        if character.owner_id == self._viewer.user_id or not has_secrets:
            return character
        blanked = {pillar: replace(memory, text="") for pillar, memory in character.memories.items()}
        return replace(character, memories=frozendict(blanked), notes="", saved_rolls=frozendict())

    def _entry(self, entry: Entry) -> Entry:
        """Redact an entry's roll and changes. One that the viewer may not see loses them, and its note."""
        if not self._sees(entry):
            return replace(entry, note="", detail=None, changes=(), awaits_apply=False)
        detail = entry.detail
        if isinstance(detail, Roll):
            detail = self._roll(detail, entry.character)
        elif isinstance(detail, Revision):
            revised = self._table.rows.get(ENTRIES, entry.parent)
            roller = revised.character if revised else entry.character
            detail = replace(detail, before=self._roll(detail.before, roller), after=self._roll(detail.after, roller))
        elif isinstance(detail, Speech) and entry.undone_by:
            detail = replace(detail, text="")
        else:
            detail = self.any(detail)
        changes = self._changes(entry.changes)
        unchanged = detail is entry.detail and changes is entry.changes
        return entry if unchanged else replace(entry, detail=detail, changes=changes)

    def _roll(self, roll: Roll, roller: int | None) -> Roll:
        """Redact a roll's standing changes, its ranks if an NPC made it, and NPCs' rules that nobody has seen act."""
        if unseen := [each for each in roll.yet_to_act if self._is_an_npcs_own(each, roller)]:
            roll = replace(roll, fired=tuple(each for each in roll.fired if each not in unseen))
        if roll.stray and not roll.stray_hit:
            roll = replace(roll, stray=Stray(face=roll.stray.face) if roll.may_stray else None)
        if (standing := self._changes(roll.standing)) is not roll.standing:
            roll = replace(roll, standing=standing)
        if isinstance(roll.purpose, Intimidation) and roll.purpose.check and not roll.success:
            roll = replace(roll, purpose=replace(roll.purpose, check=None))  # Its target has not had to make it.
        who = self._table.person(roller)
        return _without_ranks(roll) if who and who.npc else roll

    def _is_an_npcs_own(self, fired: Fired, roller: int | None) -> bool:
        owner = self._table.person(fired.by or fired.whose or roller)
        return fired.how == "passive" and owner is not None and owner.npc

    def _changes(self, changes: tuple[Change, ...]) -> tuple[Change, ...]:
        known = tuple(each for each in map(self.any, changes) if each is not _WITHHELD)
        return changes if known == changes else known

    def _change(self, change: Change) -> Any:
        """Redact one change, or withhold it."""
        if change.secret:
            return _WITHHELD
        if change.character is None:
            return self._fields(change) if isinstance(change, BoardChange) else change
        who = self._table.person(change.character)
        if who is None:
            return _WITHHELD
        if who.npc:
            is_of_a_size = who.size is not None and isinstance(change, TrackChange) and change.track is Track.VITALITY
            if not self._viewer.has_met(who):
                return _WITHHELD
            return change if is_of_a_size or isinstance(change, ConditionChange) else _health_change(change, who)
        if isinstance(change, SavedRollChange) and who.owner_id != self._viewer.user_id:
            return _WITHHELD
        if isinstance(change, FieldChange) and change.field == "notes":
            before, after = _masked(str(change.before), str(change.after))
            return replace(change, before=before, after=after)
        return _without_text(change) if isinstance(change, MemoryChange) else change


Rule = Callable[[_Redactor, Any], Any]
_CHANGES = (
    *(BoardChange, ConditionChange, FieldChange, MemoryChange, RollsClosed),
    *(SavedRollChange, SheetChange, StashChange, TrackChange, UsesChange),
)
REDACTED: dict[type, Rule] = {
    Book: lambda redactor, book: book.public,
    Character: _Redactor._character,
    Entry: _Redactor._entry,
    Fight: _Redactor._fight,
    Fighter: _Redactor._fighter,
    HomebrewChange: lambda redactor, change: _WITHHELD,
    Listing: _Redactor._listing,
    Note: lambda redactor, note: Note(title=UNTITLED, by_gm=True) if note.is_private else note,
    Request: _Redactor._request,
    TrackDice: _Redactor._track_dice,
    **dict.fromkeys(_CHANGES, _Redactor._change),
}


def redacted_by_field(view: type[T]) -> type[T]:
    """Declare that a dataclass from outside `engine.actions` only gathers other values, each redacted on its own."""
    REDACTED[view] = _Redactor._fields
    return view


@cache
def rule_for(kind: type) -> Rule | None:
    """The method that redacts values of a type, or None if anyone may see them whole. An unknown type raises."""
    if kind in REDACTED:
        return REDACTED[kind]
    if kind in PUBLIC or kind in (Outline, HealthChange) or issubclass(kind, _SCALARS):
        return None
    if issubclass(kind, Mapping):
        return _Redactor._values
    if issubclass(kind, Report):
        return _Redactor._report
    is_a_view = kind.__module__.startswith(_VIEW_MODULES)
    if kind in (list, tuple, set, frozenset) or (is_a_view and issubclass(kind, tuple)):
        return _Redactor._items
    if is_a_view and is_dataclass(kind):
        return _Redactor._fields
    raise BrokenPromise(
        f"{kind.__module__}.{kind.__qualname__} is private: list it in `public_types`, or give it a rule in `secrecy`"
    )


def _same(known: Sequence[Any], whole: Collection[Any]) -> bool:
    """Whether redaction left every item the very same object."""
    return len(known) == len(whole) and all(map(operator.is_, known, whole))


def _health_change(change: Change, npc: Character) -> object:
    """A known NPC's change of Vitality, as its health before and after. Any other change is withheld."""
    if not (isinstance(change, TrackChange) and change.track is Track.VITALITY):
        return _WITHHELD
    before, after = (health(value, change.maximum, npc.sheet.dead_at) for value in (change.before, change.after))
    return HealthChange(character=npc.number, cause=change.cause, before=before, after=after)


def _masked(old: str, new: str) -> tuple[str, str]:
    """Replace a private text's old and new values with stand-ins, which tell only if it is set and if it changed."""
    masks = {new: "(the new text)", old: "(the old text)", "": ""}
    return masks[old], masks[new]


def _without_text(change: MemoryChange) -> MemoryChange:
    """Mask the text in a change to a Memory."""
    old, new = _masked(change.before.text, change.after.text)
    return replace(change, before=replace(change.before, text=old), after=replace(change.after, text=new))


def _without_ranks(roll: Roll) -> Roll:
    """Restate an NPC's roll with the same dice and outcome, from a pool that says nothing of its sheet."""
    if roll.further:
        return striking.join([_without_ranks(each) for each in roll.strikes])
    declaration, terms = roll.declaration, roll.declaration.terms
    if declaration.unskilled and not terms.discard and declaration.pool < limits.DICE:
        declaration = replace(declaration, pool=declaration.pool + 1, unskilled=False)
    declaration = replace(declaration, modifiers=tuple(map(_unnamed, terms.modifiers)))
    left_out, ignored = (tuple(map(_unnamed, each)) for each in (roll.left_out, roll.ignored))
    return replace(roll, ranks="", declaration=declaration, left_out=left_out, ignored=ignored)


def _unnamed(modifier: Modifier) -> Modifier:
    """Rename a Depleted or Erosion penalty, whose name would give an NPC's tracks away."""
    from_a_track = modifier.automatic and modifier.source in TRACK_SOURCES
    return replace(modifier, name="Hindered", source=None) if from_a_track else modifier
