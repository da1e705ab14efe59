"""Push and Steel."""

from dataclasses import replace

from frozendict import frozendict

from engine.actions.characters import costs
from engine.actions.rolls import revising, roll_state
from engine.actions.rolls.revising import Revised, revise
from engine.errors import Refusal
from engine.records.revisions import RevisionKind
from engine.rules.dice import roll_dice
from engine.rules.resolve import throw
from engine.rules.sheets.mettle import SPEND_COST
from engine.table.permissions import OWNER, action
from engine.table.table import Table


@action(OWNER)
def push(table: Table, number: int, position: int, revision: int | None = None) -> Revised:
    """Spend Mettle to reroll the die at this position of an open roll."""
    entry, who = revising.require_pushable(table, number, revision)
    roll = entry.roll
    if position in roll.pushed or position not in range(len(roll.dice)):
        raise Refusal("Each die can be Pushed once, and that one has been.")
    costs.spend_mettle(table, who, SPEND_COST, "A Push")
    fresh = roll_dice(table.roller, 1, explode=roll.declaration.desperation)
    pushed = replace(
        roll,
        dice=roll.dice[:position] + fresh + roll.dice[position + 1 :],
        first_dice=roll.first_dice or roll.dice,
        pushed=roll.pushed | {position: roll.dice[position]},
        offer=None,
    )
    return revise(table, entry, who, RevisionKind.PUSH, pushed)


@action(OWNER)
def steel(table: Table, number: int) -> Revised:
    """Spend Mettle to reroll all the dice of a failed Resilience or Focus check."""
    entry, who = revising.require_rerollable(table, number, "Steel", None)
    roll = entry.roll
    if roll.hidden:
        raise Refusal("Steel is for a failed check, so it waits for the GM's Reveal.")
    if not roll_state.may_steel(roll):
        raise Refusal("Steel is for a failed Resilience or Focus check, once.")
    costs.spend_mettle(table, who, SPEND_COST, "Steel")
    dice = throw(roll.declaration, table.roller)
    steeled = replace(
        roll, dice=dice, first_dice=roll.first_dice or roll.dice, steeled=roll.dice, pushed=frozendict(), offer=None
    )
    return revise(table, entry, who, RevisionKind.STEEL, steeled)
