"""Guns in a gritty Count: they run empty, and they jam."""

from frozendict import frozendict

from engine.errors import Refusal
from engine.mechanics.combat import fights
from engine.mechanics.combat.fights import ActiveFight
from engine.records.changes import COST
from engine.records.character import Character
from engine.rules.combat.count import CLEAR_A_JAM
from engine.rules.combat.guns import Gun, gun_of, is_a_gun
from engine.rules.combat.weapons import Weapon
from engine.table.table import Table
from engine.text import equipment
from engine.text.tidy import key
from engine.text.weapons import as_weapon


def counts(fight: ActiveFight | None, weapon: Weapon) -> bool:
    return fight is not None and fight.table.campaign.gritty and is_a_gun(weapon)


def carried_weapons(character: Character) -> list[Weapon]:
    """The one in hand first."""
    held = equipment.in_hand(character.sheet)
    others = filter(None, map(as_weapon, equipment.weapon_names(character.sheet)))
    return list(dict.fromkeys([held, *others] if held else others))


def gun(fight: ActiveFight | None, character: Character, weapon: Weapon) -> Gun | None:
    """None for a weapon that is not counted here."""
    if fight is None or not counts(fight, weapon):
        return None
    carried = next((each for each in carried_weapons(character) if key(each.name) == key(weapon.name)), None)
    return gun_of(fight.fighter(character), carried or weapon, carried=carried is not None)


def carried_guns(fight: ActiveFight, character: Character) -> list[Gun]:
    fighter = fight.fighter(character)
    return [gun_of(fighter, each) for each in carried_weapons(character) if counts(fight, each)]


def require_ready(fight: ActiveFight | None, character: Character, weapon: Weapon) -> None:
    state = gun(fight, character, weapon)
    if state and state.jammed:
        raise Refusal(f"{character.name}'s {weapon.name} is jammed. Take {CLEAR_A_JAM}, or use another weapon.")
    if state and state.is_empty:
        raise Refusal(f"{character.name}'s {weapon.name} is empty. Reload, or use another weapon.")


def fire(fight: ActiveFight | None, character: Character, weapon: Weapon) -> None:
    state = gun(fight, character, weapon)
    if fight and state and state.left:
        ledger = fight.table.ledger
        with ledger.because(COST):
            fight.change(character, shots=fight.fighter(character).shots.set(ledger.entry_number, state.name))


def to_reload(fight: ActiveFight, character: Character) -> Gun | None:
    """The gun in hand, or if that is full, another."""
    return next((each for each in carried_guns(fight, character) if not each.is_full), None)


def reload(fight: ActiveFight, character: Character, name: str) -> None:
    others = {entry: each for entry, each in fight.fighter(character).shots.items() if each != name}
    fight.change(character, shots=frozendict(others))


def jam(table: Table, character: Character, weapon: Weapon) -> None:
    if fight := fights.fight_of(table, character):
        state = gun(fight, character, weapon)
        fight.change(character, jams=fight.fighter(character).jams.set(state.name if state else weapon.name, True))


def clear_a_jam(fight: ActiveFight, character: Character) -> None:
    """The gun in hand first."""
    jams = fight.fighter(character).jams
    carried = [each.name for each in carried_guns(fight, character) if each.jammed]
    if name := next(iter([*carried, *jams]), None):
        fight.change(character, jams=jams.delete(name))
