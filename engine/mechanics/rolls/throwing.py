"""Pay for a roll, throw its dice and apply what follows."""

from engine.mechanics.combat import reactions
from engine.mechanics.rolls import costs, roll_state
from engine.mechanics.rolls.consequences import settle, with_upkeep
from engine.mechanics.rolls.declaring import ParsedRoll, declare
from engine.mechanics.rolls.roll_state import RolledInSecret
from engine.records.character import Character
from engine.records.entry import Audience, Entry
from engine.records.roll import Purpose, Roll
from engine.rules.resolve import throw
from engine.table.table import Table


def make(
    table: Table,
    who: Character | None,
    intent: ParsedRoll,
    *,
    note: str = "",
    audience: Audience = "all",
    parent: int | None = None,
    board: int | None = None,
    purpose: Purpose | None = None,
) -> Entry:
    made = pay_and_throw(table, who, intent, purpose)
    return record(table, who, made, note=note, audience=audience, parent=parent, board=board)


def pay_and_throw(table: Table, who: Character | None, intent: ParsedRoll, purpose: Purpose | None = None) -> Roll:
    """Check and pay the stakes, and throw. Nothing follows from the dice until the roll is recorded."""
    declared = declare(table.edition, who, intent)
    costs.require_affordable(who, intent.stakes)
    dice = throw(declared.declaration, table.roller)
    if who:
        costs.pay_stakes(table, who, intent.stakes)
        table.ledger.set_field(who, "open_roll", table.ledger.entry_number)
        reactions.take_turn_by_rolling(table, who)
    return Roll(**vars(declared), spark=intent.stakes.blaze, purpose=purpose, dice=dice)


def record(
    table: Table,
    who: Character | None,
    made: Roll,
    *,
    note: str = "",
    audience: Audience = "all",
    parent: int | None = None,
    board: int | None = None,
) -> Entry:
    settled, _ = settle(table, who, None, made)
    entry = table.log(
        "Roll", who, kind="roll", detail=settled, note=note, audience=audience, parent=parent, board=board
    )
    entry.detail = with_upkeep(settled, entry.changes[len(settled.standing) :])
    if audience == "roller":
        table.news.append(RolledInSecret(roll_state.view(table, entry)))
    return entry
