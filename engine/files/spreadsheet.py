"""A table, from CSV, TSV or a workbook: a row for each character, or names down the side with values beside them."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from engine.errors import Refusal, quoted
from engine.text.sheet_draft import FIELDS, NAME, TEXT_FIELDS, SheetDraft
from engine.text.sheets import rank_of
from engine.text.tidy import key, one_line

NPC = "NPC"
MOST_ROWS, MOST_COLUMNS = 1000, 200
SEPARATORS = ",;\t|"
_OTHER_HEADINGS = {"character": NAME, "charactername": NAME, "npc": NPC}
_VALUE_HEADINGS = ("value", "values", "rank", "score", "rating")
_SUMMARY_ROWS = ("total", "totals", "sum", "average")
_BLANKS = ("", "-", "–", "—", "n/a", "#n/a", "null")
UNCALCULATED = "#UNCALCULATED!"
_FORMULA_ERROR = re.compile(r"#[A-ZÄÖÜ/0¡¿]{3,}[!?]|Err:\d{3}")
_YES, _NO = ("yes", "y", "true", "1", "x", "npc"), ("no", "n", "false", "0", "pc")


@dataclass
class Row:
    place: str
    draft: SheetDraft
    npc: bool = False
    sheet: str = ""  # of a workbook


class Line(NamedTuple):
    place: str  # `Line 3` or `Row 3`
    cells: list[str]


def _field(heading: str) -> str | None:
    return (
        FIELDS.exact(heading) or _OTHER_HEADINGS.get(key(heading))
        if 0 < len(heading) < 40 and not re.search(r"\d", heading)
        else None
    )


def read_spreadsheet(text: str) -> tuple[list[Row], list[str]] | None:
    """The characters and what was ignored, or None if the text is not a table of sheet entries."""
    separator = max(SEPARATORS, key=lambda each: _recognised(text, each))
    if not _recognised(text, separator):
        return None
    lines = _lines(text, separator)
    header = _header(lines)
    cut_short = header is not None and len(lines[-1].cells) in range(2, len(lines[header].cells))
    if cut_short and not text.endswith(("\n", "\r")):
        raise Refusal(f"{lines[-1].place} stops before the last column. Is the file cut short?")
    rows, ignored = read_table(lines)
    if not rows:
        raise Refusal(f"{lines[-1].place}: the file ends without a character.")
    return rows, ignored


def holds_entries(lines: list[Line]) -> bool:
    return any(_field(cell) for line in lines for cell in line.cells)


def read_table(lines: list[Line]) -> tuple[list[Row], list[str]]:
    """The characters and what was ignored, from lines that are not empty."""
    _require_small(lines)
    header = _header(lines)
    rows, ignored = _down(lines) if header is None else _across(lines[header].cells, lines[header + 1 :])
    return rows, list(dict.fromkeys(ignored))


def _require_small(lines: list[Line]) -> None:
    for position, line in enumerate(lines):
        if position >= MOST_ROWS or len(line.cells) > MOST_COLUMNS:
            raise Refusal(f"{line.place}: a table can have {MOST_ROWS} rows and {MOST_COLUMNS} columns.")


def _header(lines: list[Line]) -> int | None:
    """The position of the first line with two headings, which makes the table one that runs across."""
    for position, line in enumerate(lines):
        headings = {column: name for column, cell in enumerate(line.cells) if (name := _field(cell))}
        if len(set(headings.values())) < 2:
            continue
        # `Name, Root` above `IRON, 2` is no header, but a character called Root.
        side = min(headings)
        below = (_field(cell) for each in lines[position + 1 :] for cell in each.cells[side : side + 1])
        if any(map(_is_ranked, headings.values())) or not any(map(_is_ranked, below)):
            return position
    return None


def _is_ranked(name: str | None) -> bool:
    return name is not None and name != NPC and name not in TEXT_FIELDS


def _recognised(text: str, separator: str) -> int:
    rows = ([cell.strip(' "') for cell in line.split(separator)] for line in text.splitlines()[:100])
    return sum(_field(cell) is not None for cells in rows if len(cells) > 1 for cell in cells[:100])


def _lines(text: str, separator: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        lines = [Line(f"Line {reader.line_num}", [one_line(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num}: {error}.") from None
    if text.count('"') % 2 and re.search(rf'(^|[{separator}\n])"[^"]*$', text):
        opened_on = text.count("\n", 0, text.rindex('"')) + 1
        raise Refusal(f"Line {opened_on}: a quotation mark never closes. Is the file cut short?")
    filled = [line for line in lines if any(line.cells)]
    _require_small(filled)
    return filled


def _across(headings: list[str], body: list[Line]) -> tuple[list[Row], list[str]]:
    rows, ignored = [], [heading for heading in headings if heading and not _field(heading)]
    for place, cells in body:
        if any(cells[len(headings) :]):
            raise Refusal(f"{place} has more cells than the header. Put text that holds the separator in quotes.")
        if list(map(key, cells)) == list(map(key, headings)):
            continue
        ignored += [
            f"column {n}"
            for n, (heading, cell) in enumerate(zip(headings, cells, strict=False), 1)
            if cell and not heading
        ]
        if sum(map(bool, cells)) == 1 < sum(map(bool, headings)) or key(cells[0]) in _SUMMARY_ROWS:
            ignored.append(f"{place.lower()}: {next(filter(None, cells))}")
        else:
            rows.append(_row(place, [(place, *pair) for pair in zip(headings, cells, strict=False)]))
    return rows, ignored


def _down(lines: list[Line]) -> tuple[list[Row], list[str]]:
    side = min(column for line in lines for column, cell in enumerate(line.cells) if _field(cell))
    if side and not any("".join(line.cells[side + 1 :]) for line in lines):  # the values are on the left
        return _down([Line(place, cells[side::-1]) for place, cells in lines if cells[side:]])
    lines = [Line(place, cells[side:]) for place, cells in lines if any(cells[side:]) and not _is_title(cells[side:])]
    ignored = [cells[0] or f"{place.lower()}, which has no label" for place, cells in lines if not _field(cells[0])]
    known = [line for line in lines if _field(line.cells[0])]
    rows: list[Row] = []
    for column, values in enumerate(zip_longest(*(line.cells[1:] for line in known), fillvalue=""), side + 2):
        entries = [(line.place, line.cells[0], value) for line, value in zip(known, values, strict=True)]
        named = any(_field(heading) == NAME and value for _, heading, value in entries)
        if any(values) and (not rows or (named and any(value.isdigit() for value in values))):
            rows.append(_row(f"Column {column}", entries))
        elif any(values):
            ignored.append(f"column {column}")
    return rows, ignored


def _is_title(cells: list[str]) -> bool:
    """`Skill, Rank` or `Name, Value`, above the entries."""
    return len(cells) > 1 and key(cells[1]) in _VALUE_HEADINGS and _field(cells[0]) in (None, NAME)


def _row(place: str, entries: list[tuple[str, str, str]]) -> Row:
    row = Row(place, SheetDraft())
    for line, heading, value in entries:
        name = _field(heading)
        if name is None or value.lower() in _BLANKS:
            continue
        try:
            _require_a_value(name, value)
            if name == NPC:
                row.npc = _yes_or_no(value)
            elif name in TEXT_FIELDS:
                row.draft.add(name, value)
            else:
                rank, bracket, specialization = value.partition("(")
                row.draft.add(name, rank_of(rank.strip(" '")), specialization.rstrip(")") if bracket else None)
        except Refusal as refusal:
            raise Refusal(f"{line}: {refusal}") from None
    return row


def _require_a_value(name: str, value: str) -> None:
    if value == UNCALCULATED:
        raise Refusal(f"{name} is a formula with no saved value. Open the file in a spreadsheet program and save it.")
    if _FORMULA_ERROR.fullmatch(value):
        raise Refusal(f"{name} is {value}, from a formula that failed. Fix the formula, or type the value.")


def _yes_or_no(value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise Refusal(f"NPC is yes or no, not {quoted(value)}.")
    return value.lower() in _YES
