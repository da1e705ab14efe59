"""A Horde: several alike, who fight as one and lose members where another fighter would lose Vitality."""

from engine.rules.combat.damage import Damage
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Special
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.sheet import LARGEST_HORDE
from engine.rules.sheets.skills import Skill

BREAKS_AT = 2  # At this Size or less, those who are left fight on alone.
SIZES = range(BREAKS_AT + 1, LARGEST_HORDE + 1)
HEAVY_RATING = 4  # A weapon of this WR or more kills one more.
MELEE_TEMPO, SHOOTING_TEMPO = 6, 5


def volley(size: int) -> Modifier:
    """The dice that a Horde's Size adds to its attack."""
    return Modifier("Size", ModifierTrack.POOL, size, "horde")


def tempo_with(weapon: Weapon) -> int:
    """The Tempo of a Horde's attack, which nothing changes."""
    return MELEE_TEMPO if weapon.skill in (Skill.MELEE, Skill.BRAWL) else SHOOTING_TEMPO


def doubling(hit: Damage, weapon: Weapon) -> str | None:
    """Name what doubles a hit's kills, if anything does."""
    if weapon.kind == "explosive":
        return "Blast"
    return next((each.source for each in hit.rules if Special.DOUBLES_KILLS in each.rule.do.special), None)


def kills(hit: Damage, weapon: Weapon) -> int:
    """How many a hit would kill, of a Horde that has enough. One that could not hurt a single member kills none."""
    if not hit.total:
        return 0
    each = (1 + hit.steps + (hit.rating >= HEAVY_RATING)) * (2 if doubling(hit, weapon) else 1)
    return each * (1 + hit.more_hits)


def kills_by(damage: int) -> int:
    """How many are killed by damage that is no attack. It counts as a hit with no Steps, whose WR is the damage."""
    return 1 + (damage >= HEAVY_RATING) if damage > 0 else 0


def places_for(horde: int) -> int:
    """How many of a fight's places a fighter takes. A Horde keeps one for each member that it can break up into."""
    return BREAKS_AT if horde else 1
