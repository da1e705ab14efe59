"""Stop players from giving themselves the homebrew that is the GMs' secret, since whoever has an entry can read it."""

from collections.abc import Iterable, Mapping

from engine.errors import Refusal, quoted
from engine.rules.sheets.sheet import Sheet
from engine.table.table import Table
from engine.text.gear import equipment
from engine.text.tidy import key


def require_none_gained(table: Table, before: Sheet, after: Sheet) -> None:
    """Refuse if a player's change would put a secret Talent or item on a sheet that lacked it."""
    if table.open_book is table.book:
        return
    require_open_talents(table, _new(before.talents, after.talents))
    gained = _new(equipment.carried(before), equipment.carried(after))
    _require_open(gained, table.book.items, table.open_book.items)


def require_open_talents(table: Table, names: Iterable[str]) -> None:
    """Refuse if one of these is a Talent that is kept from the actor."""
    _require_open(names, table.book.talents, table.open_book.talents)


def require_open_conditions(table: Table, names: Iterable[str]) -> None:
    """Refuse if one of these is a condition that is kept from the actor."""
    _require_open(names, table.book.conditions, table.open_book.conditions)


def _new(before: Iterable[str], after: Iterable[str]) -> list[str]:
    had = set(map(key, before))
    return [name for name in after if key(name) not in had]


def _require_open(names: Iterable[str], every: Mapping[str, object], open_to_them: Mapping[str, object]) -> None:
    for name in names:
        if every.get(name) is not None and open_to_them.get(name) is None:
            raise Refusal(f"In this campaign, only a GM can give {quoted(name)}. Ask for it, or use another name.")
