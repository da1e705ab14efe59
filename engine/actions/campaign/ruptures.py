"""What a Rupture does, and whether its card still offers to do it."""

from dataclasses import dataclass

from frozendict import frozendict

from engine.actions.effects import outcomes
from engine.actions.fights import count, count_view, joining
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.scenes import presence
from engine.actions.turns import fights
from engine.content.ruptures import RUPTURES, Rupture
from engine.errors import Refusal, listed
from engine.records.entry import Entry
from engine.rules.combat.count import on_loop
from engine.rules.effects.conditions import Condition
from engine.rules.effects.firing import Fired, fire
from engine.rules.effects.happenings import Occasion, happenings, with_dice
from engine.rules.effects.moments import Moment
from engine.rules.tension import PoolRoll, roll_creature
from engine.store.log import history
from engine.table.table import Report, Table
from engine.text import groups

GIVEN = frozenset(name for each in RUPTURES.values() for name in each.conditions)
"""The conditions that Ruptures give."""


@dataclass(frozen=True)
class RuptureView(Report):
    is_on_offer: bool = False
    lasting: tuple[Condition, ...] = ()  # that it gives, as this campaign plays them


def of_entry(entry: Entry) -> Rupture | None:
    """Return the Rupture that an entry rolled, if it rolled one."""
    return RUPTURES.get(entry.detail.rupture or "") if isinstance(entry.detail, PoolRoll) else None


def view(table: Table, entry: Entry) -> RuptureView:
    """Return a pool roll's entry, with whether its card should offer to carry its Rupture out."""
    rupture = of_entry(entry)
    if rupture is None:
        return RuptureView(entry, {})
    lasting = tuple(table.book.conditions[name] for name in rupture.conditions)
    return RuptureView(entry, {}, is_on_offer=_is_on_offer(table, entry, rupture), lasting=lasting)


def _is_on_offer(table: Table, entry: Entry, rupture: Rupture) -> bool:
    if entry.undone_by or (rupture.rules and history.children_of(table.rows, entry.number)):
        return False
    if not (rupture.rules and rupture.only_gives_conditions):
        return True
    here = presence.here(table, entry.channel_id)
    return any(not each.condition(name) for each in here for name in rupture.conditions)


def carry_out(table: Table, entry: Entry) -> Report:
    """Do to everyone here what the Rupture of this entry does, and bring in any creature."""
    rupture = of_entry(entry)
    if rupture is None or not rupture.rules:
        raise Refusal(f"#{entry.number} has no Rupture that the bot can carry out.")
    if not rupture.only_gives_conditions and (done := history.children_of(table.rows, entry.number)):
        raise Refusal(f"That {rupture.name} has been carried out already, as #{done[0].number}.")
    fired = list(fire(rupture, (Moment.USE,), lambda tag: None, lambda figure: 0, "used"))
    dice = _on_everyone_here(table, [each for each in fired if not each.rule.do.special])
    if rupture.only_gives_conditions and not table.ledger.changes:
        raise Refusal(f"Everyone here already has {listed(rupture.conditions, 'and')}.")
    logged = table.log(rupture.name, note=dice, parent=entry.number)
    assert isinstance(entry.detail, PoolRoll)
    arrival = [_bring_in(table, entry.detail)] if rupture.brings_a_creature else []
    return table.report(logged, arrival)


def _on_everyone_here(table: Table, fired: list[Fired]) -> str:
    """Apply these rules to everyone here. Returns their dice, in words."""
    if not fired:
        return ""
    here = [each.number for each in presence.members(table, groups.Group.HERE)]
    occasion = Occasion(moments=(Moment.USE,), targets=here)
    thrown = with_dice(frozendict(), fired, occasion, table.roller)
    for effect in outcomes.points(table, None, happenings(fired, occasion, thrown)).values():
        effect()
    return ", ".join(f"{sum(faces)} {name.rpartition(':')[2]} {list(faces)}" for name, faces in thrown.items())


def _bring_in(table: Table, rolled: PoolRoll) -> str:
    """Put a Breach's creature in this channel's Count, which starts if none is running. Returns where it stands."""
    creature = rolled.creature or roll_creature(rolled, table.roller).creature
    running = fights.fight_here(table)
    fight = running or count.start_fight(table)
    (joined,) = joining.add(fight, table.book.foes[str(creature)], 1, None, hidden=False)
    if running is None:
        table.news.append(TurnCalled(count_view.view(fight), []))
    assert joined.character
    tick = on_loop(fight.fighter(joined.character).tick)
    return f"{joined.character.name} comes through, and starts on Tick {tick} (#{joined.entry.number})."
