"""The weapon table."""

from engine.content.tables import Row, read_table
from engine.rules.combat.weapons import Rating, Tempo, Weapon
from engine.rules.sheets.sheet import Skill


class _WeaponRow(Row):
    rating: Rating
    tempo: Tempo
    skill: Skill = Skill.BALLISTICS
    breaker: bool = False
    other_names: tuple[str, ...] = ()


_ROWS = read_table("weapons", _WeaponRow)
WEAPONS = tuple(Weapon(name, row.rating, row.tempo, row.skill, row.breaker) for name, row in _ROWS.items())
WEAPONS_BY_ANY_NAME = {name: weapon for weapon in WEAPONS for name in (weapon.name, *_ROWS[weapon.name].other_names)}
