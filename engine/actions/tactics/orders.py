"""Take a player's turn for them: follow their order, or hold on."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine import limits
from engine.actions.attacks import attacking, defending, guns, positions
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.fights import plain_actions
from engine.actions.tactics import doing, knowledge
from engine.actions.tactics.choices import Choice, Plain, Strike
from engine.actions.tactics.weighing import Outlook
from engine.actions.turns import fights, street, turns
from engine.actions.turns.fights import ActiveFight
from engine.content.conditions import SUPPRESSED
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.entry import ORDERS_DROPPED
from engine.records.orders import Order, OrderKind
from engine.rules.combat.count import MANUAL_RELOAD, TAKE_COVER, WAIT
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import FALLEN
from engine.table.attempts import all_or_nothing
from engine.table.table import Report, Table
from engine.values import replace

HOLD_ON_TICKS = 6
HOLDING_ON = f"{HOLD_ON_TICKS} Ticks"  # the note of its entry, which is a Wait
_ACTIONS = {
    OrderKind.ATTACK: turns.ATTACK,
    OrderKind.WEAKEST: turns.ATTACK,
    OrderKind.RELOAD: MANUAL_RELOAD,
    OrderKind.COVER: TAKE_COVER,
}


def take_the_turn(fight: ActiveFight, character: Character) -> Report | ReactionPrompt:
    """Follow the order of the player's character who is up, or else hold on for 6 Ticks.

    An order that makes no sense is first dropped, in an entry whose note says why.
    """
    made = follow(fight, character) if character.number in fight.state.orders else None
    return made or hold_on(fight, character)


def follow(fight: ActiveFight, character: Character) -> Report | ReactionPrompt | None:
    """Carry out a character's order. One that cannot be is dropped, which takes no time and returns None."""
    table, order = fight.table, fight.state.orders[character.number]
    with _as_a_player(table):
        try:
            with all_or_nothing(table):
                return _carry_out(fight, character, order)
        except Refusal as refusal:
            why = str(refusal)[: limits.NOTE]
        fight.set(orders=fight.state.orders.delete(character.number))
        table.log(ORDERS_DROPPED, character, note=why)
    return None


def hold_on(fight: ActiveFight, character: Character) -> Report:
    """Let 6 Ticks pass, in one entry."""
    with _as_a_player(fight.table):
        turns.check_turn(fight.table, character, WAIT)
        turns.begin_action(fight, character)
        return plain_actions.finish(fight, character, WAIT, HOLD_ON_TICKS, HOLDING_ON)


def why_not(fight: ActiveFight, character: Character, order: Order) -> str | None:
    """Say why an order makes no sense, by what the table knows. What will end before the turn is left out."""
    try:
        require_sense(fight, character, order)
    except Refusal as refusal:
        return str(refusal)
    return None


def require_sense(fight: ActiveFight, character: Character, order: Order) -> None:
    """Refuse an order for the reason that `why_not` gives."""
    if order.kind is OrderKind.HOLD_ON:
        return
    name = character.name
    if character.health in FALLEN:
        raise Refusal(f"{name} is {character.health}, and can only hold on.")
    lasting = tuple(each for each in character.conditions if not _ends_first(fight, character, each))
    by_then = replace(character, conditions=lasting)
    turns.require_free_to(by_then, _ACTIONS[order.kind])
    if order.kind is OrderKind.COVER:
        if defending.has_cover(by_then):
            raise Refusal(f"{name} is in cover already.")
        return
    weapon = attacking.weapon_for(character, None)
    gun = guns.gun(fight, character, weapon)
    if order.kind is OrderKind.RELOAD:
        if not is_a_gun(weapon):
            raise Refusal(f"{name} has no gun in hand.")
        if gun and gun.is_full:
            raise Refusal(f"{name}'s {gun.name} is full.")
        return
    if by_then.condition(SUPPRESSED.name) and not character.away:  # One who is Away could not be asked.
        raise Refusal(f"{name} is Suppressed, and attacks only by hand.")
    if gun and (gun.jammed or gun.is_empty):
        raise Refusal(f"{name}'s {gun.name} is {'jammed' if gun.jammed else 'empty'}.")
    if order.kind is OrderKind.ATTACK:
        _target(fight, order)
    elif not foes(fight):
        raise Refusal("No foe is left standing in sight.")


