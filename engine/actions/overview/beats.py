"""Which entries are part of the story, as against its bookkeeping, and which of them are someone's taking part."""

from engine.actions.by_post.answered import PASSES
from engine.actions.overview import recap
from engine.records.board import BoardState, Contest, Extended, Fight, PendingAttack, Request, Scene
from engine.records.changes import (
    TURN,
    BoardChange,
    ConditionChange,
    FieldChange,
    MemoryChange,
    SheetChange,
    TrackChange,
    is_of_orders,
)
from engine.records.entry import CAMP, NEW_SESSION, ORDERS_DROPPED, Entry
from engine.records.journal import CLOCK_FULL, WRITTEN
from engine.records.talents import TalentUse
from engine.rules.combat.count import WAIT
from engine.store.mapping import BOARDS
from engine.table import secrecy
from engine.table.secrecy import HealthChange
from engine.table.table import Table


def is_told(table: Table, entry: Entry) -> bool:
    """Whether an entry is part of the story.

    It is judged by what the actor may know of it, so that no line appears only because of a secret.
    """
    if entry.unpressed:  # The first only heads the answers, and passing up a choice changes nothing.
        return entry.part_of is not None and entry.title != PASSES
    if entry.detail or entry.kind == "notice" or entry.title in (NEW_SESSION, CAMP, ORDERS_DROPPED):
        return True
    if entry.title in (WRITTEN, CLOCK_FULL):
        return entry.audience == "all"
    if _keeps_its_sheet(entry) and not _took_a_turn(entry):
        return False
    known = secrecy.redacted(table, table.viewer, entry)
    mattering = [each for each in known.changes if _matters(table, each)]
    if _took_a_turn(known) or not known.changes or any(isinstance(each, BoardChange) for each in mattering):
        return True
    return bool(mattering) and recap.is_play(known)


def is_an_act(table: Table, entry: Entry) -> bool:
    """Whether whoever made an entry took part in the story by it, and so has read up to there.

    Keeping a sheet, giving an order, answering on a roll's card and a GM's secret preparations are not taking part.
    """
    if entry.audience == "gm" or entry.kind == "revision":
        return False
    opened = _state(table, entry.number) if entry.board == entry.number else None
    is_a_deed = entry.kind in ("roll", "speech") or isinstance(entry.detail, TalentUse) or _took_a_turn(entry)
    return is_a_deed or isinstance(opened, PendingAttack) or _is_worth_telling(opened)


def is_on_orders(table: Table, entry: Entry) -> bool:
    """Whether the bot took this turn for a player because they had ordered it."""
    who = table.person(entry.character)
    if entry.actor_id or who is None or who.npc or not (entry.part_of and _took_a_turn(entry)):
        return False
    return entry.title != WAIT or any(map(is_of_orders, entry.changes))


def _keeps_its_sheet(entry: Entry) -> bool:
    """Whether an entry makes or edits the sheet of the character that it is about."""
    own = (each for each in entry.changes if each.character == entry.character)
    return any(
        isinstance(each, SheetChange) or (isinstance(each, FieldChange) and each.field == "deleted") for each in own
    )


def _took_a_turn(entry: Entry) -> bool:
    return any(each.cause == TURN for each in entry.changes)


def _state(table: Table, number: int) -> BoardState | None:
    board = table.rows.get(BOARDS, number)
    return board.state if board else None


def _is_worth_telling(opened: BoardState | None) -> bool:
    """Whether to tell that a board opened. An attack and a roll to resist are told by their dice."""
    return isinstance(opened, Scene | Fight | Contest | Extended) or (isinstance(opened, Request) and not opened.demand)


def _matters(table: Table, change: object) -> bool:
    """Whether a change is one that the characters would notice."""
    match change:
        case MemoryChange():
            return change.before.burnt != change.after.burnt
        case BoardChange(after=True):
            return _is_worth_telling(_state(table, change.board))
        case BoardChange(after=False):
            return isinstance(_state(table, change.board), Scene | Fight)
        case BoardChange(before=Fight() as before, after=Fight() as after):
            return before.begun != after.begun or not before.fighters.keys() <= after.fighters.keys()
    return isinstance(change, TrackChange | ConditionChange | HealthChange)
