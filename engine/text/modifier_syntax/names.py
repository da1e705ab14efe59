"""The names that modifiers go by, and how one is written so that it reads back."""

from engine.content.book import Book, once_for_each_book
from engine.rules.catalog import CATALOG
from engine.rules.modifiers import CLAIMED, Modifier, ModifierTrack, claim
from engine.rules.sheets.claims import KINDS_OF_DAMAGE
from engine.text.lookup import Lookup

_OTHER_NAMES = {
    "Aim": "aiming, aimed",
    "Assist": "assistance, assisted, assistance per helper",
    "Wounded": "wounded per threshold",
    "Engaged": "engaged ranged, engaged ranged attacks",
    "Poor Quality": "poor",
    "Superior": "superior quality",
    "Masterwork": "masterwork quality",
    "Darkness": "partial darkness, darkness partial",
    "Total Darkness": "darkness total, pitch black",
    "Specialization": "specialisation",
    "Specialized Ammo": "specialised ammo",
    "Braced": "bipod, braced bipod",
    "Set Defense": "set defence",
    "Scope": "scope far range",
    "Difficult Terrain": "difficult terrain melee",
    "Mounted Untrained": "mounted combat untrained",
    "Far Pistol": "far range pistol",
    "Extreme Pistol": "extreme range pistol",
    "Extreme Rifle": "extreme range rifle",
    "Massive": "massive target",
    "Large": "large target",
    "Small": "small target",
    "Tiny": "tiny target",
    "Prone Melee": "target prone melee",
    "Prone Ranged": "target prone ranged",
    "Scrambling": "target scrambling",
    "Fast-Moving": "fast moving target",
}


def other_names_of(name: str) -> tuple[str, ...]:
    """The other names that find a named modifier."""
    return tuple(_OTHER_NAMES[name].split(", ")) if name in _OTHER_NAMES else ()


MODIFIER_NAMES: Lookup[Modifier] = Lookup(
    "modifier",
    [
        *CATALOG.items(),
        *((other, CATALOG[name]) for name in _OTHER_NAMES for other in other_names_of(name)),
    ],
    lambda modifier: modifier.name,
    "See /help modifiers, or give a free one: +1, -2 dice, tn +2. In a check, a note goes after #.",
    by_start_only=True,
)


@once_for_each_book
def boost_names(book: Book) -> Lookup[Modifier]:
    """Talents, gear and conditions, typed as modifiers. Only whole names match, so other labels keep their words."""
    boosts = [each.name for each in (*book.innate.values(), *book.talents.values()) if each.is_a_boost]
    tables = (book.items, book.weapons, book.qualities)
    boosts += [each.effect.name for table in tables for each in table.values() if each.is_nameable]
    given = [rule.do for each in book.talents.values() for rule in each.rules]
    given += [rule.do for each in book.items.values() for rule in each.rules]
    boosts += [each.condition for each in given if any(rule.when for rule in each.rules)]
    boosts += [name for name, each in book.conditions.items() if each.is_nameable]
    boosts += [name for name in KINDS_OF_DAMAGE if name not in boosts]
    return Lookup("Talent", [(name, claim(name)) for name in boosts], lambda modifier: modifier.name)


def signed(value: int) -> str:
    """Write a number with its sign, using a true minus."""
    return f"{value:+}".replace("-", "−")


def effect(modifier: Modifier) -> str:
    """Write what a modifier does: `+2`, `−2 dice` or `TN +4`."""
    amount = signed(modifier.value)
    if modifier.track is ModifierTrack.POOL:
        return f"{amount} {'die' if abs(modifier.value) == 1 else 'dice'}"
    return f"TN {amount}" if modifier.track is ModifierTrack.TN else amount


def written(modifier: Modifier) -> str:
    """Write a modifier so that it reads back, as in `Aim (+2)`."""
    if modifier.source == CLAIMED:
        return modifier.name
    return f"{modifier.name} ({effect(modifier)})" if modifier.name else effect(modifier)
