"""The entries read from a sheet's text or a spreadsheet, checked and ready to lay over a sheet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from frozendict import frozendict

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Attribute, Figure, Sheet, Skill
from engine.rules.sheets.tracks import Track, within_bounds
from engine.text.lookup import Lookup
from engine.text.sheet_syntax import fields
from engine.text.sheet_syntax.fields import (
    CALLING,
    GEAR,
    METTLE_BOUGHT,
    NOTES,
    ORIGIN,
    OTHER_SPELLINGS,
    ROW_OF,
    ROWS,
    TALENTS,
    TRACKS,
    TRAGEDY,
    WEAPONS,
    NumberField,
    TextField,
)
from engine.text.sheet_syntax.holdings import Held, list_for, require_few
from engine.text.sheet_syntax.writing import sheet_lines
from engine.text.tidy import free_text, key, plain_signs, whole_number
from engine.text.weapons import as_weapon

NAME, WEAPON = fields.NAME, fields.WEAPON

# From each spelling to its field's label.
NUMBER_FIELDS: dict[str, str] = {row.label: row.label for row in ROWS if isinstance(row, NumberField)} | OTHER_SPELLINGS
TEXT_FIELDS: dict[str, str] = {row.label: row.label for row in ROWS if isinstance(row, TextField)}
FIELDS = Lookup(
    "attribute, skill or figure",
    [*NUMBER_FIELDS.items(), *TEXT_FIELDS.items()],
    str,
    "/help sheets lists what a sheet can hold.",
    by_start_only=True,
)
_K = TypeVar("_K")
_V = TypeVar("_V")


@dataclass
class SheetDraft:
    numbers: dict[str, int | None] = field(default_factory=dict)  # None returns a figure to its formula
    texts: dict[str, str] = field(default_factory=dict)
    specializations: dict[Skill, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    lists: dict[str, Held] = field(default_factory=dict)  # each takes the place of the sheet's
    in_quotes: set[str] = field(default_factory=set)  # the labels of texts to take as they stand

    @property
    def is_empty(self) -> bool:
        return not self.numbers and not self.texts and not self.lists

    @property
    def name(self) -> str:
        return self.texts.get(NAME, "")

    @property
    def memories(self) -> dict[Pillar, str]:
        return {pillar: self.texts[pillar] for pillar in Pillar if pillar in self.texts}

    @property
    def notes(self) -> str | None:
        return self.texts.get(NOTES)

    @property
    def tracks(self) -> dict[Track, int]:
        return {track: value for label, track in TRACKS.items() if (value := self.numbers.get(label)) is not None}

    def tracks_within(self, sheet: Sheet) -> dict[Track, int]:
        """The tracks, which must fit the sheet that they are for."""
        for track, value in self.tracks.items():
            if (highest := within_bounds(track, value, sheet)) != value:
                raise Refusal(
                    f"{track.label} {value} is the current value, which runs from 0 to {highest} on this sheet. "
                    f"To change the cap, write {track.label} cap {value}."
                )
        return self.tracks

    @property
    def missing_attributes(self) -> list[Attribute]:
        return [attribute for attribute in Attribute if attribute not in self.numbers]

    @staticmethod
    def names_a_field(text: str) -> bool:
        """Whether this looks like an entry whose number is missing or spelled out."""
        return any(FIELDS.exact(part) for part in (text, text.strip().rpartition(" ")[0]) if part)

    def add(self, name: str, value: str, specialization: str | None = None) -> None:
        entry = quoted(f"{name} {value}")
        try:
            known = FIELDS.find(name)
        except Refusal as refusal:
            raise Refusal(f"{entry}: {refusal}") from None
        row = ROW_OF[known]
        if isinstance(row, TextField) and row.is_list:
            raise Refusal(f"{entry}: {known} is a list of names, and takes a colon.")
        if isinstance(row, TextField):
            _set_once(self.texts, known, free_text(value, f"The {known}", row.limit))
        else:
            _set_once(self.numbers, known, _number(row, plain_signs(value), entry))
        if specialization is not None:
            if not isinstance(known, Skill):
                raise Refusal(f"{entry}: only a skill takes a specialization in brackets.")
            _set_once(self.specializations, known, free_text(specialization, "A specialization", limits.NAME))

    def laid_over(self, sheet: Sheet) -> Sheet:
        """The sheet with these entries changed, and the rest as it was."""
        attributes = {each: self.numbers.get(each) or sheet.attribute(each) for each in Attribute}
        skills = {each: rank for each in Skill if (rank := self.numbers.get(each, sheet.skill(each)))}
        specializations = sheet.specializations | self.specializations
        figures = {each: self.numbers.get(each, sheet.overrides.get(each)) for each in Figure}
        gear, bought = self._gear_over(sheet), self.numbers.get(METTLE_BOUGHT)
        return replace(
            sheet,
            attributes=frozendict(attributes),
            skills=frozendict(skills),
            specializations=frozendict({each: specializations[each] for each in skills if specializations.get(each)}),
            overrides=frozendict({each: value for each, value in figures.items() if value is not None}),
            weapon=self._in_hand(sheet, gear),
            origin=self.texts.get(ORIGIN, sheet.origin),
            tragedy=self.texts.get(TRAGEDY, sheet.tragedy),
            calling=self.texts.get(CALLING, sheet.calling),
            talents=frozendict(self.lists.get(TALENTS, sheet.talents)),
            gear=frozendict(gear),
            extra_mettle=sheet.extra_mettle if bought is None else bought,
        )

    def _gear_over(self, sheet: Sheet) -> Held:
        given: Held = {}
        for label, held in self.lists.items():
            if label != TALENTS:
                for name, count in held.items():
                    _set_once(given, name, count)
        gear = {name: count for name, count in sheet.gear.items() if name in given or list_for(name) not in self.lists}
        require_few(gear | given, GEAR)
        return gear | given

    def _in_hand(self, sheet: Sheet, gear: Held) -> str:
        if WEAPON not in self.texts:
            return next(iter(self.lists[WEAPONS]), "") if WEAPONS in self.lists else sheet.weapon
        named = self.texts[WEAPON]
        if not named or WEAPON in self.in_quotes or as_weapon(named):
            return named
        # `Old Betsy` is the one that is carried with its figures.
        return next((each for each in gear if (weapon := as_weapon(each)) and key(weapon.name) == key(named)), named)


def _set_once(entries: dict[_K, _V], name: _K, value: _V) -> None:
    if entries.setdefault(name, value) != value:
        raise Refusal(f"{name} is given twice, as {quoted(str(entries[name]))} and {quoted(str(value))}. Keep one.")


def _number(row: NumberField, typed: str, entry: str) -> int | None:
    name, allowed = row.label, row.allowed
    if isinstance(name, Figure):
        if typed.lower() == "auto":
            return None
        if "/" in typed:
            raise Refusal(f"{entry}: a sheet sets only the maximum. Use /track for the current value.")
    if name in TRACKS and typed.startswith(("+", "-")):
        raise Refusal(f"{entry}: a sheet gives the whole value. Use /track to add or take away.")
    if name in TRACKS and TRACKS[name].is_gauge and "/" in typed:
        raise Refusal(f"{entry}: give the current value alone. The cap is an entry of its own, {name} cap.")
    match = re.fullmatch(rf"\+?(\d+)(?:[.,]0{{1,2}})?(?:/{allowed[-1]})?", typed)
    if not match or whole_number(match[1]) not in allowed:
        raise Refusal(f"{entry}: {name} is a whole number from {allowed[0]} to {allowed[-1]}.")
    return whole_number(match[1])


def sheet_text(
    name: str,
    sheet: Sheet,
    memories: Mapping[Pillar, str],
    *,
    notes: str = "",
    tracks: Mapping[Track, int] = frozendict(),
    leave_out: Iterable[str] = (),
) -> str:
    """A sheet as text that reads back the same, less any lists, Memories or Notes that are named in `leave_out`."""
    private = {str(pillar): text for pillar, text in memories.items()} | {NOTES: notes}
    values = {label: tracks.get(track, 0) for label, track in TRACKS.items()}
    return "\n".join(filter(None, sheet_lines(name, sheet, private, values, leave_out)))
