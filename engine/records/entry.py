"""One line of the log."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from annotated_types import MaxLen
from pydantic import Field

from engine import limits
from engine.records.bounds import DiscordId, EntryNumber, Number, Seconds
from engine.records.changes import Change, TrackChange
from engine.records.character import Character, Listing
from engine.records.purposes import Attack, Side
from engine.records.record import Record
from engine.records.revisions import Revision
from engine.records.roll import Roll
from engine.records.speech import Speech
from engine.records.talents import TalentUse
from engine.rules.plain_dice import PlainRoll, TrackDice
from engine.rules.sheets.sheet import ShortText
from engine.rules.tension import PoolRoll
from engine.values import quickly_made

Kind = Literal["change", "roll", "revision", "undo", "notice", "speech"]  # a notice is a Reveal, and cannot be undone
UNDO, REDO = "Undo", "Redo"  # the titles of the two entries of the kind "undo"
SHEET_EDITED = "Sheet edited"
Audience = Literal["all", "roller", "gm", "blind"]
"""GMs see everything, and "roller" adds the person who acted. "blind" is the GMs' alone, though a player may act."""
Unpressed = Literal["deadline", "away"]
"""Why the bot answered for a player."""
Detail = Annotated[Roll | Revision | PoolRoll | PlainRoll | TalentUse | TrackDice | Speech, Field(discriminator="type")]


class Viewer(NamedTuple):
    """The person whom something is shown to, or with no `user_id` everyone in a channel."""

    user_id: int | None = None
    is_gm: bool = False
    here: int | None = None  # the channel in which it is shown
    shut: Callable[[], frozenset[int]] = frozenset  # gives the campaign's places that they are not known to read

    def sees(self, entry: "Entry") -> bool:
        """Whether they may read an entry. `history.seen_by` is the same rule for a query."""
        if self.is_gm:
            return True
        if self.user_id is not None and entry.actor_id == self.user_id:
            return entry.audience in ("all", "roller")
        return entry.audience == "all" and self.reaches(entry)

    def reaches(self, entry: "Entry") -> bool:
        """Whether no wall stands between them and an entry. A session is everyone's, wherever it was begun."""
        has_its_card_here = entry.message_id is not None and entry.channel_id == self.here
        return has_its_card_here or entry.title == NEW_SESSION or self.reads(entry.place)

    def reads(self, place: int | None) -> bool:
        """Whether they may know of what was done in a channel or a thread."""
        return self.is_gm or place in (None, self.here) or place not in self.shut()

    def has_met(self, character: Character | Listing) -> bool:
        """Whether they may know a character's name."""
        if self.is_gm or not character.npc:
            return True
        return character.revealed and (not character.met_in or any(map(self.reads, character.met_in)))


THE_TABLE = Viewer()
"""Those who can read a card where it belongs. For those in the actor's channel, use `Table.everyone`."""


@quickly_made
@dataclass(kw_only=True)
class Entry(Record):
    """One thing that happened, with the changes that it made."""

    number: EntryNumber  # within its campaign: the #42 on a card
    title: ShortText
    kind: Kind = "change"
    audience: Audience = "all"
    actor_id: DiscordId | None = None
    character: Number | None = None
    for_another: bool = False  # a GM acted for a player
    note: Annotated[str, MaxLen(limits.NOTE)] = ""
    detail: Detail | None = None
    changes: tuple[Change, ...] = ()
    parent: EntryNumber | None = None  # the entry that this one revises, repeats or undoes
    board: Number | None = None
    undone_by: Number | None = None
    created_at: Seconds = 0
    interaction_id: int | None = None
    channel_id: DiscordId | None = None
    message_id: int | None = None
    part_of: EntryNumber | None = None  # the first entry of the same command, if this is a later one
    made_in: DiscordId | None = None  # the channel of its command, whereas `channel_id` follows its newest card
    kept_to: DiscordId | None = None  # the place whose readers alone may know of it, if that is not `made_in`
    follows: Number | None = None  # for one that is numbered below zero, the last numbered entry before it
    redone: bool = False  # it was undone and put back, so its card has been redrawn
    awaits_apply: bool = False  # a secret roll with consequences that wait, which the GM's screen lists
    unpressed: Unpressed | None = None  # nobody pressed it: it is a safe answer, or follows from one

    @property
    def place(self) -> int | None:
        """The channel or thread whose readers may know of it. One that was imported from elsewhere may have none."""
        return self.kept_to or self.made_in

    @property
    def position(self) -> tuple[int, int]:
        """Its place in the log, to sort by."""
        return (self.number, 0) if self.follows is None else (self.follows, -self.number)

    @property
    def roll(self) -> Roll:
        """The entry's roll. Call it only on an entry that is one."""
        assert isinstance(self.detail, Roll)
        return self.detail

    @property
    def speech(self) -> Speech:
        """What was said. Call it only on an entry of that kind."""
        assert isinstance(self.detail, Speech)
        return self.detail

    @property
    def standing(self) -> tuple[Change, ...]:
        """The changes that an undo takes back. For a roll, they include what still stands of its revisions."""
        return self.detail.standing if isinstance(self.detail, Roll) else self.changes

    @property
    def prompt(self) -> int | None:
        """The entry whose message its own card took over: an attack's prompt, or a side's contest."""
        purpose = self.detail.purpose if isinstance(self.detail, Roll) else None
        if isinstance(purpose, Side):
            return self.board
        return purpose.standoff if isinstance(purpose, Attack) else None

    @property
    def is_a_talent(self) -> bool:
        return isinstance(self.detail, TalentUse) or (
            isinstance(self.detail, Roll) and self.detail.channeling is not None
        )

    @property
    def can_be_applied(self) -> bool:
        """Whether a GM can apply more by hand from it, as from a Talent, or a roll that leaves something to them."""
        return self.is_a_talent or (isinstance(self.detail, Roll) and bool(self.detail.left))

    @property
    def moved_tension(self) -> bool:
        return any(isinstance(change, TrackChange) and change.character is None for change in self.changes)

    @property
    def involved(self) -> set[int]:
        """Every character that the entry is about or changed."""
        others = self.detail.others if isinstance(self.detail, Roll | TalentUse | TrackDice) else ()
        astray = self.detail.stray_hit if isinstance(self.detail, Roll) else None
        fired = self.detail.fired if isinstance(self.detail, Roll | TalentUse) else ()
        caught = (number for each in fired for number in each.caught or ())
        numbers = (
            *caught,
            self.character,
            *others,
            *(astray.others if astray else ()),
            *(change.character for change in self.standing),
        )
        return {number for number in numbers if number is not None}

    @property
    def involved_in_secret(self) -> set[int]:
        """The characters whose every change in it is kept from the table."""
        changed = {each.character for each in self.changes if each.secret and each.character}
        return changed - {each.character for each in self.changes if not each.secret}


# The titles of an entry whose parts are turns that played themselves: NPCs' alone, or with a player's among them.
SELF_PLAY = FOES_PLAY, PLAY_GOES_ON = "The foes play", "Play goes on"
ORDERS, ORDERS_DROPPED = "Orders", "Orders dropped"  # their entries' titles
SAVING = ROLL_SAVED, SAVED_ROLL_REMOVED = "Roll saved", "Saved roll removed"  # their entries' titles


CAMP = "Camp"  # its entry's title
ADVANCE = "Advance"  # its entry's title


NEW_SESSION = "A new session"  # the title of its entry, by which a recap finds it
