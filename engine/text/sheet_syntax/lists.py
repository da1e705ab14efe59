"""Cut a public list into its items: `Lantern, 3 Dynamite, Old Betsy (WR 4, Tempo 5)`.

An item is a name from the book, a name in quotes, or a short phrase with no trace of a sentence or of another entry.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.text.amounts import is_a_sum
from engine.text.gear.item_counts import Counted, counted
from engine.text.gear.item_lists import parts_of
from engine.text.gear.weapons import as_weapon, has_figures
from engine.text.lookup import singulars
from engine.text.sheet_syntax import book_names, public_text
from engine.text.sheet_syntax.fields import GEAR, TALENTS, WEAPONS, field_like
from engine.text.sheet_syntax.lines import Line, without_comma
from engine.text.sheet_syntax.reading import Reading
from engine.text.sheet_syntax.tokens import Kind
from engine.text.tidy import free_text, whole_number

_MOST_WORDS = 6
_SUBJECTS = ("i", "i'm", "i've", "i'd", "i'll", "he", "she", "we", "they")
_COUNT_BEFORE = re.compile(r"(\d+)(?: ?[x×])? (?=\S)")
_COUNT_AFTER = re.compile(r" ?(?:[x×] ?|\([x×]?(?=\d+\)))(\d+)\)?$")
_RANK_AFTER = re.compile(r" ?\((?:rank|r)? ?:? ?(\d+)\)$", re.IGNORECASE)


class Item(NamedTuple):
    """One item or Talent that was read from a list."""

    name: str
    number: int | None  # a Talent's Rank, or a count
    in_quotes: bool
    after: int  # the token that follows
    aside: str = ""
    armor: int = 0


def items(line: Line, start: int, label: str, reading: Reading) -> Iterator[Item]:
    """Yield a list's items, from `start` up to the next entry.

    A dash separates items only in a list that opens with one.
    """
    joints = (Kind.COMMA, Kind.DASH) if line[start].kind is Kind.DASH else (Kind.COMMA,)
    at = start
    while True:
        while line[at].kind in joints:
            at += 1
        if at > start and line[at].text == "and" and line[at + 1].kind not in (Kind.END, *joints):
            at += 1
        if at == line.end or _is_an_entry(line, at, is_set_apart=True):
            return
        item = _item(line, at, label, joints, reading)
        yield item
        at = item.after


def _is_an_entry(line: Line, at: int, *, is_set_apart: bool) -> bool:
    if line.label(at):
        return line.only_entries_from(at)
    if ranked := line.ranked(at):
        return ranked.known and (is_set_apart or line.only_entries_from(at))
    return public_text.heads_entries(line, at)


def _item(line: Line, at: int, label: str, joints: tuple[Kind, ...], reading: Reading) -> Item:
    before = None if label == TALENTS else _COUNT_BEFORE.match(line.text, line[at].start)
    begins = before.end() if before else line[at].start
    first = line.token_from(begins)
    literal = line.literal(begins)
    stop = _end_of_item(line, literal.after if literal else first + 1, joints, is_open=line[first].kind is Kind.OPEN)
    if literal:  # Its name is settled, so any number beside it is a count.
        rest = without_comma(line.text_until(line[literal.after - 1].end, stop))
        after = None if before else (_RANK_AFTER if label == TALENTS else _COUNT_AFTER).fullmatch(rest)
        if rest and not after:
            raise _not_surely_an_item(line.text_until(begins, stop), label)
        number = whole_number(given[1]) if (given := before or after) else None
        return Item(free_text(literal.text, f"A name in {label}", limits.NAME), number, True, stop)
    text, tokens = without_comma(line.text_until(line[at].start, stop)), range(at, stop)
    if label == TALENTS:
        rank = _RANK_AFTER.search(text)
        found = Counted(text[: rank.start()], whole_number(rank[1])) if rank else Counted(text, None)
    else:
        found = counted(_bare(text), known)
    item = _named(line, tokens, label, found)  # This comes first, so that nobody is asked about what is no item.
    if found.or_one and (meant := reading.count_in(found)).number is None:
        return _named(line, tokens, label, meant)
    return item


def _named(line: Line, whole: range, label: str, found: Counted) -> Item:
    """The item that was written without quotes in these tokens."""
    text, number, stop = _bare(found.name), found.number, whole.stop
    if listed := _listed(label, text, number):
        return Item(listed, number, False, stop)
    begins = max(line.text.find(text, line[whole.start].start), line[whole.start].start)
    text, aside, armor = book_names.without_aside(label, text)
    tokens = range(line.token_from(begins), min(stop, line.token_from(begins + len(text))))
    if not (listed := _listed(label, text, number)):
        if not _is_surely_an_item(line, tokens, text, is_a_weapon=label == WEAPONS):
            raise _not_surely_an_item(text, label)
        _require_one_item(label, text)
        listed = book_names.spelled(label, free_text(text, f"A name in {label}", limits.NAME))
    return Item(listed, number, False, stop, aside, armor)


def _bare(text: str) -> str:
    return text.removesuffix(".").strip("*_` ")


def known(text: str) -> str | None:
    """The book's item or weapon that the text names, in the singular or the plural."""
    for each in () if has_figures(text) else (text, *singulars(text)):
        name = book_names.without_aside(GEAR, _bare(each)).name
        if listed := book_names.in_the_book(GEAR, name) or (name if as_weapon(name) else None):
            return listed
    return None


