"""Find the one thing that a typed name means."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Generic, TypeVar

from engine.errors import Refusal, listed, quoted
from engine.text.tidy import key

T = TypeVar("T")


class Lookup(Generic[T]):
    """An exact name wins, then a prefix that fits one thing. A slip is refused with a suggestion, never guessed."""

    def __init__(self, what: str, names: Iterable[tuple[str, T]], label: Callable[[T], str], hint: str = "") -> None:
        self._what, self._label, self._hint = what, label, hint
        self.by_key: dict[str, T] = {}
        for name, thing in names:
            self.by_key.setdefault(key(name), thing)

    def exact(self, typed: str) -> T | None:
        return self.by_key.get(key(typed))

    def find(self, typed: str) -> T:
        wanted = key(typed)
        if wanted in self.by_key:
            return self.by_key[wanted]
        starting = self._distinct(name for name in self.by_key if wanted and name.startswith(wanted))
        if len(starting) == 1:
            return starting[0]
        if starting:
            raise Refusal(f"{quoted(typed)} could be {listed(map(self._label, starting))}. Type more of the name.")
        near = (
            self._distinct([*self._containing(wanted), *get_close_matches(wanted, self.by_key, cutoff=0.7)])
            if wanted
            else []
        )
        advice = f"Did you mean {listed(map(self._label, near[:4]))}?" if near else self._hint
        raise Refusal(f"There is no {self._what} called {quoted(typed)}. {advice}".strip())

    def slip(self, typed: str) -> T | None:
        """What the text is a near miss for, where any other text would be taken as it is."""
        near = get_close_matches(key(typed), self.by_key, n=1, cutoff=0.85)
        return self.by_key[near[0]] if near else None

    def suggest(self, typed: str) -> list[T]:
        """Candidates for a half-typed name, best first."""
        return self.containing(typed) or self._distinct(get_close_matches(key(typed), self.by_key))

    def containing(self, typed: str) -> list[T]:
        wanted = key(typed)
        return self._distinct(sorted(self._containing(wanted), key=lambda n: (n != wanted, not n.startswith(wanted))))

    def _containing(self, wanted: str) -> list[str]:
        return [name for name in self.by_key if wanted in name]

    def _distinct(self, names: Iterable[str]) -> list[T]:
        return list({self._label(self.by_key[name]): self.by_key[name] for name in names}.values())
