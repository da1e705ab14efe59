"""Where a Memory or Notes may end.

On its own line, private text ends only at another private label. Wherever something else could be an entry, the
reader asks, so no word of it reaches the table on a guess.
"""

from engine.text.sheet_syntax import book_names, public_text
from engine.text.sheet_syntax.lines import Label, Line
from engine.text.sheet_syntax.tokens import Kind

_ARTICLES = ("a", "an", "the", "my", "your", "his", "her", "its", "our", "their")
_LONGEST_BOOK_NAME = 5  # in tokens


def next_private_label(line: Line, start: int) -> int:
    """The token at which the next private text begins, or else the end of the line."""
    return next((at for at in range(start, line.end) if _is_a_private_label(line, at)), line.end)


def _is_a_private_label(line: Line, at: int) -> bool:
    label = line.label(at)
    if label is None or label.field.public or _is_mid_phrase(line, at):
        return False
    return label.link is Kind.COLON or (label.link is Kind.DASH and line.is_set_apart(at))


def _is_mid_phrase(line: Line, at: int) -> bool:
    """Whether a word is plainly part of a sentence, as in `my drive: revenge` or `(Weapon: his own)`."""
    before, word = line[at - 1], line[at]
    if before.end == word.start and before.text in ("(", "[", '"', "“", "-"):
        return at != line.first
    if word.text.lower() == "the" and not line.is_set_apart(at):
        return not line[at + 1].is_capitalised
    return before.text.lower() in _ARTICLES and not word.is_capitalised


def possible_entry(line: Line, tokens: range) -> int | None:
    """The first of these tokens at which a public entry could begin."""
    return next((at for at in tokens if not _is_mid_phrase(line, at) and _could_be_an_entry(line, at)), None)


def _could_be_an_entry(line: Line, at: int) -> bool:
    if label := line.label(at):
        return label.field.public and (label.link is Kind.COLON or _names_a_thing_in_the_book(line, label))
    if ranked := line.ranked(at):
        stands_alone = line.only_entries_from(at) or line[ranked.after].kind is Kind.COMMA
        return stands_alone and public_text.names_a_number(ranked)
    return public_text.heads_entries(line, at) or public_text.spells_out_a_rank(line, at)


def _names_a_thing_in_the_book(line: Line, label: Label) -> bool:
    return bool(_ends_of_book_names(line, label))


def _ends_of_book_names(line: Line, label: Label) -> list[int]:
    """The token after each name from the book that the label's text begins with."""
    first = label.after + 1 if line[label.after].kind is Kind.RANK else label.after
    return [
        after
        for after in range(first + 1, min(first + _LONGEST_BOOK_NAME, line.end) + 1)
        if book_names.in_the_book(label.field.label, line.text[line[first].start : line[after - 1].end])
    ]


def opens_another_part(line: Line) -> bool:
    """Whether a line begins with a private label, or is only a heading such as `## Root` or `Skills`."""
    at, label = line.first, line.label(line.first)
    after = label.after if label and not label.field.public else line.after_section(at)
    return _is_a_private_label(line, at) or (after == line.end and line[at].is_capitalised)


def opens_with_plain_entries(line: Line) -> bool:
    """Whether a line begins with ranks or with a name from the book, and not with its writer's own words."""
    at = line.after_section(line.first) or line.first
    if label := line.label(at):
        ends = _ends_of_book_names(line, label) if label.field.public else []
        return any(line[end].kind in (Kind.COMMA, Kind.OPEN) or line.only_entries_from(end) for end in ends)
    ranked = line.ranked(at)
    return ranked is not None and ranked.known and line.only_entries_from(at)


def may_open_with_an_entry(line: Line) -> bool:
    """Whether a line begins with an entry, a heading, or a slip for one such as `Secert: …` or `2 Ride`."""
    at = line.first
    if label := line.label(at):
        return label.link is not None or label.is_capitalised or _names_a_thing_in_the_book(line, label)
    ranked = line.ranked(at)
    return (
        line.is_heading
        or (ranked is not None and public_text.names_a_number(ranked))
        or public_text.heads_entries(line, at)
        or public_text.is_a_caption(line)
        or public_text.looks_like_an_entry(line, at)
    )
