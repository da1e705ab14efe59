"""One note: as its reader has it, as it is posted, and the news that it has changed."""

from collections.abc import Iterator

from bot.features.journal import ids
from bot.kit.parts import Block, Button, Card, Tone, Upload
from bot.kit.reports import undone_card
from bot.kit.text import dotted, footer, lines, mention, paged, pips, plain, small, unbroken, when
from engine.actions.journal.notes import NoteChanged, NoteView, PostedNote
from engine.actions.journal.writing import Deleted
from engine.records.journal import CLOCK_FULL, DELETED, Clock, Note

ROOM = 3400  # characters, for a note's text once it is escaped
PREVIEW = 400  # the same, on the posted card of a player's note


def note_card(view: NoteView, part: int = 0) -> Card:
    """A note for one reader, with the controls that they may use. A long one comes in parts."""
    note = view.note
    (text,), turners = paged(parts_of(note.text, ROOM), part, 1, lambda each: ids.ReadNote(view.number, each))
    is_secretly_full = note.is_private and note.clock and note.clock.is_full
    return Card(
        [
            lines(_heading(note), when(is_secretly_full, "⏰ **The clock is full.** Only GMs know.")),
            _clock_buttons(view, 0) if view.is_gm else None,
            _picture(view) if not part else None,
            text,
            turners,
            lines(small(plain(view.remark)), when(note.is_private, small("Show posts it here, and can't be undone."))),
            *_controls(view),
        ],
        Tone.VEIL if note.is_private else Tone.PLAIN,
    )


def _controls(view: NoteView) -> list[Block]:
    number = view.number
    edits = [Button("Add", ids.EditNote(number, adding=True)), Button("Edit", ids.EditNote(number, adding=False))]
    show = Button("Show", ids.ShowNote(number), "primary") if view.note.is_private else None
    return [
        [*(edits if view.may_edit else []), show or Button("Post here", ids.PostNote(number))],
        [
            Button("Journal", ids.BackToJournal()),
            *([Button("Remove picture", ids.RemovePicture(number))] if view.picture and view.is_gm else []),
            *([Button("Delete", ids.DeleteNote(number), "danger")] if view.may_delete else []),
        ],
    ]


def posted_card(posted: PostedNote) -> Card:
    """A note as the table sees it. A handout fills the card, and a player's note only starts on it."""
    view, foot = posted.view, small(f"#{posted.entry}")
    if view is None:
        return Card([lines("📓 This note has been deleted.", foot)], Tone.BAD)
    text, *rest = parts_of(view.note.text, ROOM if view.note.by_gm else PREVIEW)
    goes_on = bool(rest) and view.note.by_gm
    read = Button("Read on" if goes_on else "Open", ids.ReadNote(view.number, int(goes_on)))
    buttons = [*_clock_buttons(view, posted.entry), read]
    return Card([_heading(view.note), _picture(view), text + when(rest, " …"), foot, buttons], shows=posted.entry)


def changed_card(changed: NoteChanged) -> Card:
    """Tell the table that one of its notes was changed, or that a clock is full."""
    entry = changed.entry
    is_full, title = entry.title == CLOCK_FULL, plain(entry.note)
    if entry.undone_by:
        return undone_card(entry, dotted(entry.title, title))
    text = dotted(f"{'⏰' if is_full else '📓'} **{entry.title}**", title)
    read = [Button("Open", ids.ReadNote(entry.board))] if entry.board and entry.title != DELETED else None
    foot = footer(entry, f"by {mention(entry.actor_id)}")
    return Card([lines(text, foot), read], Tone.DIRE if is_full else Tone.PLAIN, shows=entry.number)


def deleted_card(deleted: Deleted) -> Card:
    entry = deleted.entry
    text = lines(dotted(f"**{entry.title}**", plain(entry.note)), footer(entry))
    return Card([text, [Button("Journal", ids.BackToJournal())]], Tone.BAD)


def _heading(note: Note) -> str:
    whose = "🔒 Private to GMs" if note.is_private else "The GM's handout" if note.by_gm else "The table's note"
    clock = (
        f"**{clock_reading(note.clock)}** {pips(note.clock.filled, note.clock.size)}".strip() if note.clock else None
    )
    return lines(f"### {plain(note.title)}", small(whose), clock)


def clock_reading(clock: Clock) -> str:
    return unbroken(f"Clock {clock}") + when(clock.is_full, ", full")


def _clock_buttons(view: NoteView, card: int) -> list[Button]:
    clock = view.note.clock
    steps = (("−", -1, not clock.filled), ("+", 1, clock.is_full)) if clock else ()
    return [Button(sign, ids.MoveClock(card, view.number, by, view.as_of), disabled=ends) for sign, by, ends in steps]


def _picture(view: NoteView) -> Upload | None:
    return Upload("picture.webp", view.picture, f"Picture: {view.note.title}") if view.picture else None


def parts_of(text: str, room: int) -> list[str]:
    """Escape a text, and cut it into parts that each fit the room. It is cut between lines, or else between words."""
    parts = [""]
    for line in map(str.strip, text.split("\n")):
        while True:
            left = room - len(parts[-1])
            if len(shown := _escaped(line)) <= left:
                parts[-1] += shown + "\n"
                break
            if left > room // 2:  # Otherwise the whole line moves to the next part.
                start = next(each for each in _starts(line, left) if len(_escaped(each)) <= left)
                parts[-1], line = parts[-1] + _escaped(start), line[len(start) :].lstrip()
            parts.append("")
    return [each.strip() for each in parts if each.strip()] or [""]


def _starts(line: str, most: int) -> Iterator[str]:
    """Yield ever shorter starts of a line, each cut at a space if one is near."""
    for length in range(most, 0, -max(1, most // 20)):
        space = line.rfind(" ", max(1, length - 40), length + 1)
        yield line[: space if space > 0 else length]


def _escaped(line: str) -> str:
    # Not every reader of markup lets an escape stop small print.
    return plain(line).replace("-#", "-\N{WORD JOINER}#")
