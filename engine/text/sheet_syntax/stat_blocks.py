"""Put a foe's stat block, as the book lays it out, into a sheet's own words.

Its attack table becomes `Weapons:`, the list under its Gear heading becomes `Gear:`, and its prose is set aside for
the Notes. Every other line is passed on as it is.
"""

import re
from collections.abc import Iterator

from engine import limits
from engine.errors import Refusal
from engine.rules.sheets.tracks import Track
from engine.text.gear.item_counts import counted
from engine.text.sheet_draft import SheetDraft
from engine.text.sheet_syntax import attack_tables, book_names, figure_tables, lists, private_text
from engine.text.sheet_syntax.attack_tables import Attack
from engine.text.sheet_syntax.fields import GEAR, NAME, WEAPONS
from engine.text.sheet_syntax.lines import Line
from engine.text.sheet_syntax.reading import Reading
from engine.text.sheet_syntax.tokens import MARKUP
from engine.text.sheet_syntax.writing import in_quotes
from engine.text.tidy import key, one_line, whole_number

Numbered = tuple[int, str]
_VITALS = [re.compile(rf"\b(?:{names})[\W_]*\d", re.IGNORECASE) for names in ("hp|vitality", "def|defen[sc]e")]
_POOL = re.compile(r"\bpool[*_:= \t]*(\d+)", re.IGNORECASE)
_TIER = re.compile(r"\b(?:minion|soldier|elite|boss)\b(?: \([\w ]+\))?\W*xp:? ?\d+\W*$|^\W*tier\b\W*:", re.IGNORECASE)
_PROSE_HEADING = re.compile(
    r"[#*_ ]*(?:traits|abilities|tactics|morale|psionics|weakness(?:es)?|vulnerabilities|encounter design)"
    r"[*_]*(?:$|:| [(—–-])",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(?:[^,;(]|(?<=\d),(?=\d{3})|\([^)]*\)?)+")
_MONEY = re.compile(r"§ ?[\d,]+(?: (?:in )?scrip)?|[\d,]+ scrip|scrip [\d,]+", re.IGNORECASE)


def translated(lines: list[Numbered], draft: SheetDraft, reading: Reading) -> list[Numbered]:
    """Rewrite any stat block among the lines, and return those that are left for the sheet's reader.

    Each keeps its number in the text.
    """
    return _Translator(list(figure_tables.paired(lines)), draft, reading).translated()


class _Translator:
    def __init__(self, lines: list[Numbered], draft: SheetDraft, reading: Reading) -> None:
        self._lines, self._draft, self._reading = lines, draft, reading
        self._attacks: list[Attack] = []
        pools = (_POOL.search(text) for _, text in lines)
        self._pool = next((whole_number(found[1]) for found in pools if found), None)

    def translated(self) -> list[Numbered]:
        has_a_table = any(attack_tables.columns_in(text) for _, text in self._lines)
        has_vitals = all(any(vital.search(text) for _, text in self._lines) for vital in _VITALS)
        is_a_block = has_vitals and (
            has_a_table or any(_TIER.search(text) or _PROSE_HEADING.match(text) for _, text in self._lines)
        )
        lines = list(self._with_tables_read()) if has_a_table else self._lines
        if is_a_block:
            self._draft.is_a_stat_block = True
            lines = list(self._without_prose(lines))
        self._draft.remarks += attack_tables.remarks_on(self._attacks)
        return lines

    def _with_tables_read(self) -> Iterator[Numbered]:
        """Yield the lines, with each row of an attack table as a `Weapons:` entry.

        Other text, such as a note that wrapped, only interrupts a table; private text or a heading ends it.
        """
        columns: list[str] | None = None
        is_interrupted = False
        for number, text in self._lines:
            if header := attack_tables.columns_in(text):
                columns, is_interrupted = header, False
                continue
            if key(text) == "attacks" or not any(map(str.isalnum, text)):
                continue
            text = _with_colon_for_tab(text)
            line = Line(one_line(text))
            if private_text.opens_another_part(line):
                columns = None
            cells = attack_tables.row_in(text, columns) if columns and not _is_an_entry(line) else None
            if cells and (not is_interrupted or attack_tables.has_only_figures(cells)):
                is_interrupted = False
                yield from self._attack(number, cells)
            elif columns and not (is_interrupted or _is_an_entry(line)) and attack_tables.is_cut_short(text):
                self._reading.note(f"Line {number}", Refusal("That attack has fewer cells than its table's header."))
            else:
                is_interrupted = True
                yield number, text

    def _attack(self, number: int, cells: dict[str, str]) -> Iterator[Numbered]:
        with self._reading.noting(f"Line {number}"):
            self._attacks.append(attack := attack_tables.attack_from(cells, self._pool))
            self._draft.asides += filter(None, [attack.aside])
            if attack.weapon:
                yield number, f"{WEAPONS}: {in_quotes(attack.weapon)}"

    def _without_prose(self, lines: list[Numbered]) -> Iterator[Numbered]:
        """Yield the lines that hold entries, and set the prose aside for the Notes.

        Prose that comes after a Memory or Notes is left to continue that text.
        """
        prose: list[str] = []
        in_prose = in_gear = in_private = False
        for position, (number, typed) in enumerate(lines):
            line = Line(one_line(typed))
            text = line.text[line[line.first].start :].translate(dict.fromkeys(map(ord, MARKUP))).strip()
            is_private = private_text.next_private_label(line, 0) < line.end
            is_a_heading = bool(_PROSE_HEADING.match(text))
            if not text:
                continue
            if key(text) == key(GEAR):
                in_gear, in_prose = True, False
            elif in_gear and not (is_private or is_a_heading or _holds_entries(line, in_prose=True)):
                yield from ((number, entry) for entry in self._gear(text))
                in_gear = position + 1 < len(lines) and Line(one_line(lines[position + 1][1])).first > 0
            elif is_private or in_private or (not is_a_heading and _holds_entries(line, in_prose=in_prose)):
                in_gear, in_private = False, in_private or is_private
                yield number, line.text
            elif position == 0 and not is_a_heading and (title := _title_in(text)):
                self._draft.title = title
                prose += filter(None, [text.removeprefix(title).strip()])
            else:
                in_gear, in_prose = False, in_prose or is_a_heading
                prose.append(f"{text}:" if is_a_heading and ":" not in text else text)
        self._draft.asides += prose

    def _gear(self, text: str) -> Iterator[str]:
        """An entry for each item, in quotes so that it is taken as it stands. What its brackets say is set aside."""
        attacks = {key(each.name) for each in self._attacks if each.weapon}
        for typed in filter(None, (each.strip(" .") for each in _ITEM.findall(text))):
            item, bracket, details = typed.partition("(")
            found = counted(item.strip(), lists.known)
            if bracket and not re.fullmatch(r"(?:no )?AR ?\d*\)", details):
                self._draft.asides.append(typed)
            if _MONEY.fullmatch(item.strip()):
                yield f"{Track.SCRIP.label} {''.join(filter(str.isdecimal, item))}"
            elif found.name and key(found.name) not in attacks:
                name, count, _ = self._reading.count_in(found) if found.or_one else found
                yield f"{GEAR}: {1 if count is None else count} {in_quotes(book_names.in_the_book(GEAR, name) or name)}"


def _with_colon_for_tab(text: str) -> str:
    """Add the colon to a label that has a cell of its own, as in `Name<tab>Bandit`."""
    cell, _, value = text.partition("\t")
    line = Line(one_line(cell))
    label = line.label(line.first)
    return f"{cell}:\t{value}" if label and label.link is None and label.after == line.end and value.strip() else text


def _is_an_entry(line: Line) -> bool:
    """Whether a line below an attack table is ranks or figures, such as `Speed 6`, and so no row of it."""
    ranked = line.ranked(line.first)
    return ranked is not None and ranked.known and line.only_entries_from(line.first)


def _title_in(text: str) -> str:
    tier = _TIER.search(text)
    title = (text[: tier.start()] if tier else text).strip(" -–—|,")
    return title if len(title) <= limits.NAME else ""


def _holds_entries(line: Line, *, in_prose: bool) -> bool:
    """Whether a line is for the sheet's reader. Among Traits and Tactics, only plain entries are."""
    if private_text.opens_with_plain_entries(line) or line.text.startswith(f'{WEAPONS}: "'):
        return True
    if in_prose or _TIER.search(line.text):
        return False
    label, ranked = line.label(line.first), line.ranked(line.first)
    is_ranked = ranked is not None and (ranked.known or line.only_entries_from(line.first))
    is_labelled = label is not None and (label.link is not None or label.field.label == NAME)
    return is_ranked or is_labelled or line.after_section(line.first) is not None
