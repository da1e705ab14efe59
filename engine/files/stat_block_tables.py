"""Rewrite a table that holds an attack table as text, since it is one stat block and not a list of characters."""

from itertools import zip_longest

from engine.files.cells import BLANKS, Line, field_of
from engine.text.sheet_draft import NAME, NUMBER_FIELDS
from engine.text.sheet_syntax import attack_tables
from engine.text.tidy import one_line


def has_an_attack_table(lines: list[Line]) -> bool:
    return any(attack_tables.columns_in("\t".join(line.cells)) for line in lines)


def as_text(lines: list[Line]) -> str:
    """Write a table as a sheet's text. Each row keeps its number as a line, so that errors name the right place."""
    side = min(next(column for column, cell in enumerate(line.cells) if cell) for line in lines)
    rows = {int(place.split()[-1]): [one_line(cell) for cell in cells[side:]] for place, cells in lines}
    texts: dict[int, str] = {}
    for number, cells in rows.items():
        if number in texts:
            continue
        if _heads_figures(cells) and len(values := rows.get(number + 1, [])) >= len(cells):
            texts[number], texts[number + 1] = _name_and_figures(cells, values)
        else:
            first, *rest = cells
            is_labelled = field_of(first) and any(rest) and not attack_tables.columns_in("\t".join(cells))
            texts[number] = "\t".join([f"{first.rstrip(':')}:" if is_labelled else first, *rest])
    return "\n".join(texts.get(number, "").rstrip() for number in range(1, max(texts) + 1))


def _heads_figures(cells: list[str]) -> bool:
    """Whether a row is a header such as `Name, HP, Def`, with no other text among its headings."""
    labels = [field_of(cell) for cell in cells if cell]
    return len(labels) > 1 and all(label == NAME or label in NUMBER_FIELDS for label in labels)


def _name_and_figures(headings: list[str], values: list[str]) -> tuple[str, str]:
    """Write a header and its values as two lines, the name and the figures.

    A value with no heading is kept, for the reader to refuse.
    """
    given = [(field_of(heading), value) for heading, value in zip_longest(headings, values, fillvalue="")]
    filled = [(label, value) for label, value in given if value.lower() not in BLANKS]
    name = " ".join(f"{NAME}: {value}" for label, value in filled if label == NAME)
    return name, ", ".join(f"{label}: {value}" if label else value for label, value in filled if label != NAME)
