"""An entry's card as it should look now, and where it was posted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.actions.attacks import reaction_prompts
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.by_post import answered, calls
from engine.actions.by_post.answered import AnsweredFor
from engine.actions.campaign import ruptures
from engine.actions.fights import count_view
from engine.actions.fights.count_view import FightView
from engine.actions.group_rolls import contest_view, hidden_rolls
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.hidden_rolls import BoardRevealed
from engine.actions.group_rolls.tallies import Tally
from engine.actions.journal import notes
from engine.actions.journal.notes import NoteChanged, PostedNote
from engine.actions.rolls import roll_state
from engine.actions.rolls.revising import Applied, Revised, applied
from engine.actions.rolls.roll_state import RollView
from engine.actions.tactics import played_turns
from engine.actions.tactics.played_turns import FoesPlayed
from engine.actions.talents import using
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.board import WAITS_ON_NOBODY, Fight, PendingAttack, Request
from engine.records.campaign import GmCall
from engine.records.changes import TrackChange
from engine.records.entry import SELF_PLAY, THE_TABLE, Audience, Entry
from engine.records.purposes import Side
from engine.records.revisions import Revision, RevisionKind
from engine.rules.plain_dice import PlainRoll
from engine.rules.sheets.tracks import Track
from engine.rules.tension import PoolRoll
from engine.store.cards import postings
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.permissions import ANYONE, GM, query
from engine.table.table import Report, Table

View = (
    RollView
    | Tally
    | ContestView
    | Report
    | FightView
    | ReactionPrompt
    | Revised
    | BoardRevealed
    | Applied
    | FoesPlayed
    | AnsweredFor
    | PostedNote
    | NoteChanged
)


@dataclass(frozen=True)
class Posted:
    """A posted card: where it is, and what it should show now."""

    channel_id: int
    message_id: int
    view: View
    live: bool  # people still need its buttons


@query(ANYONE)
def posted(table: Table, number: int) -> Posted | None:
    """Return the newest posted copy of an entry's card, or None if it has none that can go out of date."""
    entry = table.rows.get(ENTRIES, number)
    if entry is None or entry.channel_id is None or entry.message_id is None:
        return None
    if entry.board and entry.audience != "all":  # Nothing of a secret board's is in any channel.
        return None
    # An attack's card takes its prompt's place, and gives it back when it is undone.
    prompt = table.rows.get(ENTRIES, entry.prompt) if entry.undone_by and not _contest_of(entry) else None
    view = view_of(table, prompt or entry)
    return None if view is None else Posted(entry.channel_id, entry.message_id, view, _is_waiting(view))


@query(ANYONE)
def every_copy(table: Table, number: int) -> list[Posted]:
    """List every posted card to redraw for an entry.

    Those are its own copies, the cards that offered a cost on it, and others that show it or close with it.
    """
    entry, copies = table.rows.get(ENTRIES, number), _copies(table, number)
    told_on = _copies(table, entry.part_of) if entry and entry.unpressed and entry.part_of else []
    if entry is None or entry.kind != "roll":
        return [*copies, *told_on]
    if contest := _contest_of(entry):
        # A press on a contest's card notes that message as the roll's too.
        shared = _copies(table, contest)
        messages = {each.message_id for each in shared}
        copies = [*shared, *(each for each in copies if each.message_id not in messages)]
    elif entry.prompt:  # A prompt that was posted again shows its attack's roll too.
        messages = {each.message_id for each in copies}
        copies += [each for each in _copies(table, entry.prompt) if each.message_id not in messages]
    for other in roll_state.reopened_beside(table, entry):
        copies += _copies(table, _contest_of(other) or other.number)
    return [*copies, *told_on]


def _contest_of(entry: Entry) -> int | None:
    """Return the number of the contest that this entry is a side's roll in, if it is one."""
    return entry.board if entry.kind == "roll" and isinstance(entry.roll.purpose, Side) else None


def _copies(table: Table, number: int) -> list[Posted]:
    """List an entry's posted cards, the newest first, and then the cards that offered a cost on it."""
    newest = posted(table, number)
    if newest is None:
        return []
    older = [each for each in postings.older_copies(table.rows, number) if each[1] != newest.message_id]
    copies = [
        newest,
        *(replace(newest, channel_id=channel, message_id=message, live=False) for channel, message in older),
    ]
    if isinstance(newest.view, RollView) and newest.view.entry.roll.revision:
        offers = (each for each in history.revisions_of(table.rows, number) if _is_an_offer(each))
        copies += filter(None, (posted(table, each.number) for each in offers))
    return copies


@dataclass(frozen=True)
class TurnCard:
    view: FightView
    channel_id: int | None
    message_id: int  # 0 if it has never been posted
    is_due: bool
    as_of: int  # the campaign's last entry
    pings: Sequence[int]  # those whom it has yet to ping, if it still waits on them
    gm: GmCall | None  # given while it waits on a GM who is not at the table


@query(ANYONE)
def turn_card(table: Table, number: int) -> TurnCard | None:
    """Return a fight's card as it should look now, and whether it has yet to be posted."""
    entry = table.rows.get(ENTRIES, number)
    view = view_of(table, entry) if entry else None
    if entry is None or not isinstance(view, FightView):
        return None
    campaign, pings = table.campaign, postings.due_pings(table.rows, number)
    gm = campaign.gm_call if calls.misses_the_gm(table, number) else None
    return TurnCard(
        view, entry.channel_id, entry.message_id or 0, pings is not None, campaign.last_entry, pings or (), gm
    )


