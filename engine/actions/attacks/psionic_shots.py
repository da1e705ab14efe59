"""What channeling a Talent needs, and the psionic Talents that are fired from a gun."""

from engine.actions.attacks import drawing, guns
from engine.actions.characters import costs
from engine.actions.effects import dispelling, resonance, talent_costs
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.talents import Channeling, Shot
from engine.rules.combat.channeling import RANKS
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Special
from engine.rules.effects.targets import ONE
from engine.rules.sheets.skills import Attribute
from engine.rules.sheets.talents import Talent
from engine.table.table import Table


def owned(table: Table, character: Character) -> dict[str, Talent]:
    """Return a character's Talents that are fired from a gun, by name."""
    return {each.name: each for each in table.book.talents_of(character.sheet) if each.is_a_shot}


def channeling_of(
    table: Table, character: Character, talent: Talent, target: Character | None, resonant: bool | None = None
) -> Channeling:
    """Describe the channeling of a Talent, or refuse if the character cannot channel it now.

    `resonant` overrules the Resonance that was tracked.
    """
    if (echo := character.sheet.attribute(Attribute.ECHO)) < talent.rank:
        raise Refusal(f"Rank {talent.rank} needs ECHO {talent.rank}, and {character.name} has ECHO {echo}.")
    costs.require_nothing_owed(character, "channeling")
    dispelling.require_unhindered(table, character, talent, None if talent.is_an_answer else target)
    return Channeling(
        talent.rank,
        resonance.is_resonant(character, talent.name) if resonant is None else resonant,
        talent=talent.name,
        target=target.number if target else None,
        free=talent_costs.has_a_free_use(character, talent),
        spared=talent_costs.channels_freely(table, character),
    )


def shot_of(talent: Talent, channeling: Channeling, gun: Weapon, tn: int | None = None) -> Shot:
    """Describe a channeled Talent as a shot from this gun. `tn` takes the place of the Rank's least TN."""
    _require_a_gun(talent, gun)
    return Shot(
        cast=channeling,
        least_tn=RANKS[talent.rank].tn if tn is None else tn,
        tempo=talent.tempo if talent.weapon_tempo else 0,
    )


def fire_untargeted(table: Table, character: Character, talent: Talent, gun: Weapon) -> None:
    """Fire a psionic shot that has no target. In a fight it still draws the gun and uses a round."""
    _require_a_gun(talent, gun)
    if talent.targets != ONE:
        raise Refusal(f"{talent.name} needs a target. Name one or more in target.")
    fight = fights.fight_of(table, character)
    guns.require_ready(fight, character, gun)
    drawing.draw_if_needed(fight, character, gun, free=any(Special.DRAWS in each.do.special for each in talent.rules))
    guns.fire(fight, character, gun)


def _require_a_gun(talent: Talent, weapon: Weapon) -> None:
    if not is_a_gun(weapon):
        raise Refusal(f"{talent.name} is a shot, and needs a gun. Draw one, or name one in /channel's weapon option.")
