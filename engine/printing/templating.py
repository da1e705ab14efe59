"""The templates, in which every value is escaped, and the pictures that a page embeds."""

import html
import re
import unicodedata
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any

from engine.actions.chronicle.passages import Face
from engine.text.mentions import Names, in_words

_IN_ANGLES = re.compile(r"&lt;(?:&amp;|[^<>&]){1,130}&gt;")  # as it stands once escaped


class Gallery:
    """Numbers each portrait as it is first shown, so that a file embeds it once however often it appears."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._shown: dict[int, str] = {}

    def number_of(self, face: Face) -> int:
        assert face.portrait
        number = self._numbers.setdefault(face.portrait, len(self._numbers))
        self._shown[number] = face.portrait
        return number

    def take_shown(self) -> dict[int, str]:
        """Return the portraits that have been shown since the last call, by their numbers."""
        shown, self._shown = self._shown, {}
        return shown


@cache
def macros(template: str) -> Any:
    """Load a template's macros."""
    return _environment().get_template(f"{template}.html").module


@cache
def _environment() -> Any:
    # It is imported at its first use, since most processes never print and it takes memory.
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["stylesheet"] = _stylesheet
    environment.filters["day"] = day
    return environment


def _stylesheet(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.css").read_text("utf-8")


def with_names(page: str, names: Names) -> str:
    """Put the mentions in some finished HTML into words, whichever field they were typed in."""
    return _IN_ANGLES.sub(lambda found: html.escape(in_words(html.unescape(found[0]), names)), page)


def day(seconds: float) -> str:
    """Write a time's date in UTC, since the bot knows nobody's time zone."""
    date = datetime.fromtimestamp(seconds, UTC)
    return f"{date.day} {date:%B %Y}"


def file_name(*words: str) -> str:
    """Name an HTML file, in only such letters as Discord keeps in an upload's name."""
    plain = unicodedata.normalize("NFKD", " ".join(words)).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain)) + ".html"
