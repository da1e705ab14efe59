"""Make a roll: pay for it, throw the dice and apply what follows."""

from dataclasses import dataclass

from engine import limits
from engine.actions import cast, costs, mettle
from engine.actions.cast import Named
from engine.actions.declaring import Intent, Stakes, declare
from engine.actions.roll_state import RollView, own_roll, view
from engine.actions.settling import settle
from engine.actions.table import Table
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.entry import Audience, Entry
from engine.records.roll import Purpose, Roll
from engine.rules.catalog import AIM, priced
from engine.rules.resolve import throw
from engine.store import history
from engine.text.checks import parse_check
from engine.text.modifiers import Mods, parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text

DOUBLE_TAP_SECONDS = 2


@dataclass(frozen=True, kw_only=True)
class Typed:
    """A roll as it is typed into a command."""

    check: str = ""
    tn: str | None = None
    mods: str | None = None
    stakes: Stakes = Stakes()
    note: str | None = None
    character: Named = None
    secret: bool = False


def read(table: Table, typed: Typed) -> Intent:
    return Intent(parse_check(typed.check), parse_tn(typed.tn), parse_mods(typed.mods, table.edition), typed.stakes)


def roll(table: Table, typed: Typed) -> RollView:
    character, note = cast.played_if_any(table, typed.character), free_text(typed.note, "A note", limits.NOTE)
    return view(table, make(table, character, read(table, typed), note=note, audience=_audience(table, typed.secret)))


def _audience(table: Table, secret: bool) -> Audience:
    return "all" if not secret else "gm" if table.is_gm else "roller"


def again(table: Table, number: int) -> RollView:
    """The same check, TN and circumstances; never what was spent or banked for the first roll."""
    entry, character = own_roll(table, number)
    repeats = history.repeats_of(table.rows, number)
    if repeats and table.now - repeats[-1].created_at < DOUBLE_TAP_SECONDS:
        raise Refusal(
            f"That was rolled again just now, as #{repeats[-1].number}. If you mean a third roll, press once more."
        )
    first = entry.roll
    typed = (each for each in first.declaration.modifiers if not each.automatic and each.source != AIM)
    mods = Mods(
        tuple(priced(each, table.edition) for each in typed), first.declaration.unskilled and bool(first.check.dice)
    )
    intent = Intent(first.check, first.declaration.tn, mods, waived=first.left_out)
    return view(
        table, make(table, character, intent, audience=_audience(table, entry.audience != "all"), parent=number)
    )


def make(
    table: Table,
    who: Character | None,
    intent: Intent,
    *,
    note: str = "",
    audience: Audience = "all",
    parent: int | None = None,
    board: int | None = None,
    purpose: Purpose | None = None,
) -> Entry:
    made = cast_dice(table, who, intent, purpose)
    return record(table, who, made, note=note, audience=audience, parent=parent, board=board)


def cast_dice(table: Table, who: Character | None, intent: Intent, purpose: Purpose | None = None) -> Roll:
    """Check and pay the stakes, and throw. Nothing follows from the dice until the roll is recorded."""
    declared = declare(table.edition, who, intent)
    costs.require_affordable(who, intent.stakes)
    dice = throw(declared.declaration, table.roller)
    if who:
        costs.pay_stakes(table, who, intent.stakes)
        table.ledger.set_field(who, "open_roll", table.ledger.entry_number)
        mettle.take_turn_by_rolling(table, who)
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
    if who and who.npc and audience == "all":
        who.revealed = True
    return table.log("Roll", who, kind="roll", detail=settled, note=note, audience=audience, parent=parent, board=board)
