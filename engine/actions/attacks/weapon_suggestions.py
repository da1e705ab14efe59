"""Autocomplete for weapons."""

import re
from contextlib import suppress

from engine.actions.attacks import explosives, guns
from engine.actions.turns import turns
from engine.errors import Refusal
from engine.rules.combat.weapons import Weapon
from engine.table.permissions import ANYONE, query
from engine.table.table import Table
from engine.text.gear.weapons import TABLE, parse_weapon, weapon_label, weapon_text
from engine.text.tidy import key, one_line


@query(ANYONE)
def weapons_of(table: Table, typed: str, named: str | None = None) -> list[str]:
    """Suggest weapons: those that the attacker carries, and then the table's."""
    carried: list[Weapon] = []
    with suppress(Refusal):
        attacker = turns.acting(table, named)
        carried = [*guns.carried_weapons(attacker), *explosives.carried(table, attacker)]
    own = [_carried_label(each) for each in carried if key(typed) in key(weapon_text(each, ""))]
    return list(dict.fromkeys([*own, *weapons(typed)]))


def _carried_label(weapon: Weapon) -> str:
    """Label a weapon so that it reads back the same: with its figures, unless it is the table's own."""
    if weapon.kind == "explosive":
        return weapon.name
    return weapon_label(weapon) if TABLE.exact(weapon.name) == weapon else weapon_text(weapon, "")


def weapons(typed: str) -> list[str]:
    """Suggest the table's weapons, or the text itself if it gives a weapon's figures."""
    with suppress(Refusal):
        if re.search(r"\d", typed) and parse_weapon(typed):
            return [one_line(typed)]
    return [weapon_label(each) for each in TABLE.suggest(typed)]
