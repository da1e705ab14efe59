"""Pick a Critical's benefit for an attacker whom nobody is playing by hand."""

from engine.actions.rolls import answer_offers, roll_state
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.editions import Benefit
from engine.rules.effects.moments import Moment
from engine.values import replace


def with_its_best_benefit(fight: ActiveFight, attacker: Character, roll: Roll) -> Roll:
    """Spend a Critical hit on the weapon's quality if it has one to apply, and otherwise on the most damage."""
    if not (roll.outcome.critical and roll.success) or _could_be_rerolled(fight, attacker):
        return roll
    allowed = roll_state.benefits(roll)
    if Benefit.QUALITY in allowed and any(each.rule.on is Moment.CRITICAL and not each.left_out for each in roll.fired):
        return replace(roll, benefit=Benefit.QUALITY)
    harder = (replace(roll, benefit=each) for each in allowed if each in (Benefit.STEP, Benefit.VITAL_STRIKE))
    return max(harder, key=lambda each: each.damage, default=roll)


def _could_be_rerolled(fight: ActiveFight, attacker: Character) -> bool:
    """Whether a player has a Talent that rerolls a foe's dice. Taking a benefit would close the roll to it."""
    players = (each for each in fight.people.values() if attacker.is_a_foe and not each.npc)
    talents = (talent for each in players for talent in answer_offers.talents_of(fight.table, each))
    return any(rule.on is Moment.ROLLED and rule.to == "target" for each in talents for rule in each.rules)
