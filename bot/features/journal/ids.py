"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from typing import Annotated

from annotated_types import Interval

from bot.kit.control import Control, RestOfId
from engine.actions.journal.writing import Opened


class OpenChronicle(Control, verb="chronicle"):
    pass


class TurnJournal(Control, verb="notes"):
    page: int = 0
    search: RestOfId = ""


class BackToJournal(Control, verb="notesagain"):
    """It is apart from `TurnJournal`, since a page's label has that id and Discord takes no id twice."""


class OpenSearch(Control, verb="notesearch"):
    pass


class SubmitSearch(Control, verb="notesought"):
    serial: int = 0


class PickNote(Control, verb="notepick"):
    pass


# A private card can turn into a note that is newer than its message, so no field here is called `board`.
class ReadNote(Control, verb="note"):
    note: int
    part: int = 0


class WriteNote(Control, verb="notewrite"):
    title: RestOfId = ""


class EditNote(Control, verb="noteedit"):
    note: int
    adding: bool


class SubmitNote(Control, verb="notesave"):
    serial: int
    opened: Opened


class RetryNote(Control, verb="noteretry"):
    opened: Opened


class ShowNote(Control, verb="noteshow"):
    note: int


class PostNote(Control, verb="notepost"):
    note: int


class DeleteNote(Control, verb="notedelete"):
    note: int


class RemovePicture(Control, verb="noteunpicture"):
    note: int


class MoveClock(Control, verb="clock", on_its_card=True):
    card: int  # the entry whose posted card it is on, or 0 on a private one
    note: int
    by: Annotated[int, Interval(ge=-1, le=1)]
    as_of: int
