"""Read the check that a roll's line starts with: `6d8kh2`, `QUICK 3 + Ballistics 3 (Revolvers)`, `revolvers`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.content.book import Book
from engine.errors import Refusal, listed, quoted
from engine.rules.checks import Check
from engine.rules.declaration import KEPT_DICE
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.checks import CHECK_WORDS, POOL_LABEL, CheckWord, check_of, parse_dice
from engine.text.lookup import Lookup
from engine.text.modifier_syntax.names import MODIFIER_NAMES
from engine.text.modifiers import name_at
from engine.text.numbers import RUNGS
from engine.text.tidy import key
from engine.text.tokens import Amount, Comma, Token, Unit, Word, tokenize

_NOTATION = re.compile(
    r"(?P<dice>(?:\d+ ?)?d ?\d+s?)(?P<explode>!)?(?: ?(?P<keep>k[hl]? ?\d+|k[hl]\b|d[hl]\d*\b))?", re.IGNORECASE
)
_COUNT = re.compile(r"-?\d++(?![.,]\d)(?P<unit> ?(?:dice|die|d)\b)?", re.IGNORECASE)
KEYWORDS = ("unskilled", "without", "desperation", "bleed", "blaze", "secret", "tn", "vs")
_MOST_TOKENS_IN_A_SPECIALIZATION = 12
_SHORTEST_PREFIX = 3
_LIKENESS_OF_A_SLIP = 0.75


class Opening(NamedTuple):
    """The check at the start of a line, whether a Specialization was named, and the tokens after it."""

    check: Check
    specialized: bool
    rest: list[Token]


def read_opening(text: str, sheet: Sheet | None, book: Book) -> Opening:
    """Read the check from the front of a line, whether it is dice notation, a number or words."""
    if match := _NOTATION.match(text):
        return _from_notation(match)
    if match := _COUNT.match(text):
        return _from_count(match)
    return _from_words(tokenize(_without_pool_label(text)), sheet, book)


def _without_pool_label(text: str) -> str:
    """Remove the `(6 dice)` that a suggestion puts after a check. That of `assist (2 dice)` is a value, and stays."""
    label = POOL_LABEL.search(text)
    if label and all(CHECK_WORDS.exact(token.text) for token in tokenize(text[: label.start()])):
        return f"{text[: label.start()]} {text[label.end() :]}"
    return text


def _from_notation(match: re.Match[str]) -> Opening:
    check = Check(dice=parse_dice(match["dice"]) or 0)
    if match["explode"]:
        raise Refusal("Dice explode only with Desperation, which costs Mettle. Write desperation in place of the !.")
    if match["keep"] and key(match["keep"]) not in (f"k{KEPT_DICE}", f"kh{KEPT_DICE}"):
        raise Refusal(
            f"A check keeps its {KEPT_DICE} highest dice, so {quoted(match['keep'])} won't do. "
            "To discard the highest, add unskilled; for a Blaze, use the blaze option."
        )
    return Opening(check, False, tokenize(match.string[match.end() :]))


def _from_count(match: re.Match[str]) -> Opening:
    count, rest = parse_dice(match[0]) or 0, tokenize(match.string[match.end() :])
    touching = match.string.startswith(("+", "-"), match.end())
    match rest:
        case [Amount(signed=True, unit=None) as added, *_] if not match["unit"] and (touching or added.like_a_sum):
            raise Refusal(
                f"Is {quoted(f'{count}{added.value:+}')} a pool of {count + added.value}, or {count} dice with "
                f"{added.value:+} on the sum? Write the pool as one number, or write {count}d8{added.value:+}."
            )
    return Opening(Check(dice=count), False, rest)


def _from_words(tokens: list[Token], sheet: Sheet | None, book: Book) -> Opening:
    """Read a check in words: at most an attribute and a skill, each perhaps with its rank, and a Specialization."""
    words: list[CheckWord] = []
    specialized, at = False, 0
    while at < len(tokens):
        if not specialized and (found := _specialization_at(tokens, at, sheet, words, book)):
            skill, at = found
            specialized = True
            if skill not in words:
                words.append(skill)
        elif len(words) < 2 and (next_word := _check_word_at(tokens, at, words, book)):
            word, at = next_word
            words.append(word)
            at = _past_its_rank(tokens, at, word, sheet)
        else:
            break
    if not words:
        raise Refusal("A roll starts with a skill or a number of dice, as in: ballistics aim 2 tn 15.")
    check = check_of(words, " ".join(token.text for token in tokens[:at]))
    if check.skill and not specialized:
        _refuse_another_specialization(tokens, at, check.skill, sheet, book)
    return Opening(check, specialized, tokens[at:])


def _check_word_at(
    tokens: Sequence[Token], at: int, so_far: Sequence[CheckWord], book: Book
) -> tuple[CheckWord, int] | None:
    """The attribute or skill that is named here, and the position after it."""
    after_comma = bool(so_far) and isinstance(tokens[at], Comma) and at + 1 < len(tokens)
    if after_comma:
        at += 1
    token = tokens[at]
    if not isinstance(token, Word) or _begins_the_rest(tokens, at, book):
        return None
    if after_comma:
        word = CHECK_WORDS.exact(token.text)
        return (word, at + 1) if isinstance(word, Attribute | Skill) else None
    # After a skill, an unknown word may be a label. After an attribute it is more likely a skill gone wrong.
    expected = not so_far or (isinstance(so_far[-1], Attribute) and not MODIFIER_NAMES.starting(token.text))
    if expected or CHECK_WORDS.starting(token.text) or CHECK_WORDS.slip(token.text, _LIKENESS_OF_A_SLIP):
        return CHECK_WORDS.find(token.text), at + 1
    return None


def _begins_the_rest(tokens: Sequence[Token], at: int, book: Book) -> bool:
    """Whether the word has a meaning of its own in a line: `quick shot` is a modifier, not QUICK."""
    word = tokens[at].text.lower()
    return bool(word in KEYWORDS or RUNGS.exact(word) or name_at(tokens, at, book))


def _past_its_rank(tokens: Sequence[Token], at: int, word: CheckWord, sheet: Sheet | None) -> int:
    """Skip a rank typed after an attribute or skill. It is refused unless the sheet agrees."""
    rank = tokens[at] if at < len(tokens) else None
    if isinstance(rank, Amount) and rank.unit is Unit.DICE and not rank.signed:
        raise Refusal(f"Give a skill or a number of dice, not both. To add dice to a skill, write +{rank.value} dice.")
    if not (isinstance(rank, Amount) and rank.bare):
        return at
    advice = f"Leave the number out, or write +{rank.value} for a bonus or tn {rank.value} for the TN."
    if sheet is None or isinstance(word, Check):
        raise Refusal(f"There is no rank here to compare {rank.value} with. {advice}")
    actual = sheet.attribute(word) if isinstance(word, Attribute) else sheet.skill(word)
    if rank.value != actual:
        raise Refusal(f"The sheet has {word} {actual}, not {rank.value}. {advice}")
    return at + 1


def _specialization_at(
    tokens: Sequence[Token], at: int, sheet: Sheet | None, so_far: Sequence[CheckWord], book: Book
) -> tuple[Skill, int] | None:
    """The skill whose Specialization is named here. Outside brackets, the game's own words come first."""
    first = tokens[at]
    if sheet is None or not sheet.specializations or isinstance(first, Comma):
        return None
    named_skills = [word for word in so_far if isinstance(word, Skill)]
    held = {skill: name for skill, name in sheet.specializations.items() if skill in named_skills or not named_skills}
    in_brackets = bool(named_skills) and isinstance(first, Word) and first.bracketed
    if not in_brackets and _begins_the_rest(tokens, at, book):
        return None
    skills, end = _whole_specialization(tokens, at, held)
    if end <= at + 1 and not in_brackets and CHECK_WORDS.starting(first.text):
        return None
    if not skills and len(first.text) >= _SHORTEST_PREFIX and not _begins_the_rest(tokens, at, book):
        skills, end = Lookup("", ((name, skill) for skill, name in held.items()), str).starting(first.text), at + 1
    if len(skills) > 1:
        raise Refusal(f"{quoted(first.text)} could be the Specialization in {listed(skills)}. Name the skill too.")
    return (skills[0], end) if skills else None


def _whole_specialization(tokens: Sequence[Token], at: int, held: dict[Skill, str]) -> tuple[list[Skill], int]:
    found: tuple[list[Skill], int] = [], at
    letters = ""
    for end, token in enumerate(tokens[at : at + _MOST_TOKENS_IN_A_SPECIALIZATION], start=at + 1):
        letters += token.text
        skills = [skill for skill, name in held.items() if key(name) == key(letters)]
        if skills and skills != found[0]:
            found = skills, end
    return found


def _refuse_another_specialization(
    tokens: Sequence[Token], at: int, skill: Skill, sheet: Sheet | None, book: Book
) -> None:
    token = tokens[at] if at < len(tokens) else None
    if isinstance(token, Word) and token.bracketed and not _begins_the_rest(tokens, at, book):
        held = sheet.specializations.get(skill) if sheet else None
        has = f"The Specialization in {skill} is {held}" if held else f"There is no Specialization in {skill} here"
        raise Refusal(f"{has}, so {quoted(token.text)} won't do. For its +1 anyway, write specialization.")
