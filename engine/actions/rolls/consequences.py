"""Make the sheets and the pool match a roll's dice, by applying only what differs from before."""

from collections import Counter
from functools import partial

from engine.actions.effects import events, outcomes
from engine.actions.turns import hordes, track_effects, turn_starts
from engine.records.changes import BoardChange, Change
from engine.records.character import Character
from engine.records.purposes import Attack, Initiative
from engine.records.roll import Roll
from engine.rules.combat.channeling import FAILURE_STRAIN, RANKS
from engine.rules.combat.guns import is_a_gun
from engine.rules.consequences import consequences, point_names
from engine.rules.dice import SIDES
from engine.rules.effects.firing import has_special
from engine.rules.effects.happenings import with_dice
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Track
from engine.table.table import Effects, Table
from engine.table.take_back import take_back
from engine.values import replace


def settle(table: Table, who: Character | None, before: Roll | None, after: Roll) -> tuple[Roll, list[Change]]:
    """Take back the consequences that a roll has lost since `before`, and apply those that it has gained.

    `before` is None for a new roll. Returns the roll with all that now stands because of it, and the changes that could
    not be taken back.
    """
    ledger, after = table.ledger, _with_effect_dice(table, _with_dice_of_its_hits(table, _with_jam_die(table, after)))
    had, has = _effects(table, who, before) if before else {}, _effects(table, who, after)
    lapsed = had.keys() - has.keys()
    if before:
        events.take_back_what_moved_vitality(table, before)
    standing = events.without_taken_back(turn_starts.without_rewound(before.standing if before else (), ledger.changes))
    if before:
        lapsed |= hordes.break_ups_to_take_back(table, standing, had.keys() ^ has.keys())
    missed = take_back(ledger, [change for change in standing if change.cause in lapsed]) if lapsed else []
    start = len(ledger.changes)
    for name, effect in has.items():
        if name not in had:
            with ledger.because(name):
                effect()
    # The fighter has a new place on the Count all the same, so nothing was missed there.
    if isinstance(after.purpose, Initiative) and len(ledger.changes) > start:
        missed = [each for each in missed if not isinstance(each, BoardChange)]
    kept = [change for change in standing if change.cause not in lapsed]
    return events.settle(table, who, replace(after, standing=(*kept, *ledger.changes[start:]))), missed


def with_upkeep(roll: Roll, upkeep: tuple[Change, ...]) -> Roll:
    """Add the upkeep's changes to a roll's own, so that a turn that the roll started is undone with it."""
    return replace(roll, standing=roll.standing + upkeep) if upkeep else roll


def _with_jam_die(table: Table, roll: Roll) -> Roll:
    """Roll the die that may jam a gun, the first time that a rule calls for it."""
    attack = roll.purpose
    if not isinstance(attack, Attack) or attack.jam_face is not None:
        return roll
    if is_a_gun(attack.weapon) and has_special(roll.fired, Special.JAM_DIE):
        return replace(roll, purpose=replace(attack, jam_face=table.roller(1, SIDES)[0]))
    return roll


def _with_dice_of_its_hits(table: Table, roll: Roll) -> Roll:
    """Roll the die of a defence that may make a hit miss, and that of a Grievous Wound, when each is first needed."""
    for each in roll.strikes:
        if each.hit and each.attack.miss_face is None and any(one.rule.do.miss for one in each.hit.met):
            roll = roll.with_attack(replace(each.attack, miss_face=table.roller(1, SIDES)[0]))
    for each in roll.strikes:
        if each.is_grievous and each.attack.wound_face is None:
            roll = roll.with_attack(replace(each.attack, wound_face=table.roller(1, SIDES)[0]))
    return roll


def _with_effect_dice(table: Table, roll: Roll) -> Roll:
    """Throw the dice that a roll's rules now want, beyond those that it has."""
    if not roll.has_events:
        return roll
    thrown = roll.effect_dice
    for fired, occasion in roll.occasions:
        thrown = with_dice(thrown, fired, occasion, table.roller)
    return roll if thrown is roll.effect_dice else replace(roll, effect_dice=thrown)


def is_waiting(roll: Roll) -> bool:
    """Whether a secret roll has kept back any consequence."""
    if roll.withheld is None:
        return False
    applied = replace(roll, withheld=None)
    return _points(roll) != _points(applied) or len(roll.happenings) != len(applied.happenings)


def _points(roll: Roll) -> Counter[Track]:
    """Count the points that a roll adds to each track, less any that a secret roll withholds."""
    if roll.withheld == "all":
        return Counter()
    points = consequences(roll.outcome._replace(fumble=False) if roll.withheld else roll.outcome)
    if channeling := roll.channeling:
        strain = 0 if roll.success or channeling.spared else FAILURE_STRAIN
        points += Counter({Track.TENSION: RANKS[channeling.rank].tension, Track.STRAIN: strain})
    if isinstance(roll.purpose, Initiative) and roll.purpose.hidden:
        del points[Track.TENSION]
    return points


def _effects(table: Table, who: Character | None, roll: Roll) -> Effects:
    """Return each consequence of a roll by name, as a function that applies it. A blind roll has none yet."""
    if roll.hidden == "dice" or roll.is_moot:
        return {}
    points = point_names(_points(roll))
    own: Effects = {name: partial(track_effects.add, table, who, track, 1) for name, track in points.items()}
    of_its_purpose = table.hooks.consequences.get(type(roll.purpose))
    if of_its_purpose:
        own |= of_its_purpose(table, who, roll)
    return own | outcomes.points(table, who, roll.happenings, roll.at_tick) if roll.has_events else own
