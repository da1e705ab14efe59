"""Spend a turn breaking out of a grapple."""

from typing import NamedTuple

from engine import limits
from engine.actions.attacks.grappling import GRAPPLED
from engine.actions.effects import rule_sources, situations
from engine.actions.effects.situations import Situation
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.checks import Check, skill_check
from engine.rules.combat.count import BREAK_FREE, TEMPOS
from engine.rules.declaration import MIN_TN
from engine.rules.effects.amounts import plainly
from engine.rules.effects.demands import stake
from engine.rules.effects.firing import figures
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Does
from engine.rules.effects.targets import Targets
from engine.rules.group_rolls.contests import CONTEST_TN, contest_sum
from engine.rules.sheets.skills import Attribute, Skill
from engine.table.table import Table
from engine.text.modifiers import parse_mods

WRESTLING, PRYING = skill_check(Skill.BRAWL), Check(Attribute.IRON, None)
_FREED = stake(BREAK_FREE, Moment.SUCCESS, Does(remove=(GRAPPLED,)))
_IN_THE_CONTEST = frozenset({"contest", *situations.against([WRESTLING])})


class _Grip(NamedTuple):
    """What it takes to get out of one hold."""

    tn: int
    check: Check
    told: str = ""


def break_free(fight: ActiveFight, character: Character, mods: str | None = None) -> RollView:
    """Roll against the strongest hold on a character. A success ends them all."""
    table, grappled = fight.table, character.condition(GRAPPLED)
    if grappled is None:
        raise Refusal(f"{character.name} is not Grappled, so there is nothing to break free of.")
    typed = parse_mods(mods, table.edition, table.book)
    turns.begin_action(fight, character)
    holders = list(table.people(grappled.held_by).values())[: limits.TARGETS]
    grips = [_grip_of(table, each, character) for each in holders] or [_Grip(CONTEST_TN, WRESTLING)]
    grip = max(grips, key=lambda each: each.tn)
    intent = ParsedRoll(
        grip.check,
        max(MIN_TN, min(grip.tn, limits.TN)),
        typed,
        targets=Targets(tuple(each.number for each in holders), plainly(len(holders))) if holders else None,
        tags=_IN_THE_CONTEST if grip.check == WRESTLING else frozenset(),
        at_stake=(_FREED,),
    )
    made = making.pay_and_throw(table, character, intent)
    turns.spend(fight, character, BREAK_FREE, rule_sources.tempo_of(table, character, BREAK_FREE, TEMPOS[BREAK_FREE]))
    return roll_state.view(table, making.record(table, character, made, note=BREAK_FREE + grip.told))


def _grip_of(table: Table, holder: Character, held: Character) -> _Grip:
    """Return a holder's own TN if a rule gives one, and otherwise throw their side of the contest."""
    if fixed := figures(rule_sources.at(Situation(table, holder, other=held), Moment.ALWAYS), "grip"):
        return _Grip(max(tn for _, tn in fixed), PRYING)
    roll = making.thrown_for(table, holder, ParsedRoll(WRESTLING, CONTEST_TN, tags=_IN_THE_CONTEST))
    held_with = contest_sum(roll.declaration.terms, roll.outcome)
    return _Grip(held_with + table.edition.defender_wins_ties, WRESTLING, f", of a hold that rolled {held_with}")
