"""Read an .xlsx or .ods workbook, as the tables that its sheets would be in CSV."""

import io
from datetime import datetime, time

from engine.answers import Answers
from engine.errors import Question, Refusal, quoted
from engine.files.cells import Line, tidy_cell
from engine.files.spreadsheet import Row, holds_entries, no_character_in, read_table
from engine.files.workbook_archive import DAMAGED, ZIP_MARK, open_archive
from engine.files.workbook_survey import Faults, survey
from engine.text.sheet_syntax.reading import Reading

_SUFFIXES = {".xlsx": ".xlsx", ".xlsm": ".xlsx", ".ods": ".ods"}
_UNREAD = {".xls": "an old Excel", ".xlsb": "a binary Excel", ".numbers": "a Numbers", ".fods": "a flat OpenDocument"}
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"  # an .xls, and the wrapping of an .xlsx with a password


def is_workbook(suffix: str, data: bytes) -> bool:
    """Whether a file is a workbook, by its name or its first bytes, so that a misnamed one is told what is wrong."""
    return suffix in _SUFFIXES or suffix in _UNREAD or data.startswith((ZIP_MARK, _OLD_OFFICE_MARK))


def read_workbook(suffix: str, data: bytes, answers: Answers) -> tuple[list[Row], list[str]]:
    """Read the characters on every visible sheet. Returns them and what was ignored."""
    sheets = _read_sheets(*_check_and_survey(suffix, data))
    tables, reading = {}, Reading()
    for name, lines in sheets.items():
        with reading.noting(f"Sheet {quoted(name)}"):
            tables[name] = _read_sheet(name, lines or [], len(sheets), answers)
    reading.finish()
    # Beside a sheet of ranks, one with only a Name column is a list of gear or of players.
    ranked = {name for name, (rows, _) in tables.items() if any(row.draft.numbers for row in rows)}
    rows: list[Row] = []
    ignored = []
    for name, lines in sheets.items():
        if lines is None:
            ignored.append(f"hidden sheet {name}")
        elif lines and tables[name][0] and (name in ranked or not ranked):
            rows += tables[name][0]
            ignored += tables[name][1]
        elif lines:
            ignored.append(f"sheet {name}")
    if not rows and (listing := next((each for each in sheets.values() if each and holds_entries(each)), None)):
        raise Refusal(f"No visible sheet of that workbook has a character. {no_character_in(listing)}")
    if not rows:
        raise Refusal(
            "No visible sheet of that workbook has a character. Put headings such as Name, IRON and QUICK along a row "
            "or down a column, with their values in the next cells."
        )
    return rows, list(dict.fromkeys(ignored))


def _check_and_survey(suffix: str, data: bytes) -> tuple[bytes, Faults]:
    """Refuse a workbook that cannot safely be read. Returns its checked parts, and its formulas with no value."""
    if suffix in _UNREAD:
        raise Refusal(f"I can't read {_UNREAD[suffix]} file ({suffix}). Save or export it as .xlsx, or as CSV.")
    if data.startswith(_OLD_OFFICE_MARK):
        raise Refusal("That is an old Office file, or has a password. Save it as .xlsx with no password, or as CSV.")
    if not data.startswith(ZIP_MARK):
        raise Refusal(f"That file is named {suffix} but is not a workbook. If it is a CSV, rename it to end in .csv.")
    archive = open_archive(data)
    if _SUFFIXES.get(suffix) != archive.suffix:
        raise Refusal(f"That file is really an {archive.suffix} workbook. Rename it to end in {archive.suffix}.")
    return archive.repacked, survey(archive)


def _read_sheets(data: bytes, faults: Faults) -> dict[str, list[Line] | None]:
    """Read each sheet's filled rows with calamine, by the sheet's name. A hidden sheet gives None."""
    import python_calamine as calamine  # Imported here, it is never loaded by a bot that is sent no workbooks.

    sheets: dict[str, list[Line] | None] = {}
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible != calamine.SheetVisibleEnum.Visible:
                    sheets[sheet.name] = None
                elif sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                    grid = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                    sheets[sheet.name] = _filled_lines(sheet.name, [list(map(_cell_text, row)) for row in grid], faults)
    except BaseException as error:
        # A panic in calamine's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise Refusal(DAMAGED) from None
        raise
    return sheets


def _cell_text(value: object) -> str:
    """Write a cell's value as a CSV would have it."""
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # A spreadsheet shows this many digits, so 0.1 * 30 is 3.
        case datetime() if value.time() == time():
            return str(value.date())
    return tidy_cell(str(value))


def _filled_lines(sheet: str, grid: list[list[str]], faults: Faults) -> list[Line]:
    """The rows of a grid that are not empty, with each failed formula's error put back in its cell."""
    filled = {(row, column): text for row, cells in enumerate(grid, 1) for column, text in enumerate(cells, 1) if text}
    filled |= {(row, column): fault for (name, row, column), fault in faults.items() if name == sheet}
    width = max((column for _, column in filled), default=0)
    return [
        Line(f"Row {row}", [filled.get((row, column), "") for column in range(1, width + 1)])
        for row in sorted({row for row, _ in filled})
    ]


def _read_sheet(sheet: str, lines: list[Line], sheets: int, answers: Answers) -> tuple[list[Row], list[str]]:
    """Read one sheet as a table, and mark each of its characters with the sheet's name."""
    try:
        rows, ignored = read_table(lines, answers) if holds_entries(lines) else ([], [])
    except Question:
        raise
    except Refusal as refusal:
        way_out = " Hide a sheet to leave it out." if sheets > 1 else ""
        raise Refusal(f"{refusal}{way_out}") from None
    for row in rows:
        row.place, row.sheet = f"Sheet {quoted(sheet)}: {row.place}", sheet
    return rows, ignored
