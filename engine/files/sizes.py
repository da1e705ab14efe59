"""How much a JSON file may hold. Exports and imports check the same limits, so whatever is written can be read."""

from collections.abc import Iterable
from typing import Any

from engine import limits
from engine.errors import Refusal
from engine.records import journal, portrait

MIB = 2**20
CAMPAIGN_FILE_BYTES = 32 * MIB  # as uploaded
MOST_RECORDS = {"characters": 50_000, "boards": 250_000, "log": 500_000}  # deleted characters count
# Within one record, which is a character, a board, an entry, one of an entry's changes or another field of the file:
RECORD_LENGTH = 4 * MIB
MOST_VALUES = 50_000
MOST_ITEMS = 5000  # in one list or object
LONGEST_TEXT = limits.SHEET_TEXT
DEEPEST = 32
TOO_DEEP = "the JSON is nested far deeper than any export."
# One entry can change all that every character has, as an import or its undo does. That stays under these.
MOST_CHANGES = 50 * limits.CHARACTERS_PER_SERVER
MOST_VALUES_IN_CHANGES = 5000 * limits.CHARACTERS_PER_SERVER
TOO_SHORT_TO_MEASURE = min(MOST_ITEMS, LONGEST_TEXT)  # JSON this short cannot break those limits.


def require_small_campaign(size: int) -> None:
    """Refuse a campaign's file that is too large as uploaded."""
    if size > CAMPAIGN_FILE_BYTES:
        raise Refusal(
            f"A campaign file can be {CAMPAIGN_FILE_BYTES // MIB} MiB, and that one is {-(-size // MIB)} MiB. "
            "Compress it with gzip, or upload it as /gm export gave it."
        )


def require_few(count: int, most: int, place: str) -> None:
    """Refuse a list or an object that has more than `most` items."""
    if count > most:
        raise Refusal(f"Field {place[:200]}: has over {most:,} items.")


class TooLong(Refusal):
    """One record is longer than `RECORD_LENGTH`."""

    def __init__(self, place: str) -> None:
        super().__init__(f"Field {place}: is over {RECORD_LENGTH // MIB} MiB long.")

    def __reduce__(self) -> tuple[type[Refusal], tuple[str]]:
        """Pickle as a plain `Refusal`, so that the message comes back unchanged from a child process."""
        return Refusal, (str(self),)


def changes_within_limits(changes: Iterable[Any], place: str) -> list[Any]:
    """Measure an entry's changes as they arrive, each as a record of its own, and return them."""
    measured, values = [], 0
    for position, change in enumerate(changes):
        require_few(position + 1, MOST_CHANGES, f"{place}.changes")
        values += require_within_limits(change, f"{place}.changes.{position}")
        if values > MOST_VALUES_IN_CHANGES:
            raise Refusal(f"Field {place}.changes: holds over {MOST_VALUES_IN_CHANGES:,} values.")
        measured.append(change)
    return measured


def require_entry_within_limits(entry: Any, place: str) -> None:
    """Measure an entry, counting each of its changes as a record of its own."""
    if isinstance(entry, dict) and isinstance(entry.get("changes"), list):
        changes_within_limits(entry["changes"], place)
        entry = entry | {"changes": []}
    require_within_limits(entry, place)


def _may_be_a_picture(text: str, place: str) -> bool:
    longest = journal.LONGEST_PICTURE if place.endswith(".state.webp") else portrait.LONGEST
    return text.startswith(portrait.BEGINNING) and len(text) <= longest


def require_within_limits(record: Any, place: str) -> int:
    """Refuse plain JSON that is too large or too deep, and return how many values it holds.

    This comes before validation, which could take a thousand bytes of memory for each value at fault.
    """
    waiting, values = [(record, place, 0)], 1
    while waiting:
        value, where, depth = waiting.pop()
        if isinstance(value, str) and len(value) > LONGEST_TEXT and not _may_be_a_picture(value, where):
            raise Refusal(f"Field {where[:200]}: is over {LONGEST_TEXT:,} characters long.")
        if isinstance(value, list | dict):
            require_few(len(value), MOST_ITEMS, where)
            values += len(value)
            if values > MOST_VALUES:
                raise Refusal(f"Field {place}: holds over {MOST_VALUES:,} values.")
            if depth > DEEPEST:
                raise Refusal(f"Field {place}: {TOO_DEEP}")
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += [(part, f"{where}.{name!s:.40}", depth + 1) for name, part in parts]
    return values
