"""What a roll keeps when it is made again."""

from engine.actions.effects import boosts
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.catalog import AIM, priced
from engine.rules.modifiers import Modifier, claim
from engine.table.table import Table
from engine.text.modifiers import Mods


def kept_mods(table: Table, first: Roll, character: Character | None) -> Mods:
    """Return the typed modifiers that a repeat of a roll keeps: all but Aim and Talents that have a price."""
    mods = all_mods(table, first)
    kept = (
        each
        for each in mods.modifiers
        if each.source != AIM and (not each.is_a_boost or boosts.is_free(table, character, each.name))
    )
    return Mods(tuple(kept), mods.unskilled)


def all_mods(table: Table, roll: Roll) -> Mods:
    """Return a roll's typed modifiers as they would be typed again."""
    typed = (claim(each.name) if each.is_a_boost else priced(each, table.edition) for each in typed_modifiers(roll))
    return Mods(tuple(typed), roll.declaration.unskilled and bool(roll.check.dice))


def typed_modifiers(roll: Roll) -> list[Modifier]:
    """List the modifiers that were typed for a roll. A Talent that gave none is there by its name."""
    typed = [each for each in (*roll.declaration.modifiers, *roll.ignored) if not each.automatic]
    return [*typed, *(claim(name) for name in roll.boosts if all(each.name != name for each in typed))]
