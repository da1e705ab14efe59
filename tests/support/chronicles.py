"""Write a chronicle without a child process, and read one as a browser would."""

from bs4 import BeautifulSoup

from engine.actions.chronicle import chronicles
from engine.printing.volumes import volumes
from tests.support.world import ANN


class Page:
    def __init__(self, data):
        self.source, self.soup = data.decode(), BeautifulSoup(data, "html.parser")
        self.text = _words(self.soup.main)

    def all(self, selector):
        """The words of each element that matches."""
        return [_words(each) for each in self.soup.select(selector)]

    def says(self, *phrases):
        assert [each for each in phrases if each not in self.text] == [], self.text
        return self

    def lacks(self, *phrases):
        """Neither in its words, nor anywhere else in the file."""
        assert [each for each in phrases if each in self.text or each in self.source] == []
        return self


def _words(element):
    return " ".join(element.get_text(" ").split())


async def files_of(world, user=ANN, *, full=False, server="Perdition", most_bytes=10**7):
    scope = await world.look(user, chronicles.scope_of, full=full)
    return list(volumes(await world.look(user, chronicles.chronicle, scope), server, most_bytes))


async def chronicle_of(world, user=ANN, **options):
    (only,) = await files_of(world, user, **options)
    return Page(only.data)
