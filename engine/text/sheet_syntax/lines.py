"""One line of a sheet, and the entry that could begin at each of its tokens. Nothing here decides that one does."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from engine.rules.sheets.sheet import Figure
from engine.rules.sheets.tracks import Track
from engine.text.sheet_syntax.fields import (
    ARMOR,
    ARMOR_BY_NAME,
    BEFORE_A_SECTION,
    SECTIONS,
    NumberField,
    TextField,
    field_named,
)
from engine.text.sheet_syntax.tokens import MARKUP, Kind, Token, tokenize

_BETWEEN_ENTRIES = (Kind.COMMA, Kind.DASH, Kind.BULLET)
_LONGEST_CAPTION = 3
_LIST_NUMBER = re.compile(r"\d+[.)] ")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.0+)?(?!\d)")
_IN_SCRIP = re.compile(r" (?:in )?scrip\b(?! ?[:=]? ?§?\d)", re.IGNORECASE)
_UNITS: dict[str, re.Pattern[str]] = {
    Figure.SPEED: re.compile(r" ?(?:m|meters|metres)\b", re.IGNORECASE),
    Figure.POOL: re.compile(r" ?(?:d8|d|dice)\b", re.IGNORECASE),
}
_NOT_GIVEN = re.compile(r"[*_: ]*(?:n/a\b|[-–—](?=[*_ ]*(?:$|[,;|·•])))", re.IGNORECASE)
_QUOTED = re.compile(r' ?(?:"(?P<straight>(?:[^"]|"")*+)"|“(?P<curly>[^“”]*)”)')


class Literal(NamedTuple):
    """Text in quotes, which is taken as it stands. Here and below, `after` is the token that follows."""

    text: str
    after: int


class Bracket(NamedTuple):
    """Text in brackets, such as a Specialization."""

    text: str
    unquoted: range  # its tokens, or none if it was in quotes
    after: int


class Ranked(NamedTuple):
    """A word with a number, such as `Ballistics 3 (Revolvers)`. It is `known` if the word names a field."""

    name: str
    known: bool
    rank: str  # empty for a figure that is printed as a dash or N/A
    bracket: Bracket | None
    after: int


class Label(NamedTuple):
    """The name of a text field, with its link to the text if it has one: `Scar:`, `Scar -` or a bare `Scar`."""

    field: TextField
    link: Kind | None
    text_start: int  # in the line's text
    after: int
    is_capitalised: bool


def without_comma(text: str) -> str:
    """Strip trailing separators from a text, but keep the bars that close a spoiler."""
    is_a_spoiler = text.lstrip().startswith("||")
    return text.rstrip(",;，；、 " if is_a_spoiler else ",;|，；、 ")


class Line:
    """A line's tokens, which are addressed by position. A position past either end gives an END token."""

    def __init__(self, text: str) -> None:
        self.text, self._tokens = text, tokenize(text)
        self.end = len(self._tokens)
        list_number = _LIST_NUMBER.match(text)
        self.first = self.skip_gap(self.token_from(list_number.end()) if list_number else 0)
        # Filled from the right, so that each answer is one step from an answer already known.
        self._only_entries = [True] * (self.end + 1)
        for at in reversed(range(self.end)):
            self._only_entries[at] = self._leads_to_only_entries(at)

    def __getitem__(self, at: int) -> Token:
        return self._tokens[at] if 0 <= at < self.end else Token(Kind.END, "", len(self.text), len(self.text))

    def token_from(self, position: int) -> int:
        """The first token that starts at or after this character of the text."""
        return bisect_left(self._tokens, position, key=lambda token: token.start)

    @property
    def is_heading(self) -> bool:
        """Whether the line is a Markdown heading."""
        return self.text.startswith("#") and self.text.lstrip("#").startswith(" ")

    @property
    def is_in_title_case(self) -> bool:
        """Whether the line is a few words with capitals, and nothing else."""
        words = [each for each in self._tokens[self.first :] if each.text != "&"]
        return 0 < len(words) <= _LONGEST_CAPTION and all(
            each.kind is Kind.WORD and each.is_capitalised for each in words
        )

    def skip_gap(self, at: int) -> int:
        """The first token from here on that is not a comma, a dash or a bullet."""
        while self[at].kind in _BETWEEN_ENTRIES:
            at += 1
        return at

    def only_entries_from(self, at: int) -> bool:
        """Whether the rest of the line has the shape of entries, with no prose among them."""
        return self._only_entries[at]

    def _leads_to_only_entries(self, at: int) -> bool:
        if self[at].kind in _BETWEEN_ENTRIES:
            return self._only_entries[at + 1]
        if label := self.label(at):
            return label.link is Kind.COLON or (label.link is Kind.DASH and not label.field.public)
        if ranked := self.ranked(at):
            return self._only_entries[ranked.after]
        after = self.after_section(at)
        return after is not None and self._only_entries[after]

    def is_set_apart(self, at: int) -> bool:
        """Whether the start of the line, a comma or a bullet comes just before."""
        before = self[at - 1]
        is_starred = "*" in self.text[before.end : self[at].start]
        return at == self.first or before.kind in (Kind.COMMA, Kind.DASH) or before.text == "#" or is_starred

    @cached_property
    def in_brackets(self) -> set[int]:
        """The tokens that stand between an opening bracket and its closing one."""
        marks = [at for at, token in enumerate(self._tokens) if token.kind in (Kind.OPEN, Kind.CLOSE)]
        pairs = (
            pair for pair in pairwise(marks) if (self[pair[0]].kind, self[pair[1]].kind) == (Kind.OPEN, Kind.CLOSE)
        )
        return {at for opening, closing in pairs for at in range(opening + 1, closing)}

    def name(self, at: int) -> tuple[NumberField | TextField | None, int]:
        """The field that is named here, if any, and the token after the name."""
        if self[at].kind is not Kind.WORD:
            return None, at
        second = at + 2 if self[at + 1].text == "-" else at + 1
        if self[second].kind is Kind.WORD and (field := field_named(self[at].text, self[second].text)):
            return field, second + 1
        return field_named(self[at].text), at + 1

    def after_section(self, at: int) -> int | None:
        """The token after a heading such as `Skills:` or `Final Skills`, if one begins here."""
        for last in (at + 2, at + 1, at):
            if self[last].text.lower() in SECTIONS and all(
                self[each].text.lower() in BEFORE_A_SECTION for each in range(at, last)
            ):
                return last + 2 if self[last + 1].kind is Kind.COLON else last + 1
        return None

    def label(self, at: int) -> Label | None:
        """The text field's label that begins at this token, if one does."""
        field, after = self.name(at)
        if field and field.label == ARMOR and self[after].kind in (Kind.COLON, Kind.DASH) and not self.ranked(at):
            field = ARMOR_BY_NAME
        if not isinstance(field, TextField):
            return None
        link = self[after].kind if self[after].kind in (Kind.COLON, Kind.DASH) else None
        if link:
            after += 1
        text_start = self[after - 1].end
        if self._is_in_markup(at):
            while self.text[text_start : text_start + 1] in tuple(MARKUP):
                text_start += 1
        return Label(field, link, text_start, after, self[at].is_capitalised)

    def _is_in_markup(self, at: int) -> bool:
        return self[at].start > 0 and self.text[self[at].start - 1] in MARKUP

    def ranked(self, at: int) -> Ranked | None:
        """The word with a number that begins at this token, if one does."""
        if self[at].text == "§":
            return self._money(at)
        field, after = self.name(at)
        if after == at or isinstance(field, TextField):
            return None
        name = self.text[self[at].start : self[after - 1].end]
        if field and isinstance(field.label, Figure) and (blank := _NOT_GIVEN.match(self.text, self[after - 1].end)):
            return Ranked(name, True, "", None, self.token_from(blank.end()))
        bracket = self._bracket(after)
        after = bracket.after if bracket else after
        if self[after].kind in (Kind.COLON, Kind.DASH) or self[after].text == "|":
            after += 1
        if field and field.label == Track.SCRIP.label and self[after].text in ("§", "$"):
            after += 1
        if self[after].kind is not Kind.RANK and not (field and self[after].text.lower() == "auto"):
            return None
        rank, after = self._number(after)
        if field and field.label in _UNITS and (unit := _UNITS[field.label].match(self.text, self[after - 1].end)):
            after = self.token_from(unit.end())
        if bracket is None and (bracket := self._bracket(after)):
            after = bracket.after
        return Ranked(name, field is not None, rank, bracket, after)

    def _number(self, at: int) -> tuple[str, int]:
        """The number here and the token after it. `1,200` is one number, though it is three tokens."""
        found = _THOUSANDS.match(self.text, self[at].start)
        return (found[0], self.token_from(found.end())) if found else (self[at].text, at + 1)

    def _money(self, at: int) -> Ranked | None:
        """Read `§20` or `§20 in Scrip` as an entry, but not the price in `Fine Suit (§50)`."""
        if self[at + 1].kind is not Kind.RANK or at in self.in_brackets:
            return None
        amount, after = self._number(at + 1)
        named = _IN_SCRIP.match(self.text, self[after - 1].end)
        return Ranked(Track.SCRIP.label, True, amount, None, self.token_from(named.end()) if named else after)

    def _bracket(self, at: int) -> Bracket | None:
        if self[at].kind is not Kind.OPEN:
            return None
        literal = self.literal(self[at].end)
        if literal and self[literal.after].kind is Kind.CLOSE:
            return Bracket(literal.text, range(0), literal.after + 1)
        close = at + 1
        while self[close].kind not in (Kind.OPEN, Kind.CLOSE, Kind.END):
            close += 1
        if self[close].kind is not Kind.CLOSE:
            return None
        return Bracket(self.text[self[at].end : self[close].start], range(at + 1, close), close + 1)

    def literal(self, position: int) -> Literal | None:
        """The quoted text that begins at this character, if any does."""
        found = _QUOTED.match(self.text, position)
        if not found:
            return None
        text = found["curly"] if found["straight"] is None else found["straight"].replace('""', '"')
        return Literal(text, self.token_from(found.end()))

    def text_until(self, position: int, stop: int) -> str:
        """Free text as typed, less the comma or bullet that leads to the next entry."""
        words = self.text[position : self[stop].start].split()
        while stop < self.end and words and not words[-1].strip(f"{MARKUP},;|·•-–—>#"):
            words.pop()
        text = " ".join(words)
        return without_comma(text) if stop < self.end else text

    def phrase(self, at: int) -> str:
        """The text from this token to the next comma, for a refusal to quote."""
        return re.split(r"[,;]", self.text[self[at].start :], maxsplit=1)[0]
