"""What messages are made of."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from bot.kit.control import Control, FormControl
from engine.records.calls import Call
from engine.records.campaign import GmCall

MENU_SIZE = 25  # Discord's limit on a menu's options
ROW_SIZE = 5  # and on a row's buttons


class Tone(IntEnum):
    """The colour of a card's stripe. It never says anything that the words do not."""

    PLAIN = 0xA68A64
    GOOD = 0x4F9D69
    GREAT = 0xE8B931
    BAD = 0x80848E
    DIRE = 0xC0392B
    VEIL = 0x8E5BD9


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


def in_rows(buttons: Sequence[Button], size: int = ROW_SIZE) -> list[list[Button]]:
    """Cut buttons into rows."""
    return [list(buttons[start : start + size]) for start in range(0, len(buttons), size)]


@dataclass(frozen=True)
class Option:
    """One choice in a menu."""

    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    control: Control
    options: Sequence[Option]
    most: int = 1  # that can be picked at once
    slot: int = 0  # in which a later press finds its chosen values, as it would a `StoredText`


@dataclass(frozen=True)
class StoredText:
    """Typed text that a private card holds for a later press, so that the bot need store nothing."""

    slot: int
    label: str
    text: str


@dataclass(frozen=True)
class StoredLine(StoredText):
    """One line held the same way, in small print beside its label."""


@dataclass(frozen=True)
class StoredLink(StoredText):
    """An address held the same way, but out of sight: behind a link that shows its name."""

    name: str


@dataclass(frozen=True)
class Upload:
    """A file that is attached to a card."""

    filename: str
    data: bytes
    description: str = ""  # given for a picture, which is shown in place


@dataclass(frozen=True)
class Rule:
    """A line across the card."""


Block = str | list[Button] | Menu | StoredText | Upload | Rule


@dataclass(frozen=True)
class Thumbnail:
    """A few kilobytes of picture, beside a card's first text. The card is whole without it."""

    webp: bytes
    description: str


@dataclass(frozen=True)
class Card:
    """One message, described without any of Discord's types."""

    blocks: Sequence[Block | None]  # empty ones are skipped
    tone: Tone | None = Tone.PLAIN  # None: ordinary message text, which a phone's notification can show
    ping_users: Sequence[int] = ()
    ping_roles: Sequence[int] = ()
    ping_gm: GmCall | None = None  # It becomes one of those two, and a mention, as the card is posted in public.
    is_silent: bool = False  # those whom it pings get a mention, but no notification
    shows: int | Call | None = None  # the log entry, or the call, whose posted card this is
    portrait: Thumbnail | None = None
    one_of_a_kind: bool = False  # posting it deletes that entry's older cards


def look_of(card: Card) -> int:
    """A hash that is the same for two cards that look the same."""
    return hash((card.tone, card.portrait, *map(_hashable, card.blocks)))


def _hashable(block: Block | None) -> Hashable:
    if isinstance(block, Menu):
        return block.placeholder, block.control, *block.options
    return tuple(block) if isinstance(block, list) else block


def notice(text: str, *pings: int) -> Card:
    """A message of ordinary text, which pings these users."""
    return Card([text], tone=None, ping_users=pings)


@dataclass(frozen=True)
class Field:
    """One text box or menu on a form."""

    name: str
    label: str
    hint: str = ""
    value: str = ""
    placeholder: str = ""
    options: Sequence[Option] = ()  # given for a menu
    max_length: int = 300
    required: bool = False
    most: int = 1  # that can be picked from its menu


@dataclass(frozen=True)
class Form:
    title: str
    control: FormControl
    fields: Sequence[Field]


@dataclass(frozen=True)
class Reply:
    """The answer to an interaction: a card, who sees it, and any messages that follow."""

    card: Card | None = None  # None: the answer is the news that follows, or a card redrawn
    private: bool = False
    replace: bool = False  # the card takes the place of the message that was pressed, if that is as private as it
    notices: Sequence[Card] = ()  # public messages of their own
