"""What a roll keeps when it is made again."""

from engine.actions.effects import boosts
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.catalog import AIM, priced
from engine.rules.editions import Edition
from engine.rules.modifiers import claim
from engine.text.modifiers import Mods


def kept_mods(first: Roll, character: Character | None, edition: Edition) -> Mods:
    """Return the typed modifiers that a repeat of a roll keeps: all but Aim and Talents that have a price."""
    typed = [
        claim(each.name) if each.is_a_boost else priced(each, edition)
        for each in first.declaration.modifiers
        if not each.automatic and each.source != AIM and (not each.is_a_boost or boosts.is_free(character, each.name))
    ]
    return Mods(tuple(typed), first.declaration.unskilled and bool(first.check.dice))
