"""The GM judges a roll's dice again, against another TN or other modifiers."""

from dataclasses import replace

from engine.errors import Refusal
from engine.mechanics.rolls import roll_state
from engine.mechanics.rolls.declaring import leave_out
from engine.mechanics.rolls.revising import Revised, revise
from engine.records.changes import TrackChange
from engine.records.character import Character
from engine.records.roll import RevisionKind, Roll
from engine.rules.checks import dice_count
from engine.rules.editions import EDITIONS
from engine.rules.sheets.tracks import Track
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.permissions import GM, action
from engine.table.table import Table
from engine.text.modifier_names import written
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn


@action(GM, "fix a roll")
def fix(table: Table, number: int, tn: str | None = None, mods: str | None = None) -> Revised:
    """`mods` takes the place of the modifiers that were typed; the sheet's own stay."""
    named = table.rows.get(ENTRIES, number)
    entry = roll_state.stored_roll(
        table, named.parent if named and named.parent and named.kind == "revision" else number
    )
    who, roll = access.numbered(table, entry.character) if entry.character else None, entry.roll
    if entry.undone_by:
        raise Refusal(f"#{entry.number} has been undone, so there is nothing to fix.")
    if roll.benefit or roll.accepted or _paid_for(table, who, roll):
        raise Refusal(f"A benefit, a cost or a burn was already chosen from #{entry.number}. Undo that first.")
    fixed = replace(roll, declaration=replace(roll.declaration, tn=parse_tn(tn, roll.declaration.tn)))
    if mods:
        fixed = _with_mods(fixed, mods)
    if fixed.declaration.terms.dice != len(roll.dice):
        typed = ", ".join(written(each) for each in roll.declaration.modifiers if not each.automatic) or "none"
        raise Refusal(
            f"That would make it {dice_count(fixed.declaration.terms.dice)}, not {len(roll.dice)}, and a "
            "fix keeps the dice. "
            f"Your mods replace the typed ones ({typed}), so repeat those that stay. "
            "For another pool, undo and roll again."
        )
    if fixed == roll:
        raise Refusal("Give a different tn, or different mods. To drop every typed modifier, use mods: none.")
    return revise(table, entry, who, RevisionKind.FIX, replace(fixed, offer=None))


def _paid_for(table: Table, who: Character | None, roll: Roll) -> bool:
    debts = (each for each in roll.standing if isinstance(each, TrackChange) and each.track is Track.OWED)
    return who is not None and any(debt.at < table.ledger.generation(who, Track.OWED) for debt in debts)


def _with_mods(roll: Roll, text: str) -> Roll:
    old = roll.declaration
    mods = parse_mods(text, EDITIONS[old.edition])
    kept, left_out = leave_out([*(each for each in old.modifiers if each.automatic), *roll.left_out], mods.without)
    unskilled = mods.unskilled if roll.check.dice else old.unskilled
    return replace(
        roll, left_out=left_out, declaration=replace(old, modifiers=(*kept, *mods.modifiers), unskilled=unskilled)
    )
