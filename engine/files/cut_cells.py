"""Find the cells of a CSV that a comma has cut in two, because they were typed with no quotes."""

import re
from dataclasses import dataclass

from engine.answers import Answers
from engine.errors import Refusal, quoted
from engine.files.cells import BLANKS, Line, field_of
from engine.rules.sheets.tracks import Track
from engine.text.sheet_draft import NAME, TEXT_FIELDS
from engine.text.sheet_syntax.book_names import in_the_book
from engine.text.sheet_syntax.fields import ARMOR, ROW_OF, TextField
from engine.text.sheet_syntax.reading import Reading

_LARGE_NUMBERS = (Track.SCRIP.label, Track.XP.label)


def has_spilled(cells: list[str], headings: list[str]) -> bool:
    """Whether a row runs past its header. Empty cells count only after a Scrip that may be `1,200`."""
    if len(cells) <= len(headings):
        return False
    scrip = (column for column, heading in enumerate(headings) if field_of(heading) == Track.SCRIP.label)
    return any(cells[len(headings) :]) or any(_is_one_number(cells[at], cells[at + 1]) for at in scrip)


def require_no_tails(lines: list[Line]) -> None:
    """Refuse a cut cell in a table that runs down: text that reaches further right than any name or number."""

    def width(cells: list[str]) -> int:
        return max(column for column, cell in enumerate(cells, 1) if cell)

    labels = [field_of(next(filter(None, line.cells))) for line in lines]
    is_text = [label in TEXT_FIELDS and label != NAME for label in labels]
    widest = max((width(line.cells) for line, text in zip(lines, is_text, strict=True) if not text), default=0)
    for line, label, text in zip(lines, labels, is_text, strict=True):
        if text and sum(map(bool, line.cells)) > 2 and width(line.cells) > widest:
            raise _cut_in_two(line, str(label), line.cells[width(line.cells) - 1])
        if label == Track.SCRIP.label and width(line.cells) == widest and _spills_its_thousands(line, lines):
            raise Refusal(f"{line.place}: a comma has cut the Scrip in two. Write it with digits alone.")


def _spills_its_thousands(line: Line, lines: list[Line]) -> bool:
    """Whether a line such as `Scrip,1,200` ends in three digits that have a column to themselves."""
    *_, last = (column for column, cell in enumerate(line.cells) if cell)
    is_alone = not any(any(each.cells[last:]) for each in lines if each is not line)
    return is_alone and re.fullmatch(r"\d+,\d{3}", ",".join(line.cells[last - 1 : last + 1])) is not None


@dataclass
class Sentences:
    """Mends private text that an unquoted comma has cut, pushing the rest of the sentence into the next cell."""

    typed: dict[str, str]  # each line as it was typed, by its place
    separator: str
    answers: Answers

    def make_whole(self, lines: list[Line], header: int | None) -> None:
        """Mend each line in place. `header` is the header's position, or None for a table that runs down."""
        if header is None:
            for line in lines:
                self._mend(line, [None, *[field_of(line.cells[0])] * len(line.cells)], model=line)
        else:
            labels = [field_of(heading) for heading in lines[header].cells]
            for line in lines[header + 1 :]:
                if not any(line.cells[len(labels) :]):  # A row that runs past its header is refused elsewhere.
                    self._mend(line, labels, model=lines[header])

    def _mend(self, line: Line, labels: list[str | None], model: Line) -> None:
        """Join each cut-off tail in a line to its text, if its writer says that it belongs there.

        `labels` has each cell's field. `model` is a line that shows whether every separator has a space after it.
        """
        is_all_spaced = self.typed[model.place].partition(self.separator)[2].startswith(" ")
        cells, typed, at = line.cells, self.typed[line.place], 0
        while at + 1 < min(len(cells), len(labels)):
            label, text, tail, next_label = labels[at], cells[at], cells[at + 1], labels[at + 1]
            at += 1
            if not (text and tail and label and _is_private(label)):
                continue
            is_spaced = f"{text}{self.separator} {tail}" in typed
            is_lower_case = tail[0].islower() and f"{text}{self.separator}{tail}" in typed
            is_out_of_step = is_spaced and not is_all_spaced
            is_mid_number = _is_one_number(text, tail) and f"{text},{tail}" in typed and next_label in _LARGE_NUMBERS
            if is_mid_number or ((is_spaced or is_lower_case) and _would_be_public(next_label, tail)):
                head = f"{text}{self.separator}{' ' * is_spaced}"
                if not Reading(self.answers).splits(line.place, label, head, tail, as_label=next_label):
                    at -= 1
                    cells[at : at + 2] = [head + tail]
            elif is_out_of_step:
                raise _cut_in_two(line, label, tail)


def _is_one_number(cell: str, next_cell: str) -> bool:
    """Whether two cells could be the halves of a number such as `1,200`."""
    return bool(re.search(r"(?<![\d.])[1-9]\d{0,2}$", cell) and re.fullmatch(r"\d{3}", next_cell))


def _is_private(label: str) -> bool:
    row = ROW_OF.get(label)
    return isinstance(row, TextField) and not row.public


def _would_be_public(label: str | None, cell: str) -> bool:
    """Whether a cell, read as this field, would show the players words that are not the book's."""
    if label is None or _is_private(label) or cell.lower() in (*BLANKS, "none", "auto"):
        return False
    return (label in TEXT_FIELDS or (label == ARMOR and not cell.isdigit())) and not in_the_book(label, cell)


def _cut_in_two(line: Line, label: str, tail: str) -> Refusal:
    return Refusal(
        f"{line.place}: I can't tell whether {quoted(tail)} is part of the {label}. "
        f'Put the whole {label} in "quotes", or upload the table as .xlsx.'
    )
