"""Autocomplete for conditions, and for who gets them."""

from engine import limits
from engine.actions.scenes import presence, scenes
from engine.actions.turns.name_suggestions import playable
from engine.content.conditions import BOOK_CONDITIONS
from engine.table.permissions import ANYONE, OWNER, query
from engine.table.table import Table
from engine.text import groups as text_groups
from engine.text.conditions import BOOK
from engine.text.tidy import key, one_line


@query(ANYONE)
def condition_targets(table: Table, typed: str) -> list[str]:
    is_split = any(each.living for each in scenes.running(table))
    groups = (
        [] if not table.is_gm else [each.value for each in text_groups.Group] if is_split else [text_groups.WHOLE_PARTY]
    )
    fitting = [each for each in groups if not typed.strip() or key(typed) in key(each) or key(typed) == "party"]
    return [*fitting, *playable(table, typed)]


def new_conditions(typed: str) -> list[str]:
    book = [each.name for each in BOOK_CONDITIONS if key(typed) in key(each.name)]
    if BOOK.starting(typed):
        return book
    return list(dict.fromkeys(filter(None, [*book, one_line(typed)[: limits.NAME]])))


@query(OWNER)
def held_conditions(table: Table, typed: str, named: str | None) -> list[str]:
    characters, _ = presence.targets(table, named)
    return list({each.name: None for one in characters for each in one.conditions if key(typed) in key(each.name)})
