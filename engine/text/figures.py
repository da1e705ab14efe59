"""A character's attributes, Defense and Armor, as standing rules change them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine import limits
from engine.records.character import Character
from engine.rules.catalog import bulwark
from engine.rules.effects import tags
from engine.rules.effects.amounts import OwnFigure
from engine.rules.effects.conditions import Condition
from engine.rules.effects.firing import Fired, figures, fire, has_special, total
from engine.rules.effects.moments import Moment, Special
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.gear import equipment
from engine.text.tidy import key


def judge_by_the_sheet(sheet: Sheet, tag: str) -> bool | None:
    """Whether a `has:` or `holding:` tag holds. Any other is unknown."""
    kind, _, name = tag.partition(":")
    if kind == "has":
        return any(key(name) in key(each) for each in (*sheet.talents, *sheet.items, sheet.weapon))
    if kind == "holding":
        weapon = equipment.in_hand(sheet)
        return tags.is_such_a_weapon(weapon, name) if weapon else name == "unarmed"
    return None


def of_conditions(character: Character) -> list[Fired]:
    """List the standing rules of a character's conditions that hold whatever is going on."""
    sheet = character.sheet
    judge = partial(judge_by_the_sheet, sheet)

    def figure(name: OwnFigure) -> int:
        if isinstance(name, Attribute):
            return sheet.attribute(name)
        if isinstance(name, Skill):
            return sheet.skill(name)
        return bulwark(len(character.intact)) if name == "Bulwark" else 0

    return [each for held in character.conditions for each in fire(held, (Moment.ALWAYS,), judge, figure, "condition")]


def sheet_in_play(character: Character) -> Sheet:
    """A character's sheet with the attributes that their conditions leave them. Read no track's limit from it."""
    if not (character.conditions and any(rule.do.ranks for each in character.conditions for rule in each.rules)):
        return character.sheet
    return _with_ranks(character.sheet, of_conditions(character))


def _with_ranks(sheet: Sheet, standing: Sequence[Fired]) -> Sheet:
    gains = Counter[Attribute]()
    for each in standing:
        if each.rule.do.attribute and each.how == "condition":
            gains[each.rule.do.attribute] += total([each], "ranks")
    raised = {name: max(sheet.attribute(name) + gain, 1) for name, gain in gains.items()}
    return replace(sheet, attributes=sheet.attributes | raised) if raised else sheet


def defense_changes(sheet: Sheet, standing: Sequence[Fired]) -> list[tuple[str, int]]:
    """List what these rules add to a sheet's Defense, by their source."""
    changes, defense = figures(standing, "defense"), sheet.defense
    sources = dict.fromkeys(each.source for each in standing if each.rule.do.ranks)
    for source in sources:
        before, sheet = sheet, _with_ranks(sheet, [each for each in standing if each.source == source])
        quicker = sheet.attribute(Attribute.QUICK) - before.attribute(Attribute.QUICK)
        gain = quicker if Figure.DEFENSE in sheet.overrides else sheet.defense - before.defense
        changes.append((source, gain))
        defense += gain
    for source, least in figures(standing, "least_defense"):
        changes.append((source, max(least - defense, 0)))
        defense = max(least, defense)
    return [(source, gain) for source, gain in changes if gain]


def defense(sheet: Sheet, standing: Sequence[Fired]) -> int:
    """Defense with gear and these rules."""
    return equipment.defense_of(sheet) + sum(gain for _, gain in defense_changes(sheet, standing))


def armor(sheet: Sheet, standing: Sequence[Fired]) -> int:
    """Armor with gear and these rules."""
    worn = max([equipment.armor_of(sheet), *(least for _, least in figures(standing, "least_armor"))])
    return min(max(worn + total(standing, "armor"), 0), limits.FIGURE)


def speed(sheet: Sheet, standing: Sequence[Fired]) -> int:
    """Speed with these rules: first what they add, then what they multiply it by, and last their limits."""
    if not standing:
        return sheet.speed
    if has_special(standing, Special.CANNOT_MOVE):
        return 0
    quicker = _with_ranks(sheet, standing).attribute(Attribute.QUICK) - sheet.attribute(Attribute.QUICK)
    found = (sheet.speed + quicker + total(standing, "speed")) * math.prod(
        each.rule.do.speed_times for each in standing
    )
    caps = (total([each], "most_speed") for each in standing if each.rule.do.most_speed)
    return max(min(int(found), limits.FIGURE, *caps), 0)


def told_changes(conditions: Sequence[Condition]) -> dict[str, int]:
    """What some conditions plainly add to Defense and to Armor. It reads no sheet, so it gives none away."""
    always = [rule.do for each in conditions for rule in each.rules if rule.on is Moment.ALWAYS and not rule.tests]
    return {
        label: sum(amount.total() for do in always if (amount := do.amounts.get(label.lower())) and not amount.of)
        for label in ("Defense", "Armor")
    }
