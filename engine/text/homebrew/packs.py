"""Cut TOML into its entries, each with its own text, and undo what phones and word processors do to it."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.text.tidy import one_line

_KEY = r"""(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')"""
_HEADER = re.compile(rf"\s*\[(?P<twice>\[)?\s*(?P<name>{_KEY})(?P<part>(?:\s*\.\s*{_KEY})*)\s*\]\]?\s*(?:#.*)?")
_UNQUOTED_HEADER = re.compile(r"""^\s*\[\s*([^\[\]"'“‘„\s][^\[\]"\\]*?)\s*\]\s*$""")
_BARE_KEYS = re.compile(r"[\w.-]+", re.ASCII)
_STRING = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_OUTSIDE_STRINGS = re.compile(rf"({_STRING}|#.*)|(?P<minus>[−–—])|\b(?P<truth>True|False|TRUE|FALSE)\b")
_OPENING, _CLOSING = r"(?:^|[=\[{,.])\s*", r"\s*(?:$|[,\]}=#])"
_STRAIGHT = {'"': "“”„«»", "'": "‘’‚"}
_HOW_TO_START = 'Start each entry with its name, as in ["Thick Hide"].'


class Written(NamedTuple):
    """One entry of a pack."""

    name: str
    text: str
    fields: dict[str, Any]


def entries_in(text: str) -> Iterator[Written]:
    """Yield a pack's entries. A comment goes with the entry below it, unless it opens the pack."""
    name, start, lines, size = None, 1, list[str](), 0
    for number, typed in enumerate(re.split(r"\r\n?|\n", text), 1):
        if len(typed) > limits.HOMEBREW_ENTRY:
            raise _too_long(name or f"Line {number}")
        line = _tidied(typed)
        header = _HEADER.fullmatch(line)
        if header and not (header["part"] and name) and (name is None or _is_whole(lines)):
            comments = _take_last_comments(lines)
            if name is not None:
                yield _written(name, lines, start)
            name, start, lines = header["name"].strip("\"'"), number - len(comments), comments
            size = sum(map(len, lines))
        if name is not None:
            lines.append(line)
            size += len(line) + 1 if line else 0
            if size > 2 * limits.HOMEBREW_ENTRY:  # The rest of the file need not be read to know.
                _parsed(name, lines, start)
                raise _too_long(name)
        elif line and not line.lstrip().startswith("#"):
            raise Refusal(f"Line {number}: {quoted(line)} belongs to no entry. {_HOW_TO_START}")
    if name is None:
        raise Refusal(f"That holds no entry. {_HOW_TO_START}")
    yield _written(name, lines, start)


def pack_of(texts: Iterable[str]) -> str:
    """Join entries' texts into a pack."""
    return "\n\n".join(texts) + "\n"


def heading(name: str) -> str:
    """The line that starts an entry of this name."""
    return '["{}"]'.format(re.sub(r'["\\]', r"\\\g<0>", name))


def _tidied(typed: str) -> str:
    """Make a line what its writer meant: straight quotes, plain minus signs, and a name in quotes."""
    indent, line = " " * min(len(typed) - len(typed.lstrip()), 8), one_line(typed)
    if not line or line.startswith("```"):
        return ""
    for straight, curly in _STRAIGHT.items():
        outside = re.sub(f"{_STRING}|#.*", "", line) if not line.isascii() else ""
        if re.search(f"[{straight}{curly}]", outside):  # A straight one that is left over has a curly partner.
            line = re.sub(rf"({_OPENING})[{curly}]", rf"\1{straight}", line)
            line = re.sub(rf"[{curly}](?={_CLOSING})", straight, line)
    if (named := _UNQUOTED_HEADER.match(line)) and not _BARE_KEYS.fullmatch(named[1]):
        return heading(named[1])
    return indent + _OUTSIDE_STRINGS.sub(lambda each: "-" if each["minus"] else each[1] or each[0].lower(), line)


def _is_whole(lines: list[str]) -> bool:
    """Whether these lines leave no list open. Otherwise a next line such as `["ECHO"]` is one of its items."""
    code = re.sub(rf"{_STRING}|#.*", "", "\n".join(lines))
    return code.count("[") <= code.count("]") or not code.rstrip().endswith((",", "["))


def _take_last_comments(lines: list[str]) -> list[str]:
    """Take off the comments that stand directly above the next line, and return them."""
    taken: list[str] = []
    while lines and lines[-1].lstrip().startswith("#"):
        taken.append(lines.pop())
    return taken[::-1]


def _written(name: str, lines: list[str], start: int) -> Written:
    (name, fields), *others = _parsed(name, lines, start).items()
    if others or not isinstance(fields, dict):
        raise Refusal(f"{quoted(others[0][0] if others else name)}, near line {start}: {_HOW_TO_START}")
    text = "\n".join(filter(None, lines))
    if len(text) > limits.HOMEBREW_ENTRY:
        raise _too_long(name)
    return Written(name, text, fields)


def _parsed(name: str, lines: list[str], start: int) -> dict[str, Any]:
    """Parse one entry's lines, the first of which is line `start` of its pack."""
    try:
        return tomllib.loads("\n".join(lines).rstrip())
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        at = len("\n".join(lines).rstrip().split("\n"))
        with suppress(IndexError):
            at = int(re.findall(r"line (\d+)", place)[0])
        raise Refusal(
            f"{quoted(name)}, line {start + at - 1}: I can't read {quoted(lines[at - 1].strip())}. {_advice(problem)}"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(f"{quoted(name)}: its brackets or numbers run far longer than any entry's.") from None


def _advice(problem: str) -> str:
    """Say what to look for, given the parser's complaint."""
    if "overwrite" in problem or "Duplicate" in problem or "twice" in problem:
        return "A field is given twice. Keep one."
    if "Unclosed" in problem or "initial character" in problem:
        return "Look for a missing comma or bracket there or just above, and keep each { … } on one line."
    if "Illegal character" in problem or "Unterminated" in problem or 'Expected "' in problem:
        return "A closing quotation mark is missing."
    return 'Write each field on its own line, as in mettle = 1, with words in quotes, as in timing = "passive".'


def _too_long(name: str) -> Refusal:
    return Refusal(
        f"{quoted(name)} is over {limits.HOMEBREW_ENTRY:,} characters long, which is the most for one entry."
    )
