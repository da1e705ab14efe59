"""One reading of a sheet or a file: the problems found so far, and the person's answers to its questions."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.answers import NO_ANSWERS, Answers
from engine.errors import Question, Refusal
from engine.text.gear.item_counts import Counted

KEEP, SPLIT, KEEP_ALL = "Keep it private", "Split it", "Keep all private"
ALL_COUNTS = "This and the rest are counts"
_ROOM_FOR_PROBLEMS = 1600  # characters, so that they fit a plain message once their markup is escaped
_LONGEST_PRIVATE_QUOTE, _LONGEST_PUBLIC_QUOTE = 120, 600


class Reading:
    def __init__(self, answers: Answers = NO_ANSWERS) -> None:
        self.answers = answers
        self._problems: dict[str, None] = {}
        self._cells_asked_about = 0
        self._keeps_all_private = False
        self._counts: dict[Counted, Counted] = {}
        self._all_are_counts = False

    def note(self, place: str, problem: Refusal) -> None:
        """Keep a problem for `finish` to report. A `Question` is raised again at once, since it needs an answer."""
        if isinstance(problem, Question):
            raise problem
        self._problems[_placed(place, str(problem))] = None

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        """Note a refusal that is raised inside the block, and go on."""
        try:
            yield
        except Refusal as problem:
            self.note(place, problem)

    def finish(self) -> None:
        """Refuse the whole sheet or file if it had any problem, and list them all."""
        if len(self._problems) == 1:
            raise Refusal(*self._problems)
        if self._problems:
            raise Refusal("\n".join([f"There are {len(self._problems)} things to fix.", *self._listed()]))

    def _listed(self) -> Iterator[str]:
        """Give each problem a line, and each piece of advice only once."""
        room, said = _ROOM_FOR_PROBLEMS, set[str]()
        for shown, problem in enumerate(self._problems):
            cause, stop, advice = problem.rpartition(". ")
            line = f"• {cause}." if stop and advice in said and not advice.endswith("?") else f"• {problem}"
            said.add(advice)
            room -= len(line) + 1
            if room < 0:
                yield f"… and {len(self._problems) - shown} more."
                return
            yield line

    def count_in(self, found: Counted) -> Counted:
        """Ask whether a number is a count. A file may have hundreds, so the second question can settle the rest."""
        if found not in self._counts and not self._all_are_counts:
            for_the_rest = {ALL_COUNTS: None} if self._counts else {}
            picked = self.answers.choose(found.question, {**found.readings, **for_the_rest})
            self._all_are_counts = picked is None
            self._counts[found] = picked or found
        return self._counts.get(found, found)

    def splits(self, place: str, label: str, head: str, tail: str, as_label: str | None = None) -> bool:
        """Ask whether private text stops before its tail, which could be entries, or else the text of `as_label`."""
        return self.answers.choose(_question(place, label, head, tail, as_label), {KEEP: False, SPLIT: True})

    def splits_cell(self, place: str, label: str, head: str, tail: str) -> bool:
        """Ask as `splits` does, for a table's cell.

        There may be hundreds, so the second question can settle them all.
        """
        if self._keeps_all_private:
            return False
        labels = (KEEP, SPLIT, KEEP_ALL) if self._cells_asked_about else (KEEP, SPLIT)
        picked = self.answers.choose(_question(place, label, head, tail), {each: each for each in labels})
        self._cells_asked_about += 1
        self._keeps_all_private = picked == KEEP_ALL
        return picked == SPLIT


def _placed(place: str, message: str) -> str:
    return f"{place}: {message}" if place else message


def _question(place: str, label: str, head: str, tail: str, as_label: str | None = None) -> str:
    """Word the question of where private text ends. `head` ends with whatever joins it to the tail, such as a comma."""
    whole, kept = _shortened(f"{head}{tail}", 2 * _LONGEST_PRIVATE_QUOTE), head.rstrip(",; ")
    return "\n".join(
        [
            _placed(place, f"Where should the {label} end?"),
            f"• {KEEP}: only you and the GMs see {whole}.",
            f"• {SPLIT}: "
            + (f"{_shortened(kept, _LONGEST_PRIVATE_QUOTE)} stays private, and " if kept else "")
            + f"{_shortened(tail, _LONGEST_PUBLIC_QUOTE)} goes on the open sheet"
            + (f", as the {as_label}." if as_label else "."),
        ]
    )


def _shortened(text: str, most: int) -> str:
    text = text.strip()
    return f"“{text}”" if len(text) <= most else f"“{text[: most // 2]} … {text[-most // 2 :]}”"
