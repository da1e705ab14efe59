"""The rounds that an attack fires, and the second gun of one that is made with two."""

from engine.actions.attacks import guns
from engine.actions.effects import supplies, talent_costs
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.combat.guns import Gun
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.firing import giving, has_special
from engine.rules.effects.moments import Special
from engine.rules.sheets.goods import Gear
from engine.table.table import Table
from engine.text.gear import equipment
from engine.values import replace

USUAL_CAPACITY = 6  # of a gun whose figures give none


def loaded(fight: ActiveFight | None, attacker: Character, planned: Roll) -> Roll:
    """Note on a planned attack how many rounds it fires, or refuse if its gun is jammed or has too few."""
    weapon = planned.attack.weapon
    rules = giving(planned.fired, "rounds")
    if has_special(planned.fired, Special.TWO_GUNS):
        return planned  # Each was checked as it was picked.
    wanted = max((amount for _, amount in rules), default=1)
    guns.require_ready(fight, attacker, weapon, may_be_empty=not wanted)
    if not rules:
        return planned
    state = guns.gun(fight, attacker, weapon)
    left = state.left if state and state.left is not None else weapon.capacity or USUAL_CAPACITY
    for_the_targets = [(source, len(planned.strikes)) for source, amount in rules if amount]
    for source, needed in (*giving(planned.fired, "least_rounds"), *for_the_targets):
        if left < needed:
            raise Refusal(f"{source} needs {needed} rounds for that, and {attacker.name}'s {weapon.name} has {left}.")
    for each in planned.strikes:
        planned = planned.with_attack(replace(each.attack, rounds=min(wanted, left)))
    return planned


def _special_rounds(table: Table, planned: Roll) -> tuple[Gear, int] | None:
    """Return the special rounds that a loaded attack names, and how many it fires, if that is more than one."""
    fired = planned.attack.rounds + has_special(planned.fired, Special.TWO_GUNS)
    item = next((table.book.gear(name) for name in planned.boosts if supplies.are_rounds(table, name)), None)
    return (item, fired) if item and fired > 1 else None


def require_special_rounds(table: Table, attacker: Character, planned: Roll) -> None:
    """Refuse a loaded attack that would fire more special rounds than are carried."""
    if special := _special_rounds(table, planned):
        item, fired = special
        if (left := supplies.uses_left(table, attacker, item)) < fired - talent_costs.is_paid_ahead(
            attacker, item.effect
        ):
            raise Refusal(f"That fires {fired} rounds, and {attacker.name} has {left} {item.name}. Leave them out.")


def use_up_special_rounds(table: Table, attacker: Character, planned: Roll) -> None:
    """Take an attack's special rounds off the sheet, but for the first, which is paid with the roll's other boosts."""
    if special := _special_rounds(table, planned):
        item, fired = special
        supplies.use_up(table, attacker, item, fired - 1)


def second_gun(fight: ActiveFight | None, attacker: Character, first: Weapon, source: str) -> tuple[Weapon, Gun | None]:
    """Return another gun of the same kind that the attacker could fire beside the first, or refuse."""
    guns.require_ready(fight, attacker, first)
    items, in_use = equipment.carried_items(attacker.sheet), equipment.name_of_weapon(attacker.sheet, first)
    for name, weapon in equipment.weapons(attacker.sheet).items():
        is_counted = fight is not None and guns.counts(fight, weapon)
        states = guns.guns_like(fight, attacker, weapon) if fight and is_counted else [None] * items[name].count
        for state in states[1 if name == in_use else 0 :]:
            if weapon.kind == first.kind and not (state and (state.jammed or state.is_empty)):
                return weapon, state
    raise Refusal(f"{source} needs a second {first.kind or 'gun'} that can fire, and {attacker.name} has none.")


def fire(fight: ActiveFight | None, attacker: Character, planned: Roll, first: Weapon, last_target: int) -> Roll:
    """Use up an attack's rounds, and note the gun that fired at each target. A second gun takes the last."""
    spare = 0
    is_paired = has_special(planned.fired, Special.TWO_GUNS)
    second = second_gun(fight, attacker, first, "") if is_paired else None
    main = guns.fire(fight, attacker, first, planned.attack.rounds)
    if second:
        spare = guns.fire_a_spare(fight, attacker, *second)
    for each in planned.strikes:
        gun = spare if second and each.attack.target == last_target else main
        planned = planned.with_attack(replace(each.attack, gun=gun)) if gun else planned
    return planned
