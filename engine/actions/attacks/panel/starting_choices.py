"""What the attack panel starts from: the character's last attack, but nothing that would cost them again."""

from engine.actions.attacks.last_attack import LastAttack, of_entry
from engine.actions.turns import fights
from engine.records.changes import SheetChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.rules.combat.grapples import GRAPPLING
from engine.store.log import history, recent
from engine.table.table import Table

ENTRIES_SEARCHED = 50


def last_attack(table: Table, attacker: Character) -> LastAttack | None:
    """Return a character's last attack, or None if it was in another fight, or in one that is over."""
    rolls = recent.rolls_of(table.rows, attacker.number, table.viewer, ENTRIES_SEARCHED)
    entry, fight = next(filter(_is_an_attack, rolls), None), fights.fight_of(table, attacker)
    if entry is None or entry.board != (fight.board.number if fight else None):
        return None
    return of_entry(table, attacker, entry)


def _is_an_attack(entry: Entry) -> bool:
    return isinstance(entry.roll.purpose, Attack) and entry.roll.purpose.weapon != GRAPPLING


def has_drawn_since(table: Table, attacker: Character, last: LastAttack) -> bool:
    """Whether the weapon in the character's hand has changed since that attack."""
    later = history.page(table.rows, None, attacker.number, last.entry, ENTRIES_SEARCHED, older=False)
    changes = (change for entry in later if entry.kind != "undo" and not entry.undone_by for change in entry.changes)
    return any(
        isinstance(each, SheetChange) and each.character == attacker.number and each.before.weapon != each.after.weapon
        for each in changes
    )
