"""A list of modifiers as a panel holds it: text, with commas between."""

from collections.abc import Collection

from engine.text.modifier_syntax.names import written
from engine.text.modifiers import Mods
from engine.text.tidy import key, plain_signs

FREE = ("+1", "+2", "-1", "-2", "+1 die", "-1 die")


def as_text(mods: Mods) -> str:
    """Write modifiers as a list, each under its full name, however it was typed."""
    left_out = (f"without {each}" for each in mods.without)
    return ", ".join([*map(written, mods.modifiers), *(["unskilled"] if mods.unskilled else []), *left_out])


def has(mods: str | None, name: str) -> bool:
    """Whether the list holds this modifier."""
    return any(_same(name, each) for each in _items(mods))


def without(mods: str | None, names: Collection[str]) -> str:
    """The list with these modifiers taken off."""
    return ", ".join(each for each in _items(mods) if not any(_same(name, each) for name in names))


def toggled(mods: str, name: str) -> str:
    """The list with that modifier taken off, or else added."""
    return without(mods, [name]) if has(mods, name) else ", ".join([*_items(mods), name])


def _items(mods: str | None) -> list[str]:
    return [each.strip() for each in (mods or "").split(",") if each.strip()]


def _same(name: str, typed: str) -> bool:
    """Whether an item of a list is this modifier, as `Aim (+2)` is Aim.

    Free modifiers are compared as text, since `key` would drop their signs.
    """
    return plain_signs(typed) == name if name in FREE else key(typed.partition("(")[0]) == key(name)
