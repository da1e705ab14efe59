"""The table as one action sees it: who is acting, the campaign, the dice and the log."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from engine.content.book import Book
from engine.errors import BrokenPromise, Refusal, quoted
from engine.records.board import Board
from engine.records.calls import PostedCall
from engine.records.campaign import Actor, Campaign, GmCall
from engine.records.changes import moved
from engine.records.character import MOST_MET_IN, Character, People
from engine.records.deadlines import Deadline, Key
from engine.records.entry import Audience, Detail, Entry, Kind, Viewer
from engine.records.roll import Roll
from engine.rules.dice import Roller
from engine.rules.editions import EDITIONS
from engine.rules.effects.conditions import Condition
from engine.rules.effects.demands import Demand
from engine.rules.plain_dice import PlainRoll
from engine.rules.sheets.tracks import Track
from engine.rules.tension import POOL_SIZE
from engine.store.campaigns import Seat
from engine.store.log import history
from engine.store.mapping import CHARACTERS, ENTRIES
from engine.store.rows import Rows
from engine.table.books import book_of
from engine.table.ledger import Ledger
from engine.table.sight import Sight

if TYPE_CHECKING:
    from engine.table.inbox import Inbox

T = TypeVar("T")
FEW_ENOUGH_TO_READ_SINGLY = 3


@dataclass(frozen=True)
class PoolFull:
    """News: the Tension Pool is full, and a GM should roll it."""

    tension: int
    generation: int
    gm: GmCall


@dataclass(frozen=True)
class Report:
    """A log entry, with the characters and remarks that its card needs."""

    entry: Entry
    people: People
    remarks: tuple[str, ...] = ()
    owes: bool = field(default=False, kw_only=True)  # it left a Memory owed, which is still to be picked
    book: Book | None = field(default=None, kw_only=True)  # for a card that shows an NPC's sheet to a GM

    @property
    def character(self) -> Character | None:
        return self.people.get(self.entry.character) if self.entry.character else None

    @property
    def audience(self) -> Audience:
        return self.entry.audience


@dataclass(frozen=True)
class RolledInSecret:
    """News: the table is told that a player has rolled, and no more."""

    report: Report


Effects = dict[str, Callable[[], None]]
"""Each single point of a roll's consequences, by a name that is the same whenever the roll has that point."""


@dataclass(frozen=True)
class Hooks:
    """The functions of later features that earlier ones call. `engine.actions.hooks` fills it in."""

    upkeep: Sequence[Callable[["Table"], None]]  # runs before each entry is logged, whichever action logs it
    consequences: Mapping[type, Callable[["Table", Character | None, Roll], Effects]]  # by the kind of a roll's purpose
    why_its_board_closed: Callable[["Table", Entry], str | None]  # for a roll that was made on a board
    watching_its_board: Callable[["Table", int | None], AbstractContextManager[None]]  # around a change to such a roll
    yet_to_roll: Callable[["Table", Board], list[int] | None]
    time_is_up: Callable[["Table", Board], int | None]  # as a board's card shows it
    as_a_turn_starts: Callable[["Table", Character], None]
    after_harm: Callable[["Table"], None]
    as_a_turn_ends: Callable[["Table", Character], None]
    as_a_condition_runs_out: Callable[["Table", Character, Condition], None]
    waiting_on_the_actor: Callable[["Table", list[Character]], "Inbox"]  # given their own characters
    has_a_patient: Callable[["Table", Character, list[Character]], bool]  # for this medic, among these


