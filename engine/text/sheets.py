"""A sheet as people write it: `IRON 2, QUICK 3, Ballistics 3 (Revolvers)`."""

import re
from collections.abc import Iterator

from engine import limits
from engine.errors import Refusal, quoted
from engine.text.sheet_draft import NUMBER_FIELDS, TEXT_FIELDS, SheetDraft
from engine.text.tidy import one_line, plain_signs


def _any_of(names: list[str]) -> str:
    """A pattern for these names, whatever spaces or hyphens are inside them."""
    return "|".join(r"[ _-]?".join(name.split()) for name in sorted(names, key=len, reverse=True))


_FULL_PIPS, _EMPTY_PIPS = "●⬤■◆★⚫", "○◯□◇☆⚪"
_MARKS = r"[*_`~]{0,3}"  # bounded: side by side, unbounded runs would backtrack for minutes
_SECTION = r"(?:attributes|skills|stats|memories|pillars)\b"
_LINK = rf"{_MARKS} ?(?:[:=|：＝]|[-–—](?= ))? ?{_MARKS} ?{_MARKS}"
_RANK = rf"(?:[-+−]?\d+(?:\.\d+)?(?:/\d+)?|[{_FULL_PIPS}{_EMPTY_PIPS}]+|•{{2,}}|auto\b)"
_NUMBER_NAME, _TEXT_NAME = _any_of(list(NUMBER_FIELDS)), _any_of(list(TEXT_FIELDS))
_BETWEEN = r"[\s,;|·•*_`~>#+\-–—.，；、]"

_GAP = re.compile(rf"(?:{_BETWEEN}|{_SECTION}:?)*", re.IGNORECASE)
_NUMBERED = re.compile(
    rf"(?P<name>[^\W\d_]+(?:[ _-][^\W\d_]+)?) ?(?:\((?P<early>[^()]*)\))?{_LINK}(?P<rank>{_RANK}){_MARKS}"
    rf"(?: ?[(（](?P<late>[^()（）]*)[)）])?",
    re.IGNORECASE,
)
_TEXT = re.compile(rf"(?P<name>{_TEXT_NAME})(?![^\W_]){_LINK}", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"(?=\s*(?:$|[,;])| [A-Z])')
# Where free text stops: at a ranked entry that does not run on into prose, or at the label of another text.
_NEXT_ENTRY = re.compile(
    rf"(?<![^\W_])(?:(?i:(?:{_SECTION}:? )?(?:{_NUMBER_NAME}){_LINK}{_RANK}{_MARKS}"
    rf"(?= ?(?:$|[,;(|·•*-])| [^\W\d_]+(?: cap)?{_LINK}{_RANK}| (?:{_TEXT_NAME}|{_SECTION})\b))"
    rf"|(?=[A-Z])(?i:(?:{_SECTION}:? )?(?:{_TEXT_NAME})){_MARKS} ?[:=]"
    rf"|(?<=[,;] )(?i:(?:{_TEXT_NAME}){_MARKS} ?[:=]|weapon )|(?<=[,;] )(?!Tempo)[A-Z][a-z]+ \d(?=$|[,;]))"
)


def parse_sheet(text: str) -> SheetDraft:
    if len(text) > limits.SHEET_TEXT:
        raise Refusal(f"A sheet's text can be {limits.SHEET_TEXT} characters long, and this one has {len(text)}.")
    draft = SheetDraft()
    lines = [(number, tidy) for number, line in enumerate(text.splitlines(), 1) if (tidy := one_line(line))]
    for number, line in lines:
        try:
            for name, value, aside in _entries(_without_heading(line, draft)):
                draft.add(name, value, aside)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}" if len(lines) > 1 else str(refusal)) from None
    if draft.is_empty:
        found = f"I found no entries in {quoted(one_line(text))}." if lines else "The sheet is empty."
        raise Refusal(f"{found} Write ranks like this: IRON 2, QUICK 3, Ballistics 3.")
    return draft


def _without_heading(line: str, draft: SheetDraft) -> str:
    """Set aside a title above or before the entries. The reply names it, so a slip cannot pass for one silently."""
    line = re.sub(r"^\d+[.)] ", "", line)
    start = _skip_gap(line, 0)
    if _TEXT.match(line, start):
        return line
    following = _NEXT_ENTRY.search(line, start)
    title = line[start : following.start() if following else None]
    if not title or (following and not draft.is_empty) or (draft.names_a_field(title) and line[0] != "#"):
        return line
    if _NUMBERED.match(title) and not line.startswith("#") and not re.search(r"\d{4}", title):
        return line
    if re.search(r"\d", title) and not (draft.is_empty or line.startswith("#")):
        return line
    draft.ignored.append(title.strip(" *_#:-"))
    return line[start + len(title) :]


def _skip_gap(line: str, position: int) -> int:
    gap = _GAP.match(line, position)
    return gap.end() if gap else position


def _entries(line: str) -> Iterator[tuple[str, str, str | None]]:
    position = _skip_gap(line, 0)
    while position < len(line):
        if label := _TEXT.match(line, position):
            value, position = _read_text(line, label.end())
            yield label["name"], value, None
        elif entry := _NUMBERED.match(line, position):
            yield entry["name"], rank_of(entry["rank"]), entry["early"] or entry["late"]
            position = entry.end()
        else:
            unread = re.split(r"[,;]", line[position:])[0]
            raise Refusal(f"I can't read {quoted(unread)}. An entry is a name and a number, such as QUICK 3.")
        position = _skip_gap(line, position)


def _read_text(line: str, start: int) -> tuple[str, int]:
    if literal := _QUOTED.match(line, start):
        return literal[1].replace('""', '"'), literal.end()
    following = _NEXT_ENTRY.search(line, start)
    if following is None:
        return line[start:], len(line)
    return re.sub(r"[\s,;|·•*_`-]+$", "", line[start : following.start()]), following.start()


def rank_of(typed: str) -> str:
    """A number, or a row of pips counted."""
    if typed and typed[0] in _FULL_PIPS + _EMPTY_PIPS + "•":
        return str(sum(pip not in _EMPTY_PIPS for pip in typed))
    return plain_signs(typed)
