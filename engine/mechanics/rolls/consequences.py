"""Make the sheets and the pool match a roll's dice, by applying only what differs from before."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.content.conditions import CONDITIONS, SUPPRESSED
from engine.mechanics.combat import fights, grappling, gunplay, turn_starts
from engine.mechanics.sheets import track_effects
from engine.records.changes import BoardChange, Change
from engine.records.character import Character
from engine.records.roll import FIRST_AID, Attack, Initiative, Roll, Stabilizing, Treating
from engine.rules.combat.channeling import FAILURE_STRAIN, RANKS
from engine.rules.combat.count import Fighter, starting_tick
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.combat.weapons import GRIEVOUS_DAMAGE, HARDENED
from engine.rules.consequences import consequences, point_names
from engine.rules.dice import SIDES
from engine.rules.editions import Benefit
from engine.rules.sheets.effects import EachTurn, Until, Uses
from engine.rules.sheets.sheet import Attribute
from engine.rules.sheets.tracks import Health, Track
from engine.table.table import Table
from engine.table.take_back import take_back

Effects = dict[str, Callable[[], None]]
"""Each single point of a roll's consequences, by a name that is the same whenever the roll has that point."""


def settle(table: Table, who: Character | None, before: Roll | None, after: Roll) -> tuple[Roll, list[Change]]:
    """Returns the roll with all that now stands because of it, and what could not be taken back."""
    ledger, after = table.ledger, _with_wound_die(table, after)
    had, has = _effects(table, who, before) if before else {}, _effects(table, who, after)
    lapsed = had.keys() - has.keys()
    standing = turn_starts.without_rewound(before.standing if before else (), ledger.changes)
    missed = take_back(ledger, [change for change in standing if change.cause in lapsed])
    start = len(ledger.changes)
    for name, effect in has.items():
        if name not in had:
            with ledger.because(name):
                effect()
    if isinstance(after.purpose, Initiative) and len(ledger.changes) > start:  # they have their new place all the same
        missed = [each for each in missed if not isinstance(each, BoardChange)]
    kept = [change for change in standing if change.cause not in lapsed]
    return replace(after, standing=(*kept, *ledger.changes[start:])), missed


def with_upkeep(roll: Roll, upkeep: tuple[Change, ...]) -> Roll:
    """The turn that logging a roll started stands because of that roll, and is undone with it."""
    return replace(roll, standing=roll.standing + upkeep) if upkeep else roll


def _with_wound_die(table: Table, roll: Roll) -> Roll:
    attack = roll.purpose
    if isinstance(attack, Attack) and attack.wound_face is None and roll.damage >= GRIEVOUS_DAMAGE:
        return replace(roll, purpose=replace(attack, wound_face=table.roller(1, SIDES)[0]))
    return roll


def is_waiting(roll: Roll) -> bool:
    """Whether a secret roll has kept back any consequence."""
    return roll.withheld is not None and _points(roll) != _points(replace(roll, withheld=None))


def _points(roll: Roll) -> Counter[Track]:
    if roll.withheld == "all":
        return Counter()
    points = consequences(roll.outcome._replace(fumble=False) if roll.withheld else roll.outcome)
    if cast := roll.cast:
        points += Counter(
            {Track.TENSION: RANKS[cast.rank].tension, Track.STRAIN: 0 if roll.success else FAILURE_STRAIN}
        )
    if isinstance(roll.purpose, Initiative) and roll.purpose.hidden:
        del points[Track.TENSION]
    return points


def _effects(table: Table, who: Character | None, roll: Roll) -> Effects:
    if roll.hidden == "dice":
        return {}
    points = point_names(_points(roll))
    own: Effects = {name: partial(track_effects.add, table, who, track, 1) for name, track in points.items()}
    match roll.purpose:
        case Attack() as attack:
            return own | _harm(table, roll, attack) | _besides_harm(table, who, roll, attack)
        case Initiative() as initiative if who:
            return own | {f"seat:{roll.outcome.margin}:{roll.success}": partial(_seat, table, who, roll, initiative)}
        case Stabilizing(target) if roll.success:
            return own | {"stable": partial(_stabilize, table, target)}
        case Treating(target, care) if roll.success:
            return own | {"treated": partial(_treat, table, target, care)}
    return own


def _harm(table: Table, roll: Roll, attack: Attack) -> Effects:
    number, victim = attack.victim, table.person(attack.victim)
    if victim is None:
        return {}
    harm: Effects = {
        f"damage:{number}:{point}": partial(track_effects.add, table, victim, Track.VITALITY, -1)
        for point in range(roll.damage)
    }
    if wound := roll.grievous_wound:
        harm[f"wound:{number}"] = (
            partial(_harden, table, victim) if attack.hardened else partial(_afflict, table, victim, wound)
        )
    if roll.success and roll.benefit is Benefit.QUALITY:
        harm |= {
            f"quality:{number}:{name}": partial(_afflict, table, victim, name) for name in attack.weapon.conditions
        }
    return harm


def _besides_harm(table: Table, who: Character | None, roll: Roll, attack: Attack) -> Effects:
    target, effects = table.person(attack.target), Effects()
    if who and roll.jams:
        effects["jam"] = partial(gunplay.jam, table, who, attack)
    if target and roll.suppresses:
        effects["suppressed"] = partial(_afflict, table, target, SUPPRESSED.name)
    if attack.weapon == GRAPPLING and roll.success and who and target:
        pairs = ((who, target), (target, who))
        effects |= {f"grappled:{each.number}": partial(grappling.hold, table, each, other) for each, other in pairs}
    return effects


def _afflict(table: Table, victim: Character, name: str) -> None:
    """A second of one kind does not stack."""
    table.ledger.set_condition(victim, name, victim.condition(name) or CONDITIONS[name])


def _harden(table: Table, victim: Character) -> None:
    table.ledger.set_uses(victim, HARDENED, Uses(1, Until.SCENE, table.ledger.entry_number))


def _seat(table: Table, who: Character, roll: Roll, initiative: Initiative) -> None:
    """A changed initiative moves only someone who has yet to act."""
    fight = next((each for each in fights.running(table) if each.board.number == initiative.fight), None)
    seated = fights.fighter_of(table, who)
    if fight and not (seated and seated.has_acted):
        margin = roll.outcome.margin
        tick = initiative.joined_at + starting_tick(margin, success=roll.success)
        quick = who.sheet.attribute(Attribute.QUICK)
        hidden = seated.hidden if seated else initiative.hidden
        place = Fighter(tick=tick, npc=who.npc, margin=margin, quick=quick, surprised=not roll.success, hidden=hidden)
        fight.put(who, place)
        if seated and not fight.state.last_action:  # Begin took the clock to a Tick that may no longer be the first
            fight.set(clock=min(fight.state.clock, tick))


def _stabilize(table: Table, number: int) -> None:
    if patient := table.person(number):
        table.ledger.set_field(patient, "stable", True)
        _end_conditions(table, patient, EachTurn.BLEED_OUT)


def _treat(table: Table, number: int, care: str) -> None:
    patient = table.person(number)
    if patient is None or patient.health is Health.DEAD:
        return
    if care == FIRST_AID:
        table.ledger.shift(patient, Track.VITALITY, 1)
        _end_conditions(table, patient, EachTurn.BLEED)
    else:
        table.ledger.set_condition(patient, care, None)


def _end_conditions(table: Table, patient: Character, each_turn: EachTurn) -> None:
    for condition in patient.conditions:
        if condition.each_turn is each_turn:
            table.ledger.set_condition(patient, condition.name, None)
