"""Gather the rules that apply to a character by themselves: those of their conditions, passives and gear."""

from collections.abc import Collection, Iterable

from engine import limits
from engine.actions.effects import dispelling, gear_sources
from engine.actions.effects.ground import auras
from engine.actions.effects.situations import Situation
from engine.content.book import Book, once_for_each_value
from engine.records.character import Character
from engine.rules.effects.conditions import Condition
from engine.rules.effects.firing import OF_ONES_OWN_ROLL, Fired, Source, fire, has_special, kinds_of, total
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.tags import Judge
from engine.rules.sheets.sheet import Sheet
from engine.table.table import Table
from engine.values import replace

QUICKEST_TEMPO = 2


@once_for_each_value
def _passives(book: Book, sheet: Sheet, npc: bool, moments: Collection[Moment]) -> list[Source]:
    """List the Talents and gear on a sheet that apply by themselves, and have a rule for one of these moments."""
    talents = (*map(book.talents.get, sheet.talents), *(() if npc else book.innate.values()))
    passives = (each for each in (*talents, *gear_sources.effects_of(book, sheet)) if each and each.applies_by_itself)
    return [each for each in passives if any(rule.on in moments for rule in each.rules)]


def at(situation: Situation, *moments: Moment, whose: int | None = None) -> list[Fired]:
    """List the bearer's rules that act by themselves at these moments. They are marked as `whose`."""
    return _fired(situation, moments, whose)


def _fired(situation: Situation, moments: Collection[Moment], whose: int | None) -> list[Fired]:
    table, bearer = situation.table, situation.bearer
    fired: list[Fired] = []
    for condition in bearer.conditions:
        if not (condition.moments.isdisjoint(moments) or dispelling.is_held_down(table, bearer, condition)):
            fired += fire(condition, moments, _judge_for(situation, condition), situation.figure, "condition", whose)
    for source in () if bearer.npc and situation.blind else _passives(table.book, bearer.sheet, bearer.npc, moments):
        if len(fired) < limits.RULES_AT_ONCE:
            fired += fire(source, moments, situation.judge, situation.figure, "passive", whose)
    if near := auras.around(table, bearer, moments):
        fired += auras.lent(situation, near, whose)
    return fired[: limits.RULES_AT_ONCE]


def _judge_for(situation: Situation, condition: Condition) -> Judge:
    """Return what judges a condition's tags, which knows who gave it and whom they chose."""
    if condition.by is None or situation.other is None:
        return situation.judge
    other = situation.other.number
    known = {"other:chosen": condition.chosen == other, "other:source": condition.by == other}
    return lambda tag: known[tag] if tag in known else situation.judge(tag)


def on_a_roll(situation: Situation) -> list[Fired]:
    """List the rules that act by themselves on the bearer's roll: their own, and those of whoever it is against."""
    own, other = _fired(situation, OF_ONES_OWN_ROLL, None), situation.other
    for source in gear_sources.of_a_weapon(situation.table.book, situation.weapon) if situation.weapon else ():
        own += fire(source, OF_ONES_OWN_ROLL, situation.judge, situation.figure, "passive")
    if other is None or other is situation.bearer:
        return own
    if any(each.rule.counts_as for each in own):
        situation = replace(situation, given=situation.given | kinds_of(own))
    moments = (Moment.TARGETED, Moment.ATTACKED) if situation.weapon else (Moment.TARGETED,)
    theirs = _fired(situation.of_the_other(), moments, other.number)
    return own + [_as_the_attacks_own(each) if each.rule.on is Moment.ATTACKED else each for each in theirs]


def _as_the_attacks_own(fired: Fired) -> Fired:
    """Turn a rule of an attack's target into one of the attack, in which the attacker is the self."""
    to = "target" if fired.rule.recipient == "self" else "self"
    return fired.but(rule=fired.rule.but(on=Moment.ATTACK, to=to, area=None), by=fired.whose)


def has(table: Table, character: Character, special: Special) -> bool:
    """Whether one of a character's standing rules calls this special."""
    return has_special(at(Situation(table, character), Moment.ALWAYS), special)


def tempo_of(
    table: Table, character: Character, action: str, usual: int, using: Source | None = None, *, blind: bool = False
) -> int:
    """Return an action's Tempo as the character's rules, and those of what they are `using`, change it."""
    situation = Situation(table, character, given=frozenset({f"action:{action.lower()}"}), blind=blind)
    own = fire(using, (Moment.ACT,), situation.judge, situation.figure, "passive") if using else ()
    change = total((*at(situation, Moment.ACT), *own), "tempo")
    return max(usual + change, min(usual, QUICKEST_TEMPO))


def instead_of(table: Table, character: Character, condition: str, giver: Character | None) -> str:
    """Name the condition that a rule gives the character in place of this one. It is empty if there is none."""
    standing = (each.rule.do for each in at(Situation(table, character, other=giver), Moment.ALWAYS))
    return next((do.instead for do in standing if do.instead and condition.lower() in map(str.lower, do.immune)), "")


def is_immune(table: Table, character: Character, to: str, giver: Character | None = None, rank: int = 5) -> bool:
    """Whether a rule keeps this condition, or an effect of this kind and Rank, off the character."""
    standing = at(Situation(table, character, other=giver), Moment.ALWAYS)
    return has_special(standing, Special.INVULNERABLE) or to.lower() in immunities_in(standing, rank)


def immunities_in(standing: Iterable[Fired], rank: int = 5) -> set[str]:
    """Name, in lower case, all that these standing rules keep off."""
    return {name.lower() for each in standing if each.rule.do.up_to_rank >= rank for name in each.rule.do.immune}
