"""Guns in a gritty Count: they run empty, and they jam. Each keeps its own rounds and jam, whoever holds it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from engine.actions.effects import gear_sources
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.content.book import Book, once_for_each_value
from engine.content.weapons import UNARMED
from engine.errors import Refusal, listed
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.rules.combat.count import CLEAR_A_JAM, DRAW
from engine.rules.combat.guns import Gun, UsedGun, gun_of, is_a_gun, mark_of
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Special
from engine.rules.sheets.sheet import Sheet
from engine.table.stash import Holder
from engine.table.table import Table
from engine.text.gear import equipment
from engine.values import replace


def counts(fight: ActiveFight | None, weapon: Weapon) -> bool:
    """Whether this weapon's rounds and jams are tracked, as a gun's are in a gritty fight."""
    return fight is not None and fight.table.campaign.gritty and is_a_gun(weapon)


def carried_weapons(character: Character) -> list[Weapon]:
    """List a character's weapons, the one in hand first."""
    held, every = equipment.in_hand(character.sheet), equipment.weapons(character.sheet).values()
    return list(dict.fromkeys([held, *every] if held else every))


def must_be_drawn(character: Character, weapon: Weapon) -> bool:
    """Whether a weapon is carried but not in hand. An NPC's claws and other natural attacks are always at hand."""
    if weapon == UNARMED or (character.npc and weapon.capacity is None and weapon.kind in (None, "melee")):
        return False
    name = equipment.name_of_weapon(character.sheet, weapon)
    return name is not None and name != equipment.held_item(character.sheet)


class _Kind(NamedTuple):
    """What a sheet says of its guns of one name."""

    count_carried: int
    mark: int
    unused: Gun
    state_of: Callable[[int, UsedGun], Gun]


@once_for_each_value
def _kind_of(book: Book, sheet: Sheet, weapon: Weapon) -> _Kind:
    name = equipment.name_of_weapon(sheet, weapon)
    item = equipment.carried_items(sheet)[name] if name else None
    weapon, count = (item.weapon or weapon, item.count) if item else (weapon, 1)
    is_slow = gear_sources.weapon_has(book, weapon, Special.SLOW_RELOAD)
    state_of = partial(gun_of, weapon, carried=item is not None, reloads_slowly=is_slow)
    return _Kind(count, mark_of(name or weapon.name), state_of(0, None), state_of)


def guns_like(fight: ActiveFight, character: Holder, weapon: Weapon) -> list[Gun]:
    """List the state of each of a character's guns of that name: the one in use first, and then the readiest."""
    count, mark, unused, state_of = _kind_of(fight.table.book, character.sheet, weapon)
    # A gun from a fight that 0.2.0 began is numbered below zero, and was known by its name without a grade or figures.
    guns = [
        state_of(number, each)
        for number, each in fight.state.guns.items()
        if each.holder == character.number and (each.item == mark or (number < 0 and each.item == mark_of(unused.name)))
    ]
    guns += [unused] * (count - len(guns))
    if len(guns) > 1:
        in_use = {number for number, each in fight.state.guns.items() if each.drawn}
        guns.sort(key=lambda each: (each.number not in in_use, each.jammed, -(each.left or 0)))
    return guns[:count]


def gun(fight: ActiveFight | None, character: Character, weapon: Weapon) -> Gun | None:
    """Return the gun that an attack with this weapon would fire, or None if it is not tracked here."""
    return guns_like(fight, character, weapon)[0] if fight and counts(fight, weapon) else None


def in_hand(fight: ActiveFight, character: Character) -> Gun | None:
    """Return the gun in a character's hand, or None if they hold no tracked gun."""
    weapon = equipment.in_hand(character.sheet)
    return gun(fight, character, weapon) if weapon else None


def has_a_spare(fight: ActiveFight | None, character: Character) -> bool:
    """Whether they could draw another gun of the same name as the one in hand."""
    weapon = equipment.in_hand(character.sheet)
    return bool(fight and weapon and counts(fight, weapon) and len(guns_like(fight, character, weapon)) > 1)


