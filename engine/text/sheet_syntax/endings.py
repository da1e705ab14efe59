"""Where free text ends.

The two kinds err in opposite ways. Private text holds on to all that is not surely an entry, and public text gives up
all that is not surely its own. Where either could be wrong, the reader asks, and quotes settle it.
"""

from engine.errors import Refusal, quoted
from engine.rules.sheets.sheet import Figure
from engine.text.sheet_syntax.book_names import in_the_book
from engine.text.sheet_syntax.fields import SECTIONS, WEAPON, NumberField, TextField, begins_a_field, field_like
from engine.text.sheet_syntax.lines import Label, Line, Ranked
from engine.text.sheet_syntax.tokens import Kind, tokenize

_ARTICLES = ("a", "an", "the", "my", "your", "his", "her", "its", "our", "their")
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST_BOOK_NAME = 5  # in tokens
_STOPS = (Kind.COMMA, Kind.END)


def unsure(line: Line, at: int, field: TextField) -> Refusal:
    return Refusal(
        f"I can't tell whether {quoted(line.phrase(at))} is part of the {field.label}. If it is, put the whole "
        f'{field.label} on one line, in "quotes". If not, give it a line of its own, such as Ride 2 or Weapon: Saber.'
    )


def private_end(line: Line, start: int, label: Label) -> int:
    """The token at which private text stops: a label with a colon, or the first of entries that fill the line."""
    for at in range(start, line.end):
        if line[at].kind is not Kind.WORD or _is_mid_phrase(line, at):
            continue
        if not line.is_set_apart(at) and _may_be_prose(line, at, label):
            raise unsure(line, at, label.field)
        if _surely_an_entry(line, at, opens_the_text=at == start):
            return at
        if _maybe_an_entry(line, at):
            raise unsure(line, at, label.field)
    return line.end


def _may_be_prose(line: Line, at: int, opening: Label) -> bool:
    """`murder weapon: Saber`, from someone who gives their labels a capital."""
    label = line.label(at)
    is_public = label is not None and label.link is Kind.COLON and label.field.public
    return is_public and opening.is_capitalised and not line[at].is_capitalised


def _is_mid_phrase(line: Line, at: int) -> bool:
    """`my drive: revenge`, or `(Weapon: his own)`."""
    before, word = line[at - 1], line[at]
    if before.end == word.start and before.text in ("(", "[", '"', "“", "-"):
        return at != line.first
    return before.text.lower() in _ARTICLES and not word.is_capitalised


def _surely_an_entry(line: Line, at: int, *, opens_the_text: bool) -> bool:
    if label := line.label(at):
        if label.link is not Kind.COLON:
            return False
        return not label.field.public or line.is_set_apart(at) or _has_a_usual_value(line, label)
    if not line.only_entries_from(at):
        return False
    if ranked := line.ranked(at):
        return ranked.known and (line.is_set_apart(at) or (line[at].is_capitalised and not opens_the_text))
    return heads_entries(line, at) and (line[at + 1].kind is Kind.COLON or line.is_set_apart(at))


def _maybe_an_entry(line: Line, at: int) -> bool:
    if label := line.label(at):
        if label.link is Kind.COLON:
            return True
        return line.is_set_apart(at) and (label.link is Kind.DASH or _has_a_usual_value(line, label))
    if (ranked := line.ranked(at)) and _names_a_number(ranked):
        if ranked.known and line.only_entries_from(at):
            return True
        runs_on = line[ranked.after].kind is Kind.WORD and not line[ranked.after].is_capitalised
        return not runs_on and (line[at].is_capitalised or line.is_set_apart(at))
    if line[at + 1].kind is Kind.COLON and field_like(line[at].text):
        return line[at].is_capitalised or line.is_set_apart(at)
    return line[at].is_capitalised and (heads_entries(line, at) or spells_out_a_rank(line, at))


def _names_a_number(ranked: Ranked) -> bool:
    return ranked.known or isinstance(field_like(ranked.name), NumberField) or begins_a_field(ranked.name)


def spells_out_a_rank(line: Line, at: int) -> bool:
    """`Melee two`, but not `Ride two days`."""
    if line[at + 1].text.lower() not in _NUMBER_WORDS or not isinstance(field_like(line[at].text), NumberField):
        return False
    return line[at + 2].kind in _STOPS or line[at + 2].is_capitalised


def is_a_number_word(word: str) -> bool:
    return word.lower() in _NUMBER_WORDS


def heads_entries(line: Line, at: int) -> bool:
    """`Skills`, with entries straight after it."""
    after = line.after_section(at)
    return after is not None and line[after].kind not in _STOPS and line.only_entries_from(after)


def _has_a_usual_value(line: Line, label: Label) -> bool:
    if label.field.is_list:
        return label.link is Kind.COLON and _opens_with_a_book_name(line, label)
    return bool(label.field.usual) and label.field.recognises(
        line.text_until(label.text_start, public_end(line, label))
    )


def _opens_with_a_book_name(line: Line, label: Label) -> bool:
    first = label.after + 1 if line[label.after].kind is Kind.RANK else label.after
    names = (line.text[line[first].start : line[last].end] for last in range(first, first + _LONGEST_BOOK_NAME))
    return any(in_the_book(label.field.label, name) for name in names)


