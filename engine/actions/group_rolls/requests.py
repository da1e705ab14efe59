"""The GM asks for a roll."""

from engine import limits
from engine.errors import Refusal
from engine.mechanics import boards
from engine.mechanics.group_rolls import tallies
from engine.mechanics.group_rolls.rollers import rollers
from engine.mechanics.group_rolls.tallies import Tally
from engine.mechanics.rolls.declaring import ParsedRoll, declare
from engine.records.board import Request
from engine.table.permissions import GM, action
from engine.table.table import Table
from engine.text.checks import parse_check
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


@action(GM, "ask for rolls")
def ask(
    table: Table,
    check: str,
    *,
    tn: str | None = None,
    mods: str | None = None,
    who: str | None = None,
    note: str | None = None,
) -> Tally:
    intent, asked = (
        ParsedRoll(parse_check(check), parse_tn(tn), parse_mods(mods, table.edition)),
        rollers(table, who),
    )
    if intent.mods.without:
        raise Refusal("Sheets differ, so a request can't use without. Each roller can, under Options.")
    for character in table.people(asked).values():
        declare(table.edition, character, intent)  # refused now, not at each tap
    state = Request(
        check=intent.check, tn=intent.tn, modifiers=intent.mods.modifiers, unskilled=intent.mods.unskilled, who=asked
    )
    entry = boards.open_board(table, "Roll requested", state, note=free_text(note, "A note", limits.NOTE))
    return tallies.tally(table, entry.number)
