"""The form for a note, and the card that hands back what was typed when it is refused."""

import base64
import json
import zlib

from bot.features.journal import ids
from bot.kit.parts import Button, Card, Field, Form, Reply, StoredLink, Tone, Upload
from bot.kit.replies import private
from bot.kit.text import WARNING, lines, plain
from engine import limits
from engine.actions.journal.writing import Draft, Opened

DRAFT_SLOT = 101
ROOM_FOR_A_DRAFT = 3500  # characters, once it is packed
LONGEST_LINE = 1000  # that a form's box for one line can be given


def note_form(opened: Opened, draft: Draft, *, is_gm: bool) -> Form:
    """The form for a new note, for an edit, or for text to add."""
    is_private = opened.was_private if opened.note else is_gm
    readers = "Only GMs can read it, until you press Show" if is_private else "The whole table can read it"
    is_adding = bool(opened.note) and not opened.is_filled_in
    text = Field("text", "Text", readers, draft.text, max_length=limits.JOURNAL_TEXT, required=is_adding or not is_gm)
    if is_adding:
        return Form("Add to the note", ids.SubmitNote(0, opened), [text])
    title = Field("title", "Title", value=draft.title, max_length=max(limits.NAME, len(draft.title)), required=True)
    typed = draft.clock or ""
    clock = Field("clock", "Clock", "Such as 0/6. Leave it empty for none", typed, max_length=max(20, len(typed)))
    fields = [title, text, *([clock] if is_gm else [])]
    return Form("Edit the note" if opened.note else "Write a note", ids.SubmitNote(0, opened), fields)


def refused_draft(reason: str, opened: Opened, draft: Draft, channel_link: str, *, as_a_file: bool = False) -> Reply:
    """Give the reason, and keep what was typed: behind Fix it, or as a file if a card or a form cannot hold it."""
    packed = base64.b64encode(zlib.compress(json.dumps(vars(draft), ensure_ascii=False).encode(), 9)).decode()
    fits_a_form = len(draft.text) <= limits.JOURNAL_TEXT and len(draft.title + (draft.clock or "")) <= LONGEST_LINE
    warning = WARNING + plain(reason)
    if as_a_file or not fits_a_form or len(packed) > ROOM_FOR_A_DRAFT:
        file = Upload("note.txt", lines(draft.title, draft.text).encode())
        return private(Card([warning, "Here is what you typed, as a file.", file], Tone.BAD))
    kept = StoredLink(DRAFT_SLOT, "What you typed is", f"{channel_link}#{packed}", "kept")
    return private(Card([warning, [Button("Fix it", ids.RetryNote(opened), "primary")], kept], Tone.BAD))


def kept_draft(link: str) -> Draft:
    """Read what `refused_draft` kept."""
    return Draft(**json.loads(zlib.decompress(base64.b64decode(link.partition("#")[2]))))
