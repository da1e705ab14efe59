"""Read a list of modifiers, such as `aim 2, hard cover, -1 die, +2 lucky charm, without wounded`.

Two steps: `recognise` finds the names among the tokens, and `gather` gives each number to its name.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from engine import limits
from engine.content.book import BOOK, Book, once_for_each_book
from engine.errors import Refusal, quoted
from engine.rules.catalog import priced
from engine.rules.editions import EDITIONS, Edition, EditionName
from engine.rules.modifiers import Modifier
from engine.text.modifier_syntax.labels import name_or_label
from engine.text.modifier_syntax.names import MODIFIER_NAMES, boost_names
from engine.text.modifier_syntax.values import Label, Part, paired
from engine.text.tidy import free_text
from engine.text.tokens import Amount, Comma, Stray, Token, Unit, Word, tokenize

_MOST_WORDS_IN_A_NAME = 5
_KEYWORDS = ("none", "unskilled", "without", "desperation", "desperate", "on", "to", "for", "vs", "tn")


@dataclass(frozen=True)
class Mods:
    """All that a typed list of modifiers asks for."""

    modifiers: tuple[Modifier, ...] = ()
    unskilled: bool = False
    without: tuple[str, ...] = ()  # names of automatic modifiers to leave out


@dataclass(frozen=True)
class Unknown:
    """Neighbouring words that are not the whole name of a modifier."""

    words: tuple[str, ...]


Piece = Modifier | Mods | Unknown | Amount | Comma | Stray
"""`Mods` stands for one `unskilled`, `without …` or `none`."""


_NONE = Mods()


def parse_mods(text: str | None, edition: Edition, book: Book = BOOK) -> Mods:
    """Read a typed list of modifiers, at their values in this edition. The book gives the names of Talents."""
    return _reader(book)(text, edition.name) if text else _NONE


@once_for_each_book
def _reader(book: Book) -> Callable[[str, EditionName], Mods]:
    @lru_cache(maxsize=32)  # One attack reads its list several times.
    def read(text: str, edition: EditionName) -> Mods:
        words = tokenize(free_text(text, "A list of modifiers", limits.TYPED_LIST))
        return gather(recognise(words, book), EDITIONS[edition])

    return read


def combined(*several: Mods) -> Mods:
    """Join several lists into one, and refuse it if it is too long."""
    modifiers = tuple(modifier for each in several for modifier in each.modifiers)
    without = tuple(name for each in several for name in each.without)
    if len(modifiers) + len(without) > limits.MODIFIERS:
        raise Refusal(f"A roll takes at most {limits.MODIFIERS} modifiers.")
    return Mods(modifiers, any(each.unskilled for each in several), without)


def recognise(tokens: Sequence[Token], book: Book) -> list[Piece]:
    """Find the modifiers' names and keywords among the tokens. Other words are grouped as `Unknown`."""
    pieces: list[Piece] = []
    unknown: list[str] = []
    at = 0
    while at < len(tokens):
        start, (piece, at) = at, _piece_at(tokens, at, book)
        if isinstance(piece, Word) or (
            _is_an_everyday_name(piece, book) and (unknown or _is_unknown(tokens, at, book))
        ):
            unknown += (each.text for each in tokens[start:at])
            continue
        if unknown:
            pieces.append(Unknown(tuple(unknown)))
            unknown = []
        pieces.append(piece)
    return [*pieces, Unknown(tuple(unknown))] if unknown else pieces


def _is_an_everyday_name(piece: Piece, book: Book) -> bool:
    """Whether this names gear or a condition. Among other words it is only part of a label, as in `+1 good rope`."""
    return isinstance(piece, Modifier) and piece.is_a_boost and piece.name not in (*book.innate, *book.talents)


def _is_unknown(tokens: Sequence[Token], at: int, book: Book) -> bool:
    """Whether a word that means nothing by itself starts here."""
    return at < len(tokens) and isinstance(_piece_at(tokens, at, book)[0], Word)


