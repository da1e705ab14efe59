"""What a Talent, an item or a quality does is in its entry, so code has no cause to name one."""

import ast
from pathlib import Path

from engine.content.book import BOOK
from engine.text.tidy import key

ROOT = Path(__file__).parents[2]
TABLES = (BOOK.talents, BOOK.innate, BOOK.items, BOOK.weapons, BOOK.qualities)
ENTRIES = {key(name): name for table in TABLES for name in table}
# These are also Bleed Dice, a skill, a cover, a Reaction and the like, so they count only as members of `Quality`.
OTHER_WORDS = {"Bleed", "Focus", "Light", "Parry", "Reach"}

ALLOWED = {
    # Words that the data calls by name: a special, tags, a figure, and what `ignore` calls a shield's Defense.
    "engine/rules/effects/moments.py": {"Free Attack", "Slow Reload"},
    "engine/rules/effects/tags.py": {"Rapid Cycle", "Unarmed"},
    "engine/rules/effects/amounts.py": {"Bulwark"},
    "engine/text/figures.py": {"Bulwark", "Unarmed"},
    "engine/text/rule_words/occasions.py": {"Unarmed"},
    "engine/text/homebrew/entries.py": {"Bulwark"},
    "engine/actions/attacks/planning.py": {"Shield"},
    # The names of two qualities that are stored as flags. What they do is in their entries.
    "engine/rules/combat/weapons.py": {"Breaker"},
    "engine/text/gear/weapons.py": {"Breaker"},
    "engine/content/gear.py": {"Hardened"},
    "bot/features/gear/cards/gear.py": {"Hardened"},
    # Chapter 4's own modifiers, which anyone can type with no entry on their sheet.
    "engine/rules/catalog.py": {"Scope", "Signature Weapon"},
    "engine/text/modifier_syntax/names.py": {"Scope"},
    # What an empty hand attacks with, and an example in a refusal.
    "engine/content/weapons.py": {"Unarmed"},
    "engine/text/sheets.py": {"Duster"},
    # The Talent that the demo has its visitor use.
    "bot/cli/tour.py": {"Gun Kata"},
}


def named_in(source):
    """The entries that some code names: as a whole string, as a member of `Quality`, or by a constant."""
    tree = ast.parse(source)
    # The enum lists what a weapon can be stored with. `test_gear.py` holds it to the table.
    tree.body = [each for each in tree.body if getattr(each, "name", "") != "Quality"]
    words, qualities = [], []
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(text)):
                words.append(text)
            case ast.Name(id=name, ctx=ast.Store()) if name.isupper():
                words.append(name)
            case ast.Attribute(value=ast.Name(id="Quality"), attr=member):
                qualities.append(ENTRIES.get(key(member)))
    return ({ENTRIES.get(key(each)) for each in words} - OTHER_WORDS | set(qualities)) - {None}


def test_the_search_finds_each_way_of_naming_an_entry():
    source = 'SECOND_WIND = 1\nif name == "dead eye" or Quality.REACH in qualities or skill == "Focus": pass'
    assert named_in(source) == {"Second Wind", "Dead Eye", "Reach"}


def test_no_talent_item_or_quality_is_named_in_code():
    # An upgrade describes an old release, whatever the tables say now.
    paths = (each for top in ("engine", "bot") for each in (ROOT / top).rglob("*.py") if each.parent.name != "upgrades")
    found = {path.relative_to(ROOT).as_posix(): named_in(path.read_text("utf-8")) for path in paths}
    assert {path: names for path, names in found.items() if names} == ALLOWED
