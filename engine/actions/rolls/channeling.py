"""Channel a Talent."""

from engine import limits
from engine.errors import Refusal
from engine.mechanics.combat import turns
from engine.mechanics.rolls import costs, roll_state, throwing
from engine.mechanics.rolls.declaring import ParsedRoll, RollInput
from engine.mechanics.rolls.roll_state import RollView
from engine.mechanics.sheets import track_effects
from engine.records.changes import COST
from engine.records.roll import Channeling
from engine.rules.checks import skill_check
from engine.rules.combat.channeling import RANKS
from engine.rules.sheets.sheet import Attribute, Skill
from engine.table.permissions import OWNER, action
from engine.table.table import Table
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


@action(OWNER)
def channel(table: Table, rank: int, typed: RollInput, *, resonant: bool = False) -> RollView:
    """The Talent's name is the roll's note. The pool is built from the sheet as it stood before the cost."""
    if rank not in RANKS:
        raise Refusal(f"A Talent's Rank runs from 1 to {len(RANKS)}.")
    character, asks = turns.acting(table, typed.character), RANKS[rank]
    if (echo := character.sheet.attribute(Attribute.ECHO)) < rank:
        raise Refusal(f"Rank {rank} needs ECHO {rank}, and {character.name} has ECHO {echo}.")
    costs.require_nothing_owed(character, "channeling")
    talent, fight = free_text(typed.note, "A Talent's name", limits.NAME), turns.check_turn(table, character)
    intent = ParsedRoll(
        skill_check(Skill.CHANNEL), parse_tn(typed.tn, asks.tn), parse_mods(typed.mods, table.edition), typed.stakes
    )
    turns.begin_action(fight, character)
    made = throwing.pay_and_throw(table, character, intent, Channeling(rank, resonant))
    with table.ledger.because(COST):
        track_effects.add(table, character, *(asks.resonant_cost if resonant else asks.cost))
    turns.spend(fight, character, "Channel", asks.tempo)
    return roll_state.view(table, throwing.record(table, character, made, note=talent))
