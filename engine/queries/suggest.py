"""Autocomplete. Each suggestion is its own value, so one sent back as text means the same."""

import re
from contextlib import suppress

from engine import limits
from engine.content.conditions import BOOK_CONDITIONS
from engine.errors import Refusal
from engine.mechanics import presence, scenes
from engine.mechanics.combat import copies, fights, gunplay, striking, turns
from engine.mechanics.rolls.declaring import ParsedRoll, declare
from engine.mechanics.talents import boosts
from engine.queries import line_readings
from engine.records.character import Character, Listing
from engine.rules.catalog import counted, priced
from engine.rules.checks import COMMON_CHECKS, Check, dice_count, pool_for, skill_check
from engine.rules.combat.weapons import Weapon
from engine.rules.declaration import LADDER
from engine.rules.editions import Edition
from engine.rules.sheets.sheet import Attribute, Skill
from engine.table import access
from engine.table.permissions import ANYONE, OWNER, query
from engine.table.table import Table
from engine.text.checks import CHECK_WORDS, parse_check, pool_label
from engine.text.conditions import BOOK
from engine.text.foes import BESTIARY
from engine.text.modifier_syntax.names import MODIFIER_NAMES, written
from engine.text.modifiers import parse_mods
from engine.text.numbers import RUNGS, parse_tn
from engine.text.roll_line import parse_line
from engine.text.tidy import key, one_line, plain_signs
from engine.text.weapons import TABLE, parse_weapon, weapon_label, weapon_text

COMMON_POOLS = range(1, 13)
_COUNTS = {"Aim": (1, 2, 3), "Assist": (1, 2)}


@query(ANYONE)
def checks(table: Table, typed: str, named: str | None = None) -> list[str]:
    character = None
    with suppress(Refusal):
        character = access.playable_if_any(table, named)
    if not typed.strip():
        return [check_label(table, character, check) for check in likely_checks(character)]
    readings = line_readings.readings(table.edition, character, typed)
    plain = [check_label(table, character, check) for check in _checks_beside(readings, typed)]
    return list(dict.fromkeys([*readings, *plain]))


def any_lines(edition: Edition, typed: str) -> list[str]:
    """For a whole roll that others will make, so without a sheet."""
    readings = line_readings.readings(edition, None, typed)
    return list(dict.fromkeys([*readings, *(check.name for check in _checks_beside(readings, typed))]))


def _checks_beside(readings: list[str], typed: str) -> list[Check]:
    """Bare checks are offered only while a check is all there is: picking one would drop the rest of a line."""
    if re.search(r"[\d#]", typed):
        return []
    first, *others = re.findall(r"[^\W\d_]+", typed) or [""]
    is_pairing = len(others) == 1 and isinstance(CHECK_WORDS.exact(first), Attribute)
    still_on_the_check = not others or (is_pairing and (not readings or CHECK_WORDS.starting(others[0])))
    return list(dict.fromkeys(_matching_checks(typed))) if still_on_the_check else []


def any_checks(typed: str) -> list[str]:
    """For a check that others will roll, so without a pool."""
    return [check.name for check in dict.fromkeys(_matching_checks(typed))]


def likely_checks(character: Character | None) -> list[Check]:
    """A character's best first. With no sheet, only numbers of dice can be rolled."""
    if character is None:
        return [Check(dice=count) for count in COMMON_POOLS]
    sheet = character.sheet
    return sorted(COMMON_CHECKS, key=lambda check: (not sheet.skill(check.skill), -pool_for(check, sheet).dice))


@query(ANYONE)
def check_label(table: Table, character: Character | None, check: Check) -> str:
    """The check with the dice that this character would really roll."""
    if character is None or check.dice:
        return dice_count(check.dice) if check.dice else check.name
    try:
        declaration = declare(table.edition, character, ParsedRoll(check)).declaration
        return pool_label(check, declaration.terms.dice, unskilled=declaration.unskilled)
    except Refusal:
        return check.name


def _matching_checks(typed: str) -> list[Check]:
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
    by_number = [name for name, tn in LADDER.items() if str(tn).startswith(typed.strip())]
    labels = [f"{name} ({LADDER[name]})" for name in by_number or RUNGS.suggest(typed)]
    with suppress(Refusal):
        tn = parse_tn(typed)
        rung = next((name for name in LADDER if LADDER[name] == tn), None)
        if typed.strip():
            labels.insert(0, f"{rung} ({tn})" if rung else f"TN {tn}")
    return list(dict.fromkeys(labels))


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
    """Completes the last name in the list, keeping what comes before it. The roller's own that fit come first."""
    text, own = one_line(typed), _own_modifiers(table, named, check, weapon, attacking=attacking)
    whole = [text] if text and _reads(table, text) else []
    for start in (0, *(match.end() for match in re.finditer(r"[,;]\s*|\s+", text))):
        before, last = text[:start].strip(" ,;"), text[start:]
        if re.search(r"[,;\d]", last):
            continue
        labels = [name for name in own if (not last or key(last) in key(name)) and key(name) not in key(before)]
        listed = [each for each in MODIFIER_NAMES.containing(last) if each.name not in labels]
        if (labels or listed) and _reads(table, before):
            options = [counted(each.name, n) for each in listed for n in _COUNTS.get(each.name, (1,))]
            labels += [written(priced(each, table.edition)) for each in options]
            return [f"{before}, {label}" if before else label for label in labels] + (whole if not last else [])
    return whole or [written(priced(each, table.edition)) for each in MODIFIER_NAMES.suggest(text) if "," not in text]


