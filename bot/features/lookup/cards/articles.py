"""The cards that explain an entry."""

from collections.abc import Iterator, Sequence

from bot.features.journal.cards.notes import note_card
from bot.features.lookup.ids import PickArticle, ShowArticle
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option, Rule
from bot.kit.text import dotted, fitted, lines, mention, plain, small, unbroken, when
from engine.actions.journal.notes import NoteView
from engine.actions.lookup.articles import Article, sentence
from engine.actions.lookup.searching import Candidates, Page, mark_of
from engine.content.glossary import CHAPTERS, SITE
from engine.errors import quoted

ROOM_FOR_ARTICLES = 3700  # characters, which the entries of one name share


def found_card(found: Page | Candidates | NoteView) -> Card:
    """The reader's own card: an entry or a note with its controls, or the names to pick from."""
    if isinstance(found, NoteView):
        return note_card(found)
    if isinstance(found, Candidates):
        hint = when(len(found.names) > MENU_SIZE, f" These are the first {MENU_SIZE}; type more to narrow them.")
        text = f"{plain(quoted(found.typed))} fits {len(found.names)} entries.{hint}"
        return Card([text, _menu("Pick one", found.names)])
    show = [Button("Show the table", ShowArticle(mark_of(found.name)))] if found.can_be_shown else []
    return Card([*_blocks(found), _menu("See also", found.related), show or small("This is not for the whole table.")])


def table_card(shown_by: int, page: Page) -> Card:
    """An entry as the table sees it."""
    return Card([*_blocks(page), _menu("See also", page.related), small(f"Shown by {mention(shown_by)}")])


def _menu(prompt: str, names: Sequence[str]) -> Menu | None:
    options = [Option(name, str(mark_of(name))) for name in names[:MENU_SIZE]]
    return Menu(prompt, PickArticle(), options) if options else None


def _blocks(page: Page) -> Iterator[Block]:
    for position, article in enumerate(page.articles):
        if position:
            yield Rule()
        title = when(not position, f"### {plain(page.name)}")
        body, foot = article_texts(article, ROOM_FOR_ARTICLES // len(page.articles))
        yield from filter(None, (lines(title, body), foot))  # In one block, the foot would join the last bullet.


def _bullet(fact: str) -> str:
    return "- " + "\n  - ".join(map(plain, fact.splitlines()))


def article_texts(article: Article, room: int) -> tuple[str, str]:
    """Write an article's body and its foot. If it is too long for its room, the last of its facts give way."""
    head = lines(
        small(plain(article.kind)),
        plain(article.gist),
        dotted(*(f"**{unbroken(plain(each))}**" for each in article.figures if each)),
    )
    foot = lines(
        when(article.left, f"**Left to the GM:** {plain(article.left.removesuffix('.'))}."),
        when(article.ruling, f"**Ruling:** {plain(sentence(article.ruling))}"),
        small(f"[Chapter {article.chapter}: {CHAPTERS[article.chapter]}](<{SITE}>)") if article.chapter else None,
    )
    return lines(head, fitted((_bullet(each) for each in article.facts if each), room - len(head + foot))), foot
