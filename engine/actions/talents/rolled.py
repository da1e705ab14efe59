"""Use a mundane Talent that has a roll of its own."""

from collections.abc import Sequence

from engine.actions.effects import choosing, talent_costs, targeting
from engine.actions.effects.situations import Situation
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.actions.talents import timing, using
from engine.actions.turns import turns
from engine.records.character import Character
from engine.rules.checks import read_check
from engine.rules.sheets.talents import Talent
from engine.table.table import Table


def use(table: Table, character: Character, talent: Talent, chosen: Sequence[Character]) -> RollView:
    """Pay for a Talent, spend its time and roll its check. Its rules follow the dice."""
    targets, first = targeting.aim(table, character, talent.name, talent.targets, chosen), next(iter(chosen), None)
    using.require_a_target(talent, first)
    fight = timing.begin(table, character, talent)
    talent = choosing.readied(Situation(table, character, other=first), talent)
    picks = choosing.for_each(table, talent, chosen)
    intent = ParsedRoll(read_check(talent.check), talent.tn, target=first, targets=targets, using=talent, picks=picks)
    talent_costs.pay(table, character, talent)
    made = making.pay_and_throw(table, character, intent)
    turns.spend(fight, character, "Talent", timing.tempo(table, character, talent))
    return roll_state.view(table, making.record(table, character, made, note=talent.name))
