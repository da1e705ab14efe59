"""Autocomplete for the modifiers of a roll or an attack."""

import re
from contextlib import suppress

from engine.actions.attacks.attacking import weapon_or_explosive
from engine.actions.effects import boosts
from engine.actions.effects.situations import Situation
from engine.actions.rolls import saved_lines
from engine.actions.rolls.declaring import RollInput
from engine.actions.turns import turns
from engine.errors import Refusal
from engine.rules.catalog import counted, priced
from engine.rules.checks import skill_check
from engine.rules.sheets.claims import KINDS_OF_DAMAGE
from engine.table import access
from engine.table.permissions import ANYONE, query
from engine.table.table import Table
from engine.text.modifier_syntax.names import MODIFIER_NAMES, written
from engine.text.modifiers import parse_mods
from engine.text.tidy import key, one_line

_COUNTS = {"Aim": (1, 2, 3), "Assist": (1, 2)}


@query(ANYONE)
def modifiers(
    table: Table,
    typed: str,
    named: str | None = None,
    check: str | None = None,
    *,
    attacking: bool = False,
    weapon: str | None = None,
) -> list[str]:
    """Complete the last modifier in a list, keeping what comes before it. The roller's own boosts come first."""
    text, own = one_line(typed), _own_modifiers(table, named, check, weapon, attacking=attacking)
    whole = [text] if text and _parses(table, text) else []
    for start in (0, *(match.end() for match in re.finditer(r"[,;]\s*|\s+", text))):
        before, last = text[:start].strip(" ,;"), text[start:]
        if re.search(r"[,;\d]", last):
            continue
        labels = [name for name in own if (not last or key(last) in key(name)) and key(name) not in key(before)]
        labels += [name for name in KINDS_OF_DAMAGE if attacking and len(last) > 2 and key(last) in key(name)]
        listed = [each for each in MODIFIER_NAMES.containing(last) if each.name not in labels]
        if (labels or listed) and _parses(table, before):
            options = [counted(each.name, n) for each in listed for n in _COUNTS.get(each.name, (1,))]
            labels += [written(priced(each, table.edition)) for each in options]
            return [f"{before}, {label}" if before else label for label in labels] + (whole if not last else [])
    return whole or [written(priced(each, table.edition)) for each in MODIFIER_NAMES.suggest(text) if "," not in text]


def _own_modifiers(
    table: Table, named: str | None, check: str | None, weapon: str | None, *, attacking: bool
) -> list[str]:
    """List the roller's boosts that fit the check or the attack, or none if those cannot be read."""
    with suppress(Refusal):
        character = turns.acting(table, named) if attacking else access.require_playable(table, named)
        if attacking:
            wielded = weapon_or_explosive(table, character, weapon)
            return list(boosts.offered(Situation(table, character, skill_check(wielded.skill), wielded)))
        rolled = saved_lines.read(table, character, RollInput(check=check))[0].check if check else None
        return list(boosts.offered(Situation(table, character, rolled)))
    return []


def _parses(table: Table, text: str) -> bool:
    """Whether the text is a valid list of modifiers."""
    with suppress(Refusal):
        parse_mods(text, table.edition, table.book)
        return True
    return False
