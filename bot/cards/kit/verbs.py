"""What a button, menu or form does, and the id that carries it.

Posted controls outlive releases: never rename a verb, or change what its arguments mean.
"""

from dataclasses import dataclass
from enum import StrEnum

FORMAT = "vl1"


class Verb(StrEnum):
    HELP = "help"  # topic, page
    HELP_TOPIC = "topic"
    ROSTER = "roster"  # page
    CANCEL = "cancel"
    DELETE = "delete"  # character
    SHEET_FORM = "sheet"  # "pc", "npc" or "edit"; character; name
    SHEET_RETRY = "retry"  # as SHEET_FORM
    POOL_ROLL = "pool"  # generation, town
    SHIVER = "shiver"  # entry
    PANEL = "panel"  # the control's name, then the panel's state
    PANEL_ROLL = "go"  # the panel's state
    AGAIN = "again"  # entry
    PUSH_MENU = "pushes"  # entry
    PUSH = "push"  # entry, revision
    STEEL = "steel"  # entry
    BENEFIT = "benefit"  # entry, benefit
    OFFER_MENU = "offers"  # entry
    OFFER = "offer"  # entry, revision
    ANSWER = "answer"  # entry, revision, accept
    BURN_MENU = "burns"  # character
    BURN = "burn"  # character, intact Memories
    BOARD_ROLL = "roll"  # board, interval
    BOARD_ROLL_FOR = "for"  # board, interval
    BOARD_OPTIONS = "options"  # board, interval
    BOARD_FORM = "rollform"  # board, interval, character
    END_INTERVAL = "interval"  # board, interval
    CLOSE = "close"  # board
    VIEW = "view"  # entry
    REVEAL = "reveal"  # entry
    REVEAL_PICKED = "unveil"
    LOG = "log"  # character (0 for the pool, empty for all), "older" or "newer", entry
    PARTY = "party"  # page
    IMPORT_CHARACTERS = "import"  # npc
    IMPORT_CAMPAIGN = "restore"
    ERASE = "erase"
    FORGET = "forget"  # everywhere
    JOIN = "join"  # fight
    ACT = "act"  # character, Tick
    TARGETS = "targets"  # character, Tick
    ATTACK = "attack"  # character, Tick
    REACT = "react"  # standoff, Reaction
    CALL_OFF = "calloff"  # standoff
    INTERCEPT = "intercept"  # entry
    INTERCEPT_FOR = "interceptor"  # entry


ON_POSTED_CARD = {
    *(Verb.AGAIN, Verb.PUSH_MENU, Verb.STEEL, Verb.BENEFIT, Verb.OFFER_MENU, Verb.VIEW),
    *(Verb.BOARD_ROLL, Verb.BOARD_OPTIONS, Verb.END_INTERVAL, Verb.CLOSE),
    *(Verb.REACT, Verb.CALL_OFF, Verb.INTERCEPT),
}
"""Verbs found only on the card of the entry that they name, so a press tells the bot where that card is."""


@dataclass(frozen=True)
class Command:
    """A verb with its arguments."""

    verb: Verb
    args: tuple[str, ...] = ()

    def custom_id(self, campaign: int) -> str:
        return ":".join((FORMAT, str(campaign), self.verb, *self.args))


def do(verb: Verb, *args: str | int | None) -> Command:
    return Command(verb, tuple("" if arg is None else str(int(arg) if isinstance(arg, bool) else arg) for arg in args))


def read_custom_id(custom_id: str) -> tuple[int, Command] | None:
    """The campaign and the command, or None for an id that this release does not know."""
    try:
        version, campaign, verb, *args = custom_id.split(":")
        return (int(campaign), Command(Verb(verb), tuple(args))) if version == FORMAT else None
    except ValueError:
        return None
