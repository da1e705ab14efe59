"""Work out where a move would end, or why it cannot be made. Nothing is changed."""

from dataclasses import dataclass

from engine.actions.attacks import guns, positions
from engine.actions.effects.ground import speeds
from engine.actions.turns import fights, street
from engine.actions.turns.fights import ActiveFight
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.combat import moves
from engine.rules.combat.count import CHARGE, DISENGAGE, SHIFT
from engine.rules.combat.distances import ARMS_LENGTH, LONGEST
from engine.rules.combat.moves import RETREATS, Way
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Special
from engine.rules.sheets.skills import Skill

_BY_HAND = "A GM can put anyone anywhere, with /count move."


@dataclass(frozen=True)
class Stride:
    """One move along the line."""

    action: str
    start: int
    end: int
    free_by: str = ""  # the condition that it uses up, if it is a free move
    is_safe: bool = False  # as a Disengage is: it gives no Engaged enemy a free attack

    @property
    def metres(self) -> int:
        return abs(self.end - self.start)


def nearest(fight: ActiveFight, mover: Character) -> list[Character]:
    """List the others in sight: standing enemies, then standing allies, then those who are out, each nearest first."""
    here = fight.fighter(mover).place

    def rank(other: Character) -> tuple[bool, bool, int, int]:
        is_out = not fights.is_standing(other)
        return is_out, other.is_a_foe == mover.is_a_foe, abs(fight.fighter(other).place - here), other.number

    return sorted((each for each in fight.in_sight.values() if each is not mover), key=rank)


def breaks_from(fight: ActiveFight, mover: Character, stride: Stride) -> list[Character]:
    """List the Engaged enemies to whom a move, which is yet to be made, would give a free attack."""
    beside = [] if stride.is_safe else street.engaging(fight, mover)
    return [each for each in beside if abs(fight.fighter(each).place - stride.end) > ARMS_LENGTH]


def melee_weapon(character: Character) -> Weapon:
    """Return what a Charge strikes with: a melee weapon in hand, or else the best that is carried, or fists."""
    held = character.sheet.held
    if held and held.weapon and _is_for_melee(held.weapon):
        return held.weapon
    return max(filter(_is_for_melee, guns.carried_weapons(character)), key=lambda each: each.rating, default=UNARMED)


def _is_for_melee(weapon: Weapon) -> bool:
    return weapon.skill in (Skill.MELEE, Skill.BRAWL)


def plan(
    fight: ActiveFight,
    mover: Character,
    action: str,
    other: Character | None = None,
    way: Way | None = None,
    metres: int | None = None,
    weapon: Weapon | None = None,
) -> Stride:
    """Work out a move toward, away from or past `other`, who by default is the nearest enemy.

    With no `metres` it goes as far as it can, but stops at arm's length. `weapon` is the one that a Charge ends with.
    """
    other = other or next(iter(nearest(fight, mover)), None)
    way = way or (Way.AWAY if action in RETREATS else Way.TOWARD)
    if other is None or other is mover:
        raise Refusal(f"A move goes toward, away from or past someone else in the fight. {_BY_HAND}")
    free = speeds.free_move(mover) if action == SHIFT else None
    vanishes = free is not None and free.has(Special.VANISHES)
    speed = 0 if vanishes else _require_speed(fight, mover)
    most = free.standing("free_move") if free else _allowance(fight, mover, action, speed)
    start, mark = fight.fighter(mover).place, fight.fighter(other).place
    gap = abs(mark - start)
    if metres is not None and not 1 <= metres <= most:
        what = f"{free.name} takes {mover.name}" if free else f"At Speed {speed}, {mover.name} can {action}"
        raise Refusal(f"{what} {'1 m' if most == 1 else f'1 to {most} m'}. Give such metres, or pick another move.")
    going = metres or min(most, moves.wanted(gap, way))
    if not going:
        raise Refusal(
            f"{mover.name} is within arm's length of {other.name} already. Go past or away, or give the metres."
        )
    if way is Way.PAST and going <= gap:
        raise Refusal(f"Getting past {other.name} takes {gap + 1} m, and that {action} is {going} m. Go toward them.")
    end = moves.on_the_line(start + going * moves.heading(start, mark, way, foe=mover.is_a_foe))
    if end == start:
        raise Refusal(f"{mover.name} is at the end of the line, which runs {LONGEST} m each way. Go the other way.")
    if action == CHARGE:
        weapon = weapon or melee_weapon(mover)
        _require_a_charge(mover, other, way, gap, abs(mark - end), weapon, positions.reach(fight.table, mover, weapon))
    return Stride(action, start, end, free.name if free else "", is_safe=vanishes or action == DISENGAGE)


def _require_speed(fight: ActiveFight, mover: Character) -> int:
    """Return a fighter's Speed, or refuse if they have none."""
    if speed := speeds.of(fight.table, mover):
        return speed
    cause = speeds.what_stops(fight.table, mover)
    raise Refusal(f"{mover.name} has Speed 0{f' under {cause}' if cause else ''}, and cannot move. {_BY_HAND}")


def _allowance(fight: ActiveFight, mover: Character, action: str, speed: int) -> int:
    """Return how far this move could take a fighter now, or refuse if that is nowhere."""
    if action == SHIFT and fight.fighter(mover).shifted:
        raise Refusal(f"{mover.name} has had this turn's Shift. Take an action now, which may be another move.")
    if most := moves.farthest(action, speed):
        return most
    raise Refusal(f"At Speed {speed}, {mover.name} is too slow to {action}. Pick another move.")


def _require_a_charge(
    mover: Character, target: Character, way: Way, gap: int, left: int, weapon: Weapon, reach: int
) -> None:
    """Refuse a Charge that could not end in a melee attack on its target."""
    if not _is_for_melee(weapon):
        raise Refusal(f"A Charge ends in a melee attack, and {weapon.name} makes none. Rush, or use another weapon.")
    if way is Way.AWAY:
        raise Refusal("A Charge goes toward someone, or past them. Rush to get away.")
    if gap <= ARMS_LENGTH:
        raise Refusal(f"{mover.name} is within arm's length of {target.name} already. Just attack.")
    if left > reach:
        raise Refusal(f"That Charge would end {left} m from {target.name}, out of reach. Rush or Sprint instead.")
