"""Look over a workbook's cells before calamine builds them.

Calamine gives a formula that failed, or was never worked out, as an empty cell, so a rank would silently be read as
blank. It also makes each sheet a full grid, so a tiny file with one far-away cell can ask for gigabytes and abort the
process. A memory cap on the child would not do instead: it mends only the second fault, cannot say which cell to
delete, and needs `RLIMIT_AS`, which Windows lacks.
"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element

from engine.errors import Refusal, quoted
from engine.files.spreadsheet import UNCALCULATED
from engine.files.workbook_archive import DAMAGED, Archive

MOST_SHEETS = 50
LAST_ROW = 10_000
MOST_CELLS = 500_000  # in all sheets, each from A1 to its last filled row and column
MOST_LETTERS = 4_000_000

Faults = dict[tuple[str, int, int], str]
"""What each formula with no value shows, by its sheet, row and column, which count from 1."""


class _Cell(NamedTuple):
    """A filled cell. A repeated one is given once, at its last place."""

    sheet: str
    row: int
    column: int
    letters: int
    fault: str = ""
    height: int = 1
    width: int = 1


def survey(archive: Archive) -> Faults:
    """Find a workbook's formulas that have no value, and refuse it if it is too large to build."""
    faults: Faults = {}
    corners: dict[str, tuple[int, int]] = {}
    area = letters = 0
    for cell in _ods_cells(archive) if archive.suffix == ".ods" else _xlsx_cells(archive):
        rows, columns = corners.get(cell.sheet, (0, 0))
        area -= rows * columns
        rows, columns = corners[cell.sheet] = max(rows, cell.row), max(columns, cell.column)
        area += rows * columns
        letters += cell.letters * cell.height * cell.width
        if area > MOST_CELLS or rows > LAST_ROW:
            raise Refusal(
                f"Sheet {quoted(cell.sheet)} reaches row {rows:,} and column {columns:,}, and a workbook can span "
                f"{LAST_ROW:,} rows and {MOST_CELLS:,} cells. Delete the far cells, or copy the characters elsewhere."
            )
        if letters > MOST_LETTERS:
            raise Refusal(f"A workbook can hold {MOST_LETTERS:,} letters, and this one has more.")
        if cell.fault:
            for up in range(cell.height):
                faults |= {(cell.sheet, cell.row - up, cell.column - left): cell.fault for left in range(cell.width)}
    return faults


def _xlsx_cells(archive: Archive) -> Iterator[_Cell]:
    """Yield each filled cell of an .xlsx."""
    names = _xlsx_sheet_names(archive)
    tables = [part for part in archive.parts.values() if _local_name(part.tag) == "sst"]
    # Calamine reserves room for as many shared strings as the file claims to have.
    if any(_number(_attribute(each, "uniqueCount"), 0) > MOST_CELLS for each in tables):
        raise Refusal(DAMAGED)
    shared = dict(enumerate(len("".join(each.itertext())) for table in tables for each in _descendants(table, "si")))
    for path, part in archive.parts.items():
        if any(_local_name(each.tag) != "row" for each in part.iterfind(".//{*}sheetData/*")):
            raise Refusal(DAMAGED)
        sheet, row = names.get(PurePosixPath(path).name, path), 0
        for line in _descendants(part, "row"):
            row, column = _number(line.get("r"), row + 1), 0
            for cell in _descendants(line, "c"):
                row_given, column = _xlsx_place(cell.get("r"), row, column + 1)
                value = cell.findtext("{*}v", "")
                letters = len("".join(cell.itertext()))
                if cell.get("t") == "s" and value:
                    letters = shared.get(_number(value, 0), 0)
                if len(cell):
                    yield _Cell(sheet, row_given, column, letters, _xlsx_fault(cell, value))


