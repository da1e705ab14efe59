"""Work out who wrote which words of a note that has been edited, so that each person's can be erased with them."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from engine.records.journal import Passage

# In Thai, Lao and the scripts of East Asia, where no space parts words, each character stands for one.
_WORD = re.compile(r"\s*([^\W\u0e00-\u0eff\u2e80-\ud7ff]+|\S)")
_RUN = 3  # words in a row that show a changed line to be partly as it was


@dataclass
class _Word:
    bare: str
    spaced: str  # with the space or the line break before it
    by: int


def rewritten(before: Iterable[Passage], text: str, by: int) -> tuple[Passage, ...]:
    """Cut a note's new text into passages.

    A line that is still there, wherever it is now, keeps its writers, and so does any run of words from a line that
    was changed. The rest is by the editor. `difflib` would miss a moved line, and can take seconds on a long note.
    """
    unmatched: dict[tuple[str, ...], deque[list[_Word]]] = defaultdict(deque)
    for line in _lines(before):
        unmatched[_bare(line)].append(line)
    lines, changed = _lines([Passage(text, by)]), []
    for line in lines:
        if same := unmatched.get(_bare(line)):
            _credit(line, same.popleft())
        else:
            changed.append(line)
    old_runs = {_bare(run): run for same in unmatched.values() for line in same for run in _runs(line)}
    for run in (run for line in changed for run in _runs(line)):
        if old := old_runs.get(_bare(run)):
            _credit(run, old)
    by_writer = groupby((word for line in lines for word in line), key=lambda word: word.by)
    return tuple(Passage("".join(word.spaced for word in words), writer) for writer, words in by_writer)


def _lines(passages: Iterable[Passage]) -> list[list[_Word]]:
    lines: list[list[_Word]] = [[]]
    for passage in passages:
        for found in _WORD.finditer(passage.text.rstrip()):
            if "\n" in found[0]:
                lines.append([])
            lines[-1].append(_Word(found[1], found[0], passage.by))
    return lines


def _runs(line: list[_Word]) -> Iterator[list[_Word]]:
    """Yield each run of words in a line, whose start and end count as words."""
    words = [_Word("", "", 0), *line, _Word("", "", 0)]
    return (words[start : start + _RUN] for start in range(len(words) - _RUN + 1))


def _bare(words: list[_Word]) -> tuple[str, ...]:
    return tuple(word.bare for word in words)


def _credit(words: list[_Word], originals: list[_Word]) -> None:
    for word, original in zip(words, originals, strict=True):
        word.by = original.by
