"""What waits on a character who is Away, apart from their turn. It is answered as soon as it begins to wait."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from engine.actions.by_post import calls, safe_answers, waits
from engine.actions.by_post.waits import Need, Wait
from engine.actions.turns import deaths, fights
from engine.records.board import Fight
from engine.records.changes import BoardChange, Change, FieldChange
from engine.records.revisions import RevisionKind
from engine.store import board_lists, roster
from engine.store.log import history
from engine.store.mapping import BOARDS
from engine.table.table import Table

_NEEDS = safe_answers.ANSWERABLE - {Need.TURN}  # Their turns are played in the one loop with the foes'.


def due(table: Table) -> dict[int | None, tuple[int, ...]]:
    """At the end of an action, list by channel the cards that it has left waiting on someone who is Away.

    Only cards that it touched are looked at, so a plain roll costs nothing, and an answer that the GM has undone stays
    undone while play goes on around it. Their boards are marked until then, so that a restart finds them.
    """
    return _by_channel(table, _touched(table))


def offers_unanswered(table: Table) -> dict[int | None, tuple[int, ...]]:
    """List by channel the rolls whose offered cost a crash left unanswered. A roll has no board to mark.

    An offer that anything has followed, such as an answer that the GM undid, is not one of them.
    """
    away = (each for each in roster.party(table.rows) if each.away and each.open_roll)
    costs = (each for each in waits.on_characters(table, away) if each.need is Need.COST)
    return _by_channel(
        table, (each for each in costs if history.last_revised_by(table.rows, each.card.number) == RevisionKind.OFFER)
    )


def _by_channel(table: Table, found: Iterable[Wait]) -> dict[int | None, tuple[int, ...]]:
    cards: dict[int | None, dict[int, None]] = {}
    for wait in _of_the_away(table, found):
        cards.setdefault(wait.card.channel_id or table.actor.channel_id, {})[wait.card.number] = None
        _mark(table, [wait.card.number], goes_on=True)
    return {channel_id: tuple(numbers) for channel_id, numbers in cards.items()}


def give(table: Table, cards: Collection[int]) -> None:
    """Answer all that these cards still wait for from those who are Away."""
    _mark(table, cards, goes_on=False)
    left = safe_answers.give(table, _awaited_by(table, cards), safe_answers.AWAY)
    calls.leave_to_the_gm(table, [each for each in left if waits.still_waits(table, each)])


def leave(table: Table, cards: Collection[int]) -> None:
    """Leave these cards to the GM, so that nothing is tried twice."""
    _mark(table, cards, goes_on=False)
    calls.leave_to_the_gm(table, _awaited_by(table, cards))


def _awaited_by(table: Table, cards: Collection[int]) -> list[Wait]:
    return _of_the_away(table, (wait for number in cards for wait in waits.of_a_card(table, number)))


def _mark(table: Table, cards: Collection[int], *, goes_on: bool) -> None:
    for board in filter(None, (table.rows.get(BOARDS, number) for number in cards)):
        if board.goes_on != goes_on and not isinstance(board.state, Fight):  # A fight's mark is for its turns.
            board.goes_on = goes_on


def _of_the_away(table: Table, found: Iterable[Wait]) -> list[Wait]:
    answerable = (each for each in found if each.need in _NEEDS and each.player and each.card.audience == "all")
    return [each for each in answerable if (who := table.person(each.character)) and who.away]


def _touched(table: Table) -> Iterator[Wait]:
    """Yield what is waited for by the cards that this action touched, if they name anyone who is Away."""
    changes = [change for entry in table.entries for change in entry.changes]
    if gone := {
        each.character for each in changes if isinstance(each, FieldChange) and each.field == "away" and each.after
    }:
        yield from (each for each in waits.everything(table) if each.character in gone)
    for entry in table.entries:
        if entry.title == RevisionKind.OFFER and entry.parent:
            yield from waits.of_a_card(table, entry.parent)
    for board in filter(None, (table.rows.get(BOARDS, number) for number in sorted(_boards_touched(table, changes)))):
        if board.open and any(each.away for each in table.people(board.state.characters).values()):
            yield from waits.of_a_board(table, board)


def _boards_touched(table: Table, changes: Sequence[Change]) -> set[int]:
    """Return the boards that this action used or changed, or took a roller from."""
    if not (table.entries or table.actor.user_id):  # The bot is looking for what a crash cut short.
        return {each.number for each in board_lists.unsettled(table.rows) if each.goes_on}
    numbers = {each.board for each in table.entries if each.board}
    numbers |= {each.board for each in changes if isinstance(each, BoardChange)}
    left = {each.character for each in changes if each.character and _is_a_departure(table, each)}
    numbers |= set(board_lists.open_naming(table.rows, left))
    # A roll to resist can open a choice in a fight.
    return numbers | {each.board.number for each in fights.running(table)} if numbers else numbers


def _is_a_departure(table: Table, change: Change) -> bool:
    is_a_deletion = isinstance(change, FieldChange) and change.field == "deleted"
    return is_a_deletion or deaths.is_a_death_or_its_undoing(table, change)
