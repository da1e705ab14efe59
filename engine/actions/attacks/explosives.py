"""Explosives: items that are thrown as a weapon, and used up by their attack."""

from dataclasses import replace

from engine.actions.effects import gear_sources, rule_sources, supplies
from engine.actions.effects.gear_sources import BUNDLED
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.combat.count import LOOP
from engine.rules.combat.distances import band_at
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.areas import Area, metres_of
from engine.rules.effects.moments import Moment, Special
from engine.rules.sheets.goods import Gear
from engine.table.table import Table
from engine.text.gear.item_counts import surely_counted
from engine.text.tidy import key

LARGEST_BUNDLE_OFFERED = 3  # on a menu; a larger one can be typed


def carried(table: Table, thrower: Character) -> list[Weapon]:
    """List what a character could throw: each explosive, and small bundles of it."""
    items = {each.name: each for each in gear_sources.carried(table.book, thrower.sheet).values() if each.weapon}
    return [
        _bundle(table, thrower, item, count)
        for item in items.values()
        for count in range(1, min(supplies.uses_left(table, thrower, item), _largest(item), LARGEST_BUNDLE_OFFERED) + 1)
    ]


def named(table: Table, thrower: Character, typed: str | None) -> Weapon | None:
    """Return the explosive that the text means, such as `2 dynamite`, or None if it means none."""
    items = [each for each in table.book.items.values() if each.weapon]
    item = next((each for each in items if key(each.name) in key(typed or "")), None)
    if item is None or "(" in (typed or ""):  # With figures, it is a weapon of one's own.
        return None
    found = surely_counted(typed or "")
    if key(found.name) not in (key(item.name), key(item.name) + "s"):
        return None
    count = 1 if found.number is None else found.number
    if not 1 <= count <= _largest(item):
        raise Refusal(f"One throw takes {f'1 to {_largest(item)}' if item.bundle else 'one'} {item.name}.")
    return _bundle(table, thrower, item, count)


def _largest(item: Gear) -> int:
    """Work out how many fit in one throw, before the WR passes what can be stored."""
    assert item.weapon
    return 1 + (LOOP - 1 - item.weapon.rating) // item.bundle if item.bundle else 1


def _bundle(table: Table, thrower: Character, item: Gear, count: int) -> Weapon:
    """Make the weapon that this many of an explosive are, in this character's hands."""
    weapon = item.weapon
    assert weapon
    farther = (0,) if rule_sources.has(table, thrower, Special.THROWS_FARTHER) else ()
    return replace(
        weapon,
        name=item.name if count == 1 else f"{item.name}{BUNDLED}{count}",
        rating=weapon.rating + item.bundle * (count - 1),
        ranges=(*weapon.ranges, *farther)[: len(Band)],
    )


def widened(table: Table, thrower: Character, weapon: Weapon, area: Area) -> Area:
    """Return an explosive's blast in these hands: 1 m wider for each one more in a bundle, and wider for an expert."""
    item = gear_sources.explosive(table.book, weapon)
    if item is None:
        return area
    area = area.wider(_how_many(item, weapon) - 1)
    if rule_sources.has(table, thrower, Special.BLASTS_WIDER):
        bands = list(Band)
        return area.but(within=bands[min(bands.index(band_at(metres_of(area.within))) + 1, len(bands) - 1)])
    return area


def with_its_blast(table: Table, thrower: Character, roll: Roll) -> Roll:
    """Restate a throw's rules with the blast that it really has, which its cards tell."""
    fired = (
        each.but(rule=each.rule.but(area=widened(table, thrower, roll.attack.weapon, area)))
        if (area := each.rule.area) and each.rule.on is Moment.ROLL
        else each
        for each in roll.fired
    )
    return replace(roll, fired=tuple(fired))


def _how_many(item: Gear, weapon: Weapon) -> int:
    count = weapon.name.removeprefix(item.name).removeprefix(BUNDLED)
    return int(count) if count.isdecimal() else 1


def _counted(table: Table, thrower: Character, weapon: Weapon) -> tuple[Gear, int] | None:
    """Return the item that an attack uses up, and how many. An NPC whose sheet lists none has all that it wants."""
    item = gear_sources.explosive(table.book, weapon)
    if item is None or (thrower.npc and not supplies.uses_left(table, thrower, item)):
        return None
    return item, _how_many(item, weapon)


def require(table: Table, thrower: Character, weapon: Weapon) -> None:
    """Refuse an attack with more of an explosive than is carried."""
    if counted := _counted(table, thrower, weapon):
        supplies.require(table, thrower, *counted)


def use_up(table: Table, thrower: Character, weapon: Weapon) -> None:
    """Take a thrown explosive off the sheet. Any other weapon stays."""
    if counted := _counted(table, thrower, weapon):
        supplies.use_up(table, thrower, *counted)
