"""The journal's list, and what a search of it finds."""

from bot.features.journal import ids
from bot.features.journal.cards.notes import clock_reading, note_card
from bot.kit.parts import Button, Card, Field, Form, Menu, Option
from bot.kit.text import dotted, lines, paged, plain, plural, small, unbroken, when
from engine import limits
from engine.actions.journal.notes import NoteView
from engine.actions.journal.reading import JOURNAL_PAGE, Contents
from engine.errors import quoted
from engine.records.journal import Note
from engine.text.journal import searchable

SNIPPET, LEAD = 60, 20  # characters: of a note's text in the list, and of those before the word that was found
SEARCH_FORM = Form(
    "Search the journal",
    ids.SubmitSearch(),
    [Field("search", "Words", "In a note's title or its text", max_length=limits.NAME, required=True)],
)


def found_card(found: NoteView | Contents, part: int = 0) -> Card:
    return note_card(found, part) if isinstance(found, NoteView) else contents_card(found)


def contents_card(contents: Contents) -> Card:
    search = contents.search
    _, turners = paged(contents.numbers, contents.page, JOURNAL_PAGE, lambda page: ids.TurnJournal(page, search))
    options = [Option(note.title, str(number), _marks(note)) for number, note in contents.notes.items()]
    write = Button("Write it" if contents.was_a_title else "Write", ids.WriteNote(search), "primary")
    searching = [Button("Search", ids.OpenSearch())] if search or options else []
    last = Button("All notes", ids.BackToJournal()) if search else Button("Chronicle", ids.OpenChronicle())
    return Card(
        [
            lines("### Journal", _summary(contents)),
            lines(*(_row(note, search) for note in contents.notes.values())),
            Menu("Open a note", ids.PickNote(), options) if options else None,
            turners,
            [write, *searching, last],
        ]
    )


def _summary(contents: Contents) -> str:
    count, words = len(contents.numbers), plain(quoted(contents.search))
    if contents.was_a_title and contents.search:
        return f"No note is called {words}." + when(count, f" It is mentioned in {plural(count, 'note')}:")
    if contents.search:
        return f"{words} is in {plural(count, 'note')}:" if count else f"No note mentions {words}."
    return (
        small(f"{plural(count, 'note')}, newest first") if count else "No notes yet. Keep clues, names and debts here."
    )


def _marks(note: Note) -> str:
    whose = unbroken("🔒 private") if note.is_private else when(note.by_gm, "handout")
    return dotted(whose, clock_reading(note.clock) if note.clock else None, when(note.picture, "picture"))


def _row(note: Note, search: str) -> str:
    text = " ".join(note.text.split())
    found = max(0, *(searchable(text).find(word) for word in ("", *searchable(search).split()[:1])))
    start = text.find(" ", found - LEAD, found) + 1 or found if found > LEAD else 0
    snippet = when(start, "…") + text[start : start + SNIPPET].rstrip() + when(len(text) > start + SNIPPET, "…")
    return lines(dotted(f"**{plain(note.title)}**", _marks(note)), small(plain(snippet)))
