"""Autocomplete for checks and TNs. Each suggestion, sent back as text, means the same."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.actions.effects.situations import Situation
from engine.actions.rolls import line_readings, saved_lines
from engine.actions.rolls.declaring import ParsedRoll, RollInput, declare
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.checks import COMMON_CHECKS, Check, dice_count, pool_for, skill_check
from engine.rules.declaration import LADDER
from engine.rules.editions import Edition
from engine.rules.sheets.skills import Attribute, Skill
from engine.table import access
from engine.table.permissions import ANYONE, query
from engine.table.table import Table
from engine.text.checks import CHECK_WORDS, parse_check, pool_label, pool_size
from engine.text.numbers import RUNGS, parse_tn
from engine.text.tidy import key, plain_signs

COMMON_POOLS = range(1, 13)


@query(ANYONE)
def checks(table: Table, typed: str, named: str | None = None) -> list[str]:
    """Suggest checks, or readings of a whole line, each with the dice that the character would roll."""
    character = None
    with suppress(Refusal):
        character = access.playable_if_any(table, named)
    if not typed.strip():
        return [check_label(table, character, check) for check in likely_checks(character)]
    readings = line_readings.readings(table.edition, Situation(table, character) if character else None, typed)
    plain = [check_label(table, character, check) for check in _checks_beside(readings, typed)]
    return list(dict.fromkeys([*readings, *plain]))


@query(ANYONE)
def rolls(table: Table, typed: str, named: str | None = None) -> list[str]:
    """Suggest as `checks` does, and the character's saved rolls too: first, unless the text is a check already."""
    usual, saved = checks(table, typed, named), []
    with suppress(Refusal):
        character = access.require_playable(table, named)
        saved = list(_saved_lines(table, character, typed))
    is_a_check = CHECK_WORDS.exact(typed) is not None
    return list(dict.fromkeys([*usual[:1], *saved, *usual] if is_a_check else [*saved, *usual]))


def _saved_lines(table: Table, character: Character, typed: str) -> Iterator[str]:
    """Yield the readings of a line that begins with a saved roll's name, and then the names that hold the text."""
    found = saved_lines.named_in(character, typed)
    if found and found[1] and not saved_lines.is_hidden_by_the_sheet(table, character, found[0]):
        saved, rest = found
        for reading in line_readings.readings(table.edition, None, f"{saved.check} {rest}"):
            if reading.startswith(saved.check):
                yield _saved_label(table, character, saved.name, reading.removeprefix(saved.check))
    for name, saved in sorted(character.saved_rolls.items()):
        if key(typed.strip()) in name and not saved_lines.is_hidden_by_the_sheet(table, character, saved):
            yield _saved_label(table, character, saved.name, "")


def _saved_label(table: Table, character: Character, name: str, rest: str) -> str:
    """Put a saved roll's dice after its name, if it is rolled from the sheet and still can be."""
    with suppress(Refusal):
        intent, _ = saved_lines.read(table, character, RollInput(check=name + rest))
        declaration = declare(table, character, intent).declaration
        label = f"{name} {pool_size(declaration.terms.dice, unskilled=declaration.unskilled)}{rest}"
        if not intent.check.dice and len(label) <= line_readings.LONGEST_SUGGESTION:
            return label
    return name + rest


def any_lines(edition: Edition, typed: str) -> list[str]:
    """Suggest whole lines for a roll that others will make, so with no sheet's dice."""
    readings = line_readings.readings(edition, None, typed)
    return list(dict.fromkeys([*readings, *(check.name for check in _checks_beside(readings, typed))]))


def _checks_beside(readings: list[str], typed: str) -> list[Check]:
    """List the bare checks to suggest after a line's readings.

    There are none once the line holds more than a check, since picking one would drop the rest.
    """
    if re.search(r"[\d#]", typed):
        return []
    first, *others = re.findall(r"[^\W\d_]+", typed) or [""]
    is_pairing = len(others) == 1 and isinstance(CHECK_WORDS.exact(first), Attribute)
    still_on_the_check = not others or (is_pairing and (not readings or CHECK_WORDS.starting(others[0])))
    return list(dict.fromkeys(_matching_checks(typed))) if still_on_the_check else []


def any_checks(typed: str) -> list[str]:
    """Suggest checks that others will roll, so with no sheet's dice."""
    return [check.name for check in dict.fromkeys(_matching_checks(typed))]


def likely_checks(character: Character | None) -> list[Check]:
    """List the common checks, a character's best first. With no character, list numbers of dice."""
    if character is None:
        return [Check(dice=count) for count in COMMON_POOLS]
    sheet = character.sheet
    return sorted(COMMON_CHECKS, key=lambda check: (not sheet.skill(check.skill), -pool_for(check, sheet).dice))


@query(ANYONE)
def check_label(table: Table, character: Character | None, check: Check) -> str:
    """Label a check with the dice that this character would really roll."""
    if character is None or check.dice:
        return dice_count(check.dice) if check.dice else check.name
    try:
        declaration = declare(table, character, ParsedRoll(check)).declaration
        return pool_label(check, declaration.terms.dice, unskilled=declaration.unskilled)
    except Refusal:
        return check.name


def _matching_checks(typed: str) -> list[Check]:
    """List the checks that the text is, or could be the start of."""
    words = re.findall(r"[^\W\d_]+|\d+", plain_signs(typed))
    if not words:
        return list(COMMON_CHECKS)
    found = []
    with suppress(Refusal):
        found.append(parse_check(typed))
    first = CHECK_WORDS.exact(words[0])
    if isinstance(first, Attribute):
        skills = [each for each in CHECK_WORDS.suggest("".join(words[1:])) if isinstance(each, Skill)]
        usual_first = sorted(skills, key=lambda skill: skill_check(skill).attribute is not first)
        return found + [Check(first, skill) for skill in usual_first]
    for word in CHECK_WORDS.suggest("".join(words)):
        found.append(word if isinstance(word, Check) else parse_check(word))
    return found


def tns(typed: str) -> list[str]:
    """Suggest TNs: the typed one first if it is valid, and then the ladder's rungs that fit."""
    by_number = [name for name, tn in LADDER.items() if str(tn).startswith(typed.strip())]
    labels = [f"{name} ({LADDER[name]})" for name in by_number or RUNGS.suggest(typed)]
    with suppress(Refusal):
        tn = parse_tn(typed)
        rung = next((name for name in LADDER if LADDER[name] == tn), None)
        if typed.strip():
            labels.insert(0, f"{rung} ({tn})" if rung else f"TN {tn}")
    return list(dict.fromkeys(labels))