def foes(fight: ActiveFight) -> list[Character]:
    """List the foes in sight who could be attacked."""
    return [each for each in fight.standing if each.is_a_foe and not fight.fighter(each).hidden]


def _ends_first(fight: ActiveFight, character: Character, condition: Condition) -> bool:
    """Whether a condition is sure to be gone when its bearer's next turn has started."""
    fighter = fight.fighter(character)
    runs_out = condition.until_tick is not None and condition.until_tick <= fighter.tick
    return not fighter.turn_started and (runs_out or condition.ends is Until.TURN)


def _target(fight: ActiveFight, order: Order) -> Character:
    """Return the foe that an order names. One who is hidden reads the same as one who has left, or never was."""
    target = fight.in_sight.get(order.target or 0)
    if target is None:
        raise Refusal("That foe is not in sight.")
    if target.health in FALLEN or fight.is_gone_with_its_owner(target):
        raise Refusal(f"{target.name} has fallen.")
    if fights.has_fled(target):
        raise Refusal(f"{target.name} has fled.")
    if not target.is_a_foe:
        raise Refusal("That target is on the party's side now.")  # It may be a player's, whose name must not be kept.
    return target


@contextmanager
def _as_a_player(table: Table) -> Iterator[None]:
    """Bind a turn by the rules that bind a player, and keep its refusals to what one may know."""
    is_gm, table.is_gm = table.is_gm, False
    try:
        yield
    finally:
        table.is_gm = is_gm


def _carry_out(fight: ActiveFight, character: Character, order: Order) -> Report | ReactionPrompt:
    require_sense(fight, character, order)
    if order.kind is OrderKind.HOLD_ON:
        _use_up(fight, character, order)
        return hold_on(fight, character)
    choice = _attack(fight, character, order) if order.is_an_attack else Choice(Plain(_ACTIONS[order.kind]))
    is_only_closing = not isinstance(choice.deed, Strike | Plain)
    as_it_is_done = None if is_only_closing else lambda: _use_up(fight, character, order)
    return doing.carry_out(fight, character, choice, catches_friends=False, as_it_is_done=as_it_is_done)


def _use_up(fight: ActiveFight, character: Character, order: Order) -> None:
    """Spend an order in the entry of its deed, and pass up any choice that the deed will open for its player."""
    fight.set(passed=fight.state.passed.set(character.number, fight.table.ledger.entry_number))
    if not (order.is_an_attack and character.away):
        fight.set(orders=fight.state.orders.delete(character.number))


def _attack(fight: ActiveFight, character: Character, order: Order) -> Choice:
    """Return an attack with the weapon in hand, or on a line the first step toward one."""
    weapon = attacking.weapon_for(character, None)
    targets = [_target(fight, order)] if order.kind is OrderKind.ATTACK else knowledge.weakest_by_sight(fight)
    if not targets:
        raise Refusal("No foe is left standing in sight.")
    if fight.state.distance is None:
        return Choice(Strike(targets[:1], weapon))
    return _along_the_line(fight, character, weapon, targets)


def _along_the_line(fight: ActiveFight, character: Character, weapon: Weapon, targets: list[Character]) -> Choice:
    """Go for the first target who can be attacked in this turn, or else the first who can be reached at all."""
    outlook, reach = Outlook(fight, character), positions.reach(fight.table, character, weapon)
    is_engaged = bool(street.engaging(fight, character))  # Breaking off would give a foe a free attack.
    routes = [
        (each, route)
        for each in targets
        if (route := outlook.approach(each, reach, may_charge=weapon.skill is not Skill.BALLISTICS))
        and not (route.move and is_engaged)
    ]
    if not routes:
        raise Refusal(
            f"{targets[0].name} is out of reach" + (f", and {character.name} is Engaged." * is_engaged or ".")
        )
    target, route = min(routes, key=lambda each: each[1].ticks > 0)
    return Choice(route.move) if route.ticks and route.move else Choice(Strike([target], weapon), route.move)
