"""The weapon that stands for a Grapple, which is an attack that holds its target and does no harm."""

from engine.rules.combat.count import GRAPPLE, TEMPOS
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.skills import Skill

GRAPPLED = "Grappled"
GRAPPLING = Weapon(GRAPPLE, 0, TEMPOS[GRAPPLE], Skill.BRAWL, kind="melee")
