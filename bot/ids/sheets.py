"""Controls about characters."""

from dataclasses import dataclass
from typing import Literal

from bot.ids.control import Control, RestOfId


@dataclass(frozen=True)
class SheetTarget:
    """What a sheet form is for. An edit gives the character's number, or its name if the database was slow."""

    kind: Literal["pc", "npc", "edit"]
    character: int | None
    name: RestOfId = ""


class TurnRoster(Control, verb="roster"):
    page: int


class DeleteCharacter(Control, verb="delete"):
    character: int


class SaveSheet(Control, verb="sheet"):
    target: SheetTarget


class RetrySheet(Control, verb="retry"):
    target: SheetTarget


class OpenBurnMenu(Control, verb="burns"):
    character: int


class Burn(Control, verb="burn"):
    character: int
    intact: int  # the Memories that the menu offered


class ImportCharacters(Control, verb="import"):
    npc: bool
