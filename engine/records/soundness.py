"""What a stored record must satisfy beyond the ranges on its fields. Play, undo and import all ask here."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from engine import limits
from engine.errors import Refusal
from engine.records.bounds import Number
from engine.records.campaign import Campaign
from engine.records.changes import Change, FieldChange, FieldName
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.records.revisions import Revision
from engine.records.roll import Roll
from engine.records.speech import Speech
from engine.rules.combat.weapons import Quality
from engine.rules.dice import SIDES
from engine.rules.effects.conditions import require_consistent
from engine.rules.effects.fields import MODIFIER_FIELDS
from engine.rules.sheets.sheet import FIGURE_RANGES, Sheet
from engine.rules.sheets.tracks import SHEET_TRACKS, within_bounds

UNSOUND_WEAPON = "has a weapon whose name or qualities are over the limits"
_CHARACTER = TypeAdapter(Character)
_DETAILS = {"roll": Roll, "revision": Revision, "speech": Speech}  # of the kinds of entry that must have one
_NUMBERS = TypeAdapter(set[Number])
_FIELD_TYPES: dict[tuple[type, str], TypeAdapter[Any]] = {
    (record, name): TypeAdapter(kind)
    for record in (Character, Campaign)
    for name, kind in get_type_hints(record, include_extras=True).items()
    if name in get_args(FieldName)
}


class Flaw(NamedTuple):
    """Something wrong with a record, and the field that it is in."""

    field: str
    problem: str

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}"


def flaw_in(character: Character) -> Flaw | None:
    """The first thing wrong with a character, its fields' own ranges included."""
    try:
        _CHARACTER.validate_python(_CHARACTER.dump_python(character))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        return Flaw(".".join(map(str, first["loc"])), first["msg"])
    return next(_character_flaws(character), None)


def _character_flaws(character: Character) -> Iterator[Flaw]:
    if not character.name.strip():
        yield Flaw("name", "is empty")
    if character.npc != (character.owner_id is None):
        yield Flaw("owner_id", "an NPC has no player, and every other character has one")
    if character.sheet.horde and not character.npc:
        yield Flaw("sheet.horde", "only an NPC can be a Horde")
    for figure, value in character.sheet.overrides.items():
        if value not in FIGURE_RANGES[figure]:
            yield Flaw(f"sheet.overrides.{figure}", "is out of range")
    if not has_sound_weapons(character.sheet):
        yield Flaw("sheet", UNSOUND_WEAPON)
    for track in SHEET_TRACKS:
        if character.value(track) != within_bounds(track, character.value(track), character.sheet):
            yield Flaw(track, "is outside the sheet's range")
    if len(character.saved_rolls) > limits.SAVED_ROLLS:
        yield Flaw("saved_rolls", f"has over {limits.SAVED_ROLLS}")
    if not 0 <= character.owed <= len(character.intact):
        yield Flaw("owed", "is more than the Memories left")
    if sum(each.counts_toward_the_limit for each in character.conditions) > limits.CONDITIONS:
        yield Flaw("conditions", f"has over {limits.CONDITIONS}")
    rules = (rule for condition in character.conditions for rule in condition.rules)
    sizes = (amount.base for rule in rules for name, amount in rule.do.amounts.items() if name in MODIFIER_FIELDS)
    if any(abs(each) > limits.FIGURE for each in sizes):
        yield Flaw("conditions", "has modifiers over the limits")
    try:
        require_consistent(character.conditions)
    except Refusal as contradiction:
        yield Flaw("conditions", str(contradiction).rstrip("."))


def has_sound_weapons(sheet: Sheet) -> bool:
    weapons = [each.weapon for each in (sheet.held, *sheet.items.values()) if each and each.weapon]
    return all(0 < len(each.name) <= limits.NAME and len(each.qualities) <= len(Quality) for each in weapons)


def flaw_in_entry(entry: Entry) -> Flaw | None:
    """The first thing wrong with an entry, beyond the ranges on its fields."""
    return next(_entry_flaws(entry), None)


def _entry_flaws(entry: Entry) -> Iterator[Flaw]:
    if not _fits(_NUMBERS, entry.involved):
        yield Flaw("changes", "names an impossible character")
    yield from _change_flaws(entry.changes, "changes")
    detail = entry.detail
    if any(isinstance(detail, shape) != (entry.kind == kind) for kind, shape in _DETAILS.items()):
        yield Flaw("detail", f"does not fit a {entry.kind}")
    if entry.kind == "speech" and entry.audience != "all":
        yield Flaw("audience", "speech is always public")
    if isinstance(detail, Roll):
        yield from _roll_flaws(detail)
    elif isinstance(detail, Revision):
        yield from _roll_flaws(detail.before)
        yield from _roll_flaws(detail.after)


def _change_flaws(changes: tuple[Change, ...], place: str) -> Iterator[Flaw]:
    """Yield a flaw for each logged change whose values do not suit its field.

    An undo would write them back.
    """
    for change in changes:
        if isinstance(change, FieldChange):
            adapter = _FIELD_TYPES.get((Campaign if change.character is None else Character, change.field))
            if adapter is None:
                yield Flaw(place, f"cannot change {change.field} there")
            elif not (_fits(adapter, change.before) and _fits(adapter, change.after)):
                yield Flaw(place, f"has the wrong kind of {change.field}")


def _fits(adapter: TypeAdapter[Any], value: object) -> bool:
    try:
        adapter.validate_python(value, strict=True)
    except ValidationError:
        return False
    return True


def _roll_flaws(roll: Roll) -> Iterator[Flaw]:
    yield from _change_flaws(roll.standing, "detail.standing")
    if roll.further and not isinstance(roll.purpose, Attack):
        yield Flaw("detail.further", "belongs to an attack")
        return
    try:
        count, *_ = [each.declaration.terms.dice for each in roll.strikes]
    except Refusal as refusal:
        yield Flaw("detail.declaration", str(refusal).rstrip("."))
        return
    for answer in roll.answers:
        has_its_dice = len(answer.thrown) == len(answer.positions) or not (answer.thrown or answer.works)
        is_whole = has_its_dice and len(answer.replaced) == (count if answer.rerolls else 0)
        faces = (face for die in (*answer.thrown, *answer.replaced) for face in die or (0,))
        if not is_whole or max(answer.positions, default=0) >= count or not all(1 <= each <= SIDES for each in faces):
            yield Flaw("detail.answers", "could not have been rolled")
    for dice in (roll.dice, roll.first_dice or roll.dice):
        if len(dice) != count or not all(die and all(1 <= face <= SIDES for face in die) for die in dice):
            yield Flaw("detail.dice", "could not have been rolled")