def continues(line: Line, opening: Label) -> bool:
    """Whether a line goes on with the private text that the line above left open."""
    at, field = line.first, opening.field
    if label := line.label(at):
        if _may_be_prose(line, at, opening) and not _has_a_usual_value(line, label):
            raise unsure(line, at, field)
        stands_alone = line[at].is_capitalised and label.after == line.end
        if line.only_entries_from(at) or _has_a_usual_value(line, label) or (stands_alone and not label.field.public):
            return False
        if line[at].is_capitalised:
            raise unsure(line, at, field)
        return True
    if line.only_entries_from(at):
        # A lone `memories` is the end of a sentence, not a heading.
        return line.end == 1 and not line[at].is_capitalised
    if line.is_heading or is_a_caption(line) or looks_like_an_entry(line, at) or _begins_like_an_entry(line):
        raise unsure(line, at, field)
    return True


def _begins_like_an_entry(line: Line) -> bool:
    """`Ride 2 horses`, `2 Ride` or `Dark Secret - …`."""
    at = line.first
    if (ranked := line.ranked(at)) and _names_a_number(ranked):
        return True
    if line[at].kind is Kind.RANK and isinstance(field_like(line[at + 1].text), NumberField):
        return True
    return is_like_private(line[at + 1].text) and line[at + 2].kind is Kind.DASH


def is_a_caption(line: Line) -> bool:
    """`COMBAT` or `Physical Skills`, on a line of its own."""
    last = line[line.end - 1]
    return line.is_in_title_case and (line.text.isupper() or last.text.lower() in SECTIONS)


def looks_like_an_entry(line: Line, at: int) -> bool:
    """Whether words that are not an entry were likely meant as one: `Secert: …`, `Melee two`, `Sailing 2`."""
    if Kind.COLON in (line[at + 1].kind, line[at + 2].kind) or spells_out_a_rank(line, at):
        return True
    if line[at + 1].text in _NUMBER_WORDS and line[at + 2].kind in _STOPS:
        return True
    if (ranked := line.ranked(at)) and line[ranked.after].kind in _STOPS:
        return len(ranked.rank) < 4  # or it is a year
    is_short = line[at + 1].kind in (*_STOPS, Kind.DASH) or line[at + 2].kind in _STOPS
    return is_short and field_like(line[at].text) is not None


def public_end(line: Line, label: Label) -> int:
    """The token at which public text stops: the first thing that reads as an entry."""
    for at in range(label.after, line.end):
        follows_a_comma = at > label.after and line.is_set_apart(at)
        if line.label(at):
            if follows_a_comma or line.only_entries_from(at):
                return at
        elif label.field.label == WEAPON and _is_a_pool_in_brackets(line, at):
            continue
        elif ranked := line.ranked(at):
            if ranked.known and at > label.after and (follows_a_comma or line.only_entries_from(at)):
                return at
        elif heads_entries(line, at):
            return at
    return line.end


def _is_a_pool_in_brackets(line: Line, at: int) -> bool:
    """In a weapon's brackets, it is that weapon's own and not the sheet's."""
    return line[at].text.capitalize() == Figure.POOL and at in line.in_brackets


def _follows_the_weapon_label(line: Line, at: int) -> bool:
    labels = (line.label(at - 1), line.label(at - 2))  # bare, or with its colon
    return any(label and label.after == at and label.field.label == WEAPON for label in labels)


def is_surely_public(line: Line, tokens: range, text: str, *, is_a_weapon: bool = False) -> bool:
    """Whether unquoted text is one phrase, with no trace of another entry."""
    is_a_weapon = is_a_weapon or _follows_the_weapon_label(line, tokens.start)
    ranks = (line.ranked(at) for at in tokens if not (is_a_weapon and _is_a_pool_in_brackets(line, at)))
    if any(ranked and (ranked.known or (n > 0 and _names_a_number(ranked))) for n, ranked in enumerate(ranks)):
        return False
    depth = 0
    for token in tokenize(text):
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(token.kind, 0)
        if token.kind is Kind.COLON or (token.kind in (Kind.COMMA, Kind.DASH) and depth < 1):
            return False
    return not private_labels(line, tokens)


def private_labels(line: Line, tokens: range) -> list[int]:
    """The tokens that name a private field, even with a slip, and have more after them."""
    found = [at for at in tokens if is_like_private(line[at].text) and line[at + 1].kind not in (*_STOPS, Kind.CLOSE)]
    return [] if found == [tokens.start] and tokens.start > line.first and _is_a_name(line, tokens) else found


def _is_a_name(line: Line, tokens: range) -> bool:
    """A whole value such as `Scar tissue` or `Scar Face Joe`."""
    words = [line[at] for at in tokens]
    if words[-1].kind is Kind.COMMA:  # it leads to the next entry
        words.pop()
    return all(each.kind is Kind.WORD for each in words) and (
        len(words) == 2 or all(each.is_capitalised for each in words)
    )


def is_like_private(word: str) -> bool:
    field = field_like(word)
    return isinstance(field, TextField) and not field.public
