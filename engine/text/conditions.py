"""`blinded`, `blind`, or a label of the player's own."""

from dataclasses import replace

from engine import limits
from engine.content.conditions import BOOK_CONDITIONS
from engine.errors import Refusal
from engine.rules.catalog import CATALOG
from engine.rules.editions import Edition
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.effects import Condition, Effect
from engine.text.lookup import Lookup
from engine.text.modifier_syntax.names import MODIFIER_NAMES
from engine.text.modifiers import parse_mods
from engine.text.tidy import free_text, key

BOOK = Lookup("condition", ((each.name, each) for each in BOOK_CONDITIONS), lambda each: each.name)
_SHORTEST_PREFIX = 3
_STEM = 5


def book_condition(typed: str) -> Condition | None:
    """The book's condition that this is the name of, or the start of the name."""
    starting = BOOK.starting(typed) if len(key(typed)) >= _SHORTEST_PREFIX else []
    return BOOK.exact(typed) or (BOOK.find(typed) if starting else None)


def resembled(typed: str) -> Condition | None:
    """The book's condition that this may be a slip for, or another form of: `blindness`, `shivering`."""
    same_stem = (
        each for each in BOOK_CONDITIONS if " " not in each.name and key(typed).startswith(key(each.name)[:_STEM])
    )
    return BOOK.slip(typed) or next(same_stem, None)


def parse_condition(typed: str, mods: str | None, against: str | None, edition: Edition) -> Condition:
    """`mods` weigh on its bearer's rolls, and `against` on attacks at its bearer."""
    name = free_text(typed, "A condition's name", limits.NAME)
    if not name:
        raise Refusal("A condition needs a name.")
    own, incoming = _plain_modifiers(mods, edition), _plain_modifiers(against, edition)
    if book := BOOK.exact(name):
        if own or incoming:
            raise Refusal(f"{book.name} has the book's own effect. For other modifiers, give it another name.")
        return book
    if own or incoming:
        return Condition(name, own, against=tuple(Effect(replace(each, name=each.name or name)) for each in incoming))
    if named := MODIFIER_NAMES.exact(name):
        return _from_circumstance(CATALOG[named.name])
    if book := book_condition(name):
        return book
    if slip := resembled(name):
        raise Refusal(f"Did you mean {slip.name}? For a label of your own this close to it, add mods, even +0.")
    return Condition(name)


def _plain_modifiers(text: str | None, edition: Edition) -> tuple[Modifier, ...]:
    mods = parse_mods(text, edition)
    if mods.unskilled or mods.without:
        raise Refusal("A condition takes plain modifiers, such as -1 die. It can't use unskilled or without.")
    if boost := next((each for each in mods.modifiers if each.is_a_boost), None):
        raise Refusal(f"{boost.name} is worked out for each roll, so a condition can't hold it. Give a number instead.")
    return mods.modifiers


def _from_circumstance(modifier: Modifier) -> Condition:
    """One that changes a TN, as a size does, is about its bearer as a target."""
    if modifier.track is not ModifierTrack.TN:
        return Condition(modifier.name, (modifier,))
    listed = (each for condition in BOOK_CONDITIONS for each in condition.against if each.modifier == modifier)
    return Condition(modifier.name, against=(next(listed, Effect(modifier)),))
