"""What an effect does to who is in a fight, and where: on the line, and on the Count."""

from collections.abc import Sequence
from functools import partial

from engine.actions.effects import rule_sources
from engine.actions.turns import arrivals, fights, parts, street
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.rules.combat.count import COVER_CONDITIONS
from engine.rules.combat.distances import FORCED_MOVEMENT, pushed
from engine.rules.effects.firing import Fired
from engine.rules.effects.happenings import Happening
from engine.rules.effects.moments import Special
from engine.table.table import Effects, Table


def points(table: Table, bearer: Character | None, who: Character, happening: Happening, name: str) -> Effects:
    """Name, for `settle`, each way in which a happening moves someone or brings someone in."""
    does, amounts, fired, effects = happening.does, happening.amounts, happening.fired, Effects()
    if does.brings or does.part:
        effects[f"{name}:brings:{amounts.get('count')}"] = partial(arrivals.bring, table, who, happening)
    elif (ticks := amounts.get("delay", 0)) > 0:
        effects[f"{name}:delay:{ticks}"] = partial(delay, table, who, ticks)
    if metres := amounts.get("push"):
        doer = table.person(fired.by or fired.whose) or bearer
        if origin := table.person(happening.chosen) if doer is who else doer:
            effects[f"{name}:push:{metres}"] = partial(push, table, who, origin, metres)
    if Special.SWAPS in does.special and fired.only[:1] == (who.number,):
        effects[f"{name}:swap"] = partial(swap, table, fired.only)
    return effects


def as_felt_by(table: Table, who: Character | None, at_stake: tuple[Fired, ...]) -> tuple[Fired, ...]:
    """Take any push out of a roll's stakes if its roller cannot be moved, so that its card tells of none."""
    if who and any(each.rule.do.push for each in at_stake) and rule_sources.is_immune(table, who, FORCED_MOVEMENT):
        return tuple(each.but(rule=each.rule.but(do=each.rule.do.but(push=None))) for each in at_stake)
    return at_stake


def push(table: Table, who: Character, by: Character, metres: int) -> None:
    """Move a fighter away from another, or toward them if `metres` is negative. With no line, nobody moves."""
    fight = street.line_of(table, who, by)
    if fight and who is not by and _can_be_moved(fight, who):
        place, origin = fight.fighter(who).place, fight.fighter(by).place
        _put(fight, who, pushed(place, origin, metres, back=1 if who.is_a_foe else -1))


def swap(table: Table, pair: Sequence[int]) -> None:
    """Put each of two fighters in the other's place."""
    both = list(table.people(pair).values())
    fight = street.line_of(table, *both) if len(both) == 2 else None
    if fight and all(_can_be_moved(fight, each) for each in both):
        places = [fight.fighter(each).place for each in both]
        for who, place in zip(both, reversed(places), strict=True):
            _put(fight, who, place)


def _can_be_moved(fight: ActiveFight, who: Character) -> bool:
    return not (fight.fighter(who).part_of or rule_sources.is_immune(fight.table, who, FORCED_MOVEMENT))


def _put(fight: ActiveFight, who: Character, place: int) -> None:
    """Take a fighter to a place, and out of any cover."""
    if place != fight.fighter(who).place:
        parts.put(fight, who, place)
        for cover in filter(who.condition, COVER_CONDITIONS.values()):
            fight.table.ledger.set_condition(who, cover, None)


def delay(table: Table, who: Character, ticks: int) -> None:
    """Put a fighter's next turn off by some Ticks. One who holds is not on the Count, and loses nothing."""
    fight = fights.fight_of(table, who)
    if fight and not fight.fighter(who).held_in:
        fight.change(who, tick=fight.fighter(who).tick + ticks)
