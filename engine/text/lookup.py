"""Find the one thing that a typed name means."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, TypeVar

from engine.answers import Answers
from engine.errors import Refusal, listed, quoted
from engine.text.tidy import key, loose_key, plain_signs

T = TypeVar("T")
_SHORTEST_PART = 3
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe"), ("ves", "f"))


class Lookup(Generic[T]):
    """Finds things by their typed names.

    An exact name wins, then a part of a name that fits one thing. A slip is refused with a suggestion.

    With `by_start_only`, the part must be the name's start: `gun` is not enough to mean a Coach Gun.
    """

    def __init__(
        self,
        what: str,
        names: Iterable[tuple[str, T]],
        label: Callable[[T], str],
        hint: str = "",
        *,
        by_start_only: bool = False,
    ) -> None:
        self._what, self._label, self._hint, self._by_start_only = what, label, hint, by_start_only
        self.by_key: dict[str, T] = {}
        self._spellings: dict[str, str] = {}
        for name, thing in names:
            self.by_key.setdefault(key(name), thing)
            self._spellings.setdefault(key(name), name)

    def exact(self, typed: str) -> T | None:
        """The thing with this whole name, whatever its case, spaces and punctuation."""
        return self.by_key.get(key(typed))

    def find(self, typed: str) -> T:
        """The one thing that the text names or is part of the name of. Raises `Refusal` for none or several."""
        if key(typed) in self.by_key:
            return self.by_key[key(typed)]
        fitting = self.fitting(typed)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise Refusal(f"{quoted(typed)} could be {listed(map(self._label, fitting))}. Type more of the name.")
        raise self.not_found(typed)

    def whole(self, typed: str, answers: Answers, also: Iterable[T] = ()) -> T:
        """Find what is about to be spent, given or dropped. Anything short of its whole name is asked about.

        Case, a plural and a missing "The" do not matter. `also` is more things to offer, which the text may mean.
        """
        for spelling in (typed, *singulars(typed), f"the {typed}"):
            if key(spelling) in self.by_key:
                return self.by_key[key(spelling)]
        candidates = {self._label(each): each for each in (*also, *self.fitting(typed))}
        if not candidates:
            raise self.not_found(typed)
        return answers.choose(f"{quoted(typed)} is not a whole name. Which do you mean?", candidates)

    def not_found(self, typed: str) -> Refusal:
        """The refusal for an unknown name, which suggests the nearest ones."""
        wanted = key(typed)
        near = [*self._containing(typed), *get_close_matches(wanted, self.by_key, cutoff=0.7)] if wanted else []
        advice = f"Did you mean {listed(map(self._label, self._distinct(near)[:4]))}?" if near else self._hint
        return Refusal(f"There is no {self._what} called {quoted(typed)}. {advice}".strip())

    def starting(self, typed: str) -> list[T]:
        """The things whose names start with the text."""
        return self._distinct(self._starting(typed))

    def with_words(self, typed: str) -> list[T]:
        """The things whose names hold each typed word, whole and in that order."""
        return self._distinct(self._with_words(typed))

    def slip(self, typed: str, likeness: float = 0.85) -> T | None:
        """The thing whose name the text is probably a misspelling of."""
        near = get_close_matches(key(typed), self.by_key, n=1, cutoff=likeness)
        return self.by_key[near[0]] if near else None

    def suggest(self, typed: str) -> list[T]:
        """Candidates for a half-typed name, best first."""
        return (
            self.containing(typed)
            or self._distinct(self._with_parts(typed))
            or self._distinct(get_close_matches(key(typed), self.by_key))
        )

    def containing(self, typed: str) -> list[T]:
        """The things whose names contain the text, with whole matches first and then those that start with it."""
        exact, start = key(typed), loose_key(typed)
        return self._distinct(
            sorted(self._containing(typed), key=lambda name: (name != exact, not loose_key(name).startswith(start)))
        )

    def fitting(self, typed: str) -> list[T]:
        """The things that the text fits in the surest way that any does.

        `hale` is as likely Doc Hale as Haley, so those two rank together.
        """
        wanted, starting = loose_key(typed), self._starting(typed)
        if same := [name for name in starting if loose_key(name) == wanted]:
            return self._distinct(same)
        if self._by_start_only:
            return self._distinct(starting)
        return self._distinct([*starting, *self._with_words(typed)] or self._with_parts(typed))

    def _starting(self, typed: str) -> list[str]:
        wanted = loose_key(typed)
        return [name for name in self.by_key if wanted and loose_key(name).startswith(wanted)]

    def _with_words(self, typed: str) -> list[str]:
        wanted = _words(typed)
        return [name for name, spelt in self._spellings.items() if _in_order(wanted, _words(spelt), str.__eq__)]

    def _with_parts(self, typed: str) -> list[str]:
        """The keys of names that the text abbreviates. `twogun` and `doc hal` both fit Doc "Two-Gun" Hale."""
        joined, wanted = loose_key(typed), _words(typed)
        if len(joined) < _SHORTEST_PART:
            return []

        def fits(words: tuple[str, ...]) -> bool:
            from_a_later_word = any("".join(words[start:]).startswith(joined) for start in range(len(words)))
            return from_a_later_word or _in_order(wanted, words, str.startswith)

        return [name for name, spelt in self._spellings.items() if fits(_words(spelt))]

    def _containing(self, typed: str) -> list[str]:
        wanted = loose_key(typed)
        return [name for name in self.by_key if wanted in loose_key(name)]

    def _distinct(self, names: Iterable[str]) -> list[T]:
        return list({self._label(self.by_key[name]): self.by_key[name] for name in names}.values())


def singulars(typed: str) -> list[str]:
    """Everything that the text could be the plural of."""
    endings = ((plural, singular) for plural, singular in _PLURAL_ENDINGS if typed[1:].lower().endswith(plural))
    return [typed[: -len(plural)] + singular for plural, singular in endings]


@lru_cache(maxsize=2048)
def _words(name: str) -> tuple[str, ...]:
    return tuple(loose_key(word) for word in re.findall(r'[^-\s"(),./]+', plain_signs(name)))


def _in_order(wanted: tuple[str, ...], words: tuple[str, ...], fits: Callable[[str, str], bool]) -> bool:
    """Whether each wanted word fits one of `words`, in the same order."""
    remaining = iter(words)  # The searches share this, so each goes on from where the last one stopped.
    return bool(wanted) and all(any(fits(word, each) for word in remaining) for each in wanted)
