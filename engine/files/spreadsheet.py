"""CSV and TSV: a row for each character, or names down the side with their values beside them."""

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
_YES, _NO = ("yes", "y", "true", "1", "x", "npc"), ("no", "n", "false", "0", "pc")


@dataclass
class Row:
    place: str
    draft: SheetDraft
    npc: bool = False


class _Line(NamedTuple):
    number: int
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
    header = next((line for line in lines if len({_field(cell) for cell in line.cells} - {None}) > 1), None)
    rows, ignored = (
        _across(header, [line for line in lines if line.number > header.number], text) if header else _down(lines)
    )
    if not rows:
        raise Refusal(f"Line {lines[-1].number}: the file ends without a character.")
    return rows, list(dict.fromkeys(ignored))


def _recognised(text: str, separator: str) -> int:
    rows = ([cell.strip(' "') for cell in line.split(separator)] for line in text.splitlines()[:100])
    return sum(_field(cell) is not None for cells in rows if len(cells) > 1 for cell in cells[:100])


def _lines(text: str, separator: str) -> list[_Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        lines = [_Line(reader.line_num, [one_line(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num}: {error}.") from None
    if text.count('"') % 2 and re.search(rf'(^|[{separator}\n])"[^"]*$', text):
        opened_on = text.count("\n", 0, text.rindex('"')) + 1
        raise Refusal(f"Line {opened_on}: a quotation mark never closes. Is the file cut short?")
    filled = [line for line in lines if any(line.cells)]
    if oversized := next(
        (line for n, line in enumerate(filled) if n >= MOST_ROWS or len(line.cells) > MOST_COLUMNS), None
    ):
        raise Refusal(f"Line {oversized.number}: a table can have {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
    return filled


def _across(header: _Line, body: list[_Line], text: str) -> tuple[list[Row], list[str]]:
    headings = header.cells
    if body and len(body[-1].cells) in range(2, len(headings)) and not text.endswith(("\n", "\r")):
        raise Refusal(f"Line {body[-1].number} stops before the last column. Is the file cut short?")
    rows, ignored = [], [heading for heading in headings if heading and not _field(heading)]
    for number, cells in body:
        if any(cells[len(headings) :]):
            raise Refusal(f"Line {number} has more cells than the header. Put text that holds the separator in quotes.")
        if list(map(key, cells)) == list(map(key, headings)):
            continue
        ignored += [
            f"column {n}"
            for n, (heading, cell) in enumerate(zip(headings, cells, strict=False), 1)
            if cell and not heading
        ]
        if sum(map(bool, cells)) == 1 < sum(map(bool, headings)) or key(cells[0]) in _SUMMARY_ROWS:
            ignored.append(f"line {number}: {next(filter(None, cells))}")
        else:
            rows.append(
                _row(f"Line {number}", [(f"Line {number}", *pair) for pair in zip(headings, cells, strict=False)])
            )
    return rows, ignored


def _down(lines: list[_Line]) -> tuple[list[Row], list[str]]:
    side = min(column for line in lines for column, cell in enumerate(line.cells) if _field(cell))
    if side and not any("".join(line.cells[side + 1 :]) for line in lines):  # the values are on the left
        return _down([_Line(number, cells[side::-1]) for number, cells in lines if cells[side:]])
    lines = [
        _Line(n, cells[side:])
        for n, cells in lines
        if cells[side:] and key("".join(cells[side + 1 : side + 2])) not in _VALUE_HEADINGS
    ]
    ignored = [cells[0] for _, cells in lines if cells[0] and not _field(cells[0])]
    known = [line for line in lines if _field(line.cells[0])]
    rows: list[Row] = []
    for column, values in enumerate(zip_longest(*(line.cells[1:] for line in known), fillvalue=""), side + 2):
        entries = [(f"Line {line.number}", line.cells[0], value) for line, value in zip(known, values, strict=True)]
        named = any(_field(heading) == NAME and value for _, heading, value in entries)
        if any(values) and (not rows or (named and any(value.isdigit() for value in values))):
            rows.append(_row(f"Column {column}", entries))
        elif any(values):
            ignored.append(f"column {column}")
    return rows, ignored


def _row(place: str, entries: list[tuple[str, str, str]]) -> Row:
    row = Row(place, SheetDraft())
    for line, heading, value in entries:
        name = _field(heading)
        if name is None or value.lower() in _BLANKS:
            continue
        try:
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


def _yes_or_no(value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise Refusal(f"NPC is yes or no, not {quoted(value)}.")
    return value.lower() in _YES
