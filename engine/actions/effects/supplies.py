"""Count the uses of an item, and the rounds in a box, off the sheet."""

from collections.abc import Iterable
from contextlib import suppress

from engine.actions.characters import sheet_changes
from engine.actions.effects import gear_sources
from engine.errors import Refusal, listed
from engine.records.character import Character
from engine.rules.sheets.goods import Gear
from engine.rules.sheets.talents import Talent
from engine.table.bargains import BARGAIN
from engine.table.table import Table
from engine.text.gear import equipment


def _carried_as(table: Table, character: Character, item: Gear) -> list[str]:
    return [name for name, each in gear_sources.carried(table.book, character.sheet).items() if each.name == item.name]


def uses_left(table: Table, character: Character, item: Gear) -> int:
    """Count the uses that are left in all of these that a character carries."""
    return sum(character.sheet.items[name].uses_left(item.uses) for name in _carried_as(table, character, item))


def require(table: Table, character: Character, item: Gear, uses: int = 1) -> None:
    """Refuse unless the character has this many uses of the item left."""
    if (left := uses_left(table, character, item)) < uses:
        raise Refusal(f"{character.name} has only {left} {item.name}.") if left else none_left(character, item)


def none_left(character: Character, item: Gear) -> Refusal:
    """Build the refusal for an item that is used up, or was never carried."""
    return Refusal(
        f"{character.name} has no {item.name}{' left' if item.uses else ''}. /gear buy or /gear add gets some."
    )


def use_up(table: Table, character: Character, item: Gear, uses: int = 1) -> None:
    """Take uses off an item. One whose last use has gone leaves the sheet."""
    require(table, character, item, uses)
    sheet = character.sheet
    for _ in range(uses):
        name = next(name for name in _carried_as(table, character, item) if name in sheet.items)
        sheet = equipment.with_uses(sheet, name, equipment.uses_of(sheet, name, item.uses) - 1, item.uses)
    with table.ledger.because(BARGAIN):
        sheet_changes.refit(table, character, sheet)


def gain(table: Table, character: Character, name: str) -> None:
    """Give a character one more of an item, if they have room for it."""
    sheet = equipment.with_count(character.sheet, name, equipment.count_of(character.sheet, name) + 1)
    with suppress(Refusal):  # The dice may already have fallen.
        equipment.require_room(sheet, character.sheet, character.name)
        sheet_changes.refit(table, character, sheet, in_play=True)


def require_room_for_more(character: Character, talent: Talent) -> None:
    """Refuse if a character could not carry what a Talent makes, or has as many of those as it lets them keep."""
    made, sheet = dict.fromkeys(each.do.item for each in talent.rules if each.do.item), character.sheet
    if talent.keeps and sum(equipment.count_of(sheet, name) for name in made) >= talent.keeps:
        raise Refusal(f"{character.name} already carries {talent.keeps} made by {talent.name}, which is the most.")
    for name in made:
        with_one_more = equipment.with_count(sheet, name, equipment.count_of(sheet, name) + 1)
        equipment.require_room(with_one_more, sheet, character.name)


def what_is_left(table: Table, character: Character, name: str) -> str:
    """Write how many uses of an item are left, to follow what it does. It is empty for anything that is not used up."""
    item = table.book.gear(name)
    return f" ({uses_left(table, character, item)} left)" if item and item.uses else ""


def are_rounds(table: Table, name: str) -> bool:
    """Whether this is the name of a kind of special rounds."""
    return (item := table.book.gear(name)) is not None and item.rounds


def require_one_kind_of_rounds(table: Table, names: Iterable[str]) -> None:
    """Refuse a shot that names two kinds of rounds."""
    if len(kinds := [name for name in dict.fromkeys(names) if are_rounds(table, name)]) > 1:
        raise Refusal(f"A shot takes one kind of rounds: {listed(kinds)}.")
