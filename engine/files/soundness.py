"""Checks on imported records that their types alone cannot make."""

from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter

from engine import limits
from engine.errors import Refusal
from engine.files.envelope import require, validated
from engine.records.campaign import Campaign
from engine.records.changes import Change, FieldChange, FieldName
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Revision, Roll
from engine.rules.combat.weapons import GRIEVOUS_WOUNDS
from engine.rules.dice import SIDES
from engine.rules.modifiers import stack
from engine.rules.sheets.sheet import FIGURE_RANGES
from engine.rules.sheets.tracks import SHEET_TRACKS, within_bounds

NUMBERS, IDS = range(2**30), range(1, 2**63)
LATEST_SECOND = 10**11
_FIELD_TYPES: dict[bool, dict[str, TypeAdapter[Any]]] = {  # by whether the field is the campaign's
    record is Campaign: {
        name: TypeAdapter(kind) for name, kind in get_type_hints(record).items() if name in get_args(FieldName)
    }
    for record in (Character, Campaign)
}


def check_character(character: Character, place: str) -> None:
    require(character.name.strip(), f"{place}.name", "is empty")
    for figure, value in character.sheet.overrides.items():
        require(value in FIGURE_RANGES[figure], f"{place}.sheet.overrides.{figure}", "is out of range")
    for track in SHEET_TRACKS:
        value = character.value(track)
        require(
            value == within_bounds(track, value, character.sheet), f"{place}.{track}", "is outside the sheet's range"
        )
    require(0 <= character.owed <= len(character.intact), f"{place}.owed", "is more than the Memories left")
    require(
        len(character.conditions) <= limits.CONDITIONS + len(GRIEVOUS_WOUNDS),
        f"{place}.conditions",
        f"has over {limits.CONDITIONS}",
    )
    for condition in character.conditions:
        fits = all(
            abs(each.value) <= limits.MODIFIER_SIZE and len(each.name) <= limits.NAME for each in condition.modifiers
        )
        require(
            fits and len(condition.modifiers) <= limits.MODIFIERS,
            f"{place}.conditions",
            "has modifiers over the limits",
        )
    stack(each for condition in character.conditions for each in condition.modifiers)


def check_entry(entry: Entry, place: str) -> None:
    for name in ("character", "parent", "board", "undone_by"):
        require((getattr(entry, name) or 0) in NUMBERS, f"{place}.{name}", "is out of range")
    for name in ("actor_id", "channel_id"):
        require((getattr(entry, name) or 1) in IDS, f"{place}.{name}", "is not a Discord id")
    require(
        all(number in NUMBERS[1:] for number in entry.involved), f"{place}.changes", "names an impossible character"
    )
    require(len(entry.note) <= limits.NOTE and len(entry.title) <= limits.NAME, f"{place}.note", "is too long")
    require(0 <= entry.created_at < LATEST_SECOND, f"{place}.created_at", "is not a time in seconds")
    _check_changes(entry.changes, f"{place}.changes")
    detail = entry.detail
    agrees = isinstance(detail, Roll) == (entry.kind == "roll") and isinstance(detail, Revision) == (
        entry.kind == "revision"
    )
    require(agrees, f"{place}.detail", f"does not fit a {entry.kind}")
    for roll in (
        [detail] if isinstance(detail, Roll) else [detail.before, detail.after] if isinstance(detail, Revision) else []
    ):
        _check_roll(roll, f"{place}.detail")


def _check_changes(changes: tuple[Change, ...], place: str) -> None:
    """An undo writes these values back, so each must suit the field it names."""
    for change in changes:
        if isinstance(change, FieldChange):
            adapter = _FIELD_TYPES[change.character is None].get(change.field)
            require(adapter, place, f"cannot change {change.field} there")
            for value in (change.before, change.after):
                require(
                    adapter and validated(adapter, value, place) == value,
                    place,
                    f"has the wrong kind of {change.field}",
                )


def _check_roll(roll: Roll, place: str) -> None:
    _check_changes(roll.standing, f"{place}.standing")
    try:
        count = roll.declaration.terms.dice
    except Refusal as refusal:
        raise Refusal(f"Field {place}.declaration: {refusal}") from None
    for dice in (roll.dice, roll.first_dice or roll.dice):
        possible = len(dice) == count and all(die and all(1 <= face <= SIDES for face in die) for die in dice)
        require(possible, f"{place}.dice", "could not have been rolled")
