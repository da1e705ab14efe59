"""Leafing through the journal, and the buttons on a note."""

from functools import partial

from bot.answering import act, look, open_form
from bot.features.journal import ids
from bot.features.journal.cards.contents import SEARCH_FORM, contents_card, found_card
from bot.features.journal.cards.notes import deleted_card, note_card
from bot.kit.ids import OpenJournal
from bot.kit.parts import Reply
from bot.kit.replies import in_place, privately, replacing
from bot.wiring.router import Press, handles
from engine.actions.journal import pictures, playing, reading, writing
from engine.actions.journal.notes import NoteView
from engine.table.secrecy import Seen


@handles(OpenJournal)
async def open_journal(press: Press, control: OpenJournal) -> None:
    await look(press.interaction, reading.contents, privately(contents_card))


@handles(ids.BackToJournal)
async def go_back(press: Press, control: ids.BackToJournal) -> None:
    await look(press.interaction, reading.contents, in_place(contents_card))


@handles(ids.TurnJournal)
async def turn(press: Press, control: ids.TurnJournal) -> None:
    page, words = control.page, control.search
    await look(press.interaction, lambda table: reading.contents(table, page, words), in_place(contents_card))


@handles(ids.OpenSearch)
async def ask_for_words(press: Press, control: ids.OpenSearch) -> None:
    await open_form(press.interaction, lambda table: None, lambda _: SEARCH_FORM)


@handles(ids.SubmitSearch)
async def search(press: Press, control: ids.SubmitSearch) -> None:
    words = press.filled["search"]
    await look(press.interaction, lambda table: reading.contents(table, search=words), in_place(contents_card))


@handles(ids.PickNote)
async def pick(press: Press, control: ids.PickNote) -> None:
    await read(press, ids.ReadNote(int(press.choice)))


@handles(ids.ReadNote)
async def read(press: Press, control: ids.ReadNote) -> None:
    present = in_place(partial(found_card, part=control.part))
    await look(press.interaction, lambda table: reading.read(table, control.note), present)


@handles(ids.ShowNote)
async def show(press: Press, control: ids.ShowNote) -> None:
    await act(press.interaction, lambda table: playing.show(table, control.note), in_place(note_card))


@handles(ids.PostNote)
async def post(press: Press, control: ids.PostNote) -> None:
    await act(press.interaction, lambda table: playing.post_again(table, control.note), in_place(note_card))


@handles(ids.DeleteNote)
async def delete(press: Press, control: ids.DeleteNote) -> None:
    await act(press.interaction, lambda table: writing.delete(table, control.note), in_place(deleted_card))


@handles(ids.RemovePicture)
async def remove_picture(press: Press, control: ids.RemovePicture) -> None:
    await act(press.interaction, lambda table: pictures.remove(table, control.note), in_place(note_card))


@handles(ids.MoveClock)
async def move_clock(press: Press, control: ids.MoveClock) -> None:
    def present(seen: Seen[NoteView]) -> Reply:
        """A posted card is redrawn anyway, so a tap on one is answered only if it moved nothing."""
        return Reply() if control.card and not seen.by_actor.remark else replacing(note_card(seen.by_actor))

    await act(press.interaction, lambda table: playing.tick(table, control.note, control.by, control.as_of), present)
