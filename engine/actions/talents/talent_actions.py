"""Use a Talent from the sheet."""

from engine import limits
from engine.actions.attacks import attacking
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.effects import targeting
from engine.actions.effects.targeting import Several
from engine.actions.rolls.declaring import RollInput
from engine.actions.rolls.roll_state import RollView
from engine.actions.talents import answer_actions, channeling, rolled, using
from engine.actions.talents.answer_actions import Answered
from engine.actions.talents.using import TalentView
from engine.actions.turns import turns
from engine.errors import Refusal
from engine.rules.stakes import Stakes
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Table
from engine.text.tidy import free_text


@action(OWNER)
def use(
    table: Table, name: str, target: Several = None, named: Named = None
) -> RollView | ReactionPrompt | TalentView | Answered:
    """Use a Talent from the sheet: channel it, attack with it, or just pay for it, as the Talent requires."""
    character = turns.acting(table, named)
    talent = using.find(table, character, free_text(name, "A Talent's name", limits.NAME))
    if talent.is_an_answer and not talent.is_channeled:
        subject = next(iter(targeting.named(table, target)), None)
        return answer_actions.answer_the_latest(table, character, talent, subject, RollInput())
    if talent.is_channeled:
        return channeling.channel(table, None, RollInput(note=talent.name, character=character.number), target=target)
    chosen = targeting.whom(table, character, talent, target)
    if talent.check:
        return rolled.use(table, character, talent, chosen)
    if talent.is_an_attack and not chosen:
        raise Refusal(f"{talent.name} is an attack, and needs a target. Name one in target.")
    if chosen and talent.attacks_its_target:
        targeting.aim(table, character, talent.name, talent.targets, chosen)
        return attacking.attack(
            table,
            character,
            chosen[0],
            attacking.weapon_to_use(table, character, talent),
            talent.name,
            Stakes(),
            also=chosen[1:],
        )
    return using.use(table, character, talent, chosen)
