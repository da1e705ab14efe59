"""A campaign's own entries, as they are stored."""

import hashlib
from typing import Annotated

from annotated_types import Len, MaxLen
from pydantic import StringConstraints

from engine import limits
from engine.frozen import Frozen
from engine.rules.effects.data import Data

_Name = Annotated[str, Len(1, limits.NAME)]


class OwnEntry(Data):
    """One Talent, condition, item or foe, in the words of the GM who wrote it."""

    name: _Name
    kind: _Name
    toml: Annotated[str, StringConstraints(max_length=limits.HOMEBREW_ENTRY, pattern=r"^[^\x00-\x09\x0b-\x1f]*$")]


Homebrew = Annotated[Frozen[str, OwnEntry], MaxLen(limits.HOMEBREW_ENTRIES)]
"""Entries, by the `key` of their names."""


def stamp_of(entries: Homebrew) -> str:
    """A hash of all that these entries say. With none it is empty."""
    written = sorted((each.name, each.kind, each.toml) for each in entries.values())
    return hashlib.sha256(repr(written).encode()).hexdigest()[:32] if entries else ""
