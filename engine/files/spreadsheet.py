"""Read characters from a table: CSV, TSV or a workbook's sheet.

A table runs *across*, with a header and a row for each character, or *down*, with headings at the side and a column for
each.
"""

import csv
import io
import re
from dataclasses import dataclass
from itertools import zip_longest

from engine.answers import Answers
from engine.errors import Refusal, listed, quoted
from engine.files.cells import BLANKS, NPC, Line, field_of, meant_by, tidy_cell
from engine.files.cut_cells import Sentences, has_spilled, require_no_tails
from engine.files.stat_block_tables import as_text, has_an_attack_table
from engine.text.sheet_draft import NAME, TEXT_FIELDS, SheetDraft
from engine.text.sheet_syntax import attack_tables
from engine.text.sheet_syntax.fields import WEAPON
from engine.text.sheet_syntax.reading import Reading
from engine.text.sheets import opens_with_an_entry, parse_sheet, read_cell, require_only_a_name
from engine.text.tidy import key, one_line

MOST_ROWS, MOST_COLUMNS = 1000, 200
SEPARATORS = ",;\t|"
_VALUE_HEADINGS = ("value", "values", "rank", "score", "rating")
_SUMMARY_ROWS = ("total", "totals", "sum", "average")
UNCALCULATED = "#UNCALCULATED!"
_FORMULA_ERROR = re.compile(r"#[A-ZÄÖÜ/0¡¿]{3,}[!?]|Err:\d{3}")
_YES, _NO = ("yes", "y", "true", "1", "x", "npc"), ("no", "n", "false", "0", "pc")


@dataclass
class Row:
    """One character of a table, and where it was found."""

    place: str
    draft: SheetDraft
    npc: bool = False
    sheet: str = ""  # its worksheet, in a workbook
    has_a_name: bool = False  # even one that was refused


def opens_with_headings(text: str) -> bool:
    """Whether the first line is surely a table's header, whatever the file is called."""
    first = text.strip().partition("\n")[0]
    return not re.search(r"[\d:]", first) and any(_count_headings(first, each) > 1 for each in SEPARATORS)


def read_spreadsheet(text: str, answers: Answers) -> tuple[list[Row], list[str]] | None:
    """Read CSV or TSV text. Returns the characters and what was ignored, or None if it is no table of ours."""
    separator = max(SEPARATORS, key=lambda each: _count_headings(text, each))
    if _is_a_list_of_names(text):
        raise no_character_in(_split_lines(text, separator)[0])
    if not _count_headings(text, separator) or (
        separator in "\t|" and any(map(attack_tables.columns_in, text.split("\n")))
    ):
        return None
    lines, typed = _split_lines(text, separator)
    header = _find_header(lines)
    if header is None and any(opens_with_an_entry(line.cells[0]) for line in lines):
        return None
    if not has_an_attack_table(lines):
        cut_short = header is not None and len(lines[-1].cells) in range(2, len(lines[header].cells))
        if cut_short and not text.endswith(("\n", "\r")):
            raise Refusal(f"{lines[-1].place} stops before the last column. Is the file cut short?")
        if header is None:
            require_no_tails(lines)
        if separator in ",;":
            Sentences(typed, separator, answers).make_whole(lines, header)
    rows, ignored = read_table(lines, answers)
    if not rows and header is None:
        raise no_character_in(lines)
    if not rows:
        raise Refusal(f"{lines[-1].place}: the file ends without a character.")
    return rows, ignored


def _is_a_list_of_names(text: str) -> bool:
    """Whether the text is one column under the heading Name."""
    first, *rest = text.strip().splitlines() or [""]
    return field_of(first.strip(' "')) == NAME and ":" not in first and not any(map(opens_with_an_entry, rest))


def no_character_in(lines: list[Line]) -> Refusal:
    """The refusal for a table with no heading of ours but Name, such as a roster of names and roles."""
    first = next(line for line in lines if any(map(field_of, line.cells)))
    return Refusal(
        f"{first.place} has {listed(map(quoted, filter(None, first.cells)), 'and')}, and I found no character there. "
        "Put headings such as Name, IRON or HP along a row or down a column, with their values in the next cells."
    )


def holds_entries(lines: list[Line]) -> bool:
    """Whether any cell names a field of a sheet."""
    return any(field_of(cell) for line in lines for cell in line.cells)


