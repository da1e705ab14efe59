"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from bot.kit.control import Control, RestOfId
from engine import limits
from engine.actions.characters import builder_rules
from engine.actions.characters.builder_rules import CODE_LENGTH, Draft
from engine.content.book import BOOK, Book
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track


def codes_of(names: Iterable[str]) -> str:
    """Encode the builder's picks for a control's id."""
    return "".join(map(builder_rules.code_of, names))


def draft_from(codes: str, book: Book = BOOK) -> Draft:
    """Rebuild the builder's draft from its codes. It stops short at a pick that this book does not offer."""
    draft = Draft(book=book)
    for start in range(0, len(codes), CODE_LENGTH):
        offered = {codes_of([name]): name for name in builder_rules.options(draft)}
        name = offered.get(codes[start : start + CODE_LENGTH])
        if name is None:
            break
        draft = builder_rules.pick(draft, name)
    return draft


class StartDraft(Control, verb="newname"):
    serial: int = 0


class ShowDraft(Control, verb="draft"):
    codes: str = ""


class PickForDraft(Control, verb="drafts"):
    """A menu, each of whose values is the codes of the draft that it leads to."""

    menu: int  # It is here only because a card's ids must differ.


class SurpriseMe(Control, verb="surprise"):
    codes: str = ""


class OpenDraftForm(Control, verb="write"):
    form: Literal["name", "texts"]
    codes: str
    by_hand: int  # how many of the picks came before Surprise me


class SubmitDraftName(Control, verb="named"):
    serial: int
    codes: str
    by_hand: int


class SubmitDraftMemories(Control, verb="recall"):
    serial: int
    codes: str
    by_hand: int


class ConfirmDraft(Control, verb="build"):
    codes: str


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
        """The target with its name cut to fit a control's id.

        What is left of an over-long name is still long enough to be refused.
        """
        return replace(self, name=self.name[: limits.NAME + len(" (NPC)")])


class SubmitSheet(Control, verb="form"):
    serial: int
    target: SheetTarget


class SaveSheet(Control, verb="sheet"):
    """A form that 0.1.0 opened."""

    target: SheetTarget


class SettleSheet(Control, verb="settle"):
    """Saves an edit that clashed with the sheet, and says which of the two wins."""

    character: int
    winner: Literal["form", "sheet"]
    version: str


class RetrySheet(Control, verb="retry"):
    target: SheetTarget


class TurnRoster(Control, verb="roster"):
    page: int


class PickCharacter(Control, verb="playas"):
    pass


class DeleteCharacter(Control, verb="delete"):
    character: int


class ImportCharacters(Control, verb="import"):
    npc: bool
    shown: str = ""  # the code of what its card showed; 0.1.0 gave none


class OpenPanel(Control, verb="rollpanel"):
    """Opens the roll panel."""

    character: int


class OpenTargets(Control, verb="targets"):
    """Opens the attack panel."""

    character: int
    tick: int | None  # the turn that it was drawn for; a sheet's is for any


class OpenTalents(Control, verb="talents"):
    character: int


class CatchUp(Control, verb="catchup"):
    character: int | None = None  # None: the whole campaign, for a GM


class OpenGear(Control, verb="gear"):
    character: int


class OpenAdvance(Control, verb="advance"):
    character: int


class OpenCare(Control, verb="patients"):
    character: int


class OpenParty(Control, verb="seeparty"):
    pass


class PrintSheet(Control, verb="print"):
    character: int


class OpenSpeechForm(Control, verb="say"):
    character: int | None
    name: RestOfId = ""  # as it was typed, for a speaker who has no number


class PickSheetPart(Control, verb="sheetpart"):
    character: int


class BackToSheet(Control, verb="sheetback"):
    character: int


class StepTrack(Control, verb="trackstep"):
    character: int
    track: Track
    by: int


class OpenOrders(Control, verb="orders"):
    character: int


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


class Burn(Control, verb="burn"):
    character: int
    intact: int  # the Memories that the menu offered


class ShakeOff(Control, verb="shakeoff"):
    character: int
