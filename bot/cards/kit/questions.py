"""Asking first."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from bot.cards.kit.parts import Button, Card, StoredLink, StoredText, Tone
from bot.ids.campaign import Cancel
from bot.ids.control import Control


def confirmation(question: str, control: Control, kept: StoredText | None = None) -> Card:
    return Card([question, kept, [Button("Confirm", control, "danger"), Button("Cancel", Cancel())]], Tone.DIRE)


FILE_SLOT = 101


def held_file(url: str) -> StoredText:
    name = PurePosixPath(unquote(urlsplit(url).path)).name
    # Markup cannot be escaped inside a link, so it is left out.
    return StoredLink(FILE_SLOT, "From", url, re.sub(r"[^\w.-]+", " ", name.replace("_", " "))[-60:].strip() or "file")
