"""A shot into melee that misses, and may hit an ally."""

from engine.actions.attacks import defending, positions
from engine.records.character import Character
from engine.records.roll import Roll, Stray
from engine.rules.combat.strays import STRAY_DIE
from engine.rules.dice import SIDES
from engine.rules.effects.firing import on_the_roll
from engine.table import access
from engine.table.table import Table
from engine.values import replace


def with_its_dice(table: Table, attacker: Character, roll: Roll) -> Roll:
    """Throw the dice that decide where a miss would go. They come with the shot, so that no Push changes them."""
    attack = roll.attack
    if positions.INTO_MELEE.name not in (each.name for each in roll.declaration.modifiers):
        return roll
    allies = positions.in_the_way(table, attacker, access.numbered(table, attack.target), attack.weapon)
    if not (allies := [each for each in allies if each.number not in roll.others]):
        return roll
    stray = Stray(face=table.roller(1, STRAY_DIE)[0])
    if stray.face > roll.stray_risk.faces:
        return replace(roll, stray=stray)
    ally = allies[table.roller(1, len(allies))[0] - 1 if len(allies) > 1 else 0]
    own = (
        each.but(against=())
        for each in on_the_roll(roll.strikes[0].fired)
        if not (each.whose or each.rule.do.least_margin)
    )
    stray = replace(
        stray,
        attack=defending.against_armor_of(table, attacker, ally, replace(attack, target=ally.number, rounds=1)),
        fired=(*own, *defending.rules_of_one_hit_instead(table, roll, attacker, ally)),
    )
    hit = roll.as_it_strays(stray)
    if hit.is_grievous:
        stray = replace(stray, attack=replace(hit.attack, wound_face=table.roller(1, SIDES)[0]))
    return replace(roll, stray=stray)
