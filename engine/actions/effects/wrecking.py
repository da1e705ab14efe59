"""What an effect does to a character's gear: ruin their armour, or knock a weapon from their hand."""

from dataclasses import replace

from engine.actions.characters import sheet_changes
from engine.records.character import Character
from engine.rules.sheets.sheet import Figure
from engine.table.table import Table
from engine.text.gear import equipment


def sunder(table: Table, who: Character, amount: int) -> None:
    """Take Armor for good from the best that a character wears. With none, their shield is destroyed."""
    sheet, best = who.sheet, equipment.armor_of(who.sheet)
    worn = next((name for name, item in sheet.items.items() if item.armor and item.armor.rating == best), None)
    if best and worn and (armor := sheet.items[worn].armor):
        item = replace(sheet.items[worn], armor=replace(armor, rating=max(best - amount, 0)))
        sheet = replace(sheet, items=sheet.items.set(worn, item))
    if best and sheet.armor == best:
        sheet = replace(sheet, overrides=sheet.overrides.set(Figure.ARMOR, max(best - amount, 0)))
    if not best and (shield := next(iter(equipment.shields(sheet)), None)):
        sheet = equipment.with_count(sheet, shield, sheet.items[shield].count - 1)
    if sheet != who.sheet:
        sheet_changes.refit(table, who, sheet)


def disarm(table: Table, who: Character) -> None:
    """Empty a character's hand. The weapon stays on their sheet, to be drawn again."""
    if equipment.held_item(who.sheet):
        sheet_changes.refit(table, who, equipment.holding(who.sheet, ""))
