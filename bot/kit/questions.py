"""Cards that ask before anything is changed."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from bot.kit.control import Control
from bot.kit.ids import Cancel, PickAnswer
from bot.kit.parts import Button, Card, StoredLink, StoredText, Tone
from bot.kit.text import QUESTION, lines, plain, small, when
from engine.errors import Question

REQUEST_SLOT = 199
MOST_ANSWERS = 19  # With Cancel, they fill four rows.


def question_card(question: Question, request: str) -> Card:
    """Show a question with a button for each answer. `request` is the link that holds what an answer runs again."""
    labels, more = question.labels[:MOST_ANSWERS], len(question.labels) - MOST_ANSWERS
    answers = [
        Button(label, PickAnswer(question.fingerprint, position), "primary" if len(labels) > 1 else "danger")
        for position, label in enumerate(labels)
    ]
    text = QUESTION + "\n".join(map(plain, str(question).splitlines()))
    left_out = when(more > 0, small(f"{more} more are not shown. Type more of the name to reach them."))
    held = StoredLink(REQUEST_SLOT, "Nothing has changed", request, "yet")
    return Card([lines(text, left_out), [*answers, Button("Cancel", Cancel())], held])


def confirmation(question: str, control: Control, kept: StoredText | None = None) -> Card:
    """Ask for Confirm or Cancel. Confirm presses `control`, which can read `kept` from the card."""
    return Card([question, kept, [Button("Confirm", control, "danger"), Button("Cancel", Cancel())]], Tone.DIRE)


FILE_SLOT = 101


def held_file(url: str) -> StoredText:
    """Keep an uploaded file's address on a card, so that Confirm can read it again."""
    name = PurePosixPath(unquote(urlsplit(url).path)).name
    # Markup cannot be escaped inside a link, so it is left out.
    return StoredLink(FILE_SLOT, "From", url, re.sub(r"[^\w.-]+", " ", name.replace("_", " "))[-60:].strip() or "file")
