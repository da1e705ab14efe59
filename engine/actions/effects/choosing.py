"""Ready a Talent for use: ask which of its options is meant, and refuse one that could do nothing."""

from collections.abc import Sequence
from dataclasses import replace

from engine.actions.effects import supplies
from engine.actions.effects.situations import Situation
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.amounts import Amount
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.rules.effects.targets import ONE
from engine.rules.sheets.talents import Talent
from engine.rules.sheets.tracks import Health
from engine.table.table import Table
from engine.text.rule_words import occasions

NO_MORE = "No more"


def possible(situation: Situation, talent: Talent) -> list[Rule]:
    """List the rules that using a Talent now could set off."""
    return [each for each in talent.rules if each.on is Moment.USE and each.holds(situation.judge) is not False]


def require_possible(situation: Situation, talent: Talent) -> list[Rule]:
    """As `possible`, but refuse a Talent that does nothing except when used, and could do nothing now."""
    usable = possible(situation, talent)
    if not usable and talent.rules and all(each.on is Moment.USE for each in talent.rules):
        raise Refusal(f"{talent.name} works only {occasions.circumstances(talent.rules)}.")
    return usable


def readied(situation: Situation, talent: Talent) -> Talent:
    """Return a Talent with only the options that its user picks, and with no more healing than is needed."""
    if all(each.on is not Moment.USE for each in talent.rules):
        return talent
    usable = require_possible(situation, talent)
    supplies.require_room_for_more(situation.bearer, talent)
    if talent.picks_for_each:
        return talent
    picked = _picked(situation, talent, list(dict.fromkeys(each.option for each in usable if each.option)))
    rules = (
        each.but(steps=max(each.steps, picked[each.option])) if each.option else each
        for each in talent.rules
        if not each.option or each.option in picked
    )
    if talent.targets == ONE:
        rules = (_within_the_hurt(situation, each) for each in list(rules))
    kept = tuple(rules)
    if kept and all(map(_heals_nothing, kept)):
        patient = situation.bearer if kept[0].recipient == "self" else situation.other or situation.bearer
        raise Refusal(f"{talent.name} only heals, and {patient.name} has no Vitality to get back.")
    return replace(talent, rules=kept)


def _heals_nothing(rule: Rule) -> bool:
    return rule.do.heal is not None and rule.do.heal.limit == 0 and rule.do.given().keys() == {"heal"}


def _picked(situation: Situation, talent: Talent, options: list[str]) -> dict[str, int]:
    """Ask for a Talent's options. They are picked before the roll, so each has the Steps that it needs."""
    picked: dict[str, int] = {}
    while left := [each for each in options if each not in picked]:
        enough = (steps for steps in range(len(options) + 1) if talent.picks.after(steps).total() > len(picked))
        steps = next(enough, None)
        if steps is None:
            break
        so_far = f" You have {', '.join(picked)}." if picked else ""
        when = f"If the roll makes {steps} {'Step' if steps == 1 else 'Steps'}, which" if steps else "Which"
        labels = [*left, NO_MORE] if steps else left
        question = f"{talent.name}: {when} {'other' if picked else 'one'}?{so_far}"
        pick = situation.table.choose(question, {each: each for each in labels}) if labels[1:] else left[0]
        if pick == NO_MORE:
            break
        picked[pick] = steps
    return picked


def for_each(table: Table, talent: Talent, targets: Sequence[Character]) -> dict[int, str]:
    """Ask which option each target gets, if the Talent picks for each."""
    options = {each.option: each.option for each in talent.rules if each.option and talent.picks_for_each}
    return {who.number: table.choose(f"{talent.name}: Which for {who.name}?", options) for who in targets if options}


def _within_the_hurt(situation: Situation, rule: Rule) -> Rule:
    """Hold a rule's healing to the Vitality that a player's character lacks. An NPC's is secret."""
    heal = rule.do.heal
    who = situation.bearer if rule.recipient == "self" else situation.other or situation.bearer
    if heal is None or rule.on is not Moment.USE or who.npc:
        return rule
    lacking = 0 if who.health is Health.DEAD else who.sheet.vitality - who.vitality
    held: Amount = heal.but(limit=min(heal.limit, lacking))
    return rule.but(do=rule.do.but(heal=held))
