"""Which entries an undo means."""

from collections.abc import Iterator

from engine.actions.undo import answers
from engine.errors import Refusal
from engine.records.changes import FieldChange
from engine.records.entry import REDO, Entry
from engine.records.purposes import Side
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import bargains
from engine.table.table import Table


def latest_command(table: Table) -> Entry | None:
    """Return the first entry of this channel's newest command that stands, even a Reveal, which can't be undone.

    Speech is passed over, so that talk never gets between a GM and a mistake.
    """
    latest = history.latest_made_in(table.rows, table.actor)
    redo = history.latest_made_in(table.rows, table.actor, title=REDO, after=latest)
    undo = table.rows.get(ENTRIES, redo.parent) if redo else None
    put_back = table.rows.get(ENTRIES, undo.parent) if undo else None
    if put_back and not put_back.undone_by and put_back.kind != "speech":
        return put_back
    first = table.rows.get(ENTRIES, latest.part_of) if latest else None
    return first if first and not first.undone_by else latest


def _latest_or_own_speech(table: Table) -> Entry | None:
    """Return this channel's latest command. A GM who was the last to speak may mean their words, and is asked."""
    command = latest_command(table)
    said = history.latest_made_in(table.rows, table.actor, after=command, speech=True)
    if said is None or said.actor_id != table.actor.user_id:
        return command
    if command is None or command.kind == "notice":
        return said
    who = table.person(command.character)
    what = f"{command.roll.name} roll" if command.kind == "roll" else command.title
    return table.choose(
        f"Undo what you said in #{said.number}, or #{command.number} ({f'{who.name}: ' if who else ''}{what})?",
        {f"My words, #{said.number}": said, f"Undo #{command.number}": command},
    )


def meant(table: Table, number: int | None) -> Entry:
    """Return the entry with that number, or else this channel's latest command. Refuses one that can't be undone."""
    if number is None:
        latest = _latest_or_own_speech(table)
        if latest is None:
            raise Refusal("There is nothing to undo in this channel. For another's entry, give its # in entry.")
        if latest.kind == "notice":
            raise Refusal("A Reveal can't be undone, and stays. To take back something before it, give its # in entry.")
        return latest
    entry = table.rows.get(ENTRIES, number)
    if entry is None:
        raise Refusal(f"There is no entry #{number}. /log lists them.")
    if entry.undone_by:
        raise Refusal(f"#{number} was already undone, by #{entry.undone_by}.")
    if entry.kind == "notice":
        mend = "/journal to edit or delete the note" if entry.board else "/track or /tension set to put figures right"
        raise Refusal(f"#{number} ({entry.title}) can't be undone. Use {mend}.")
    return _contest_needing(table, entry) or _answer_needing(table, entry) or answers.its_cause(table, entry) or entry


def _answer_needing(table: Table, entry: Entry) -> Entry | None:
    """Return the revision that this roll's Talent made as an answer, if it is one. Neither stands without the other."""
    answer = table.rows.get(ENTRIES, entry.part_of) if entry.kind == "roll" and entry.roll.answered else None
    return answer if answer and not answer.undone_by else None


def _contest_needing(table: Table, entry: Entry) -> Entry | None:
    """Return the contest in which this is a bare pool's roll, if it is one.

    That side cannot roll again, so the whole contest is undone.
    """
    is_a_bare_side = entry.kind == "roll" and isinstance(entry.roll.purpose, Side) and entry.character is None
    contest = table.rows.get(ENTRIES, entry.board) if is_a_bare_side else None
    return contest if contest and not contest.undone_by else None


def made_with(table: Table, entry: Entry) -> list[Entry]:
    """List the later entries that can't stand without this one: the rest of its command, and its answers."""
    board = table.rows.get(BOARDS, entry.number)
    if board and board.kind == "contest":
        return history.rolls_on(table.rows, board.number)
    parts = history.parts_of(table.rows, entry.number)
    rest = [*parts, *answers.resting_on(table, [entry, *parts])]
    rest += [each for roll in (entry, *rest) if roll.kind == "roll" for each in _tied_by_a_talent(table, roll)]
    return sorted({each.number: each for each in rest}.values(), key=lambda each: each.position)


def _tied_by_a_talent(table: Table, entry: Entry) -> Iterator[Entry]:
    """Yield the rolls that channeled an answer to this one, and what its revisions did to a roll that it answers."""
    for revision in history.revisions_of(table.rows, entry.number) if entry.roll.answered else ():
        yield from history.parts_of(table.rows, revision.number)
    yield from _casts_answering(table, entry)


def _casts_answering(table: Table, entry: Entry) -> Iterator[Entry]:
    for answer in entry.roll.answers:
        cast = table.rows.get(ENTRIES, answer.cast)
        if cast and cast.kind == "roll" and not cast.undone_by and cast.number > entry.number:
            yield from (cast, *_casts_answering(table, cast))


def require_allowed(table: Table, entry: Entry) -> None:
    """Refuse a GM who could not have made the entry's changes, and anyone if only half of a transfer is left."""
    bargains.require_both_holders(entry)
    changed_the_role = any(isinstance(each, FieldChange) and each.field == "gm_role_id" for each in entry.changes)
    if changed_the_role and not table.actor.manages_server:
        raise Refusal(f"#{entry.number} changed the GM role, so undoing it takes Manage Server.")
