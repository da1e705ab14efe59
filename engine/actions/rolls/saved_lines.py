"""Read a roll's line that may begin with the name of a saved roll.

A name is looked for only in a line that cannot be read otherwise, so it never changes what another line means, and
costs a plain roll nothing.
"""

import re
from dataclasses import replace

from engine import limits
from engine.actions.rolls.declaring import ParsedRoll, RollInput, declare, read_for
from engine.errors import Refusal, quoted
from engine.records.character import Character
from engine.records.saved_rolls import SavedRoll
from engine.rules.catalog import CATALOG
from engine.table.table import Table
from engine.text.lookup import Lookup
from engine.text.modifiers import Mods, combined, parse_mods
from engine.text.rolls.roll_line import parse_line
from engine.text.tidy import key, plain_signs

NAME = re.compile(r"[^\d#+,;(]*")  # Any of those begins the rest of the line.


def read(table: Table, character: Character | None, typed: RollInput) -> tuple[ParsedRoll, bool]:
    """Parse a character's roll, and say whether it is secret. What follows a saved roll's name comes before its own."""
    sheet = character.sheet if character else None
    try:
        return read_for(table.edition, sheet, typed, book=table.book), typed.secret
    except Refusal as refusal:
        if character is None or (found := named_in(character, typed.check)) is None:
            if character and type(refusal) is Refusal and (near := _misspelt_in(character, typed.check)):
                raise Refusal(f"{refusal} Or do you mean the saved roll {quoted(near.name)}?") from None
            raise
    saved, rest = found
    asked = read_for(table.edition, sheet, replace(typed, check=f"{saved.check} {rest}"), saved.tn, table.book)
    own = require_sound(table, character, saved, asked.mods)
    return replace(asked, mods=own, note=asked.note or saved.note), typed.secret or saved.secret


def named_in(character: Character, line: str) -> tuple[SavedRoll, str] | None:
    """Return the saved roll with the longest name that begins the line, and the rest of the line."""
    text, mark, note = line.replace("＃", "#").partition("#")
    text = plain_signs(text)
    start = NAME.match(text)
    assert start
    for word in reversed(list(re.finditer(r"[^\s-]+", start[0]))):
        if saved := character.saved_rolls.get(key(text[: word.end()])):
            return saved, f"{text[word.end() :]} {mark}{note}".strip()
    return None


def _misspelt_in(character: Character, line: str) -> SavedRoll | None:
    """Return the saved roll whose name the line's first words nearly spell."""
    names = Lookup("saved roll", ((each.name, each) for each in character.saved_rolls.values()), lambda each: each.name)
    words = line[: limits.SAVED_ROLL_NAME].split()
    return next(filter(None, (names.slip(" ".join(words[:end]), 0.8) for end in range(len(words), 0, -1))), None)


def require_sound(table: Table, character: Character, saved: SavedRoll, typed: Mods = Mods()) -> Mods:
    """Return a saved roll's modifiers with the typed ones, or refuse if the sheet no longer allows its own.

    One that is typed again counts once, as typed, and `without` leaves one out.
    """
    replaced = {key(each.name) for each in typed.modifiers if each.name} | set(map(key, typed.without))
    try:
        check = parse_line(saved.check, table.edition, None, table.book).check
        own = parse_mods(saved.mods, table.edition, table.book)
        kept = replace(own, modifiers=tuple(each for each in own.modifiers if key(each.name) not in replaced))
        if CATALOG["Specialization"] in kept.modifiers and check.skill not in character.sheet.specializations:
            raise Refusal(f"{character.name} has no Specialization in {check.name}.")
        declare(table, character, ParsedRoll(check, saved.tn, kept))
    except Refusal as refusal:
        raise Refusal(
            f"The saved roll {quoted(saved.name)} does not fit the sheet now. {refusal} "
            "Saved rolls are under More in /roll."
        ) from None
    held = {key(each.name) for each in own.modifiers}
    return combined(kept, replace(typed, without=tuple(each for each in typed.without if key(each) not in held)))


def is_hidden_by_the_sheet(table: Table, character: Character, saved: SavedRoll) -> bool:
    """Whether its name has come to be read as a check, as it is once a Specialization has that name."""
    try:
        parse_line(saved.name, table.edition, character.sheet, table.book)
    except Refusal:
        return False
    return True