def _require_one_item(label: str, text: str) -> None:
    parts = [] if label == TALENTS else parts_of(text)
    if len(parts) > 1 and any(is_a_sum(part) or known(counted(part, known).name) for part in parts):
        raise Refusal(f'{quoted(text)} could be several items. Put commas between them, or put one name in "quotes".')


def _end_of_item(line: Line, start: int, joints: tuple[Kind, ...], *, is_open: bool) -> int:
    for at in range(start, line.end):
        kind = line[at].kind
        if kind in (Kind.OPEN, Kind.CLOSE):
            is_open = kind is Kind.OPEN
        elif not is_open and (kind in joints or _is_an_entry(line, at, is_set_apart=False)):
            return at
    return line.end


def _listed(label: str, text: str, count: int | None) -> str | None:
    """The book's name for an item. With a count it may be in the plural, as in `2 Lanterns`."""
    names = [text, *(singulars(text) if count and label != TALENTS else ())]
    return next(filter(None, (book_names.in_the_book(label, name) for name in names)), None)


def _is_surely_an_item(line: Line, tokens: range, text: str, *, is_a_weapon: bool) -> bool:
    first, name = tokens.start, re.split(r"\(|\bwr\b", text, maxsplit=1, flags=re.IGNORECASE)[0]
    words = name.lower().replace("’", "'").split()
    is_prose = len(words) > _MOST_WORDS or any(word in _SUBJECTS for word in words)
    is_unfinished = text.count("(") != text.count(")") or text.startswith(('"', "“"))
    is_like_an_entry = (
        line.label(first)
        or any(public_text.is_like_private(line[at].text) for at in tokens)
        or public_text.spells_out_a_rank(line, first)
        or (len(words) == 1 and field_like(name))
        or name.rstrip()[-1:].isdigit()
    )
    if not words or is_prose or is_unfinished or is_like_an_entry:
        return False
    without_colons = re.sub(r"(?i)\b(wr|tempo|pool) ?[:=]", r"\1", text)
    return public_text.is_surely_public(line, tokens, without_colons, is_a_weapon=is_a_weapon or bool(as_weapon(text)))


def _not_surely_an_item(text: str, label: str) -> Refusal:
    how = "a Rank goes in brackets, as in (Rank 2)" if label == TALENTS else "a count goes first, as in 3 Dynamite"
    return Refusal(
        f"{label} is a list that everyone sees, and I can't tell whether {quoted(text)} belongs in it. If it does, "
        f'put its name in "quotes"; {how}. If not, give it a line of its own.'
    )
