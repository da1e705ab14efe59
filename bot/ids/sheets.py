"""Controls about characters."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.ids.control import Control, RestOfId
from engine import limits
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track


@dataclass(frozen=True)
class SheetTarget:
    """What a sheet's text is for. An `edit` began as the whole sheet, and an `amend` names only what changes.

    Both give the character's number, or its name if that could not be looked up.
    """

    kind: Literal["pc", "npc", "edit", "amend"]
    character: int | None
    name: RestOfId = ""

    @property
    def is_new(self) -> bool:
        return self.kind in ("pc", "npc")

    def shortened(self) -> Self:
        """A control's id is short. What is left of an over-long name is still long enough to be refused."""
        return replace(self, name=self.name[: limits.NAME + len(" (NPC)")])


class TurnRoster(Control, verb="roster"):
    page: int


class DeleteCharacter(Control, verb="delete"):
    character: int


class SaveSheet(Control, verb="sheet"):
    """A form that 0.1.0 opened."""

    target: SheetTarget


class SubmitSheet(Control, verb="form"):
    serial: int
    target: SheetTarget


class SettleSheet(Control, verb="settle"):
    character: int
    winner: Literal["form", "sheet"]
    version: str


class RetrySheet(Control, verb="retry"):
    target: SheetTarget


class OpenBurnMenu(Control, verb="burns"):
    character: int


class Burn(Control, verb="burn"):
    character: int
    intact: int  # the Memories that the menu offered


class ImportCharacters(Control, verb="import"):
    npc: bool
    shown: str = ""  # the code of what its card showed; 0.1.0 gave none


class OpenPanel(Control, verb="rollpanel"):
    character: int


class PickSheetPart(Control, verb="sheetpart"):
    character: int


class BackToSheet(Control, verb="sheetback"):
    character: int


class StepTrack(Control, verb="trackstep"):
    character: int
    track: Track
    by: int


class PickTrack(Control, verb="trackpick"):
    character: int


class SubmitTrack(Control, verb="trackform"):
    character: int
    track: Track
    serial: int = 0


class PickMemory(Control, verb="memorypick"):
    character: int


class SubmitMemory(Control, verb="memoryform"):
    character: int
    pillar: Pillar
    serial: int = 0


class Ember(Control, verb="ember"):
    character: int
