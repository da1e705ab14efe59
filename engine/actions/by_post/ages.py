"""Since when the game has waited for something. It is read from the log, so it needs no deadline."""

from engine.actions.by_post.waits import Need, Wait
from engine.actions.group_rolls.digests import interval_of
from engine.actions.scenes.name_lists import MOST_ROLLERS
from engine.records.board import Fight
from engine.records.changes import BoardChange, TrackChange
from engine.records.entry import Entry
from engine.rules.sheets.tracks import Track
from engine.store.log import history, story
from engine.store.mapping import BOARDS, ENTRIES
from engine.store.schema import THE_POOL
from engine.table.table import Table


def since(table: Table, wait: Wait) -> float:
    """Return the time at which a wait began."""
    return max(each.created_at for each in (wait.card, *_began_in(table, wait)) if each)


def _began_in(table: Table, wait: Wait) -> list[Entry | None]:
    """List the entries, besides its card's own, of which the latest began a wait."""
    rows, card = table.rows, wait.card
    match wait.need:
        case Need.TURN | Need.END:
            board = rows.get(BOARDS, card.number)
            assert board and isinstance(board.state, Fight)
            return [rows.get(ENTRIES, each or None) for each in (board.state.turn_started_in, board.state.last_action)]
        case Need.CHOICE:
            return [rows.get(ENTRIES, wait.stage or None)]
        case Need.BEGIN | Need.REVEAL:
            return [*history.latest_rolls_on(rows, card.number, 1)]
        case Need.ROLL if wait.stage > 1:
            latest = story.latest_on_board(rows, card.number, 2 * MOST_ROLLERS)
            return [next((each for each in latest if _ends_an_interval(each, wait.stage)), None)]
        case Need.COST | Need.BENEFIT:
            return [rows.get(ENTRIES, card.roll.revision or None)]
    return []


def _ends_an_interval(entry: Entry, present: int) -> bool:
    """Whether an entry on an extended check is a roll from before the present interval, or a GM's ending of one."""
    if entry.kind == "roll":
        return interval_of(entry) < present
    states = ((each.before, each.after) for each in entry.changes if isinstance(each, BoardChange))
    return any(getattr(old, "intervals_ended", 0) != getattr(new, "intervals_ended", 0) for old, new in states)


def last_raised(table: Table, character: int | None, track: Track) -> Entry | None:
    """Return the latest entry within reach that raised a character's track, or with None the Tension Pool."""
    for entry in history.moving_since(table.rows, character or THE_POOL, track, story.out_of_reach(table.rows)):
        own = (each for each in entry.standing if isinstance(each, TrackChange) and each.character == character)
        if any(each.track is track and each.after > each.before for each in own):
            return entry
    return None