def _own_modifiers(
    table: Table, named: str | None, check: str | None, weapon: str | None, *, attacking: bool
) -> list[str]:
    with suppress(Refusal):
        character = turns.acting(table, named) if attacking else access.require_playable(table, named)
        if attacking:
            skill = striking.weapon_for(character, weapon).skill
            return list(boosts.offered(character, skill_check(skill), skill))
        return list(
            boosts.offered(character, parse_line(check, table.edition, character.sheet).check if check else None)
        )
    return []


def _reads(table: Table, text: str) -> bool:
    with suppress(Refusal):
        parse_mods(text, table.edition)
        return True
    return False


def _known(table: Table) -> list[Listing]:
    return access.nearest_first(table, copies.worth_suggesting(table, access.known(table)))


def names(listings: list[Listing], typed: str) -> list[str]:
    return [each.label for each in access.by_name(listings).suggest(typed)]


@query(ANYONE)
def playable(table: Table, typed: str) -> list[str]:
    return names(access.nearest_first(table, copies.worth_suggesting(table, access.playable(table))), typed)


@query(ANYONE)
def fighters(table: Table, typed: str) -> list[str]:
    """For a GM, the bestiary's foes follow the table's own."""
    foes = [each.name for each in BESTIARY.suggest(typed)] if table.is_gm else []
    return list(dict.fromkeys([*playable(table, typed), *foes]))


@query(ANYONE)
def known(table: Table, typed: str) -> list[str]:
    return names(_known(table), typed)


@query(ANYONE)
def several(table: Table, typed: str) -> list[str]:
    """Completes the last name in a list of them."""
    *before, last = (name.strip() for name in typed.split(","))
    return [", ".join([*before, name]) for name in playable(table, last) if name not in before]


@query(ANYONE)
def readable(table: Table, typed: str) -> list[str]:
    return names([each for each in _known(table) if table.is_gm or not each.npc], typed)


@query(ANYONE)
def condition_targets(table: Table, typed: str) -> list[str]:
    is_split = any(each.living for each in scenes.running(table))
    groups = [] if not table.is_gm else [each.value for each in presence.Group] if is_split else [presence.WHOLE_PARTY]
    fitting = [each for each in groups if not typed.strip() or key(typed) in key(each) or key(typed) == "party"]
    return [*fitting, *playable(table, typed)]


def new_conditions(typed: str) -> list[str]:
    book = [each.name for each in BOOK_CONDITIONS if key(typed) in key(each.name)]
    if BOOK.starting(typed):
        return book
    return list(dict.fromkeys(filter(None, [*book, one_line(typed)[: limits.NAME]])))


@query(OWNER)
def held_conditions(table: Table, typed: str, named: str | None) -> list[str]:
    characters, _ = presence.targets(table, named)
    return list({each.name: None for one in characters for each in one.conditions if key(typed) in key(each.name)})


@query(ANYONE)
def targets(table: Table, typed: str) -> list[str]:
    """Those standing in this channel's fight first, then NPCs."""
    fight = fights.fight_here(table)
    standing = {each.number for each in fight.order} & fight.known.keys() if fight else set()
    return names(sorted(_known(table), key=lambda each: (each.number not in standing, not each.npc)), typed)


@query(ANYONE)
def weapons_of(table: Table, typed: str, named: str | None = None) -> list[str]:
    """What the attacker carries comes before the table's."""
    carried: list[Weapon] = []
    with suppress(Refusal):
        carried = gunplay.carried_weapons(turns.acting(table, named))
    own = [_carried_label(each) for each in carried if key(typed) in key(weapon_text(each, ""))]
    return list(dict.fromkeys([*own, *weapons(typed)]))


def _carried_label(weapon: Weapon) -> str:
    return weapon_label(weapon) if TABLE.exact(weapon.name) == weapon else weapon_text(weapon, "")


def weapons(typed: str) -> list[str]:
    with suppress(Refusal):
        if re.search(r"\d", typed) and parse_weapon(typed):
            return [one_line(typed)]
    return [weapon_label(each) for each in TABLE.suggest(typed)]
