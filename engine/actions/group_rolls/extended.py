"""Start an extended check."""

from engine import limits
from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import Tally
from engine.actions.scenes.name_lists import rollers
from engine.errors import Refusal
from engine.records.board import Extended
from engine.table import boards
from engine.table.permissions import GM, action
from engine.table.table import Table
from engine.text.checks import parse_check
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


@action(GM, "start an extended check")
def start(
    table: Table,
    name: str,
    threshold: int,
    limit: int,
    *,
    tn: str | None = None,
    check: str | None = None,
    who: str | None = None,
    interval: str | None = None,
    steps: bool = False,
) -> Tally:
    """Open an extended check, which must reach `threshold` progress within `limit` intervals."""
    if not (1 <= threshold <= limits.FIGURE and 1 <= limit <= limits.FIGURE):
        raise Refusal(f"The threshold and the limit each run from 1 to {limits.FIGURE}.")
    state = Extended(
        threshold=threshold,
        limit=limit,
        tn=parse_tn(tn),
        check=parse_check(check) if check else None,
        who=rollers(table, who),
        interval_name=free_text(interval, "An interval", limits.NAME),
        steps=steps,
    )
    entry = boards.open_board(table, "Extended check", state, note=free_text(name, "A name", limits.NAME))
    return tallies.tally(table, entry.number)
