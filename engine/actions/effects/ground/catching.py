"""Work out who is in an area. Nobody who is hidden, is dead or has fled is ever caught by it."""

from collections.abc import Iterable

from engine import limits
from engine.actions.effects.situations import Situation
from engine.actions.turns import fights, parts, street
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.rules.effects.areas import Area
from engine.rules.effects.firing import Fired
from engine.rules.sheets.tracks import Health


def covers(fight: ActiveFight, area: Area, user: Character, target: Character | None, who: Character) -> bool:
    """Whether a fighter stands in an area, whatever their side. With no line, everyone does."""
    if fight.state.distance is None:
        return True
    place, users, targets = (fight.fighter(each).place for each in (who, user, target or user))
    return area.covers(place, user=users, target=targets)


def caught(
    fight: ActiveFight, area: Area, user: Character, target: Character | None = None, *, hidden: bool = False
) -> list[Character]:
    """List whom an area catches, nearest its centre first. With `hidden`, list those whom it passes over as hidden.

    A Downed NPC is out of the fight, and what is meant for foes passes over anyone who is Downed. A part that
    shields its owner is caught in their place.
    """
    found = [
        each
        for each in fight.people.values()
        if (fight.fighter(each).hidden and each is not user) == hidden
        and area.takes(is_the_user=each is user, is_an_ally=each.is_a_foe == user.is_a_foe)
        and each.health is not Health.DEAD
        and not (fights.has_fled(each) or fight.is_gone_with_its_owner(each))
        and not (each.health is Health.DOWNED and (each.npc or area.catches == "foes"))
        and covers(fight, area, user, target, each)
        and (each.is_a_foe == user.is_a_foe or not parts.shield_of(fight, each))
    ]
    centre = target if target and area.shape == "blast" else user
    return sorted(found, key=lambda each: (street.apart(fight, centre, each), each.number))


def placed(situation: Situation, fired: Iterable[Fired]) -> list[Fired]:
    """Note on each rule that happens to an area whom it catches now."""
    return [_placed(situation, each) if each.rule.area and each.rule.is_an_event else each for each in fired]


def _placed(situation: Situation, fired: Fired) -> Fired:
    """Fill in one rule's catch. With no line to go by, a rule that has been given a target happens to them."""
    area, user, target = fired.rule.area, situation.bearer, situation.other
    fight = fights.fight_of(situation.table, user)
    if fight is None or area is None or fired.caught is not None:
        return fired
    if fight.state.distance is None and (area.is_aimed or (target and fired.how == "used")):
        return fired
    if area.is_aimed and (target is None or target.number not in fight.state.fighters):
        return fired
    aimed_at = target if area.is_aimed else None
    return fired.but(caught=tuple(each.number for each in caught(fight, area, user, aimed_at))[: limits.TARGETS])
