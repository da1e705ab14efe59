"""Find entries by a typed name, among those that the reader may see."""

import re
import zlib
from dataclasses import dataclass, replace
from functools import cached_property

from engine import limits
from engine.actions.journal import notes
from engine.actions.journal.notes import NoteView
from engine.actions.lookup.articles import Article, Heading, Scope
from engine.actions.lookup.readers import book_for
from engine.actions.lookup.sources import SOURCES
from engine.errors import Refusal
from engine.records.entry import THE_TABLE, Audience, Viewer
from engine.table.permissions import ANYONE, query
from engine.table.table import Table
from engine.text.lookup import Lookup, singulars
from engine.text.tidy import free_text, key, plain_signs

_HINT = "Type part of the name of a Talent, condition, item or term, and pick from the list."
_LIKENESS_OF_A_SLIP = 0.8
_IN_THE_JOURNAL = " (journal)"  # ends the name of a note
MOST_SUGGESTED, NOTES_SUGGESTED = 25, 8


@dataclass(frozen=True)
class Page:
    """Every entry of one name, and the names of others that they mention."""

    name: str
    articles: list[Article]
    related: list[str]
    can_be_shown: bool  # the table may see some of it
    audience: Audience


@dataclass(frozen=True)
class Candidates:
    """The names that some text could mean."""

    typed: str
    names: list[str]
    audience: Audience = "roller"


def mark_of(name: str) -> int:
    """A checksum of an entry's name, which fits in a control's id however long the name is."""
    return zlib.crc32(key(name).encode())


class _Index:
    """The entries that one viewer may see. Nothing else is searched, suggested or mentioned."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self._table, self._viewer, scope = table, viewer, Scope(table, book_for(table, viewer))
        self._seen = [each for source in SOURCES for each in source(scope) if viewer.is_gm or not each.for_gms]
        self._named: dict[str, list[Heading]] = {}
        for heading in self._seen:
            self._named.setdefault(key(heading.name), []).append(heading)
        self.names = [same[0].name for same in self._named.values()]

    @cached_property
    def _spellings(self) -> list[tuple[str, str]]:
        """Each name that finds an entry, with the entry's usual one."""
        others = [(other, self._named[key(each.name)][0].name) for each in self._seen for other in each.other_names]
        return [*zip(self.names, self.names, strict=True), *others]

    @cached_property
    def lookup(self) -> Lookup[str]:
        return Lookup("entry", self._spellings, str, _HINT)

    @cached_property
    def _the_tables(self) -> "_Index":
        return self if self._viewer == THE_TABLE else _Index(self._table, THE_TABLE)

    def meant_by(self, typed: str) -> list[str]:
        """List the names that the text may mean, by the surest reading that gives any."""
        wholes = map(self.lookup.exact, (typed, *singulars(typed), f"the {typed}"))
        if whole := next(filter(None, wholes), None):
            return [whole]
        if fitting := self.lookup.fitting(typed):
            return fitting
        if slip := self.lookup.slip(typed, _LIKENESS_OF_A_SLIP):
            return [slip]
        return _named_in(plain_signs(typed).lower(), [(spelt.lower(), name) for spelt, name in self._spellings])

    def page(self, name: str) -> Page:
        articles = [each.write() for each in self._named[key(name)]]
        mentioned = _named_in("\n".join(each.text for each in articles), self._spellings)
        return Page(
            name,
            articles,
            [each for each in mentioned if each != name],
            can_be_shown=key(name) in self._the_tables._named,
            audience="all" if self._viewer == THE_TABLE else "roller",
        )

    def marked(self, mark: int) -> Page:
        for name in self.names:
            if mark_of(name) == mark:
                return self.page(name)
        raise Refusal("That entry is no longer there to show. Look it up again with /lookup.")


def _named_in(text: str, spellings: list[tuple[str, str]]) -> list[str]:
    """List the names that a text holds as whole words, in its order. `Light Cover` is not also `Cover`."""
    present = {spelt: name for spelt, name in reversed(spellings) if spelt in text}
    longest_first = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
    found = re.findall(rf"(?<![\w-])({longest_first})s?(?![\w-])", text) if present else []
    return list(dict.fromkeys(present[each] for each in found))


def _notes(table: Table, typed: str) -> dict[str, int]:
    """Name and number the reader's notes whose titles hold the text. Only titles are read."""
    found = notes.fitting(table, typed)
    return {label + _IN_THE_JOURNAL: each.number for label, each in found.items()}


@query(ANYONE)
def explain(table: Table, typed: str) -> Page | Candidates | NoteView:
    """Explain what the text names, or list the names that it could mean. A note's whole title opens that note."""
    typed, index = free_text(typed, "A name to look up", 2 * limits.NAME), _Index(table, table.viewer)
    if not typed:
        raise Refusal(_HINT)
    title = notes.with_names(table, typed.removesuffix(_IN_THE_JOURNAL))
    note = notes.called(notes.titles(table), title)
    if note and (typed.endswith(_IN_THE_JOURNAL) or not index.lookup.exact(typed)):
        return notes.view(table, note.number)
    meant, noted = index.meant_by(typed), _notes(table, title)
    if len(meant) == 1:
        page = index.page(meant[0])
        return replace(page, related=[*list(noted)[:NOTES_SUGGESTED], *page.related])
    if not meant and len(noted) == 1:
        return notes.view(table, next(iter(noted.values())))
    if not (meant or noted):
        raise index.lookup.not_found(typed)
    return Candidates(typed, [*meant, *noted])


@query(ANYONE)
def marked(table: Table, mark: int) -> Page | NoteView:
    """Explain the entry, or open the note, with this mark."""
    index = _Index(table, table.viewer)
    if mark not in map(mark_of, index.names):
        for name, number in _notes(table, "").items():
            if mark_of(name) == mark:
                return notes.view(table, number)
    return index.marked(mark)


@query(ANYONE)
def for_the_table(table: Table, mark: int) -> Page:
    """Explain the entry with this mark as far as anyone may know it, whoever asks."""
    return _Index(table, THE_TABLE).marked(mark)


@query(ANYONE)
def names(table: Table, typed: str) -> list[str]:
    """Suggest entries for a half-typed name, and after them a few notes. One letter is too little to find a note by."""
    lookup = _Index(table, table.viewer).lookup
    noted = list(_notes(table, typed)) if len(typed) > 1 else []
    if not noted:
        return lookup.suggest(typed)
    return [*lookup.containing(typed)[: MOST_SUGGESTED - min(len(noted), NOTES_SUGGESTED)], *noted]
