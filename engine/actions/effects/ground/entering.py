"""Set off the rules that wait for someone to come within an aura."""

from engine import limits
from engine.actions.effects import defences, outcomes
from engine.actions.effects.ground import auras
from engine.actions.effects.ground.auras import Aura
from engine.actions.effects.situations import Situation
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.records.changes import BoardChange, ConditionChange, SheetChange, moved
from engine.records.character import Character
from engine.rules.effects.happenings import Occasion
from engine.rules.effects.moments import Moment
from engine.rules.sheets.tracks import FALLEN, Track
from engine.table.table import Table

ENTERED = "came within an aura"  # the cause of what follows


def follow_moves(table: Table) -> None:
    """Upkeep: set off the auras that someone may have come within, by a move, an arrival or getting up."""
    changes = table.ledger.changes
    has_changed = any(isinstance(each, BoardChange | ConditionChange | SheetChange) for each in changes)
    if has_changed or moved(changes, Track.VITALITY):
        meet_auras(table)


def meet_auras(table: Table) -> None:
    """Set off each aura for those who are within it for the first time, once their fight has begun."""
    for fight in fights.running(table):
        entered = auras.in_the_fight(fight).get(Moment.ENTER) if fight.state.begun else None
        if entered:
            by_source: dict[tuple[int, str], list[Aura]] = {}
            for each in entered:
                by_source.setdefault((each.owner.number, each.source), []).append(each)
            for rules in by_source.values():
                if auras.is_on(fight, rules[0]):
                    _meet(fight, rules)


def _meet(fight: ActiveFight, rules: list[Aura]) -> None:
    """Apply the rules of one fighter's aura to its newcomers, and note that they have met it."""
    table, owner, name = fight.table, rules[0].owner, rules[0].source
    strangers = [number for number, each in fight.state.fighters.items() if not (name in each.met or each.hidden)]
    newcomers = [
        each
        for each in table.people(strangers).values()
        if any(_acts_on(fight, aura, each) for aura in rules) and not (each.deleted or each.health in FALLEN)
    ][: limits.TARGETS]
    if not newcomers:
        return
    fired = [
        auras.as_fired(table, aura._replace(rule=aura.rule.but(to="target")), None).but(only=only)
        for aura in rules
        if (only := tuple(each.number for each in newcomers if _acts_on(fight, aura, each)))
    ]
    with table.ledger.set_off_by(name, ENTERED):
        for each in newcomers:
            fight.change(each, met=(*fight.fighter(each).met, name)[-limits.FIGURE :])
        occasion = Occasion(moments=(Moment.ENTER,), targets=[each.number for each in newcomers])
        outcomes.carry_out(table, owner, defences.met(Situation(table, owner), fired, occasion.targets), occasion)


def _acts_on(fight: ActiveFight, aura: Aura, character: Character) -> bool:
    return auras.holds_for(fight, aura, character) and bool(
        aura.rule.holds(Situation(fight.table, character, other=aura.owner).judge)
    )
