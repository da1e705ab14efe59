"""Roll a check, or roll one again."""

from engine.actions.rolls import making, repeating, saved_lines
from engine.actions.rolls.declaring import ParsedRoll, RollInput
from engine.actions.rolls.roll_state import RollView, own_roll, view
from engine.errors import Refusal
from engine.records.entry import Audience
from engine.store.log import history
from engine.table import access
from engine.table.permissions import OWNER, action
from engine.table.table import Table, secret_audience

DOUBLE_TAP_SECONDS = 2


@action(OWNER)
def roll(table: Table, typed: RollInput) -> RollView:
    """Roll a typed check for the actor's character, or bare dice if they have none."""
    character = access.playable_if_any(table, typed.character)
    intent, secret = saved_lines.read(table, character, typed)
    return view(table, making.make(table, character, intent, note=intent.note, audience=_audience(table, secret)))


def _audience(table: Table, secret: bool) -> Audience:
    return secret_audience(table) if secret else "all"


@action(OWNER)
def again(table: Table, number: int) -> RollView:
    """Roll again with the same check, TN, modifiers and note, but nothing that was spent or banked the first time."""
    entry, character = own_roll(table, number)
    if entry.roll.hidden:
        raise Refusal(f"#{number} waits for the GM's Reveal, so it can't be rolled again yet.")
    repeats = history.repeats_of(table.rows, number)
    if repeats and table.now - repeats[-1].created_at < DOUBLE_TAP_SECONDS:
        raise Refusal(
            f"That was rolled again just now, as #{repeats[-1].number}. If you mean a third roll, press once more."
        )
    first = entry.roll
    mods = repeating.kept_mods(table, first, character)
    intent = ParsedRoll(first.check, first.declaration.tn, mods, waived=first.left_out)
    audience = _audience(table, entry.audience != "all")
    return view(table, making.make(table, character, intent, note=entry.note, audience=audience, parent=number))