def require_carried(fight: ActiveFight | None, character: Character, weapon: Weapon) -> None:
    """Refuse a player a gun that they do not carry, since it would never run empty.

    A sheet that lists no weapons may use any, unless that gun was dropped or is another player's.
    """
    if not fight or fight.table.is_gm or not (weapon.capacity and counts(fight, weapon)):
        return
    namesakes = (each for each in fight.state.guns.values() if each.item == mark_of(weapon.name))
    holders = (fight.table.person(each.holder) for each in namesakes)
    was_parted_with = any(each is None or not (each.npc or each is character) for each in holders)
    if not equipment.name_of_weapon(character.sheet, weapon) and (carried_weapons(character) or was_parted_with):
        raise Refusal(f"{character.name} carries no {weapon.name}. If they have picked one up, use /gear add.")


def require_ready(
    fight: ActiveFight | None, character: Character, weapon: Weapon, *, may_be_empty: bool = False
) -> None:
    """Refuse an attack with a gun that is jammed or empty."""
    state = gun(fight, character, weapon)
    if state and (state.jammed or (state.is_empty and not may_be_empty)):
        trouble, cure = ("jammed", f"Take {CLEAR_A_JAM}") if state.jammed else ("empty", "Reload")
        first = f"{DRAW} it and " if must_be_drawn(character, weapon) else ""
        raise Refusal(f"{character.name}'s {weapon.name} is {trouble}. {first}{cure}, or {DRAW} another weapon.")


def fire(fight: ActiveFight | None, character: Character, weapon: Weapon, rounds: int = 1) -> int:
    """Use rounds of a carried gun, and return the gun's number. Returns 0 for any other weapon."""
    state = gun(fight, character, weapon)
    if not (fight and state and equipment.name_of_weapon(character.sheet, weapon)):
        return 0
    with fight.table.ledger.because(COST):
        number = state.number or _start_tracking(fight, character, weapon)
        rounds_used = rounds if state.capacity else 0
        _change(fight, number, fired=fight.state.guns[number].fired + rounds_used, drawn=True)
    return number


def fire_a_spare(fight: ActiveFight | None, character: Character, weapon: Weapon, state: Gun | None) -> int:
    """Use a round of a gun in the other hand, which does not become the one in use. Returns its number, or 0."""
    if not (fight and state):
        return 0
    with fight.table.ledger.because(COST):
        number = state.number or _start_tracking(fight, character, weapon)
        _change(fight, number, fired=fight.state.guns[number].fired + bool(state.capacity), drawn=False)
    return number


def take_the_readiest(fight: ActiveFight, character: Character) -> None:
    """After a Draw, mark the readiest gun of the name in hand as the one in use."""
    for number in _numbers_held_by(fight, character):
        _change(fight, number, drawn=False)
    if (state := in_hand(fight, character)) and state.number:
        _change(fight, state.number, drawn=True)


def to_reload(fight: ActiveFight, character: Character) -> Gun | None:
    """Return the gun in hand, unless it is full."""
    state = in_hand(fight, character)
    return state if state and not state.is_full else None


def reload(fight: ActiveFight, character: Character) -> Gun | None:
    """Fill the gun in hand, and return it. Where the bot counts no rounds, a reload only takes its time."""
    if state := to_reload(fight, character):
        _change(fight, state.number, fired=0)
        return state
    held, not_full = in_hand(fight, character), [each for each in _carried_guns(fight, character) if not each.is_full]
    way_out = f" To reload the {_names(not_full)}, {DRAW} it first." if not_full else ""
    if held and held.capacity:
        raise Refusal(f"{character.name}'s {held.name} is full.{way_out}")
    if not_full and not held:
        raise Refusal(f"{character.name} has no gun in hand.{way_out}")
    return None


def jam(table: Table, character: Character, attack: Attack) -> None:
    """Jam the gun that fired, even if it has changed hands since."""
    if fight := fights.fight_of(table, character):
        number = attack.gun or guns_like(fight, character, attack.weapon)[0].number
        number = number or _start_tracking(fight, character, attack.weapon)
        if number in fight.state.guns:
            _change(fight, number, jammed=True)