def read_table(lines: list[Line], answers: Answers) -> tuple[list[Row], list[str]]:
    """Read lines that are not empty, across or down. Returns the characters and what was ignored."""
    _require_small(lines)
    if has_an_attack_table(lines):
        draft = parse_sheet(as_text(lines), answers)
        return [Row("The stat block", draft)], draft.ignored
    header, reading = _find_header(lines), Reading(answers)
    rows, ignored = _read_down(lines, reading) if header is None else _read_across(lines, header, reading)
    for row in rows:
        if not row.has_a_name and len(rows) > 1:
            reading.note("", Refusal(f"{row.place} has no Name."))
    reading.finish()
    return rows, list(dict.fromkeys(map(one_line, ignored)))


def _require_small(lines: list[Line]) -> None:
    for position, line in enumerate(lines):
        if position >= MOST_ROWS or len(line.cells) > MOST_COLUMNS:
            raise Refusal(f"{line.place}: a table can have {MOST_ROWS} rows and {MOST_COLUMNS} columns.")


def _find_header(lines: list[Line]) -> int | None:
    """The position of the first line with two headings, which makes the table one that runs across."""
    for position, line in enumerate(lines):
        headings = {column: name for column, cell in enumerate(line.cells) if (name := field_of(cell))}
        if len(set(headings.values())) < 2:
            continue
        # `Name, Root` above `IRON, 2` is no header, but a character called Root.
        side = min(headings)
        below = (field_of(cell) for each in lines[position + 1 :] for cell in each.cells[side : side + 1])
        if any(map(_is_ranked, headings.values())) or not any(map(_is_ranked, below)):
            return position
    return _find_mistyped_header(lines)


def _find_mistyped_header(lines: list[Line]) -> int | None:
    """Find a header with a typo: `Name, Balistics` above `Jo, 3` is not a character called Balistics."""
    with_a_heading = [position for position, line in enumerate(lines) if any(map(field_of, line.cells))]
    if len(with_a_heading) != 1 or with_a_heading[0] == len(lines) - 1:
        return None
    return with_a_heading[0] if any(map(meant_by, lines[with_a_heading[0]].cells)) else None


def _is_ranked(name: str | None) -> bool:
    """Whether a field holds a number."""
    return name is not None and name != NPC and name not in TEXT_FIELDS


def _count_headings(text: str, separator: str) -> int:
    """How many cells near the start of the text name a field, if it is split on this separator."""
    rows = ([cell.strip(' "') for cell in line.split(separator)] for line in text.splitlines()[:100])
    return sum(field_of(cell) is not None for cells in rows if len(cells) > 1 for cell in cells[:100])


def _split_lines(text: str, separator: str) -> tuple[list[Line], dict[str, str]]:
    """Parse CSV text. Returns the lines that are not empty, and each line as it was typed, by its place."""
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


def _read_across(lines: list[Line], header: int, reading: Reading) -> tuple[list[Row], list[str]]:
    """Read a character from each row below the header. Returns them and what was ignored."""
    headings, rows, ignored = lines[header].cells, [], []
    for place, cells in lines[:header]:
        title = " ".join(filter(None, cells))
        if opens_with_an_entry(title) and re.search(r"\d", title):
            reading.note(place, Refusal(f"{quoted(title)} is above the headings. Give it a column, or delete it."))
        elif not title.startswith("sep="):
            ignored.append(f"{place.lower()}: {title}")
    attack = _attack_columns(headings)
    ignored += [heading for heading in headings if heading and not field_of(heading) and heading not in attack]
    for place, cells in lines[header + 1 :]:
        if has_spilled(cells, headings):
            reading.note(
                "", Refusal(f"{place} has more cells than the header. Put text that holds the separator in quotes.")
            )
            continue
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
            by_heading = list(zip(headings, cells, strict=False))
            row = _read_character(place, [(place, *pair) for pair in by_heading if pair[0] not in attack], reading)
            with reading.noting(place):
                _add_attack(
                    row.draft, {attack[each]: cell for each, cell in by_heading if each in attack}, reading, place
                )
            rows.append(row)
    return rows, ignored