def _piece_at(tokens: Sequence[Token], at: int, book: Book) -> tuple[Piece | Word, int]:
    """What starts here, and where it ends."""
    match tokens[at].text.lower():
        case "none":
            return Mods(), at + 1
        case "unskilled":
            return Mods(unskilled=True), at + 1
        case "without":
            return _left_out(tokens, at + 1, book)
    return name_at(tokens, at, book) or (tokens[at], at + 1)


def name_at(tokens: Sequence[Token], at: int, book: Book) -> tuple[Modifier, int] | None:
    """The longest modifier's name that starts here, and where it ends."""
    found, letters = None, ""
    for end, token in enumerate(tokens[at : at + _MOST_WORDS_IN_A_NAME], start=at + 1):
        if not (isinstance(token, Word) or (letters and _is_an_and(token))):
            break
        letters += token.text
        if modifier := MODIFIER_NAMES.exact(letters) or boost_names(book).exact(letters):
            found = modifier, end
    return found


def _is_an_and(token: Token) -> bool:
    """Whether this is the word that parts two modifiers, unless it stands inside one's name."""
    return token.text.lower() == "and"


def is_a_free_name(name: str) -> bool:
    """Whether a Talent with this name could be typed among modifiers: it is a few words that mean nothing else."""
    tokens = tokenize(name)
    is_words = 0 < len(tokens) <= _MOST_WORDS_IN_A_NAME and all(
        isinstance(each, Word) or (0 < at < len(tokens) - 1 and _is_an_and(each)) for at, each in enumerate(tokens)
    )
    return is_words and tokens[0].text.lower() not in _KEYWORDS and not MODIFIER_NAMES.exact(name)


def _left_out(tokens: Sequence[Token], start: int, book: Book) -> tuple[Mods, int]:
    """Read the name after `without`. A condition can have any name, so it runs to the next modifier or comma."""
    end = start
    while end < len(tokens) and _could_be_in_a_name(tokens[end]) and not (end > start and name_at(tokens, end, book)):
        end += 1
    if end == start:
        raise Refusal("Say what to leave out, as in: without wounded.")
    return Mods(without=(" ".join(token.text.lower() for token in tokens[start:end]),)), end


def _could_be_in_a_name(token: Token) -> bool:
    if isinstance(token, Amount):
        return token.bare
    return isinstance(token, Word) and token.text.lower() not in ("without", "unskilled")


def gather(pieces: Sequence[Piece], edition: Edition) -> Mods:
    """Turn the pieces into modifiers, one phrase between commas at a time."""
    found: list[Mods] = []
    for is_between, run in groupby(pieces, lambda piece: isinstance(piece, Comma | Mods)):
        if is_between:
            found += [piece for piece in run if isinstance(piece, Mods)]
        else:
            found.append(Mods(tuple(paired(_parts(list(run), edition)))))
    return combined(*found)


def _parts(phrase: list[Piece], edition: Edition) -> list[Part]:
    """What stands between two commas, as names, labels and amounts."""
    parts: list[Part] = []
    for at, piece in enumerate(phrase):
        match piece:
            case Stray(text):
                raise Refusal(
                    f"I can't read {quoted(text)} as a modifier. Try a name (hard cover), +1, -2 dice or tn +2."
                )
            case Amount(text, unit=Unit.BLEED):
                raise Refusal(f"{quoted(text)} is not a modifier. Bleed Dice go in the bleed option.")
            case Amount(value=value) if abs(value) > limits.MODIFIER_SIZE:
                raise Refusal(f"A modifier can be at most {limits.MODIFIER_SIZE} either way.")
            case Amount():
                parts.append(piece)
            case Modifier(is_a_boost=True):  # With a number beside it, a Talent's name is just a label.
                parts.append(Label(piece.name, piece))
            case Modifier():
                parts.append(priced(piece, edition))
            case Unknown(words):
                beside = [each for each in phrase[max(at - 1, 0) : at + 2] if isinstance(each, Modifier)]
                meant = name_or_label(words, beside)
                parts.append(meant if isinstance(meant, Label) else priced(meant, edition))
    return parts
