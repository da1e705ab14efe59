"""Bind a chronicle as one HTML file, or as several that each open alone if one would be too large."""

import itertools
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.actions.chronicle.chronicles import Chronicle
from engine.actions.chronicle.passages import Blow, Episode, Event, Face, FightEnds, FightOpens, Rolled, Said, Session
from engine.actions.chronicle.tellings import RULE
from engine.printing import sheets
from engine.printing.templating import Gallery, day, file_name, macros, with_names
from engine.text.mentions import Names, in_words

FACES_ON_THE_COVER = 8
_MACROS = {Said: "said", Rolled: "rolled", Event: "event", FightOpens: "fight_opens", FightEnds: "fight_ends"}
_CONTENTS_MARKUP, _PORTRAIT_MARKUP, _PART_MARKUP = 100, 100, 500  # the most bytes that are set around each


class Volume(NamedTuple):
    """One file of a chronicle."""

    name: str
    data: bytes
    part: int  # from 1; 0 if it is the only one
    is_last: bool


class Heading(NamedTuple):
    anchor: str
    title: str  # empty for a mere break
    detail: str = ""
    level: int = 2
    kind: str = ""  # for the stylesheet
    is_continued: bool = False
    is_set: bool = True  # False: what follows has a heading of its own, so this is only in the contents


class _Piece(NamedTuple):
    """The least that can go into a file, with the headings that it is under."""

    headings: tuple[Heading, ...]
    html: str


@dataclass
class _Part:
    size: int
    portraits: dict[int, str]
    body: bytearray = field(default_factory=bytearray)
    contents: dict[str, Heading] = field(default_factory=dict)  # by anchor

    def takes(self, piece: _Piece, shown: dict[int, str], begun: set[str], most_bytes: int) -> bool:
        """Add a piece, with any headings and portraits that are new here, and say so; unless there is no room."""
        new = (each for each in piece.headings if each.anchor not in self.contents)
        headings = [each._replace(is_continued=True) if each.anchor in begun else each for each in new]
        written = "".join(macros("chronicle").heading(each) for each in headings).encode()
        html = piece.html.encode()
        size = (
            self.size + len(html) + 2 * len(written) + sum(_CONTENTS_MARKUP + 6 * len(each.title) for each in headings)
        )
        size += sum(len(data) + _PORTRAIT_MARKUP for number, data in shown.items() if number not in self.portraits)
        if size > most_bytes and self.body:
            return False
        self.size = size
        self.body += written + html
        self.portraits |= shown
        self.contents |= {each.anchor: each for each in headings}
        return True


def volumes(chronicle: Chronicle, server: str, most_bytes: int) -> Generator[Volume, None, None]:
    """Yield the files of a chronicle. A campaign with no name of its own takes the `server`'s.

    It uses up the chronicle's passages, so that a long story is not held twice.
    """
    chronicle, gallery = replace(chronicle, name=chronicle.name or server), Gallery()
    faces = [Face(each.name, each.portrait) for each in chronicle.party[:FACES_ON_THE_COVER]]
    company = macros("chronicle").company(faces, gallery)
    on_the_cover = gallery.take_shown()

    def bound(part: _Part, number: int, *, is_last: bool) -> Volume:
        page, book = macros("page"), macros("chronicle")
        marks = ["GM only" if chronicle.is_full else "", f"part {number}" if number else ""]
        title = " · ".join(filter(None, (chronicle.name, "Chronicle", *marks)))
        contents = [each for each in part.contents.values() if each.title]
        front = page.head(title, part.portraits) + book.front(
            chronicle, _span(chronicle.sessions), number, company, contents
        )
        back = book.back(chronicle, RULE, None if is_last else number + 1) + page.foot()
        data = b"".join((with_names(str(front), chronicle.players).encode(), part.body, back.encode()))
        return Volume(file_name(chronicle.name, "chronicle", *marks), data, number, is_last)

    covers = len(bound(_Part(0, on_the_cover), 1, is_last=True).data) + _PART_MARKUP
    part, number, begun = _Part(covers, dict(on_the_cover)), 0, set[str]()
    for piece in (_named(each, chronicle.players) for each in _pieces(chronicle, gallery)):
        shown = gallery.take_shown()
        while not part.takes(piece, shown, begun, most_bytes):
            number += 1
            yield bound(part, number, is_last=False)
            begun |= part.contents.keys()
            part = _Part(covers, dict(on_the_cover))
    yield bound(part, number and number + 1, is_last=True)


def _named(piece: _Piece, names: Names) -> _Piece:
    """Put a piece's mentions into words. That comes before it is measured, since a name can be the longer."""
    headings = (
        each._replace(title=in_words(each.title, names), detail=in_words(each.detail, names))
        if "<" in each.title + each.detail
        else each
        for each in piece.headings
    )
    return _Piece(tuple(headings), with_names(piece.html, names))


def _pieces(chronicle: Chronicle, gallery: Gallery) -> Iterator[_Piece]:
    book, anchors = macros("chronicle"), map("h{}".format, itertools.count(1))
    for session in chronicle.sessions:
        untitled = "Prologue" if len(chronicle.sessions) > 1 else "The story so far"
        chapter = Heading(next(anchors), f"Session {session.number}" if session.number else untitled, _span([session]))
        for episode in session.episodes:
            scene = Heading(next(anchors), episode.title, episode.cast, 3, is_continued=episode.is_continued)
            yield from (_Piece((chapter, scene), html) for html in _passages(episode, gallery))
    chapter = Heading(next(anchors), "The journal")
    for note, picture in chronicle.notes:
        listed = Heading(next(anchors), note.title, level=3, is_set=False)
        yield _Piece((chapter, listed), book.note(note, picture, listed.anchor))
    if not chronicle.stash.is_empty:
        stashed = book.stash(chronicle.stash.scrip, sheets.goods(chronicle.stash.sheet).values())
        yield _Piece((Heading(next(anchors), "The stash"),), stashed)
    for title, characters in (("The party", chronicle.party), ("The GM’s characters", chronicle.npcs)):
        chapter = Heading(next(anchors), title, kind="of-sheets")
        for each in characters:
            listed = Heading(next(anchors), each.name, level=3, is_set=False)
            leaf = sheets.leaf_of(each, chronicle.book)
            yield _Piece((chapter, listed), macros("sheet").sheet(leaf, gallery, listed.anchor, chronicle.is_full))


def _passages(episode: Episode, gallery: Gallery) -> Iterator[str]:
    book = macros("chronicle")
    passages, episode.passages = episode.passages, []
    if not passages:
        yield ""
    for kind, run in itertools.groupby(passages, type):
        if kind is Blow:
            yield book.blows(run)
        else:
            yield from map(getattr(book, _MACROS[kind]), run, itertools.repeat(gallery))


def _span(sessions: list[Session]) -> str:
    """Write the dates that some sessions ran from and to."""
    times = [time for each in sessions for time in (each.began_at, each.ended_at) if time]
    if not times:
        return ""
    first, last = day(times[0]).split(), day(times[-1]).split()
    differing = max((at + 1 for at in range(len(first)) if first[at] != last[at]), default=0)  # A year is said once.
    return " – ".join(filter(None, map(" ".join, (first[:differing], last))))
