"""The GM asks for a roll."""

from engine import limits
from engine.actions import boards, tallies
from engine.actions.declaring import Intent, declare
from engine.actions.rollers import rollers
from engine.actions.table import Table
from engine.actions.tallies import Tally
from engine.errors import Refusal
from engine.records.board import Request
from engine.text.checks import parse_check
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


def ask(
    table: Table,
    check: str,
    *,
    tn: str | None = None,
    mods: str | None = None,
    who: str | None = None,
    note: str | None = None,
) -> Tally:
    table.require_gm("ask for rolls")
    intent, asked = (
        Intent(parse_check(check), parse_tn(tn), parse_mods(mods, table.edition)),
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
