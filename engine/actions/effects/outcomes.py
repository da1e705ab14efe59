"""Carry out what rules do at an event: move tracks, and give or remove conditions."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from frozendict import frozendict

from engine import limits
from engine.actions.characters import conditions
from engine.actions.effects import (
    afflicting,
    curing,
    defences,
    dispelling,
    disrupting,
    rule_sources,
    singling,
    supplies,
    wrecking,
)
from engine.actions.effects.ground import catching, displacing
from engine.actions.effects.situations import Situation
from engine.actions.turns import arrivals, fights, hordes, track_effects
from engine.records.changes import START, THROWN, TURN
from engine.records.character import Character
from engine.rules.combat.hordes import kills_by
from engine.rules.effects import lots
from engine.rules.effects.conditions import Condition
from engine.rules.effects.demands import demands
from engine.rules.effects.events import Event
from engine.rules.effects.firing import Fired, fire
from engine.rules.effects.happenings import EffectDice, Happening, Occasion, due, happenings, with_dice
from engine.rules.effects.moments import Moment, Special
from engine.rules.sheets.tracks import Health, Track, maximum
from engine.table.table import Effects, Table
from engine.text import figures
from engine.text.tidy import key
from engine.values import replace

_TRACKS = {
    "damage": (Track.VITALITY, -1),
    "heal": (Track.VITALITY, 1),
    "strain": (Track.STRAIN, 1),
    "erosion": (Track.EROSION, 1),
    "mettle": (Track.METTLE, 1),
    "tension": (Track.TENSION, 1),
}
_HANDLERS = {
    Special.STABILIZES: curing.stabilize,
    Special.DISARMS: wrecking.disarm,
    Special.DISRUPTS: disrupting.disrupt,
}


def points(table: Table, bearer: Character | None, found: Iterable[Happening], since: int | None = None) -> Effects:
    """Name each single point of these happenings, for `settle`. `since` is the Tick on which they happened."""
    effects: Effects = {}
    for each in found:
        who = table.person(each.target) if each.target else bearer
        if who is None:
            continue
        start = len(effects)
        name = f"rule:{checksum(each.fired.key)}:{who.number}"
        if who.sheet.horde:
            harm = max(each.amounts.get("damage", 0), each.past(0) if each.does.rating else 0)
            effects |= hordes.kills(table, who, name, kills_by(harm))
        elif each.does.vitality:
            effects[f"{name}:vitality:{each.amounts['vitality']}"] = partial(
                _raise_to, table, who, each.amounts["vitality"]
            )
        for field, (track, direction) in _TRACKS.items():
            amount = 0 if track is Track.VITALITY and who.sheet.horde else each.amounts.get(field, 0) * direction
            move = partial(_move, table, who, track, 1 if amount > 0 else -1)
            if track is Track.STRAIN and amount > 0 and Special.ERODES in each.does.special:
                move = partial(_strain_or_erode, table, who)
            effects |= {f"{name}:{field}:{point}": move for point in range(min(amount, 0), max(amount, 0))}
        if each.does.rating and not who.sheet.horde:
            harm = each.past(figures.armor(who.sheet, rule_sources.at(Situation(table, who), Moment.ALWAYS)))
            effects |= {
                f"{name}:rating:{point}": partial(_move, table, who, Track.VITALITY, -1) for point in range(harm)
            }
        effects |= displacing.points(table, bearer, who, each, name)
        if each.does.item:
            effects[f"{name}:item"] = partial(supplies.gain, table, who, each.does.item)
        for special in _HANDLERS.keys() & each.does.special:
            effects[f"{name}:{special}"] = partial(_HANDLERS[special], table, who)
        if (lost := each.amounts.get("sunder", 0)) > 0:
            effects[f"{name}:sunder:{lost}"] = partial(wrecking.sunder, table, who, lost)
        if each.does.dispel:
            # What an opposed one can end rests on the roll's sum, so a revision that changes the sum does it afresh.
            result = each.result if Special.OPPOSED in each.does.special else ""
            end_one, count = partial(dispelling.end_one, table, bearer, who, each), each.amounts["dispel"]
            effects |= {
                f"{name}:dispel:{result}:{point}": end_one for point in range(min(count, limits.ALL_CONDITIONS))
            }
        elif each.does.remove:
            effects[f"{name}:remove"] = partial(_remove, table, who, each.does.remove)
        if bearer and Special.DRAINS in each.does.special and (dealt := each.amounts.get("damage", 0)) > 0:
            effects[f"{name}:drains:{dealt}"] = partial(_drain, table, bearer, who, dealt)
        if each.does.condition:
            # Its figures are part of its name, so that a revision which changes them gives it afresh.
            condition = afflicting.given_by(table, each, table.person(each.fired.by) or bearer)
            its_figures = checksum(each.does.model_dump_json() + str(condition.ticks))
            give = partial(afflicting.afflict, since=since, stacks=each.does.stacks)
            if Special.ONE_AT_A_TIME in each.does.special:
                effects[f"{name}:alone"] = partial(afflicting.take_from_the_others, table, who, condition)
            is_for_a_weapon = Special.ON_THE_WEAPON in each.does.special
            effects[f"{name}:{its_figures}"] = partial(
                afflicting.put_on_the_weapon if is_for_a_weapon else give, table, who, condition
            )
        if threats := each.fired.rule.counts_as:
            for point in list(effects)[start:]:
                effects[point] = partial(_unless_immune, table, who, threats, effects[point])
    return effects


def _drain(table: Table, user: Character, victim: Character, dealt: int) -> None:
    """Heal the user by half the damage that they dealt, or by all of it if it finished its victim."""
    _move(table, user, Track.VITALITY, dealt // 2 if victim.vitality > 0 or fights.takes_turns(victim) else dealt)


def _unless_immune(table: Table, who: Character, threats: Iterable[str], effect: Callable[[], None]) -> None:
    if not any(rule_sources.is_immune(table, who, each) for each in threats):
        effect()


def checksum(text: str) -> str:
    """A few characters that stand for a text in the name of a point."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def _move(table: Table, who: Character, track: Track, amount: int) -> None:
    """Move a track. No effect heals the dead, or brings back a Horde's."""
    if track is not Track.VITALITY or amount < 0 or not (who.health is Health.DEAD or who.sheet.horde):
        track_effects.add(table, who, track, amount)


