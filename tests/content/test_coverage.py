"""How much of the book plays: the manual says so truly, and each entry that plays has a test of its figures."""

import ast
import re
from pathlib import Path

from engine.content.book import BOOK
from engine.content.talents import TALENTS
from tests.features.talents.test_every_talent import ON_A_CHECK, ON_AN_ATTACK

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "talents.md").read_text("utf-8")
IN_FULL = [name for name, each in TALENTS.items() if each.plays_in_full]
THE_STORYS = [name for name, each in TALENTS.items() if each.story]
IN_PART = {name: each.left for name, each in TALENTS.items() if not (each.plays_in_full or each.story)}


def rows_under(heading):
    """The two cells of each row of a section's table."""
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| (.+?) \| (.+) \|$", section, re.MULTILINE)[1:]


def test_at_least_110_talents_play_in_full_and_the_manual_counts_them():
    assert len(IN_FULL) >= 110
    counts = f"{len(IN_FULL)} play in full, {len(IN_PART)} play in part, and {len(THE_STORYS)} are"
    assert f"Of the book's 171 Talents, {counts}" in MANUAL


def test_the_manual_lists_the_rest_and_each_says_what_is_left():
    assert dict(rows_under("In part")) == IN_PART
    assert sorted(name for _, names in rows_under("The story's") for name in names.split(", ")) == sorted(THE_STORYS)
    assert all(TALENTS[name].left for name in (*IN_PART, *THE_STORYS))


def texts_in(path):
    """The strings that a file's tests use, which its docstrings and comments are not."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {each.value for each in nodes if isinstance(each, ast.Expr)}
    constants = (each for each in nodes if isinstance(each, ast.Constant) and each not in docstrings)
    return [each.value for each in constants if isinstance(each.value, str)]


def test_each_entry_that_plays_is_named_in_a_test_of_its_figures():
    files = (ROOT / "tests" / "features").glob("*/test_plays_*.py")
    named = "\n".join([*ON_A_CHECK, *ON_AN_ATTACK, *(text for path in files for text in texts_in(path))])
    playing = [
        name for table in (BOOK.talents, BOOK.innate, BOOK.qualities) for name, each in table.items() if each.rules
    ]
    playing += [name for name, each in BOOK.items.items() if each.rules or each.protects]
    playing += [name for name, each in BOOK.weapons.items() if each.rules]
    assert [name for name in playing if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", named)] == []
