"""Change weapons as part of an attack, which then takes the Draw's time as well as its own."""

from collections.abc import Sequence

from engine.actions.attacks import guns
from engine.actions.characters import sheet_changes
from engine.actions.turns import turns
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.rules.combat.count import DRAW, TEMPOS
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.firing import Fired, has_special
from engine.rules.effects.moments import Special
from engine.table.bargains import BARGAIN
from engine.text.gear import equipment


def is_needed(fight: ActiveFight | None, character: Character, weapon: Weapon) -> bool:
    """Whether attacking with this weapon needs a Draw first. It never does outside a fight."""
    return fight is not None and guns.must_be_drawn(character, weapon)


def is_free(fired: Sequence[Fired]) -> bool:
    """Whether an attack with these rules draws its weapon in no time."""
    return has_special(fired, Special.DRAWS) or has_special(fired, Special.FREE_ATTACK)


def draw_if_needed(fight: ActiveFight | None, character: Character, weapon: Weapon, *, free: bool = False) -> bool:
    """Take the weapon in hand and unless it is `free` pay for it. Returns whether that was needed."""
    if not (fight and is_needed(fight, character, weapon)):
        return False
    sheet = equipment.holding(character.sheet, equipment.name_of_weapon(character.sheet, weapon) or "")
    equipment.require_room(sheet, character.sheet, character.name)
    with fight.table.ledger.because(BARGAIN):
        sheet_changes.refit(fight.table, character, sheet)
        guns.take_the_readiest(fight, character)
    if not free:
        turns.spend(fight, character, DRAW, TEMPOS[DRAW])
    return True
