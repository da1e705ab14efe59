"""Autocomplete for a roll on one line: how it is being read, and how its last word might end."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.actions.effects import boosts
from engine.actions.effects.situations import Situation
from engine.actions.rolls.declaring import ParsedRoll, declare
from engine.content.book import BOOK
from engine.errors import Refusal
from engine.rules.catalog import CATALOG
from engine.rules.declaration import LADDER
from engine.rules.editions import Edition
from engine.rules.stakes import Stakes
from engine.text.rolls.roll_line import parse_line, written_line
from engine.text.tidy import key, one_line

LONGEST_SUGGESTION = 100  # Discord's limit
_ENDINGS = (*LADDER, "Desperation", *CATALOG)
_MOST_ENDINGS = 8


def readings(edition: Edition, roller: Situation | None, typed: str) -> list[str]:
    """Spell out how the typed line is read, and then how each completion of it would be.

    Each is itself a line that means what it says.
    """
    text, found = one_line(typed), []
    own = list(boosts.offered(roller)) if roller else []
    for line in (text, *_completed(text, own)):
        with suppress(Refusal):
            reading = _reading(edition, roller, line)
            found.append(reading if len(reading) <= LONGEST_SUGGESTION else line)
    return list(dict.fromkeys(found))


def _reading(edition: Edition, roller: Situation | None, text: str) -> str:
    """Parse a line, and write it back in full with the roller's dice."""
    sheet, book = (roller.bearer.sheet, roller.table.book) if roller else (None, BOOK)
    line = parse_line(text, edition, sheet, book)
    if roller is None or line.check.dice:
        return written_line(line)
    intent = ParsedRoll(line.check, mods=line.mods, stakes=Stakes(bleed=line.bleed or 0))
    declaration = declare(roller.table, roller.bearer, intent).declaration
    return written_line(line, declaration.terms.dice, unskilled=declaration.unskilled)


def _completed(text: str, own: list[str]) -> Iterator[str]:
    """Yield the line with its last word, or its last two, finished in each way that they can be."""
    if "#" in text or not text[-1:].isalpha():
        return
    starts = [match.end() for match in re.finditer(r"[ ,;]+", text)]
    for start in starts[-2:]:
        begun = key(text[start:])
        endings = [name for name in (*own, *_ENDINGS) if key(name).startswith(begun)]
        yield from (text[:start] + name for name in endings[:_MOST_ENDINGS])
