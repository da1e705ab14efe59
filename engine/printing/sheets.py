"""A character's sheet, set in type that is small enough for it to print on one page."""

import math
import unicodedata
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.actions.chronicle.chronicles import Printable
from engine.actions.chronicle.passages import Face
from engine.content.book import Book
from engine.printing.templating import Gallery, file_name, macros, with_names
from engine.records.character import Character
from engine.rules.combat.weapons import Weapon, qualities_of
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import USUAL_ATTRIBUTE, Attribute
from engine.rules.sheets.tracks import SHEET_TRACKS, maximum, state_of
from engine.text import figures
from engine.text.gear import equipment

# The type area that A4 and Letter share within `page.css`'s margins, in points, less a little to spare.
_WIDTH, _HEIGHT = 527, 710
_LINE_HEIGHT, _LETTER_WIDTH = 1.3, 0.51  # in ems. The second allows for the widest of the stylesheet's fonts.
_FIXED_LINES, _HEADING_LINES = 20, 2  # the first is for the name, ranks and tracks
_ROOMY_SIZES, _PACKED_SIZES = (10.5, 10, 9.5, 9, 8.5, 8, 7.5), (9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5, 4.5, 4)
_WEAPONS_IN_FULL = 6  # Any more are only named, with the gear.


class Gauge(NamedTuple):
    label: str
    value: int
    top: int
    state: str | None


@dataclass(frozen=True)
class Leaf:
    """All that is printed of a character."""

    face: Face
    about: str
    figures: list[tuple[str, int]]
    ranks: list[tuple[str, int, list[tuple[str, int]]]]  # each attribute, with its skills
    gauges: list[Gauge]
    weapons: list[tuple[str, Weapon, str]]  # each with its qualities
    talents: list[tuple[str, str]]  # each with its gist
    gear: list[str]
    remarks: list[tuple[str, str]]  # each under its label
    memories: list[tuple[str, str, str]]  # the Pillar, its state and its text
    notes: str
    is_packed: bool = False  # Its lists run on, and its Talents have only their names.
    points: float = 0  # the size of its type in print


def printed(printable: Printable) -> tuple[str, bytes]:
    """Write one sheet as a file. Returns its name and bytes."""
    gallery, page, name = Gallery(), macros("page"), printable.character.name
    body = macros("sheet").sheet(leaf_of(printable.character, printable.book), gallery)
    whole = "".join((page.head(name, gallery.take_shown()), body, page.foot()))
    return file_name(name, "sheet"), with_names(whole, printable.players).encode()


def leaf_of(character: Character, book: Book) -> Leaf:
    """Lay a character out in the largest type that fits."""
    roomy = _contents(character, book)
    packed = replace(roomy, is_packed=True)
    choices = [*((roomy, each) for each in _ROOMY_SIZES), *((packed, each) for each in _PACKED_SIZES)]
    leaf, points = next((each for each in choices if _height(*each) <= _HEIGHT), choices[-1])
    return replace(leaf, points=points)


def goods(sheet: Sheet) -> dict[str, str]:
    """Write each carried item with its count, by its name."""
    return {name: name if count == 1 else f"{name} ×{count}" for name, count in equipment.carried(sheet).items()}


def _contents(character: Character, book: Book) -> Leaf:
    sheet, standing = character.sheet, figures.of_conditions(character)
    in_play, carried = figures.sheet_in_play(character), goods(sheet)
    weapons = dict(list(equipment.weapons(sheet).items())[:_WEAPONS_IN_FULL])
    tops = {each: maximum(each, sheet) for each in SHEET_TRACKS if each.is_gauge}
    remarks = {
        "Specializations": ", ".join(f"{skill} ({name})" for skill, name in sheet.specializations.items()),
        "Conditions": ", ".join(each.name for each in character.conditions),
        "Memories owed": str(character.owed or ""),
    }
    memories = [(pillar, character.memory(pillar)) for pillar in Pillar if character.memories or not character.npc]
    return Leaf(
        Face(character.name, character.portrait),
        " · ".join(filter(None, ("NPC" if character.npc else "", sheet.calling, sheet.origin, sheet.tragedy))),
        [
            *([("Pool", sheet.overrides[Figure.POOL])] if Figure.POOL in sheet.overrides else []),
            ("Defense", figures.defense(sheet, standing)),
            ("Armor", figures.armor(sheet, standing)),
            ("Speed", figures.speed(sheet, standing)),
            *((each.label, character.value(each)) for each in SHEET_TRACKS if not each.is_gauge),
        ],
        [(each, in_play.attribute(each), _skills_under(each, sheet)) for each in Attribute],
        [
            Gauge(track.label, value := character.value(track), top, state_of(track, value, top, sheet))
            for track, top in tops.items()
        ],
        [(carried.get(name, name), each, ", ".join(qualities_of(each))) for name, each in weapons.items()],
        [(each.name + (f" (Rank {each.rank})" if each.rank else ""), each.gist) for each in book.talents_of(sheet)],
        [written for name, written in carried.items() if name not in weapons],
        [(label, text) for label, text in remarks.items() if text],
        [
            (pillar, "burnt" if each.burnt else "Sparked" if each.sparked else "", each.text)
            for pillar, each in memories
        ],
        character.notes,
    )


def _skills_under(attribute: Attribute, sheet: Sheet) -> list[tuple[str, int]]:
    return [(skill, sheet.skill(skill)) for skill, usual in USUAL_ATTRIBUTE.items() if usual is attribute]


def _height(leaf: Leaf, points: float) -> float:
    """Estimate a leaf's height in print. No script may run to measure it, so this errs toward too tall."""

    def lines(*texts: str, share: float = 1) -> int:
        """Count the lines of some paragraphs, in a column that is this share of the page's width."""
        return sum(math.ceil(_ems(each) * points / (_WIDTH * share)) for each in texts)

    if leaf.is_packed:
        lists: float = lines(*(" · ".join(each) for each in ([name for name, _ in leaf.talents], leaf.gear)))
    else:
        talents = lines(*(f"{name}  {gist}" for name, gist in leaf.talents), share=0.45) + len(leaf.talents) / 5
        lists = math.ceil(talents / 2) + math.ceil(lines(*leaf.gear, share=0.28) / 3) + 2
    headings = sum(map(bool, (leaf.weapons, leaf.talents, leaf.gear, leaf.memories, leaf.notes)))
    total = (
        _FIXED_LINES
        + _HEADING_LINES * headings
        + 2 * (lines(leaf.face.name, share=0.35) - 1)
        + lines(leaf.about, share=0.8)
        + 1.2 * sum(max(lines(name, share=0.28), lines(rest, share=0.3)) for name, _, rest in leaf.weapons)
        + lists
        + lines(*(f"{label}  {text}" for label, text in leaf.remarks), leaf.notes)
        + 1.2 * lines(*(text or " " for _, _, text in leaf.memories), share=0.8)
    )
    return total * _LINE_HEIGHT * points


def _ems(text: str) -> float:
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return _LETTER_WIDTH * (len(text) + wide + 0.4 * sum(map(str.isupper, text)))
