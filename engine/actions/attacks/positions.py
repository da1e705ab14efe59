"""What the places on a line mean for an attack: its range, Engaged, Firing into Melee, Flanking and the free attack."""

from engine.actions.attacks import spreads
from engine.actions.turns import street
from engine.content.book import Book, once_for_each_book
from engine.errors import Refusal
from engine.records.board import PendingAttack
from engine.records.changes import TURN
from engine.records.character import Character
from engine.rules.catalog import CATALOG
from engine.rules.combat.distances import ENDS_OF_BANDS, band_at
from engine.rules.combat.ranges import Band, bands_of
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.tags import OPENING
from engine.rules.modifiers import Modifier
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent
from engine.table.table import Table
from engine.text.modifiers import Mods

ENGAGED, INTO_MELEE, FLANKING = (CATALOG[name] for name in ("Engaged", "Firing into Melee", "Flanking"))


def band_of(table: Table, attacker: Character, target: Character, declared: PendingAttack) -> Band | None:
    """Return an attack's range: the line's, unless a GM has given another. Refuses a target who is out of reach."""
    weapon, given, mods = declared.weapon, declared.band, declared.mods
    fight = street.line_of(table, attacker, target)
    if fight is None and given is None:
        return None
    reached, by_a_rule = bands_of(weapon), spreads.reach_of(table, attacker, weapon, target, mods)
    if fight is None or (given and (table.is_gm or declared.overrules_the_line)):
        assert given
        is_within = by_a_rule is not None and ENDS_OF_BANDS[given] <= ENDS_OF_BANDS[band_at(by_a_rule)]
        if by_a_rule is not None and not is_within and fight is None:
            raise Refusal(
                f"{weapon.name} reaches {band_at(by_a_rule)} range, not {given}. Get closer, or use another weapon."
            )
        return reached[-1] if is_within and given not in reached else given
    metres = street.apart(fight, attacker, target)
    band, farthest = band_at(metres), ENDS_OF_BANDS[reached[-1]] if by_a_rule is None else by_a_rule
    if given not in (None, band):
        raise Refusal(f"{target.name} is {metres} m away, which is {band}. Leave range out, or ask the GM.")
    if metres > farthest:
        way_out = "Move closer, or use another weapon." + " Giving a range overrules this." * table.is_gm
        raise Refusal(f"{target.name} is {metres} m away, and {weapon.name} reaches {farthest} m. {way_out}")
    return band if band in reached else reached[-1]  # A rule has let it past its weapon's last band.


def reach(table: Table, attacker: Character, weapon: Weapon) -> int:
    """Return how many metres an attack with this weapon reaches."""
    by_a_rule = spreads.reach_of(table, attacker, weapon)
    return ENDS_OF_BANDS[bands_of(weapon)[-1]] if by_a_rule is None else by_a_rule


def modifiers(table: Table, attacker: Character, target: Character, weapon: Weapon) -> list[Modifier]:
    """List the modifiers that an attack gets from who stands where."""
    fight = street.line_of(table, attacker, target)
    if fight is None:
        return []
    found, beside_the_target = [], street.engaging(fight, target) if target.is_a_foe != attacker.is_a_foe else []
    if weapon.skill is Skill.BALLISTICS:
        found += [ENGAGED] if street.engaging(fight, attacker) else []
        found += [INTO_MELEE] if beside_the_target and in_the_way(table, attacker, target, weapon) else []
    if any(each is attacker for each in beside_the_target):
        side, *others = (
            fight.fighter(each).place - fight.fighter(target).place for each in (attacker, *beside_the_target)
        )
        found += [FLANKING] if any(side * other < 0 for other in others) else []
    return found


def in_the_way(table: Table, attacker: Character, target: Character, weapon: Weapon) -> list[Character]:
    """List the attacker's allies who are fighting the target hand to hand. A blast catches them by its own rule."""
    fight = street.line_of(table, attacker, target)
    if (
        fight is None
        or weapon.kind == "explosive"
        or target.is_a_foe == attacker.is_a_foe
        or not street.is_able(fight, target)
    ):
        return []
    return [each for each in street.engaging(fight, target) if each is not attacker]


@once_for_each_book
def free_attack(book: Book) -> Talent | None:
    """Return the entry by which anyone takes an opening. A house rule may have done away with it."""
    return next((each for each in book.innate.values() if any(OPENING in rule.tests for rule in each.rules)), None)


def takes_an_opening(table: Table, attacker: Character, target: Character, mods: Mods) -> bool:
    """Whether an attack is the free one at an enemy who has just shot or broken away. Refuses it at anyone else."""
    talent = free_attack(table.book) if mods.modifiers else None
    if talent is None or all(each.name != talent.name for each in mods.modifiers):
        return False
    fight = street.line_of(table, attacker, target)
    opener = street.openings(fight).get(attacker.number) if fight else None
    # An attack on a foe meets the part that shields it.
    if not (fight and opener and opener in (target.number, fight.fighter(target).part_of)):
        raise Refusal(
            f"{target.name} has left {attacker.name} no opening. "
            f"On a line, {talent.name} comes straight after an enemy beside you shoots or moves away."
        )
    return True


def settle_openings(table: Table, attacker: Character, weapon: Weapon, *, took_one: bool) -> None:
    """Use up the opening that an attack took, or leave one to the enemies beside a shooter."""
    fight = street.line_of(table, attacker)
    if fight and took_one:
        with table.ledger.because(TURN):
            fight.set(openings=fight.state.openings.delete(attacker.number))
    elif fight and weapon.skill is Skill.BALLISTICS:
        street.leave_an_opening(fight, attacker, street.engaging(fight, attacker))
