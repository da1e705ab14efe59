"""The entries read from a sheet's text or a spreadsheet, checked and ready to lay over a sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from frozendict import frozendict

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import FIGURE_RANGES, MAX_ATTRIBUTE, MAX_SKILL, Attribute, Figure, Sheet, Skill
from engine.text.checks import SKILL_SPELLINGS
from engine.text.lookup import Lookup
from engine.text.tidy import free_text, key, plain_signs, whole_number

NAME, WEAPON = "Name", "Weapon"

NUMBER_FIELDS: dict[str, str] = {
    **{name: name for name in (*Attribute, *Skill, *Figure)},
    **SKILL_SPELLINGS,
    "Armour": Figure.ARMOR,
    "AR": Figure.ARMOR,
    "Defence": Figure.DEFENSE,
}
TEXT_FIELDS: dict[str, str] = {name: name for name in (NAME, WEAPON, *Pillar)}
FIELDS = Lookup(
    "attribute, skill or figure",
    [*NUMBER_FIELDS.items(), *TEXT_FIELDS.items()],
    str,
    "/help sheets lists what a sheet can hold.",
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
        if known in TEXT_FIELDS:
            limit = limits.NOTE if isinstance(known, Pillar) else limits.NAME
            _set_once(self.texts, known, free_text(value, f"The {known}", limit))
        else:
            _set_once(self.numbers, known, _number(known, plain_signs(value), entry))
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


def _number(name: str, typed: str, entry: str) -> int | None:
    if isinstance(name, Figure):
        allowed = FIGURE_RANGES[name]
        if typed.lower() == "auto":
            return None
        if "/" in typed:
            raise Refusal(f"{entry}: a sheet sets only the maximum. Use /track for the current value.")
    else:
        allowed = range(1, MAX_ATTRIBUTE + 1) if isinstance(name, Attribute) else range(MAX_SKILL + 1)
    match = re.fullmatch(rf"\+?(\d+)(?:[.,]0{{1,2}})?(?:/{allowed[-1]})?", typed)
    if not match or whole_number(match[1]) not in allowed:
        raise Refusal(f"{entry}: {name} is a whole number from {allowed[0]} to {allowed[-1]}.")
    return whole_number(match[1])


def sheet_text(name: str, sheet: Sheet, memories: Mapping[Pillar, str]) -> str:
    """A sheet as text that reads back the same."""

    def literal(text: str) -> str:
        is_simple = re.fullmatch(r"[^\W_][^\d:=,;\"]*", text) and "auto" not in text.lower()
        return text if is_simple else '"{}"'.format(text.replace('"', '""'))

    skills = (
        f"{skill} {rank}" + (f" ({sheet.specializations[skill]})" if skill in sheet.specializations else "")
        for skill, rank in sheet.skills.items()
    )
    lines = [
        f"{NAME}: {literal(name)}",
        ", ".join(f"{attribute} {sheet.attribute(attribute)}" for attribute in Attribute),
        ", ".join(skills),
        ", ".join(f"{figure} {value}" for figure, value in sheet.overrides.items()),
        *(f"{label}: {literal(text)}" for label, text in [(WEAPON, sheet.weapon), *memories.items()] if text),
    ]
    return "\n".join(filter(None, lines))
