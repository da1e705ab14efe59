"""Tell the GM's commands from everyone's, by how their descriptions start."""

from collections.abc import Sequence
from typing import NamedTuple

GM_MARK = "GM: "
_MARKS = (GM_MARK, "Manage Server: ")


class Listed(NamedTuple):
    """A slash command, by its whole name."""

    name: str
    description: str

    @property
    def top(self) -> str:
        """The top-level command that it is, or is a part of."""
        return self.name.partition(" ")[0]

    @property
    def is_the_gms(self) -> bool:
        return self.description.startswith(_MARKS)


def wholly_the_gms(commands: Sequence[Listed]) -> list[str]:
    """Name the top-level commands of which players can use no part. Discord can hide only those as a whole."""
    shared = {each.top for each in commands if not each.is_the_gms}
    return sorted({each.top for each in commands} - shared)
