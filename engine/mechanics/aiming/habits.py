"""What the attack panel starts from: the character's last attack, but nothing that would cost them again."""

from dataclasses import replace

from engine.content.talents import TALENTS
from engine.mechanics.combat import fights, repeats
from engine.mechanics.combat.repeats import LastAttack
from engine.mechanics.talents import boosts, paying
from engine.records.changes import SheetChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Attack
from engine.rules.combat.grapples import GRAPPLING
from engine.store import history, recent
from engine.table.table import Table
from engine.text import modifier_lists

ENTRIES_SEARCHED = 50


def last_attack(table: Table, attacker: Character) -> LastAttack | None:
    """None if it was in another fight, or in one that is over."""
    rolls = recent.rolls_of(table.rows, attacker.number, table.actor.user_id, ENTRIES_SEARCHED)
    entry, fight = next(filter(_is_an_attack, rolls), None), fights.fight_of(table, attacker)
    if entry is None or entry.board != (fight.board.number if fight else None):
        return None
    last = repeats.of_entry(table, attacker, entry)
    used = {each.talent: _costs_nothing(attacker, each.talent) for each in entry.roll.boosts}
    kept = [modifier_lists.without(last.mods, used), *(name for name, is_free in used.items() if is_free)]
    return replace(last, mods=", ".join(filter(None, kept)))


def _is_an_attack(entry: Entry) -> bool:
    return isinstance(entry.roll.purpose, Attack) and entry.roll.purpose.weapon != GRAPPLING


def _costs_nothing(attacker: Character, name: str) -> bool:
    """A lasting boost is free only for the scene that it was paid in."""
    return boosts.is_free(attacker, name) and (not TALENTS[name].lasts or paying.is_paid_ahead(attacker, TALENTS[name]))


def has_drawn_since(table: Table, attacker: Character, last: LastAttack) -> bool:
    """Whether another weapon has come to hand."""
    later = history.page(table.rows, None, attacker.number, last.entry, ENTRIES_SEARCHED, older=False)
    changes = (change for entry in later if entry.kind != "undo" and not entry.undone_by for change in entry.changes)
    return any(
        isinstance(each, SheetChange) and each.character == attacker.number and each.before.weapon != each.after.weapon
        for each in changes
    )
