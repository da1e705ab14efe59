"""The ways an action ends without happening."""

import hashlib
from collections.abc import Iterable

QUOTED_LENGTH = 60


class Refusal(Exception):
    """A person's mistake. The message is plain text that names the cause and the way out."""


class MemoryOwed(Refusal):
    """A refusal that stands until this character burns a Memory."""

    def __init__(self, message: str, character: int) -> None:
        super().__init__(message)
        self.character = character


class NoCharacter(Refusal):
    """A refusal of someone who has no character here, and might get further with one. It comes with the builder."""


class Question(Refusal):
    """Refused until the person picks one of the labels. Raise it with `table.choose` or `table.confirm`.

    Code that catches `Refusal` in order to reword it must let this through.
    """

    def __init__(self, message: str, labels: tuple[str, ...]) -> None:
        super().__init__(message)
        self.labels = labels
        self.campaign: int | None = None  # where it was asked, so that the answer goes to the same one

    def __reduce__(self) -> tuple[type["Question"], tuple[str, tuple[str, ...]]]:
        """Let it come back from a child process that read a file."""
        return Question, (str(self), self.labels)

    @property
    def fingerprint(self) -> str:
        """A short hash of the text and the labels, so that an answer fits only the question that was read."""
        return hashlib.sha256(repr((str(self), *map(str, self.labels))).encode()).hexdigest()[:16]


class Restarting(Refusal):
    """The bot has been told to stop."""

    def __init__(self) -> None:
        super().__init__("I am restarting, so nothing changed. Try again in a moment.")


class AlreadyHandled(Exception):
    """Discord delivered one interaction twice; the first delivery answers it."""


class Unavailable(Exception):
    """The database cannot be used. The message is one line and holds no password."""


class Unconfirmed(Unavailable):
    """The database failed during a commit, so the action may or may not have been kept."""


class BrokenPromise(Exception):
    """A bug: code went round the log, a permission or a query's read-only table. The transaction fails."""


def quoted(text: str) -> str:
    """Put typed text in quotation marks, cut short enough to repeat in a refusal."""
    return f"“{text}”" if len(text) <= QUOTED_LENGTH else f"“{text[: QUOTED_LENGTH - 1]}…”"


def listed(names: Iterable[str], last: str = "or", most: int = 12) -> str:
    """Join names into a phrase such as `a, b or c`. Any beyond `most` are only counted."""
    items = list(names)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
