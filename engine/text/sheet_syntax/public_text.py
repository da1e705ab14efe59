"""Where a name or other public text ends. It takes only what is surely its own, and quotes settle any doubt."""

from engine.rules.sheets.sheet import Figure
from engine.text.sheet_syntax.fields import SECTIONS, WEAPON, NumberField, TextField, begins_a_field, field_like
from engine.text.sheet_syntax.lines import Label, Line, Ranked
from engine.text.sheet_syntax.tokens import Kind, tokenize

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_STOPS = (Kind.COMMA, Kind.END)


def names_a_number(ranked: Ranked) -> bool:
    """Whether a word with a number is a field's name, a slip for one or its start."""
    return ranked.known or isinstance(field_like(ranked.name), NumberField) or begins_a_field(ranked.name)


def spells_out_a_rank(line: Line, at: int) -> bool:
    """Whether a rank is given in words here, as in `Melee two` but not `Ride two days`."""
    if line[at + 1].text.lower() not in _NUMBER_WORDS or not isinstance(field_like(line[at].text), NumberField):
        return False
    return line[at + 2].kind in _STOPS or line[at + 2].is_capitalised


def is_a_number_word(word: str) -> bool:
    return word.lower() in _NUMBER_WORDS


def heads_entries(line: Line, at: int) -> bool:
    """Whether a heading such as `Skills` begins here, with entries straight after it."""
    after = line.after_section(at)
    return after is not None and line[after].kind not in _STOPS and line.only_entries_from(after)


def is_a_caption(line: Line) -> bool:
    """Whether the whole line is a caption, such as `COMBAT` or `Physical Skills`."""
    last = line[line.end - 1]
    return line.is_in_title_case and (line.text.isupper() or last.text.lower() in SECTIONS)


def looks_like_an_entry(line: Line, at: int) -> bool:
    """Whether words that are not an entry were likely meant as one: `Secert: …`, `Melee two`, `Sailing 2`."""
    if Kind.COLON in (line[at + 1].kind, line[at + 2].kind) or spells_out_a_rank(line, at):
        return True
    if line[at].kind is Kind.RANK and isinstance(field_like(line[at + 1].text), NumberField):
        return True
    if is_like_private(line[at + 1].text) and line[at + 2].kind is Kind.DASH:
        return True
    if line[at + 1].text in _NUMBER_WORDS and line[at + 2].kind in _STOPS:
        return True
    if (ranked := line.ranked(at)) and line[ranked.after].kind in _STOPS:
        return len(ranked.rank) < 4  # Four digits are a year.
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
    """Whether this token is a `Pool` in brackets, which after a weapon is that weapon's and not the sheet's."""
    return line[at].text.capitalize() == Figure.POOL and at in line.in_brackets


def _follows_the_weapon_label(line: Line, at: int) -> bool:
    labels = (line.label(at - 1), line.label(at - 2))  # bare, or with its colon
    return any(label and label.after == at and label.field.label == WEAPON for label in labels)


def is_surely_public(line: Line, tokens: range, text: str, *, is_a_weapon: bool = False) -> bool:
    """Whether unquoted text is one phrase, with no trace of another entry."""
    is_a_weapon = is_a_weapon or _follows_the_weapon_label(line, tokens.start)
    ranks = (line.ranked(at) for at in tokens if not (is_a_weapon and _is_a_pool_in_brackets(line, at)))
    if any(ranked and (ranked.known or (n > 0 and names_a_number(ranked))) for n, ranked in enumerate(ranks)):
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
    """Whether the tokens read as a whole name, such as `Scar tissue` or `Scar Face Joe`."""
    words = [line[at] for at in tokens]
    if words[-1].kind is Kind.COMMA:  # That comma leads to the next entry.
        words.pop()
    return all(each.kind is Kind.WORD for each in words) and (
        len(words) == 2 or all(each.is_capitalised for each in words)
    )


def is_like_private(word: str) -> bool:
    """Whether a word names a private field, or may be a slip for one."""
    field = field_like(word)
    return isinstance(field, TextField) and not field.public