def to_clear(fight: ActiveFight, character: Character) -> int | None:
    """Return the number of the jammed gun in hand, or else of a jammed one that needs no Draw."""
    if (held := in_hand(fight, character)) and held.jammed:
        return held.number
    jammed = [number for number in _numbers_held_by(fight, character) if fight.state.guns[number].jammed]
    if not jammed:
        return None
    at_hand = [each for each in carried_weapons(character) if not must_be_drawn(character, each)]
    stowed = {each.number for each in _carried_guns(fight, character)}
    stowed -= {state.number for each in at_hand if (state := gun(fight, character, each))}
    return next((number for number in jammed if number not in stowed), None)


def clear_a_jam(fight: ActiveFight, character: Character) -> None:
    """Clear the jam of the gun in hand, or refuse if the jammed gun must be drawn first.

    With no jam that the bot knows of, as when the GM has narrated one, the action only takes its time.
    """
    if number := to_clear(fight, character):
        _change(fight, number, jammed=False)
    elif jammed := [each for each in _carried_guns(fight, character) if each.jammed]:
        raise Refusal(f"{character.name}'s jammed {_names(jammed)} is not in hand. {DRAW} it first.")


def hand_over(table: Table, giver: Holder, name: str, count: int, receiver: Holder | None = None) -> None:
    """Send rounds and jams along with guns that are given, stashed or dropped. The gun in use is the last to go.

    Call it once the receiver has them, and before the giver has lost them.
    """
    weapon = equipment.weapons(giver.sheet).get(name)
    if weapon is None or not is_a_gun(weapon):
        return
    mark = mark_of(equipment.names_for(receiver.sheet, name)[0] if receiver else name)
    for fight in fights.running(table):
        destination = (fights.fight_of(table, receiver) if isinstance(receiver, Character) else None) or fight
        for number in [each.number for each in guns_like(fight, giver, weapon)[-count:] if each.number]:
            _change(fight, number, holder=receiver.number if receiver else None, item=mark, drawn=False)
            if destination.board is not fight.board:
                _add(destination, fight.state.guns[number])
                fight.set(guns=fight.state.guns.delete(number))


def pick_up(table: Table, character: Character, name: str, count: int) -> None:
    """Give a character any guns of that name that were dropped in their fight, with their rounds and jams."""
    if fight := fights.fight_of(table, character):
        guns, mark = fight.state.guns, mark_of(name)
        dropped = [number for number, each in guns.items() if each.holder is None and each.item == mark]
        for number in dropped[:count]:
            _change(fight, number, holder=character.number)


def _carried_guns(fight: ActiveFight, character: Character) -> list[Gun]:
    weapons = (each for each in carried_weapons(character) if counts(fight, each))
    return [state for each in weapons for state in guns_like(fight, character, each)]


def _names(guns: list[Gun]) -> str:
    """Join these guns' names into a phrase."""
    return listed(dict.fromkeys(each.name for each in guns))


def _numbers_held_by(fight: ActiveFight, character: Character) -> list[int]:
    return [number for number, each in fight.state.guns.items() if each.holder == character.number]


def _start_tracking(fight: ActiveFight, character: Character, weapon: Weapon) -> int:
    """Add a character's gun to those that the fight tracks, and return its number."""
    name = equipment.name_of_weapon(character.sheet, weapon) or weapon.name
    return _add(fight, UsedGun(holder=character.number, item=mark_of(name)))


def _add(fight: ActiveFight, used: UsedGun) -> int:
    """Store a gun in the fight under a new number, and return the number."""
    number = max([0, *fight.state.guns]) + 1
    fight.set(guns=fight.state.guns.set(number, used))
    return number


def _change(fight: ActiveFight, number: int, **fields: Any) -> None:
    """Change these fields of a gun that the fight tracks."""
    fight.set(guns=fight.state.guns.set(number, replace(fight.state.guns[number], **fields)))
