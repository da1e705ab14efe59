"""Roll dice that no rule follows from."""

from engine import limits
from engine.errors import Refusal
from engine.rules.plain_dice import roll_plain
from engine.table.permissions import ANYONE, action
from engine.table.table import Report, Table, secret_audience
from engine.text.rolls.plain_dice import parse_plain_dice
from engine.text.tidy import free_text


@action(ANYONE)
def roll(table: Table, typed: str, note: str | None = None, *, secret: bool = False) -> Report:
    """Roll plain dice, such as `2d6+1`. As in other dice bots, a note may follow them after a #."""
    dice, _, comment = typed.partition("#")
    if comment.strip() and note:
        raise Refusal("That has two notes: one after the #, and one in note. Keep one.")
    handfuls, bonus = parse_plain_dice(dice)
    note = free_text(note or comment, "A note", limits.NOTE)
    audience = secret_audience(table) if secret else "all"
    return table.report(
        table.log("Dice", note=note, audience=audience, detail=roll_plain(handfuls, bonus, table.roller))
    )
