"""Move along a fight's line."""

from dataclasses import replace

from engine.actions.attacks import attacking
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.characters import conditions
from engine.actions.effects.ground import speeds
from engine.actions.fights import plain_actions, strides
from engine.actions.fights.strides import Stride
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import parts, street, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.changes import TURN
from engine.records.character import Character
from engine.rules.combat.count import CHARGE, COVER_CONDITIONS, SHIFT, TEMPOS
from engine.rules.combat.moves import LEAVES, Way
from engine.rules.combat.weapons import Weapon
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.access import Named
from engine.table.table import Report

FREE_MOVE = "Free move"  # its entry's title


def check_turn(fight: ActiveFight, character: Character, action: str) -> None:
    """Refuse unless a fighter may take this action now. A Shift that uses a free move may come at any moment."""
    is_free = action == SHIFT and speeds.free_move(character) is not None
    turns.check_turn(fight.table, character, action, at_once=is_free)


def mark_named(fight: ActiveFight, named: Named) -> Character | None:
    """Return the fighter whom a move is to be measured from, if one is named."""
    mark = access.target_of(fight.table, named)
    if mark and mark.number not in fight.known:
        raise Refusal(f"{mark.name} is not in this fight. Pick someone who is.")
    return mark


def take(fight: ActiveFight, mover: Character, stride: Stride) -> Report:
    """Make a move that `strides.plan` has worked out, spend its Tempo and log it.

    The turn goes on after a Shift, and after a Charge, whose time is spent by the attack that ends it.
    """
    table, action = fight.table, stride.action
    told = f"{stride.metres} m, from {stride.start} to {stride.end} m".replace("-", "−")
    if stride.free_by:
        table.ledger.set_condition(mover, stride.free_by, None)
        step(fight, mover, stride)
        return table.report(table.log(FREE_MOVE, mover, note=told))
    turns.begin_action(fight, mover)
    step(fight, mover, stride)
    if action in LEAVES:
        conditions.put_on(table, mover, replace(table.book.conditions[LEAVES[action]], source=action))
    if action not in (SHIFT, CHARGE):
        return plain_actions.finish(fight, mover, action, TEMPOS[action], told)
    fight.change(mover, **({"shifted": True} if action == SHIFT else {"aim": 0}))
    with table.ledger.because(TURN):
        fight.set(last_action=table.ledger.entry_number)
    return table.report(table.log(action, mover, note=told))


def step(fight: ActiveFight, mover: Character, stride: Stride) -> None:
    """Take a fighter to where their own move ends, and out of any cover. Every move comes through here."""
    left_behind = strides.breaks_from(fight, mover, stride)
    conditions.end_by_action(fight.table, mover, stride.action)
    for cover in filter(mover.condition, COVER_CONDITIONS.values()):
        fight.table.ledger.set_condition(mover, cover, None)
    parts.put(fight, mover, stride.end)
    street.leave_an_opening(fight, mover, left_behind)


def charge(
    fight: ActiveFight,
    mover: Character,
    target: Character | None,
    weapon: Weapon | None = None,
    mods: str | None = None,
    way: Way | None = None,
    metres: int | None = None,
) -> RollView | ReactionPrompt:
    """Rush at a target, by default the nearest enemy, and attack them in melee."""
    weapon, target = weapon or strides.melee_weapon(mover), target or next(iter(strides.nearest(fight, mover)), None)
    take(fight, mover, strides.plan(fight, mover, CHARGE, target, way, metres, weapon))
    assert target
    return attacking.attack(fight.table, mover, target, weapon, mods, Stakes())