@dataclass(frozen=True)
class Shown:
    view: View
    audience: Audience


@query(ANYONE)
def show(table: Table, number: int) -> Shown:
    """Return an entry's card, to post again. A revision's number stands for its roll, and a side's for its contest."""
    entry = table.rows.get(ENTRIES, number)
    if entry and entry.kind == "revision":
        entry = table.rows.get(ENTRIES, entry.parent)
    if entry and not entry.undone_by and (contest := _contest_of(entry)):
        entry = table.rows.get(ENTRIES, contest)
    view = view_of(table, entry) if entry and roll_state.visible(table, entry) else None
    if entry is None or view is None:
        raise Refusal(
            f"#{number} has no card to bring back. /show on its own lists those still open, and /log the rest."
        )
    if isinstance(view, FightView) and view.open:
        here = fights.fight_here(table)
        if here is None or here.board.number != number:
            raise Refusal(
                f"That fight belongs to another channel. Use /count show there, or /count end entry: {number} here."
            )
    if table.is_gm and entry.audience == "all" and not table.everyone.sees(entry):
        question = f"#{entry.number} is from a channel that not everyone here may be able to read."
        if table.choose(question, {"Show only me": False, "Post it here": True}):
            table.everyone = THE_TABLE  # Redaction now passes it through the wall.
    return Shown(view, entry.audience)


def view_of(table: Table, entry: Entry) -> View | None:
    """Work out what an entry's card shows now. Returns None for a card that never changes, such as a Push's."""
    if entry.kind == "roll":
        return roll_state.view(table, entry)
    if isinstance(entry.detail, Revision) and entry.detail.kind is RevisionKind.APPLY:
        return applied(table, entry)
    if notes.is_of_a_note(entry):
        return notes.card_of(table, entry)
    if entry.title in SELF_PLAY:
        return played_turns.view(table, entry)
    if answered.is_the_head(entry):
        return answered.view(table, entry)
    if entry.is_a_talent:
        return using.view(table, entry)
    if (board := table.rows.get(BOARDS, entry.number)) and not isinstance(board.state, WAITS_ON_NOBODY):
        if isinstance(board.state, Fight):
            return count_view.view(ActiveFight(table, board))
        if isinstance(board.state, PendingAttack):
            roll = table.rows.get(ENTRIES, board.state.roll)
            return (
                view_of(table, roll)
                if roll and roll.kind == "roll"
                else reaction_prompts.prompt_for(table, entry.number)
            )
        return contest_view.card_of(table, entry.number)
    if entry.kind == "notice" and (asked := table.rows.get(BOARDS, entry.parent)) and isinstance(asked.state, Request):
        return hidden_rolls.results(table, entry)
    if entry.undone_by or entry.kind == "speech" or isinstance(entry.detail, PlainRoll):
        return table.report(entry)
    is_a_redone_revision = entry.redone and entry.kind == "revision"
    if (_is_an_offer(entry) or is_a_redone_revision) and (roll := table.rows.get(ENTRIES, entry.parent)):
        return Revised(table.report(entry), roll_state.view(table, roll), [])
    if isinstance(entry.detail, PoolRoll):
        return ruptures.view(table, entry)
    return table.report(entry) if entry.kind == "change" and (entry.redone or _may_offer_a_burn(entry)) else None


def _is_an_offer(entry: Entry) -> bool:
    """Whether the entry is a GM's offer of success at a cost."""
    return isinstance(entry.detail, Revision) and entry.detail.kind is RevisionKind.OFFER


def _may_offer_a_burn(entry: Entry) -> bool:
    """Whether the entry left a Memory owed, so that its card may have a button to burn one."""
    owed = (each for each in entry.changes if isinstance(each, TrackChange) and each.track is Track.OWED)
    return any(each.after for each in owed)


def _is_waiting(view: View) -> bool:
    """Whether people still need this card's buttons."""
    match view:
        case RollView():
            return view.answer or bool(view.benefits) or view.burn
        case ContestView():
            return _is_waiting(view.tally) or any(map(_is_waiting, view.rolls))
        case ReactionPrompt() | FightView():
            return view.open
        case FoesPlayed():
            return view.answerable is not None
        case Report() | Revised() | BoardRevealed() | Applied() | AnsweredFor() | PostedNote() | NoteChanged():
            return False
    return view.open and bool(view.waiting)


@query(GM, "undo or fix")
def entry_on(table: Table, message_id: int) -> int:
    """Return the number of the entry that a posted message stands for.

    It goes by where cards were posted, since the # on a card from before an import may now be another entry's.
    """
    number = postings.entry_posted_as(table.rows, message_id)
    if number is None:
        raise Refusal(
            "That message is no card from the log of the campaign that is played here. "
            "Give the entry's # to /gm undo or /gm fix, in a channel of its own campaign."
        )
    entry = table.rows.get(ENTRIES, number)
    contest = _contest_of(entry) if entry else None
    if contest and any(each.message_id == message_id for each in _copies(table, contest)):
        return contest
    board = table.rows.get(BOARDS, number)
    if board and isinstance(board.state, Fight):  # A turn card stands for what led to it, not for the whole fight.
        led_to_it = board.state.last_action or board.state.turn_started_in
        if not led_to_it and board.state.fighters:
            raise Refusal(f"That card holds several entries. Give one's # to /gm undo; #{number} is the whole fight.")
        return led_to_it or number
    return number
