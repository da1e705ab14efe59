"""A fighter's parts, such as a sac or a tank. Each is a fighter that takes no turns, and goes with its owner."""

from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.records.changes import ConditionChange, FieldChange
from engine.records.character import Character
from engine.rules.effects.moments import Special
from engine.table.table import Table


def of(fight: ActiveFight, owner: Character) -> list[Character]:
    """List a fighter's parts, the destroyed too."""
    numbers = [number for number, each in fight.state.fighters.items() if each.part_of == owner.number]
    return [each for each in fight.table.people(numbers).values() if not each.deleted] if numbers else []


def standing(table: Table, owner: Character) -> list[Character]:
    """List those of a character's parts that have not been destroyed."""
    fight = fights.fight_of(table, owner)
    return [each for each in of(fight, owner) if each.vitality > 0] if fight else []


def shield_of(fight: ActiveFight, owner: Character) -> Character | None:
    """Return the part that must be destroyed before this fighter can be reached, if there is one."""
    return next((each for each in of(fight, owner) if each.vitality > 0 and fight.fighter(each).shields), None)


def in_the_way_of(table: Table, targets: list[Character]) -> list[Character]:
    """Return whom an attack on these targets meets: each of them, or the part in sight that shields them."""
    met = {}
    for each in targets:
        fight = fights.fight_of(table, each)
        shield = shield_of(fight, each) if fight else None
        who = shield if fight and shield and not fight.fighter(shield).hidden else each
        met[who.number] = who
    return list(met.values())


def go_with_the_deleted(table: Table) -> None:
    """Upkeep: take the parts of a fighter who has been deleted out of the fight."""
    deleted = [
        each.character for each in table.ledger.changes if isinstance(each, FieldChange) and each.field == "deleted"
    ]
    for owner in table.people(deleted).values() if deleted else ():
        if owner.deleted and (fight := fights.fight_of(table, owner)):
            for part in of(fight, owner):
                fight.put(part, None)


def follow_their_owners_side(table: Table) -> None:
    """Upkeep: give a fighter's parts any condition that has brought it to the party's side, and end it with its own."""
    for change in [each for each in table.ledger.changes if isinstance(each, ConditionChange)]:
        condition = change.after or change.before
        owner = table.person(change.character) if condition and condition.has(Special.WITH_THE_PARTY) else None
        if owner and (fight := fights.fight_of(table, owner)):
            for part in of(fight, owner):
                table.ledger.set_condition(part, change.name, owner.condition(change.name))


def put(fight: ActiveFight, character: Character, place: int) -> None:
    """Put a fighter, with its parts, at a place on the line."""
    for each in (character, *of(fight, character)):
        fight.change(each, place=place)