class Table:
    """What every action and query is given: the actor, the campaign's rows, the ledger and the dice."""

    has_cards = True  # Where nobody will see a card, its buttons need not be worked out.

    def __init__(
        self,
        rows: Rows,
        actor: Actor,
        seat: Seat,
        roller: Roller,
        now: float,
        hooks: Hooks,
    ) -> None:
        self.rows, self.actor, self.roller, self.now = rows, actor, roller, now
        self.seated, self.has_other_characters, wall = seat
        self.campaign = rows.campaign
        self.edition = EDITIONS[self.campaign.edition]
        self.is_gm = self.campaign.is_run_by(actor)
        self.sight = Sight(rows, actor, wall)
        self.viewer = Viewer(actor.user_id, self.is_gm, actor.channel_id, self.sight.shut_to_the_actor)
        self.everyone = Viewer(None, False, actor.channel_id, self.sight.shut_to_the_table)  # in the actor's channel
        self.kept_to: int | None = None  # the place that this action's entries belong to, if not the actor's
        self.ledger = Ledger(rows)
        self.entries: list[Entry] = []  # logged by this action
        self.news: list[object] = []  # what the whole table must hear, besides the result
        self.hurt: dict[int, int] = {}  # each character's Vitality before harm whose events have yet to be set off
        self.is_gone = False  # this action erased or replaced the campaign, so nothing follows it
        self.erased = False  # something was deleted that must leave no trace on disk
        self.ownership_checks = 0
        self.needed_a_gm = False
        self.naming: list[int | None] = []  # whom the entry being logged names to the table
        self.redraw: dict[int, None] = {}  # an ordered set of entries whose cards are out of date
        self.tidy: dict[int, None] = {}  # the same, for cards that may only have other buttons now
        self.undone: list[int] = []  # the entries that this action took back
        self.redone: list[int] = []  # and those that it put back
        self.withdrawn: list[PostedCall] = []  # posted cards whose entries were erased
        self.demanded: list[tuple[int, Demand]] = []  # rolls to resist that are yet to be asked for, by entry
        self.followed = 0  # how many of `entries` have had their rolls to resist asked for
        self.fighters: dict[int, tuple[int, People]] = {}  # by fight, with the `refits` that they were found at
        self.digested: set[int] = set()  # the boards whose stored digests already hold this action
        self.auras: dict[int, Any] = {}  # what `effects.auras` has gathered, by fight
        self.deadlines: dict[Key, Deadline] | None = None  # the campaign's, once `by_post.deadlines` has read them
        self.hooks = hooks
        self.had_a_deadline = bool(self.campaign.deadline)  # before this action
        self._pool_at_start = self.campaign.tension, self.campaign.tension_generation

    @property
    def book(self) -> Book:
        """The entries that this campaign plays with: the book's, with its own laid over them."""
        return book_of(self.rows)

    @property
    def open_book(self) -> Book:
        """The entries that the actor may be offered. A player's has none that are the GMs' secret."""
        return self.book if self.is_gm else self.book.public

    def require_gm(self, doing: str) -> None:
        """Refuse unless the actor is a GM. `doing` finishes the sentence "Only a GM can …"."""
        if not self.is_gm:
            raise Refusal(only_a_gm(doing, self.campaign))
        self.needed_a_gm = True

    def require_manager(self, doing: str) -> None:
        """Refuse unless the actor has Manage Server."""
        if not self.actor.manages_server:
            raise Refusal(f"Only someone with Manage Server can {doing}.")

    def choose(self, question: str, options: Mapping[str, T]) -> T:
        """Return the option whose label the actor picked. Until they have, stop the action and ask them."""
        return self.actor.answers.choose(question, options)

    def confirm(self, question: str, label: str = "Confirm") -> None:
        """Return if the actor has agreed. Until they have, stop the action and ask them."""
        self.actor.answers.confirm(question, label)

    def log(
        self,
        title: str,
        about: Character | None = None,
        *,
        kind: Kind = "change",
        audience: Audience = "all",
        note: str = "",
        detail: Detail | None = None,
        parent: int | None = None,
        board: int | None = None,
        naming: Iterable[int] = (),
    ) -> Entry:
        """Run the upkeep, and append the entry for everything in the ledger. `naming` is who else its card names."""
        if parent and kind != "roll" and (source := self.rows.get(ENTRIES, parent)):
            self.keep_with(source)
        self.naming = []
        if audience == "all" and kind != "undo":
            self.naming = [
                about.number if about else None,
                *(detail.others if isinstance(detail, Roll) else ()),
                *naming,
            ]
        for step in self.hooks.upkeep:
            step(self)
        entry = Entry(
            number=self.ledger.entry_number,
            title=title,
            kind=kind,
            audience=audience,
            actor_id=self.actor.user_id or None,  # Nobody is behind foes that go on by themselves.
            character=about.number if about else None,
            for_another=about is not None
            and not about.npc
            and self.is_gm
            and self.actor.user_id not in (about.owner_id, 0),
            note=note,
            detail=detail,
            changes=self.ledger.close(),
            parent=parent,
            board=board,
            created_at=self.now,
            interaction_id=None if self.entries else self.actor.interaction_id,
            channel_id=self.actor.channel_id,
            made_in=self.actor.channel_id,
            kept_to=self.kept_to,
            part_of=self.entries[0].number if self.entries else None,
            follows=self.campaign.last_entry if self.ledger.aside else None,
        )
        if audience == "all":
            for character in self.people([entry.character, *self.naming]).values():
                self.introduce(character, entry.place)
        if self.ledger.aside:
            self.ledger.aside -= 1
        else:
            self.campaign.last_entry = entry.number
        self.entries.append(entry)
        if audience == "roller" and isinstance(detail, Roll | PlainRoll):
            self.news.append(RolledInSecret(Report(entry, self.people([entry.character]))))
        return self.rows.add(ENTRIES, entry)

    @contextmanager
    def numbering_aside(self) -> Iterator[None]:
        """Number the entries logged in here below zero, so that no public number depends on how many there are."""
        self.ledger.aside = history.lowest_number(self.rows) - 1
        yield
        self.ledger.aside = None

    def keep_with(self, source: Entry) -> None:
        """Keep what this action goes on to log with an entry that it acts on, if that one's place is shut to this."""
        if not self.everyone.reaches(source):
            self.kept_to = source.place

    def introduce(self, character: Character, place: int | None) -> None:
        """Make a character known to those who read a place. It stays so, even if an undo makes it an NPC again."""
        if character.revealed and not character.met_in:
            return
        character.revealed = True
        if not (place and character.npc) or (place == self.actor.channel_id and self.sight.here.is_open):
            character.met_in = ()
        elif place not in character.met_in:
            character.met_in = (*character.met_in, place)[-MOST_MET_IN:]

    def finish(self) -> None:
        """End an action or a query by writing its rows. Raises `BrokenPromise` if a change was never logged."""
        if self.ledger.changes:
            raise BrokenPromise(f"a {self.ledger.changes[0].type} change was made, and no entry was logged for it")
        self.rows.flush()

    def call_for_pool_roll(self) -> None:
        """Add `PoolFull` to the news if this action filled the Tension Pool, or set it and left it full."""
        tension, generation = self._pool_at_start
        campaign = self.campaign
        if campaign.tension >= POOL_SIZE and (tension < POOL_SIZE or generation != campaign.tension_generation):
            self.news.append(PoolFull(campaign.tension, campaign.tension_generation, campaign.gm_call))

    def person(self, number: int | None) -> Character | None:
        """Return the character with this number, even a deleted one. None if it was erased with its player."""
        return self.rows.get(CHARACTERS, number)

    def people(self, numbers: Iterable[int | None]) -> People:
        """Return these characters by number, deleted ones too, leaving out any that do not exist."""
        wanted = list(numbers)
        if len(wanted) > FEW_ENOUGH_TO_READ_SINGLY:
            history.load(self.rows, CHARACTERS, wanted)
        return {character.number: character for character in map(self.person, wanted) if character}

    def report(self, entry: Entry, remarks: Iterable[str] = ()) -> Report:
        """Wrap an entry with the characters that it involves, for its card."""
        who = self.person(entry.character)
        owes = who is not None and not who.deleted and who.owed > 0 and moved(entry.changes, Track.OWED)
        book = self.book if who and who.npc and entry.audience != "all" else None
        return Report(entry, self.people(entry.involved), tuple(remarks), owes=owes, book=book)


def sheet_audience(character: Character | None) -> Audience:
    """Return who sees a change to this sheet: only GMs for an NPC, and otherwise everyone.

    None stands for the whole party.
    """
    return "gm" if character and character.npc else "all"


def secret_audience(table: Table) -> Audience:
    """Return who sees the actor's secret roll: the GMs, and the roller too if that is a player."""
    return "gm" if table.is_gm else "roller"


def only_a_gm(doing: str, campaign: Campaign, *, by_name: bool = False) -> str:
    """Word the refusal for someone who is not a GM of the campaign.

    The default campaign is named only with `by_name`, since most servers have no other.
    """
    if not campaign.is_default:
        return f"Only a GM of {quoted(campaign.name)} can {doing}. One of them can add you with /campaign gm."
    who = f"a GM of {quoted(campaign.name)}" if by_name else "a GM"
    return f"Only {who} can {doing}. A GM has Manage Server, or the role named in /gm setup."