def _xlsx_sheet_names(archive: Archive) -> dict[str, str]:
    """Each sheet's name, by the name of the part that holds it."""
    links = archive.parts.get("xl/_rels/workbook.xml.rels", Element("none"))
    targets = {each.get("Id"): PurePosixPath(each.get("Target", "")).name for each in links}
    sheets = _require_few_sheets(list(_descendants(archive.parts.get("xl/workbook.xml", Element("none")), "sheet")))
    names = {targets.get(_attribute(each, "id"), ""): each.get("name", "") for each in sheets}
    if len(set(names.values())) < len(sheets):
        raise Refusal(DAMAGED)
    return names


def _xlsx_place(reference: str | None, row: int, column: int) -> tuple[int, int]:
    """A cell's row and column: `AB12` is row 12, column 28. One with no reference follows the cell before."""
    if reference is None:
        return row, column
    match = re.fullmatch(r"([A-Z]{1,7})(\d+)", reference.upper())
    if not match:
        raise Refusal(DAMAGED)
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return _number(match[2], row), column


def _xlsx_fault(cell: Element, value: str) -> str:
    """The error that an .xlsx cell's formula shows, or "" if it has a value."""
    if cell.get("t") == "e":
        return value or UNCALCULATED
    is_formula, gives_text = cell.find("{*}f") is not None, cell.get("t") in ("str", "inlineStr")
    return UNCALCULATED if is_formula and not value and not gives_text else ""


def _ods_cells(archive: Archive) -> Iterator[_Cell]:
    """Yield each filled cell of an .ods."""
    for table in _require_few_sheets(list(_descendants(archive.parts.get("content.xml", Element("none")), "table"))):
        sheet, row = _attribute(table, "name") or "", 0
        for line in _descendants(table, "table-row"):
            height, column = _number(_attribute(line, "number-rows-repeated"), 1), 0
            row += height
            for cell in line:
                width = _number(_attribute(cell, "number-columns-repeated"), 1)
                column += width
                # Empty cells are not built, and LibreOffice repeats them to the sheet's very edge.
                if len(cell) or any(
                    _local_name(name).endswith(("value", "value-type", "formula")) for name in cell.attrib
                ):
                    yield _Cell(sheet, row, column, _ods_letters(cell), _ods_fault(cell), height, width)


def _ods_letters(cell: Element) -> int:
    """Count the letters in an .ods cell, with its runs of spaces written out."""
    spaces = sum(_number(_attribute(each, "c"), 1) for each in _descendants(cell, "s"))
    return spaces + sum(map(len, [*cell.itertext(), *cell.attrib.values()]))


def _ods_fault(cell: Element) -> str:
    """The error that an .ods cell's formula shows, or "" if it has a value."""
    kinds = [value for name, value in cell.attrib.items() if _local_name(name) == "value-type"]
    if "error" in kinds:
        return cell.findtext("{*}p") or UNCALCULATED
    return UNCALCULATED if _attribute(cell, "formula") and not kinds and not len(cell) else ""


def _require_few_sheets(sheets: list[Element]) -> list[Element]:
    if len(sheets) > MOST_SHEETS:
        raise Refusal(f"A workbook can have {MOST_SHEETS} sheets, and this one has {len(sheets)}.")
    return sheets


def _descendants(parent: Element, tag: str) -> Iterator[Element]:
    """Yield every element with this tag, in any namespace. One inside another is refused, as it would be miscounted."""
    for element in parent.iterfind(f".//{{*}}{tag}"):
        if len(element) and element.find(f".//{{*}}{tag}") is not None:
            raise Refusal(DAMAGED)
        yield element


def _local_name(name: str) -> str:
    """A tag's or an attribute's name without its namespace."""
    return name.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str | None:
    """Read an attribute in any namespace. One that is given in two is refused."""
    values = [value for each, value in element.attrib.items() if _local_name(each) == name]
    if len(values) > 1:
        raise Refusal(DAMAGED)
    return values[0] if values else None


def _number(digits: str | None, default: int) -> int:
    """Read an attribute's whole number, or give the default if it is absent."""
    if digits is None:
        return default
    if not re.fullmatch(r"[0-9]{1,20}", digits):
        raise Refusal(DAMAGED)
    return int(digits)
