"""What each fighter chooses to do in a rehearsal. What comes of it is up to the real actions."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions.attacks import guns
from engine.actions.turns.fights import ActiveFight
from engine.content.weapons import UNARMED
from engine.records.character import Character
from engine.rules.combat.count import CLEAR_A_JAM, MANUAL_RELOAD
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.mettle import Stance
from engine.rules.sheets.tracks import FALLEN

CRAWL = "Crawl"  # It is the slower of a Downed character's two actions, so they bleed the least.
WHEN_ASKED: Stance = "react when Wounded"
IN_WORDS = (
    "Everyone attacks with the weapon in hand, and reloads or clears a jam when they must.",
    "The party goes for the foe with the least Vitality. Foes pick at random, and spare the Downed.",
    "Reactions follow each standing answer; “ask me” reacts when Wounded.",
    "No range, Aim, cover, Talents, Pushes, Critical benefits, treatment or retreat, and the pool is never rolled.",
)


class Strike(NamedTuple):
    target: Character
    weapon: Weapon


def is_standing(character: Character) -> bool:
    return character.health not in FALLEN


def weapon_of(character: Character) -> Weapon:
    """Return the weapon that a fighter uses throughout: the one in hand, or else the first carried, or fists."""
    return next(iter(guns.carried_weapons(character)), UNARMED)


def choose(fight: ActiveFight, character: Character, weapon: Weapon, enemies: Sequence[Character]) -> Strike | str:
    """Pick a fighter's action: a strike at one of the standing `enemies`, or the name of a plain action."""
    if not is_standing(character):
        return CRAWL
    gun = guns.gun(fight, character, weapon)
    if gun and (gun.jammed or gun.is_empty):
        return CLEAR_A_JAM if gun.jammed else MANUAL_RELOAD
    if character.npc:
        return Strike(enemies[fight.table.roller(1, len(enemies))[0] - 1], weapon)
    return Strike(min(enemies, key=lambda each: each.vitality), weapon)
