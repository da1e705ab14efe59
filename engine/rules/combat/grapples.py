"""The Count's Grapple, given a target, is an attack that holds in place of harming."""

from engine.rules.combat.count import GRAPPLE, TEMPOS
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.skills import Skill

GRAPPLING = Weapon(GRAPPLE, 0, TEMPOS[GRAPPLE], Skill.BRAWL, kind="melee")
