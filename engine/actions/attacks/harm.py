"""What an attack does to its target: damage, wounds, conditions and jams."""

from functools import partial

from engine.actions.attacks import grappling, guns
from engine.actions.effects import afflicting
from engine.actions.turns import hordes, track_effects
from engine.content.conditions import SUPPRESSED
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.records.roll import Roll
from engine.rules.combat.grapples import GRAPPLING
from engine.rules.combat.weapons import WOUND_STOPPED
from engine.rules.effects.durations import Until, Uses
from engine.rules.sheets.tracks import Track, maximum
from engine.table.table import Effects, Table


def of_an_attack(table: Table, attacker: Character | None, roll: Roll) -> Effects:
    """Return the consequences of an attack roll, for `settle` to apply."""
    effects: Effects = {}
    for each in roll.strikes:
        effects |= _harm(table, each, each.attack) | _besides_harm(
            table, attacker, each, each.attack, bool(roll.further)
        )
    if astray := roll.stray_hit:
        effects |= _harm(table, astray, astray.attack)
    if attacker and roll.attack.gritty and roll.jams:
        effects["jam"] = partial(guns.jam, table, attacker, roll.attack)
    return effects


def _harm(table: Table, roll: Roll, attack: Attack) -> Effects:
    """Return what the attack does to whoever it hit: each point of damage, and a wound."""
    number, victim = attack.victim, table.person(attack.victim)
    if victim is None:
        return {}
    if attack.horde:
        return hordes.kills(table, victim, "hit", roll.kills)
    if roll.subdues:
        return {f"subdued:{number}:{point}": partial(_subdue, table, victim) for point in range(roll.damage)}
    harm: Effects = {
        f"damage:{number}:{point}": partial(track_effects.add, table, victim, Track.VITALITY, -1)
        for point in range(roll.damage)
    }
    if wound := roll.grievous_wound:
        if attack.hardened:
            harm[f"wound:{number}"] = partial(_use_up_hardened_armor, table, victim)
        else:
            harm[f"wound:{number}"] = partial(_afflict, table, victim, wound)
    return harm


def _besides_harm(table: Table, who: Character | None, roll: Roll, attack: Attack, is_one_of_several: bool) -> Effects:
    """Return the attack's other consequences: suppression and a grapple."""
    target = table.person(attack.target)
    effects: Effects = {}
    if target and roll.suppresses:
        name = f"suppressed:{target.number}" if is_one_of_several else "suppressed"
        effects[name] = partial(_afflict, table, target, SUPPRESSED.name)
    if roll.holds and who and (victim := table.person(attack.victim)) and victim is not who:
        pairs = ((who, victim), (victim, who))
        effects |= {
            _name_of_a_hold(each, other, attack): partial(grappling.hold, table, each, other) for each, other in pairs
        }
    return effects


def _subdue(table: Table, victim: Character) -> None:
    """Deal a point of damage as Strain. Past the cap it takes Vitality, but only down to 0, where they are stable."""
    if victim.strain < maximum(Track.STRAIN, victim.sheet) or victim.vitality > 0:
        was_standing = victim.vitality > 0
        track_effects.add(table, victim, Track.STRAIN, 1)
        if was_standing and victim.vitality == 0:
            table.ledger.set_field(victim, "stable", True)


def _name_of_a_hold(held: Character, by: Character, attack: Attack) -> str:
    """Name one side of a grapple. The Grapple action has one target; a hit that grapples may have several, or move."""
    return f"grappled:{held.number}" + ("" if attack.weapon == GRAPPLING else f":{by.number}")


def _afflict(table: Table, victim: Character, name: str) -> None:
    """Put one of the book's conditions on the victim, unless they have it."""
    if (twin := victim.condition(name)) is None or twin.source:
        afflicting.afflict(table, victim, table.book.conditions[name])


def _use_up_hardened_armor(table: Table, victim: Character) -> None:
    """Record that Hardened armour has stopped a Grievous Wound, which it does once a scene."""
    table.ledger.set_uses(victim, WOUND_STOPPED, Uses(1, Until.SCENE, table.ledger.entry_number))
