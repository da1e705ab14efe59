"""Channel a Talent."""

from engine import limits
from engine.actions import costs, count, effects, roll_state, rolling, turns
from engine.actions.declaring import Intent
from engine.actions.roll_state import RollView
from engine.actions.rolling import Typed
from engine.actions.table import Table
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.roll import Channeling
from engine.rules.channeling import RANKS
from engine.rules.checks import skill_check
from engine.rules.sheet import Attribute, Skill
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


def channel(table: Table, rank: int, typed: Typed, *, resonant: bool = False) -> RollView:
    """The Talent's name is the roll's note. The pool is built from the sheet as it stood before the cost."""
    if rank not in RANKS:
        raise Refusal(f"A Talent's Rank runs from 1 to {len(RANKS)}.")
    character, asks = count.acting(table, typed.character), RANKS[rank]
    if (echo := character.sheet.attribute(Attribute.ECHO)) < rank:
        raise Refusal(f"Rank {rank} needs ECHO {rank}, and {character.name} has ECHO {echo}.")
    costs.require_nothing_owed(character, "channeling")
    talent, fight = free_text(typed.note, "A Talent's name", limits.NAME), turns.check_turn(table, character)
    intent = Intent(
        skill_check(Skill.CHANNEL), parse_tn(typed.tn, asks.tn), parse_mods(typed.mods, table.edition), typed.stakes
    )
    turns.begin_action(fight, character)
    made = rolling.cast_dice(table, character, intent, Channeling(rank, resonant))
    with table.ledger.because(COST):
        effects.add(table, character, *(asks.resonant_cost if resonant else asks.cost))
    turns.spend(fight, character, "Channel", asks.tempo)
    return roll_state.view(table, rolling.record(table, character, made, note=talent))
