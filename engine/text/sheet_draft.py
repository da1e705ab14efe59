"""The entries read from a sheet's text or a spreadsheet, checked and ready to lay over a sheet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from frozendict import frozendict

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.tracks import Track, within_bounds
from engine.text.gear.equipment import armor_of, defense_of, outfitted
from engine.text.gear.weapons import as_weapon
from engine.text.lookup import Lookup
from engine.text.sheet_syntax import fields
from engine.text.sheet_syntax.fields import (
    BESTIARY,
    CALLING,
    GEAR,
    INITIATIVE,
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
_MARKED = re.compile(r"(\d+) (?:already )?marked", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[, ']\d{3})+(?:[.,]0{1,2})?")
_K = TypeVar("_K")
_V = TypeVar("_V")


@dataclass
class SheetDraft:
    """The entries that a text gave. What it did not give is absent, so a draft can change part of a sheet."""

    numbers: dict[str, int | None] = field(default_factory=dict)  # None returns a figure to its formula
    texts: dict[str, str] = field(default_factory=dict)
    specializations: dict[Skill, str] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    lists: dict[str, Held] = field(default_factory=dict)  # each takes the place of the sheet's
    in_quotes: set[str] = field(default_factory=set)  # the labels of texts to take as they stand
    title: str = ""  # a stat block's heading, which names it if nothing else does
    asides: list[str] = field(default_factory=list)  # a stat block's prose, to add to the Notes
    remarks: list[str] = field(default_factory=list)  # what its writer should know of how it was read
    initiative: int | None = None
    own_armor: int = 0  # the best AR given in brackets that the book does not give that item
    is_a_stat_block: bool = False
    has_derived: bool = False  # it has a `Derived` heading, whose figures take no account of gear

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

    def notes_over(self, kept: str) -> str:
        """The Notes to store: the draft's own, or else `kept`, followed by as much of its asides as fits."""
        notes, asides = kept if self.notes is None else self.notes, " ".join(self.asides)
        return notes if asides in notes else f"{notes} {asides}".strip()[: limits.NOTES].strip()

    @property
    def tracks(self) -> dict[Track, int]:
        return {track: value for label, track in TRACKS.items() if (value := self.numbers.get(label)) is not None}

    def tracks_within(self, sheet: Sheet) -> dict[Track, int]:
        """The tracks that were given. Raises `Refusal` for one that is out of this sheet's range."""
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

    def add(self, name: str, value: str, specialization: str | None = None) -> None:
        """Check one entry, such as `Ballistics` and `3`, and add it to the draft."""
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
        elif known == INITIATIVE:
            self.initiative = _number(row, plain_signs(value), entry)
        else:
            _set_once(self.numbers, known, _number(row, plain_signs(value), entry))
        if specialization is None:
            return
        if isinstance(known, Skill):
            _set_once(self.specializations, known, free_text(specialization, "A specialization", limits.NAME))
        elif known is Figure.EROSION_CAP and (marked := _MARKED.fullmatch(specialization)):
            self.add(Track.EROSION.label, marked[1])
        elif not isinstance(known, Figure):
            raise Refusal(f"{entry}: only a skill takes a specialization in brackets.")
        elif FIELDS.exact(specialization) != known:
            self.leave_out(specialization, after=known)

    def leave_out(self, aside: str, *, after: str) -> None:
        """Tell the writer that some text in brackets was not kept."""
        self.remarks.append(f"Left out: {quoted(aside)}, in brackets after {after}.")

    def complete(self) -> None:
        """Add the figures that follow from the whole text, once all of it is read."""
        if self.own_armor:
            self.numbers[Figure.ARMOR] = max(self.own_armor, self.numbers.get(Figure.ARMOR) or 0)
        if self.is_a_stat_block and Figure.POOL in self.numbers and len(self.missing_attributes) == len(Attribute):
            self.numbers.setdefault(Figure.METTLE, 0)  # The book lists Mettle only for a foe that has some.

    def laid_over(self, sheet: Sheet) -> Sheet:
        """The sheet with these entries changed, and the rest as it was."""
        attributes = {each: self.numbers.get(each) or sheet.attribute(each) for each in Attribute}
        skills = {each: rank for each in Skill if (rank := self.numbers.get(each, sheet.skill(each)))}
        specializations = sheet.specializations | self.specializations
        figures = {each: self.numbers.get(each, sheet.overrides.get(each)) for each in Figure}
        gear, bought = self._gear_over(sheet), self.numbers.get(METTLE_BOUGHT)
        changed = replace(
            outfitted(sheet, gear, self._in_hand(sheet, gear)),
            attributes=frozendict(attributes),
            skills=frozendict(skills),
            specializations=frozendict({each: specializations[each] for each in skills if specializations.get(each)}),
            overrides=frozendict({each: value for each, value in figures.items() if value is not None}),
            origin=self.texts.get(ORIGIN, sheet.origin),
            tragedy=self.texts.get(TRAGEDY, sheet.tragedy),
            calling=self.texts.get(CALLING, sheet.calling),
            foe=self.texts.get(BESTIARY, sheet.foe),
            talents=frozendict(self.lists.get(TALENTS, sheet.talents)),
            extra_mettle=sheet.extra_mettle if bought is None else bought,
        )
        return changed if Figure.POOL in changed.overrides else self._by_formula_where_it_agrees(changed)

    def _by_formula_where_it_agrees(self, sheet: Sheet) -> Sheet:
        """Drop each given figure that its formula gives anyway, so that it goes on following the ranks and the gear."""
        plain = replace(sheet, overrides=frozendict())
        formulas = {
            Figure.METTLE: [plain.mettle],
            Figure.STRAIN_CAP: [plain.strain_cap],
            Figure.EROSION_CAP: [plain.erosion_cap],
            Figure.VITALITY: [plain.vitality],
            Figure.DEFENSE: [defense_of(plain), *([plain.defense] if self.has_derived else [])],
            Figure.ARMOR: [armor_of(plain)],
            Figure.SPEED: [plain.speed],
        }
        agreeing = [figure for figure, values in formulas.items() if self.numbers.get(figure) in values]
        kept = {figure: value for figure, value in sheet.overrides.items() if figure not in agreeing}
        return replace(sheet, overrides=frozendict(kept))

    def _gear_over(self, sheet: Sheet) -> Held:
        """The gear that the sheet will have. Each list that was given replaces the sheet's list of that kind."""
        given: Held = {}
        for label, held in self.lists.items():
            if label != TALENTS:
                for name, count in held.items():
                    _set_once(given, name, count)
        gear = {
            name: count
            for name, count in sheet.gear.items()
            if name in given or list_for(name, sheet) not in self.lists
        }
        if given.keys() - gear.keys():
            require_few(gear | given, GEAR)
        return gear | given

    def _in_hand(self, sheet: Sheet, gear: Held) -> str:
        """The name of the weapon that will be in hand."""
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
    """Read a field's number and check its range. Returns None for `auto`, which returns a figure to its formula."""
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
    if name == Track.SCRIP.label:
        typed = typed.strip("§$ ")
    if _GROUPED.fullmatch(typed):
        typed = re.sub(r"[, '](?=\d{3})", "", typed)
    elif re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+", typed) and int(digits := typed.replace(".", "")[:9]) in allowed:
        raise Refusal(f"{entry}: the point could mark thousands or a fraction. For thousands, write {digits}.")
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