def _attack_columns(headings: list[str]) -> dict[str, str]:
    """Map the headings Attack or Weapon, WR and Tempo to their parts of an attack, if a table has all three."""
    parts = {"attack": WEAPON, "weapon": WEAPON, "wr": "WR", "tempo": "Tempo"}
    found = {heading: parts[key(heading)] for heading in headings if key(heading) in parts}
    return found if len(found) == len(set(found.values())) == 3 else {}


def _add_attack(draft: SheetDraft, cells: dict[str, str], reading: Reading, place: str) -> None:
    """Give a draft the weapon that a row's three attack cells describe."""
    given = {part: one_line(cell) for part, cell in cells.items() if cell.lower() not in BLANKS}
    if len(given) == 3:
        require_only_a_name(given[WEAPON])
        attack = attack_tables.attack_from({"attack": given[WEAPON], "wr": given["WR"], "tempo": given["Tempo"]}, None)
        draft.add(WEAPON, attack.weapon)
        draft.remarks += attack_tables.remarks_on([attack])
    elif list(given) == [WEAPON]:
        read_cell(draft, WEAPON, given[WEAPON], reading, place)
    elif given:
        raise Refusal("An attack needs its name, its WR and its Tempo.")


def _read_down(lines: list[Line], reading: Reading) -> tuple[list[Row], list[str]]:
    """Read a character from each column beside the headings. Returns them and what was ignored."""
    side = min(column for line in lines for column, cell in enumerate(line.cells) if field_of(cell))
    if side and not any("".join(line.cells[side + 1 :]) for line in lines):  # The values are on the left.
        return _read_down([Line(place, cells[side::-1]) for place, cells in lines if cells[side:]], reading)
    lines = [line for line in lines if not line.cells[0].startswith("sep=")]
    on_the_left = [f"column {n + 1}" for n in range(side) if any(any(each.cells[n : n + 1]) for each in lines)]
    lines = [Line(place, cells[side:]) for place, cells in lines if any(cells[side:]) and not _is_title(cells[side:])]
    ignored = [cells[0] or f"{place.lower()}, which has no label" for place, cells in lines if not field_of(cells[0])]
    known = [line for line in lines if field_of(line.cells[0])]
    labels = {field_of(line.cells[0]) for line in known}
    if labels <= {NAME} or (ignored and not any(map(_is_ranked, labels))):
        return [], []  # It is some other list, in which a word or two happen to be ours.
    ignored += on_the_left
    rows: list[Row] = []
    for column, values in enumerate(zip_longest(*(line.cells[1:] for line in known), fillvalue=""), side + 2):
        entries = [(line.place, line.cells[0], value) for line, value in zip(known, values, strict=True)]
        named = any(field_of(heading) == NAME and value for _, heading, value in entries)
        if any(values) and (not rows or (named and any(value.isdigit() for value in values))):
            rows.append(_read_character(f"Column {column}", entries, reading))
        elif any(values):
            ignored.append(f"column {column}")
    return rows, ignored


def _is_title(cells: list[str]) -> bool:
    """Whether a row only titles the entries below it, as `Skill, Rank` or `Name, Value` does."""
    return len(cells) > 1 and key(cells[1]) in _VALUE_HEADINGS and field_of(cells[0]) in (None, NAME)


def _read_character(place: str, entries: list[tuple[str, str, str]], reading: Reading) -> Row:
    """Read one character from its cells, each given as its line's place, its heading and its value."""
    row = Row(place, SheetDraft())
    for line, heading, value in entries:
        name = field_of(heading)
        if name is None or value.lower() in BLANKS:
            continue
        row.has_a_name |= name == NAME
        with reading.noting(line):
            _require_a_value(name, value)
            if name == NPC:
                row.npc = _yes_or_no(value)
            else:
                read_cell(row.draft, name, value, reading, line)
    row.draft.complete()
    return row


def _require_a_value(name: str, value: str) -> None:
    """Refuse a cell whose formula failed or was never worked out."""
    if value == UNCALCULATED:
        raise Refusal(f"{name} is a formula with no saved value. Open the file in a spreadsheet program and save it.")
    if _FORMULA_ERROR.fullmatch(value):
        raise Refusal(f"{name} is {value}, from a formula that failed. Fix the formula, or type the value.")


def _yes_or_no(value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise Refusal(f"NPC is yes or no, not {quoted(value)}.")
    return value.lower() in _YES
