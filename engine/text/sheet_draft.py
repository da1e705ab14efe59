"""The entries read from a sheet's text or a spreadsheet, checked and ready to lay over a sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from frozendict import frozendict

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Attribute, Figure, Sheet, Skill
from engine.text.lookup import Lookup
from engine.text.sheet_syntax.fields import OTHER_SPELLINGS, ROW_OF, ROWS, SECTIONS, NumberField, TextField, field_like
from engine.text.tidy import free_text, key, plain_signs, whole_number

NAME, WEAPON = "Name", "Weapon"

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

    @property
    def is_empty(self) -> bool:
        return not self.numbers and not self.texts

    @property
    def name(self) -> str:
        return self.texts.get(NAME, "")

    @property
    def memories(self) -> dict[Pillar, str]:
        return {pillar: self.texts[pillar] for pillar in Pillar if pillar in self.texts}

    @property
    def missing_attributes(self) -> list[Attribute]:
        return [attribute for attribute in Attribute if attribute not in self.numbers]

    @staticmethod
    def names_a_field(text: str) -> bool:
        """Whether this looks like an entry whose number is missing or spelled out."""
        return any(FIELDS.exact(part) for part in (text, text.strip().rpartition(" ")[0]) if part)

    def add(self, name: str, value: str, specialization: str | None = None) -> None:
        entry = quoted(f"{name} {value}")
        if key(name) in ("strain", "erosion"):
            raise Refusal(f"{entry}: write {name} cap to change the cap, or use /track to change the track.")
        try:
            known = FIELDS.find(name)
        except Refusal as refusal:
            raise Refusal(f"{entry}: {refusal}") from None
        row = ROW_OF[known]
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
        return replace(
            sheet,
            attributes=frozendict(attributes),
            skills=frozendict(skills),
            specializations=frozendict({each: specializations[each] for each in skills if specializations.get(each)}),
            overrides=frozendict({each: value for each, value in figures.items() if value is not None}),
            weapon=self.texts.get(WEAPON, sheet.weapon),
        )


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
    match = re.fullmatch(rf"\+?(\d+)(?:[.,]0{{1,2}})?(?:/{allowed[-1]})?", typed)
    if not match or whole_number(match[1]) not in allowed:
        raise Refusal(f"{entry}: {name} is a whole number from {allowed[0]} to {allowed[-1]}.")
    return whole_number(match[1])


def sheet_text(name: str, sheet: Sheet, memories: Mapping[Pillar, str]) -> str:
    """A sheet as text that reads back the same."""
    skills = (
        f"{skill} {rank}" + (f" ({_literal(sheet.specializations[skill])})" if skill in sheet.specializations else "")
        for skill, rank in sheet.skills.items()
    )
    lines = [
        f"{NAME}: {_literal(name)}",
        ", ".join(f"{attribute} {sheet.attribute(attribute)}" for attribute in Attribute),
        ", ".join(skills),
        ", ".join(f"{figure} {value}" for figure, value in sheet.overrides.items()),
        *(f"{label}: {_literal(text)}" for label, text in [(WEAPON, sheet.weapon), *memories.items()] if text),
    ]
    return "\n".join(filter(None, lines))


def _literal(text: str) -> str:
    """Free text, in quotes unless it is plain words of which none means anything to the reader."""
    words = re.split(r"[ -]", text.removesuffix("."))
    is_plain = all(
        re.fullmatch(r"[^\W\d_]+(?:['’][^\W\d_]+)?", word) and not field_like(word) and word.lower() not in SECTIONS
        for word in words
    )
    return text if is_plain else '"{}"'.format(text.replace('"', '""'))
