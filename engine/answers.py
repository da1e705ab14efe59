"""Ask, don't guess: an action stops with a question, and is run again with the answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from engine.errors import Question

T = TypeVar("T")


@dataclass(frozen=True)
class Answers:
    """What a person has answered so far in one command."""

    picks: tuple[tuple[str, int], ...] = ()  # a question's fingerprint, and the position of the label picked

    def choose(self, question: str, options: Mapping[str, T]) -> T:
        """Return the option whose label was picked. Raises `Question` until this very question has been answered."""
        asked = Question(question, tuple(options))
        picked = dict(self.picks).get(asked.fingerprint)
        if picked is None:
            raise asked
        return options[asked.labels[picked]]

    def confirm(self, question: str, label: str = "Confirm") -> None:
        """Return if the person has agreed to this very question, and raise `Question` otherwise."""
        self.choose(question, {label: None})

    def with_pick(self, fingerprint: str, position: int) -> "Answers":
        """Return these answers with one more."""
        return Answers((*self.picks, (fingerprint, position)))


NO_ANSWERS = Answers()