def _strain_or_erode(table: Table, who: Character) -> None:
    """Add a point of Strain, or of Erosion once Strain is at its cap."""
    is_full = who.strain >= maximum(Track.STRAIN, who.sheet)
    track_effects.add(table, who, Track.EROSION if is_full else Track.STRAIN, 1)


def _raise_to(table: Table, who: Character, vitality: int) -> None:
    table.ledger.shift(who, Track.VITALITY, max(vitality - who.vitality, 0))


def _remove(table: Table, who: Character, names: Iterable[str]) -> None:
    unwanted = set(map(key, names))
    for condition in who.conditions:
        if key(condition.name) in unwanted:
            table.ledger.set_condition(who, condition.name, None)


def carry_out(table: Table, bearer: Character, fired: Sequence[Fired], occasion: Occasion) -> EffectDice:
    """Throw the dice of these rules and apply them, where no roll can be revised. Returns the dice."""
    thrown = with_dice(frozendict(), fired, occasion, table.roller)
    for effect in points(table, bearer, happenings(fired, occasion, thrown)).values():
        effect()
    if any(each.rule.resist for each in fired):
        fight = fights.fight_of(table, bearer)
        found = demands(fired, occasion, bearer.number, str(bearer.number), fight.state.clock if fight else None)
        table.demanded += [(table.ledger.entry_number, each) for each in found]
    return thrown


