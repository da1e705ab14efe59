"""Take a Critical's benefit."""

from dataclasses import replace

from engine.actions.characters import costs
from engine.actions.rolls import roll_state
from engine.actions.rolls.revising import Revised, revise
from engine.errors import Refusal
from engine.records.revisions import RevisionKind
from engine.rules.editions import Benefit
from engine.rules.sheets.mettle import SURGE_METTLE
from engine.table.permissions import OWNER, action
from engine.table.table import Table


@action(OWNER)
def take_benefit(table: Table, number: int, benefit: Benefit) -> Revised:
    """Take one of the benefits that an open Critical offers."""
    entry, who = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, who)
    if benefit not in roll_state.benefits(entry.roll):
        raise Refusal("That roll does not offer that benefit now.")
    if benefit is Benefit.ADRENALINE and who:
        blocked = entry.roll.declaration.terms.edition.fatigue_blocks_surge
        costs.regain_mettle(table, who, SURGE_METTLE, "Pick another benefit.", blocked_by_fatigue=blocked)
    return revise(table, entry, who, RevisionKind.BENEFIT, replace(entry.roll, benefit=benefit))
