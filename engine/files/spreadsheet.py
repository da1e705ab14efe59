"""A table, from CSV, TSV or a workbook: a row for each character, or names down the side with values beside them."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import NamedTuple

from engine.errors import Refusal, quoted
from engine.text.sheet_draft import FIELDS, NAME, TEXT_FIELDS, SheetDraft
from engine.text.sheet_syntax.book_names import in_the_book
from engine.text.sheet_syntax.fields import ARMOR, ROW_OF, TextField, field_like
from engine.text.sheets import read_cell
from engine.text.tidy import key, one_line

NPC = "NPC"
MOST_ROWS, MOST_COLUMNS = 1000, 200
_LONGEST_HEADING = 40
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


def tidy_cell(cell: str) -> str:
    """Its lines are kept apart, since they may be the items of a list."""
    return "\n".join(filter(None, map(one_line, cell.splitlines())))


def _field(heading: str) -> str | None:
    return (
        FIELDS.exact(heading) or _OTHER_HEADINGS.get(key(heading))
        if 0 < len(heading) < _LONGEST_HEADING and not re.search(r"\d", heading)
        else None
    )


def meant_by(heading: str) -> str | None:
    """The field that a mistyped heading was likely meant for."""
    if not 0 < len(heading) < _LONGEST_HEADING or _field(heading):
        return None
    row = field_like(heading)
    return row.label if row else FIELDS.slip(heading, 0.8)


def read_spreadsheet(text: str) -> tuple[list[Row], list[str]] | None:
    """The characters and what was ignored, or None if the text is not a table of sheet entries."""
    separator = max(SEPARATORS, key=lambda each: _recognised(text, each))
    if not _recognised(text, separator):
        return None
    lines, typed = _lines(text, separator)
    header = _header(lines)
    cut_short = header is not None and len(lines[-1].cells) in range(2, len(lines[header].cells))
    if cut_short and not text.endswith(("\n", "\r")):
        raise Refusal(f"{lines[-1].place} stops before the last column. Is the file cut short?")
    if header is None:
        _require_no_tails(lines)
    if separator in ",;":
        _require_whole_sentences(lines, header, typed, separator)
    rows, ignored = read_table(lines)
    if not rows:
        raise Refusal(f"{lines[-1].place}: the file ends without a character.")
    return rows, ignored


def _require_no_tails(lines: list[Line]) -> None:
    """In a table that runs down, text that reaches further right than any name or number has been cut in two."""

    def width(cells: list[str]) -> int:
        return max(column for column, cell in enumerate(cells, 1) if cell)

    labels = [_field(next(filter(None, line.cells))) for line in lines]
    is_text = [label in TEXT_FIELDS and label != NAME for label in labels]
    widest = max((width(line.cells) for line, text in zip(lines, is_text, strict=True) if not text), default=0)
    for line, label, text in zip(lines, labels, is_text, strict=True):
        if text and sum(map(bool, line.cells)) > 2 and width(line.cells) > widest:
            raise _cut_in_two(line, str(label), line.cells[width(line.cells) - 1])


def _require_whole_sentences(lines: list[Line], header: int | None, typed: dict[str, str], separator: str) -> None:
    """A comma in private text that has no quotes pushes the rest of the sentence into the next cell."""
    if header is None:
        for line in lines:
            label = _field(line.cells[0])
            _require_whole(line, [None, *[label] * len(line.cells)], typed, separator, like=line)
    else:
        labels = [_field(heading) for heading in lines[header].cells]
        for line in lines[header + 1 :]:
            if not any(line.cells[len(labels) :]):  # that has a refusal of its own
                _require_whole(line, labels, typed, separator, like=lines[header])


def _require_whole(line: Line, labels: list[str | None], typed: dict[str, str], separator: str, like: Line) -> None:
    """`like` shows whether this file puts a space after every separator."""
    is_all_spaced = typed[like.place].partition(separator)[2].startswith(" ")
    for (label, text), (next_label, tail) in pairwise(zip(labels, line.cells, strict=False)):
        if not (text and tail and label and _is_private(label)):
            continue
        is_spaced = f"{text}{separator} {tail}" in typed[line.place]
        is_lower_case = tail[0].islower() and f"{text}{separator}{tail}" in typed[line.place]
        if (is_spaced and not is_all_spaced) or ((is_spaced or is_lower_case) and _would_post(next_label, tail)):
            raise _cut_in_two(line, label, tail)


def _is_private(label: str) -> bool:
    row = ROW_OF.get(label)
    return isinstance(row, TextField) and not row.public


def _would_post(label: str | None, cell: str) -> bool:
    """Whether the table would see words that are not the book's."""
    if label is None or _is_private(label) or cell.lower() in (*_BLANKS, "none", "auto"):
        return False
    return (label in TEXT_FIELDS or (label == ARMOR and not cell.isdigit())) and not in_the_book(label, cell)


def _cut_in_two(line: Line, label: str, tail: str) -> Refusal:
    return Refusal(
        f"{line.place}: I can't tell whether {quoted(tail)} is part of the {label}. "
        f'Put the whole {label} in "quotes", or upload the table as .xlsx.'
    )


def holds_entries(lines: list[Line]) -> bool:
    return any(_field(cell) for line in lines for cell in line.cells)


def read_table(lines: list[Line]) -> tuple[list[Row], list[str]]:
    """The characters and what was ignored, from lines that are not empty."""
    _require_small(lines)
    header = _header(lines)
    rows, ignored = _down(lines) if header is None else _across(lines[header].cells, lines[header + 1 :])
    return rows, list(dict.fromkeys(map(one_line, ignored)))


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
    return _mistyped_header(lines)


def _mistyped_header(lines: list[Line]) -> int | None:
    """`Name, Balistics` above `Jo, 3` is a header, and not a character called Balistics."""
    with_a_heading = [position for position, line in enumerate(lines) if any(map(_field, line.cells))]
    if len(with_a_heading) != 1 or with_a_heading[0] == len(lines) - 1:
        return None
    return with_a_heading[0] if any(map(meant_by, lines[with_a_heading[0]].cells)) else None


def _is_ranked(name: str | None) -> bool:
    return name is not None and name != NPC and name not in TEXT_FIELDS


def _recognised(text: str, separator: str) -> int:
    rows = ([cell.strip(' "') for cell in line.split(separator)] for line in text.splitlines()[:100])
    return sum(_field(cell) is not None for cells in rows if len(cells) > 1 for cell in cells[:100])


def _lines(text: str, separator: str) -> tuple[list[Line], dict[str, str]]:
    """The filled lines, and by its place, each as it was typed."""
    source = io.StringIO(text, newline="").readlines()
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    lines, typed, read = [], {}, 0
    try:
        for cells in reader:
            lines.append(Line(f"Line {reader.line_num}", [tidy_cell(cell) for cell in cells]))
            typed[lines[-1].place], read = one_line(" ".join(source[read : reader.line_num])), reader.line_num
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num}: {error}.") from None
    if text.count('"') % 2 and re.search(rf'(^|[{separator}\n])"[^"]*$', text):
        opened_on = text.count("\n", 0, text.rindex('"')) + 1
        raise Refusal(f"Line {opened_on}: a quotation mark never closes. Is the file cut short?")
    filled = [line for line in lines if any(line.cells)]
    _require_small(filled)
    return filled, typed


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
            else:
                read_cell(row.draft, name, value)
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
