"""Read a whole roll from one line: `ballistics aim 2 tn 15 # the lantern`.

The note is cut off, the check is read from the front, and the TN and stakes are picked out of what follows.
All that is left is modifiers, read as `mods` is.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import limits
from engine.content.book import BOOK, Book
from engine.errors import Refusal, listed, quoted
from engine.rules.catalog import CATALOG, COUNTED
from engine.rules.checks import Check
from engine.rules.declaration import LADDER, MAX_BLEED
from engine.rules.editions import Edition
from engine.rules.modifiers import Modifier
from engine.rules.sheets.sheet import Sheet
from engine.text.checks import CHECK_WORDS, check_of, pool_size
from engine.text.modifier_syntax.names import written
from engine.text.modifiers import Mods, Piece, Unknown, combined, gather, recognise
from engine.text.numbers import RUNGS, parse_tn
from engine.text.rolls.line_checks import read_opening
from engine.text.tidy import free_text, plain_signs
from engine.text.tokens import Amount, Comma, Unit

_SPECIALIZED = Mods((CATALOG["Specialization"],))
_BEFORE_A_DIFFICULTY = ("tn", "vs", "versus", "against", "at")
_DESPERATION = ("desperation", "desperate")


@dataclass(frozen=True)
class RollLine:
    """All that a line gives. The TN and Bleed are None if it does not give them."""

    check: Check
    tn: int | None = None
    mods: Mods = Mods()
    bleed: int | None = None
    desperation: bool = False
    note: str = ""


def parse_line(typed: str, edition: Edition, sheet: Sheet | None = None, book: Book = BOOK) -> RollLine:
    """Read a line. The sheet gives the Specializations, and the ranks that any typed ones must agree with."""
    text, _, note = free_text(typed, "A roll", limits.TYPED_LIST).replace("＃", "#").partition("#")
    note = note.strip()
    if text.isalpha() and (word := CHECK_WORDS.exact(text)):  # Most rolls are one word.
        return RollLine(check_of([word], text), note=note)
    check, specialized, rest = read_opening(plain_signs(text), sheet, book)
    settings = _Settings()
    pieces = recognise(rest, book)
    # A comma takes the place of each setting, so that the modifiers on its two sides stay apart.
    others = [Comma() if settings.take(pieces, at) else piece for at, piece in enumerate(pieces)]
    mods = combined(_SPECIALIZED if specialized else Mods(), gather(others, edition))
    return RollLine(check, _only(settings.tns, "TN"), mods, _only(settings.bleeds, "Bleed"), settings.desperation, note)


def written_line(line: RollLine, dice: int | None = None, *, unskilled: bool = False) -> str:
    """How a line was understood, in words that `parse_line` reads back. `dice` is the pool that a sheet makes of it."""
    check = line.check.name if dice is None else f"{line.check.name} {pool_size(dice, unskilled=unskilled)}"
    parts = [check, *map(written, line.mods.modifiers), *(f"without {name}" for name in line.mods.without)]
    if line.mods.unskilled:
        parts.append("unskilled")
    if line.tn is not None:
        parts.append(f"TN {line.tn}")
    if line.bleed is not None:
        parts.append(f"{line.bleed} Bleed")
    if line.desperation:
        parts.append("Desperation")
    return ", ".join(parts) + (f" # {line.note}" if line.note else "")


class _Settings:
    """The TNs and stakes that a line gives."""

    def __init__(self) -> None:
        self.tns: list[int] = []
        self.bleeds: list[int] = []
        self.desperation = False

    def take(self, pieces: Sequence[Piece], at: int) -> bool:
        """Record the piece at `at` if it is a TN or a stake, and say whether it was."""
        before, after = pieces[at - 1] if at else None, pieces[at + 1] if at + 1 < len(pieces) else None
        match pieces[at]:
            case Amount(unit=Unit.TN, signed=False) as amount:
                self._take_tn(amount, after)
            case Amount(bare=True) as amount if isinstance(before, Unknown) and RUNGS.exact(before.words[-1]):
                self._take_tn(amount, after)  # `Hard (15)`
            case Amount(unit=Unit.TN, value=value) if value <= -LADDER["Easy"]:  # `tn - 15` may mean TN 15.
                raise Refusal(f"Do you mean TN {-value}? Write tn {-value}. To lower the TN by that much, use mods.")
            case Amount(unit=Unit.BLEED) as amount:
                self._take_bleed(amount, before)
            case Unknown(words):
                return self._take_words(words)
            case _:
                return False
        return True

    def _take_tn(self, amount: Amount, after: Piece | None) -> None:
        if isinstance(after, Amount) and after.like_a_sum:
            raise Refusal(
                f"Does {after.value:+} change the TN or the sum? Write tn {amount.value + after.value}, "
                f"or put a comma before the {after.value:+}."
            )
        self.tns.append(parse_tn(str(amount.value)))

    def _take_bleed(self, amount: Amount, before: Piece | None) -> None:
        if isinstance(before, Modifier) and before.name in COUNTED and amount.text[0].isdigit():
            raise Refusal(f"Does {amount.value} go with {before.name} or with Bleed? Put a comma between the two.")
        if not 0 <= amount.value <= MAX_BLEED:
            raise Refusal(f"A roll takes 0 to {MAX_BLEED} Bleed Dice, not {quoted(amount.text)}.")
        self.bleeds.append(amount.value)

    def _take_words(self, words: Sequence[str]) -> bool:
        """Record words that are all difficulties or Desperation.

        If any is not, take none, since the `easy` of `easy shot +2` may be part of a label.
        """
        meant = [word.lower() for word in words if word.lower() not in (*_BEFORE_A_DIFFICULTY, "with")]
        if not meant or not all(word in _DESPERATION or RUNGS.exact(word) for word in meant):
            return False
        self.tns += [LADDER[rung] for word in meant if (rung := RUNGS.exact(word))]
        self.desperation |= any(word in _DESPERATION for word in meant)
        return True


def _only(values: list[int], what: str) -> int | None:
    """The one value that was given, if any. Two that differ are refused."""
    different = list(dict.fromkeys(values))
    if len(different) > 1:
        raise Refusal(f"That gives {listed((f'{what} {value}' for value in different), 'and')}. Keep the one you mean.")
    return different[0] if different else None
