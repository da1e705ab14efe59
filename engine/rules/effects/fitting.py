"""Check that the parts of a rule fit together, and say what is wrong where they do not."""

from typing import TYPE_CHECKING

from engine.rules.effects.durations import Until
from engine.rules.effects.fields import EVENTS, FIELDS_AT, OF_AN_AURA
from engine.rules.effects.moments import ANSWERS, SPECIALS_AT, Moment, Special

if TYPE_CHECKING:
    from engine.rules.effects.rule import Rule


def check_its_area(rule: "Rule") -> None:
    """Refuse an area or an aura that the rule cannot have."""
    if rule.aura and (rule.area or rule.aura.is_aimed):
        raise ValueError("an aura lies around its owner, so it takes neither a shape nor an area")
    if rule.aura and rule.on not in OF_AN_AURA:
        raise ValueError(f"an aura goes with these moments: {', '.join(OF_AN_AURA)}")
    if rule.on is Moment.ENTER and not rule.aura:
        raise ValueError('on "enter" needs an aura to enter, as in aura = "Near"')
    if rule.area and rule.on not in (Moment.ROLL, *EVENTS):
        raise ValueError('area goes with on = "roll", for an attack, or with an event such as "use"')
    if rule.area and rule.to:
        raise ValueError("area says whom the rule happens to, so it takes no to")
    if rule.area and rule.area.is_aimed and rule.on not in (Moment.ROLL, Moment.USE, Moment.ATTACK, Moment.HIT):
        raise ValueError(f'on "{rule.on}" has no target for a {rule.area.shape} to be aimed at')


def check_its_fields(rule: "Rule") -> None:
    """Refuse a field that lacks another which it needs."""
    do = rule.do
    if (rule.face or rule.at_random) and rule.on is not Moment.TURN:
        raise ValueError('face and at_random go with on = "turn"')
    if (rule.at_random or rule.those) and (rule.recipient != "target" or rule.on not in EVENTS):
        raise ValueError("at_random and those pick among the rule's targets, so give it an area")
    if Special.SWAPS in do.special and rule.at_random != 2:
        raise ValueError(f'"{Special.SWAPS}" goes with at_random = 2')
    if Special.ONE_AT_A_TIME in do.special and not do.condition:
        raise ValueError(f'"{Special.ONE_AT_A_TIME}" goes with a condition')
    if rule.fails_by and not (rule.resist or rule.on is Moment.FAILURE):
        raise ValueError('fails_by goes with resist, or with on = "failure"')
    if (do.brings and do.part) or (do.count and not (do.brings or do.part)):
        raise ValueError("count is how many of one thing come, so give either brings or part")
    if (do.minutes and not do.brings) or (do.delay and do.part):
        raise ValueError("minutes goes with brings, and a part comes with no delay")


def check_its_moment(rule: "Rule") -> None:
    """Refuse what would do nothing at the rule's moment."""
    do, allowed = rule.do, FIELDS_AT[rule.on]
    if misfit := next((name for name in do.given() if name not in (*allowed, "special")), None):
        raise ValueError(f'{misfit} does nothing on "{rule.on}", which takes: {", ".join(allowed)}')
    # A shot at its bearer can take the jam die too, which is how a Warp reaches the guns of foes.
    placed = [
        each for each in do.special if rule.on is not Moment.TARGETED or each not in (Special.JAM_DIE, Special.REMINDS)
    ]
    moment = Moment.USE if rule.on in EVENTS and rule.on is not Moment.FUMBLE else rule.on
    if special := next((each for each in placed if SPECIALS_AT[each] not in (moment, rule.on)), None):
        raise ValueError(f'"{special}" goes with on = "{SPECIALS_AT[special]}"')
    if rule.on in ANSWERS and not do.given():
        raise ValueError(f'on "{rule.on}" needs something to do: {", ".join(allowed)}')
    has_a_rank = "up_to_rank" in do.given() and not do.immune
    if not do.dispel and (has_a_rank or {Special.OPPOSED, Special.SPARES_FRIENDS} & {*do.special}):
        raise ValueError('up_to_rank, "opposed" and "spares friends" go with dispel, which says how many effects end')
    if rule.on not in EVENTS and (
        (rule.to and rule.on not in ANSWERS) or any(each.has_dice for each in do.amounts.values())
    ):
        raise ValueError(f'on "{rule.on}" takes neither to nor dice such as 1d6; those go with "hit" or "use"')
    if (do.rules or do.until or do.ticks or do.rolls) and not do.condition:
        raise ValueError("rules, until, ticks and rolls describe a condition, so give its name in condition")
    if rule.on is not Moment.ROLL and bool(do.attribute) != bool(do.ranks):
        raise ValueError("attribute and ranks go together: which one, and how much it gains")
    if do.instead and not do.immune:
        raise ValueError("instead takes the place of a condition, so name that one in immune")
    if do.item and rule.on is not Moment.USE:
        raise ValueError('item goes with on = "use"')
    if rule.option and not rule.face and rule.on not in (Moment.USE, Moment.HIT):
        raise ValueError('option goes with on = "use" or on = "hit"')
    if do.actions > 1 and do.until is not Until.ACTION:
        raise ValueError('actions goes with until = "action"')
    if do.stacks and not do.rules:
        raise ValueError("stacks adds a condition's rules to those that it has, so give them in rules")
    if do.hits and not do.rounds:
        raise ValueError("hits says how many more of its rounds hit, so give their number in rounds")
    if Special.ERODES in do.special and not do.strain:
        raise ValueError(f'"{Special.ERODES}" goes with strain')
    if rule.steps and rule.on not in EVENTS:
        raise ValueError(f'on "{rule.on}" comes before any Steps, so it takes no steps')
    if any(each.do.rules for each in do.rules):
        raise ValueError("a condition's own rules can give another only by its name")