def _as_the_count_moves(
    table: Table, bearer: Character, fired: Sequence[Fired], moment: Moment, targets: tuple[int, ...] = ()
) -> None:
    """Carry out rules that may act as a turn starts, and keep their dice in case that start is taken back."""
    occasion = Occasion(moments=(moment,), targets=targets)
    situation = Situation(table, bearer)
    fired = list(due(singling.narrowed(situation, catching.placed(situation, fired), targets), occasion))
    is_kept = any(map(_is_worth_keeping, fired))
    fight = (
        fights.fight_of(table, bearer)
        if is_kept and (moment is Moment.TURN or table.ledger.cause in (START, TURN))
        else None
    )
    if fight is None:
        carry_out(table, bearer, defences.met(situation, fired, targets) if fired else fired, occasion)
        return
    ledger, fighter = table.ledger, fight.fighter(bearer)
    key = f"{moment}:{fighter.tick}" if moment is Moment.TURN else f"{moment}:{fired[0].source}"
    before = fighter.events.get(key) or Event(moment=moment, tick=fight.state.clock, first_in=ledger.entry_number)
    standing = [number for number, each in fight.in_sight.items() if each.vitality > 0]
    fired, thrown = lots.drawn(
        arrivals.within_the_room(fight, fired), targets, standing, before.effect_dice, table.roller
    )
    fired = defences.met(situation, fired, list(dict.fromkeys(one for each in fired for one in each.among(targets))))
    thrown = with_dice(thrown, fired, occasion, table.roller)
    with ledger.because(THROWN):
        event = replace(before, fired=tuple(fired), targets=targets, effect_dice=thrown)
        fight.change(bearer, events=fighter.events.set(key, event))
    event = replace(event, stands_in=ledger.entry_number)
    fight.change(bearer, events=fighter.events.set(key, event))
    for effect in points(table, bearer, event.happenings).values():
        effect()
    lapsed = {each.key: replace(each, who=()) for each in before.demands(bearer.number, key)}
    now = lapsed | {each.key: each for each in event.demands(bearer.number, key)}
    table.demanded += [(event.first_in, each) for each in now.values()]


def _is_worth_keeping(fired: Fired) -> bool:
    """Whether a rule throws dice, or must be named on a card. A condition's must be only if it moves a track."""
    rule = fired.rule
    by_chance = rule.resist or rule.face or rule.at_random or any(each.has_dice for each in rule.do.amounts.values())
    return bool(by_chance or fired.how != "condition" or rule.do.amounts.keys() & {*_TRACKS, "rating"})


def as_a_turn_starts(table: Table, character: Character) -> None:
    """Apply what a character's conditions and passives do at the start of their turn.

    The targets of such a rule are whoever they are grappling.
    """
    if fired := rule_sources.at(Situation(table, character), Moment.TURN):
        held = tuple(number for each in character.conditions for number in each.held_by)
        _as_the_count_moves(table, character, fired, Moment.TURN, held)
    for condition in character.conditions:
        if condition.turns == 1:
            conditions.run_out(table, character, condition)
        elif condition.turns:
            table.ledger.set_condition(character, condition.name, replace(condition, turns=condition.turns - 1))


def as_one_joins(table: Table, character: Character) -> None:
    """Apply what a character's conditions and passives do as they join a fight."""
    if fired := rule_sources.at(Situation(table, character), Moment.JOIN):
        carry_out(table, character, fired, Occasion(moments=(Moment.JOIN,)))


def as_a_turn_ends(table: Table, character: Character) -> None:
    """Apply what a character's conditions and passives do once they have acted."""
    if fired := rule_sources.at(Situation(table, character), Moment.ACTED):
        carry_out(table, character, defences.met(Situation(table, character), fired), Occasion(moments=(Moment.ACTED,)))


def as_a_condition_runs_out(table: Table, character: Character, condition: Condition) -> None:
    """Apply what a condition leaves behind when its time is up."""
    situation = Situation(table, character)
    fired = list(fire(condition, (Moment.END,), situation.judge, situation.figure, "condition"))
    _as_the_count_moves(table, character, fired, Moment.END)
