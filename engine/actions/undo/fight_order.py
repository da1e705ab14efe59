"""In a running fight, undo goes newest first.

A *step* of a fight is an entry that changed the Count, or something about a fighter that later turns rest on, such as
Vitality or a condition. A step is undone only together with all that the fight has seen since, so the fight is always
in a state that play really reached.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.board import Fight, PendingAttack
from engine.records.changes import (
    OF_THE_COUNT,
    START,
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    MemoryChange,
    SavedRollChange,
    SheetChange,
    StashChange,
    TrackChange,
    UsesChange,
    is_of_orders,
)
from engine.records.entry import Entry
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table
from engine.table.take_back import take_back

_LEFT_STANDING = ("undo", "notice", "speech")  # kinds of entry that going back never takes
_FIELDS_THAT_TURNS_READ = ("deleted", "npc", "reacted", "reaction", "stable")


@dataclass(frozen=True)
class _Fight:
    """A fight, with everyone who has been in it during the entries in question."""

    table: Table
    number: int
    fighters: set[int]
    channel_id: int | None

    @classmethod
    def over(cls, fight: ActiveFight, entries: Iterable[Entry]) -> "_Fight":
        """Describe a fight, with its present fighters and any that these entries removed."""
        fighters = set(fight.state.fighters)
        for change in (each for entry in entries for each in entry.changes if isinstance(each, BoardChange)):
            if change.board == fight.board.number and isinstance(change.before, Fight):
                fighters.update(change.before.fighters)
        return cls(fight.table, fight.board.number, fighters, fight.entry.channel_id)

    def has_step(self, entry: Entry) -> bool:
        """Whether the entry is one of this fight's steps, or revises one."""
        revised = self.table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" else None
        changes = (*entry.changes, *entry.standing, *(revised.changes if revised else ()))
        return entry.position >= (self.number, 0) and any(map(self._bears_on_turns, changes))

    def has_seen(self, entry: Entry) -> bool:
        """Whether going back to before this entry should take it too: a step, a fighter's roll, or Tension here."""
        if self.has_step(entry) or (entry.made_in == self.channel_id and entry.moved_tension):
            return True
        return bool(entry.involved & self.fighters) and not _is_paperwork(entry)

    def _bears_on_turns(self, change: Change) -> bool:
        """Whether a change is one that this fight's later turns rest on."""
        match change:
            case BoardChange() if not is_of_orders(change):
                board = self.table.rows.get(BOARDS, change.board)
                attack = board.state if board and isinstance(board.state, PendingAttack) else None
                return change.board == self.number or bool(attack and self.fighters.intersection(attack.characters))
            case TrackChange(track=Track.VITALITY) | ConditionChange() | SheetChange() | UsesChange():
                return change.character in self.fighters
            case FieldChange() if change.field in _FIELDS_THAT_TURNS_READ:
                return change.character in self.fighters
        return False


def _is_paperwork(entry: Entry) -> bool:
    """Whether it only moved Scrip, gave an award or order, saved a roll, or set who is Away, words or a picture."""

    def is_beside_play(change: Change) -> bool:
        match change:
            case TrackChange(track=Track.XP | Track.SCRIP) | FieldChange(field="notes" | "portrait" | "away"):
                return True
            case StashChange():
                return change.before.items == change.after.items
            case SavedRollChange():
                return True
            case MemoryChange():
                return change.before.text != change.after.text
        return is_of_orders(change)

    return bool(entry.changes) and all(map(is_beside_play, entry.changes))


def fights_with_a_step_in(table: Table, entries: Sequence[Entry]) -> list[int]:
    """List the numbers of the running fights that have a step among these entries."""
    running = (_Fight.over(fight, ()) for fight in fights.running(table))
    return [fight.number for fight in running if any(map(fight.has_step, entries))]


def later_in_the_fight(table: Table, going: Sequence[Entry]) -> list[Entry]:
    """List the entries that must be undone before these can be, oldest first.

    There are none unless a later step of the same fight stands.
    """
    running = fights.running(table)
    if not any(_Fight.over(fight, ()).has_step(entry) for fight in running for entry in going):
        return []
    since = [each for each in history.standing_since(table.rows, going[0]) if each.kind not in _LEFT_STANDING]
    others = [_Fight.over(fight, since) for fight in running]
    concerned: list[_Fight] = []
    numbers, later = {each.number for each in going}, []
    for entry in (going[0], *since):
        if entry.number not in numbers:
            if entry.part_of not in numbers and not any(fight.has_seen(entry) for fight in concerned):
                continue
            later.append(entry)
            numbers.add(entry.number)
        # One command can reach two fights, and then both go back.
        concerned += [fight for fight in others if fight not in concerned and fight.has_step(entry)]
    is_in_the_way = (any(fight.has_step(each) for fight in concerned) for each in later if not _follows(each, going))
    return later if any(is_in_the_way) else []


def _follows(entry: Entry, going: Sequence[Entry]) -> bool:
    """Whether an entry is undone with one of these anyway, as a Push is with its roll, or an effect with its Talent."""
    return entry.kind != "roll" and any(entry.parent == each.number for each in going)


def unstart_later_turns(table: Table, entry: Entry) -> None:
    """Take back any turn that an undo has started since this entry, as undoing an old heal can."""
    for fight in fights.running(table):
        started_in = None
        while started_in != fight.state.turn_started_in:
            started_in = fight.state.turn_started_in
            starter = table.rows.get(ENTRIES, started_in)
            is_later = starter and starter.kind == "undo" and starter.position > entry.position
            if starter and is_later and _Fight.over(fight, ()).has_step(entry):
                take_back(table.ledger, [each for each in starter.changes if each.cause == START])


def less_ended_fights(table: Table, changes: Sequence[Change]) -> list[Change]:
    """Drop the changes to the Count of a fight that has ended since, which stays as it ended."""
    on_boards = [each for each in changes if isinstance(each, BoardChange)]
    boards = (table.rows.get(BOARDS, number) for number in {each.board for each in on_boards})
    ended = {each.number for each in boards if each and isinstance(each.state, Fight) and not each.open}
    ended -= {each.board for each in on_boards if each.after is False}
    if not ended:
        return list(changes)
    on_an_ended_one = [each for each in on_boards if each.board in ended]
    return [each for each in changes if each.cause not in OF_THE_COUNT and each not in on_an_ended_one]


def require_as_it_ended(fight: ActiveFight, ended_in: int) -> None:
    """Refuse to reopen a fight whose steps have been undone out of order since it ended."""
    steps = _Fight.over(fight, ())
    for entry in history.undone_after(fight.table.rows, ended_in):
        if entry.position < (ended_in, 0) and steps.has_step(entry):
            raise Refusal(
                f"#{entry.number} was undone after that fight ended, so it can't go on from where it stopped. "
                f"Press Redo on #{entry.undone_by} first, or start a new one with /count start."
            )
