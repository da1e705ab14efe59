"""Read a sheet as people write it: `IRON 2, QUICK 3, Ballistics 3 (Revolvers)`.

Each line is cut into tokens once and read from left to right. Every token becomes part of an entry, or of a heading
that the reply names, or else the whole sheet is refused with all its problems. `private_text` and `public_text` say
where free text stops.
"""

from dataclasses import dataclass, field

from engine import limits
from engine.answers import NO_ANSWERS, Answers
from engine.errors import Refusal, quoted
from engine.rules.sheets.sheet import Figure
from engine.text.sheet_draft import FIELDS, NAME, TEXT_FIELDS, SheetDraft
from engine.text.sheet_syntax import book_names, lists, private_text, public_text, stat_blocks
from engine.text.sheet_syntax.fields import ARMOR, DERIVED, GEAR, TALENTS, WEAPON, WEAPONS
from engine.text.sheet_syntax.holdings import hold
from engine.text.sheet_syntax.lines import Label, Line, Ranked, without_comma
from engine.text.sheet_syntax.reading import Reading
from engine.text.sheet_syntax.tokens import EMPTY_PIPS, FULL_PIPS, MARKUP, Kind
from engine.text.tidy import free_text, one_line, plain_signs

# Room for the longest sheet: each name in a list may bring quotes, a comma and a Rank.
LONGEST_TEXT = limits.SHEET_TEXT + limits.NOTES + (limits.TALENTS + limits.ITEMS) * (limits.NAME + 20)


def parse_sheet(text: str, answers: Answers = NO_ANSWERS) -> SheetDraft:
    """Read a sheet. Raises `Question` where private text could end in two places, until `answers` says which."""
    length = len(text) - text.count('""')  # A doubled quotation mark counts as one.
    if length > LONGEST_TEXT:
        raise Refusal(f"A sheet's text can be {LONGEST_TEXT} characters long, and this one has {length}.")
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if one_line(line)]
    draft, reading = SheetDraft(), Reading(answers)
    reader = _Reader(draft, reading)
    for number, line in stat_blocks.translated(lines, draft, reading):
        reader.read(f"Line {number}" if len(lines) > 1 else "", Line(one_line(line)))
    reader.close_text()
    reading.finish()
    if draft.is_empty:
        found = f"I found no entries in {quoted(one_line(text))}." if lines else "The sheet is empty."
        raise Refusal(f"{found} Write ranks like this: IRON 2, QUICK 3, Ballistics 2.")
    draft.complete()
    return draft


def rank_of(typed: str) -> str:
    """A typed rank as digits. A row of pips, such as `●●○`, is counted."""
    if typed and typed[0] in FULL_PIPS + EMPTY_PIPS + "•":
        return str(sum(pip not in EMPTY_PIPS for pip in typed))
    return plain_signs(typed)


def opens_with_an_entry(text: str) -> bool:
    """Whether text begins as a line of a sheet does: `IRON 2` or `Scar: The fire`."""
    line = Line(one_line(text))
    label, ranked = line.label(line.first), line.ranked(line.first)
    return bool(ranked and ranked.known) or bool(label and label.link is Kind.COLON and label.after < line.end)


def require_only_a_name(typed: str) -> None:
    """Refuse a name that seems to hold private text. In a command, `name: Cal secret: …` is all one option."""
    line = Line(one_line(typed))
    for at in public_text.private_labels(line, range(line.end)):
        if line[at + 1].kind in (Kind.COLON, Kind.DASH):
            raise Refusal(
                f"A name is shown to everyone, and {quoted(line.phrase(at))} looks private. Move it to the sheet."
            )


def read_cell(draft: SheetDraft, label: str, cell: str, reading: Reading, place: str) -> None:
    """Add a spreadsheet's cell. One that everyone will see must hold its own entry and nothing else."""
    joint = ", " if label in (TALENTS, WEAPONS, ARMOR, GEAR) else " "  # a list may have an item on each line
    cell = free_text(joint.join(cell.splitlines()), f"The {label}", LONGEST_TEXT)
    line = Line(f"{label}: {cell}")
    opening = line.label(0)
    if opening is None:
        rank, bracket, rest = cell.partition("(")
        specialization = rest.rstrip(")") if bracket else None
        tokens = range(line.token_from(len(line.text) - len(rest)), line.end - rest.endswith(")"))
        if specialization and (literal := line.literal(line[tokens.start].start)) and literal.after == tokens.stop:
            specialization = literal.text
        elif specialization and not isinstance(label, Figure):
            _require_only_a_specialization(line, tokens, specialization)
        draft.add(label, rank_of(rank.strip(" '")), specialization)
    elif not opening.field.public:
        _Reader(draft, reading, place).private_cell(line, opening)
    elif label == NAME and not line.literal(opening.text_start):
        if public_text.private_labels(line, range(opening.after, line.end)):
            raise _not_surely_public(cell, label)
        draft.add(label, cell)
    elif line.skip_gap(_Reader(draft, reading, place).entry(line, 0)) < line.end:
        raise Refusal(f"{label} is shown to everyone, and {quoted(cell)} holds another entry. Give that its own cell.")


@dataclass
class _OpenText:
    """Private text that the next line may add to."""

    label: Label
    place: str  # the line that it began on
    parts: list[str] = field(default_factory=list)

    def may_run_into(self, line: Line) -> bool:
        """Whether even plain entries on the next line may be more of this text."""
        is_unfinished = not self.parts[-1] or self.parts[-1].endswith((",", ";", ":"))
        drops_its_capital = self.label.is_capitalised and line[line.first].text.islower()
        return len(self.parts) > 1 or is_unfinished or drops_its_capital


class _Reader:
    """Reads lines into a draft, and remembers the text or list that the next line may continue."""

    def __init__(self, draft: SheetDraft, reading: Reading, place: str = "") -> None:
        self.draft, self._reading = draft, reading
        self._place = place  # the line that is being read, as a refusal names it
        self._open: _OpenText | None = None
        self._open_list: str | None = None  # the label of a list that ran to the end of the line above
        self._list_above: str | None = None  # the same, kept over the lines after it that could not be read
        self._after_a_comma = False
        self._in_bullets = False  # the list's label had a line to itself
        self._seen_private = False

    def read(self, place: str, line: Line) -> None:
        """Read one line. `place` is how a refusal names it."""
        self._place, at = place, line.first
        if at == line.end and line[0].kind is not Kind.RANK:
            return  # a rule, or a bullet with nothing on it
        open_list, self._open_list = self._open_list, None
        self._list_above = open_list or self._list_above
        if open_list and not line.is_heading and (self._after_a_comma or (self._in_bullets and line.first)):
            at = self._items(line, at, open_list)
        elif self._open and self._goes_on(self._open, line):
            at = self._more_private_text(self._open, line)
        else:
            self.close_text()
            at = self._skip_heading(line)
        self._entries(line, at)

    def _entries(self, line: Line, at: int) -> None:
        """Read the rest of a line. After a problem, go on from the next entry."""
        while (at := line.skip_gap(at)) < line.end:
            self.close_text()
            self._open_list = None
            try:
                at, self._list_above = self.entry(line, at), None
            except Refusal as problem:
                self._reading.note(self._place, problem)
                at = _next_entry(line, at)

    def close_text(self) -> None:
        """Add the private text that was still open, if any, to the draft."""
        if self._open is None:
            return
        text, self._open = self._open, None
        words = without_comma(" ".join(text.parts)).strip()
        with self._reading.noting(text.place):
            if words.startswith(('"', "“")) and sum(map(words.count, '"“”')) % 2:
                raise Refusal(
                    f"The {text.label.field.label}'s quotation mark never closes. Keep quoted text on one line."
                )
            self._add_text(text.label, words)

    def _goes_on(self, text: _OpenText, line: Line) -> bool:
        """Whether a line is more of the private text above it. Asks if it could be either."""
        if private_text.opens_another_part(line):
            return False
        if not private_text.may_open_with_an_entry(line):
            return True
        if private_text.opens_with_plain_entries(line) and not text.may_run_into(line):
            return False
        tail = line.text_until(0, private_text.next_private_label(line, line.first + 1))
        return not self._reading.splits(self._place, text.label.field.label, " ".join([*text.parts, ""]), tail)

    def _more_private_text(self, text: _OpenText, line: Line) -> int:
        stop = private_text.next_private_label(line, line.first + 1)
        if not private_text.may_open_with_an_entry(line):  # Otherwise its writer has said that all of it is private.
            above = " ".join([*text.parts, ""])
            stop = self._private_end(line, text.label, range(line.first, stop), above, 0)
        text.parts.append(line.text_until(0, stop))
        return stop

    def _private_end(self, line: Line, label: Label, tokens: range, above: str, start: int) -> int:
        """The token at which private text stops: the end of `tokens`, unless its writer splits it sooner."""
        tail = private_text.possible_entry(line, tokens)
        if tail is None:
            return tokens.stop
        head, rest = above + line.text[start : line[tail].start], line.text_until(line[tail].start, tokens.stop)
        return tail if self._reading.splits(self._place, label.field.label, head, rest) else tokens.stop

    def _private_text(self, line: Line, at: int, label: Label) -> int:
        self._seen_private = True
        literal = line.literal(label.text_start)
        start = literal.after if literal else label.after
        tokens = range(start, private_text.next_private_label(line, start))
        stop = self._private_end(line, label, tokens, "", label.text_start)
        if literal and line.skip_gap(literal.after) >= stop:
            self.draft.add(label.field.label, literal.text)
        else:
            self._open = _OpenText(label, self._place, [_text_of(line, at, label, stop)])
        return stop

    def private_cell(self, line: Line, label: Label) -> None:
        """Add a cell under a private heading. The heading names its text, so no label in it ends that."""
        name, text = label.field.label, line.text[label.text_start :]
        tail = private_text.possible_entry(line, range(label.after, line.end))
        if tail is not None:
            head, rest = line.text[label.text_start : line[tail].start], line.text[line[tail].start :]
            if self._reading.splits_cell(self._place, name, head, rest):
                text, self._seen_private = line.text_until(label.text_start, tail), True
                self._entries(line, tail)
                self.close_text()
        self.draft.add(name, text)

    def _skip_heading(self, line: Line) -> int:
        """Pass a heading, or a title above or before the first entry. Returns where the entries begin."""
        is_on_top = self.draft.is_empty and (not self.draft.ignored or line.is_in_title_case)
        may_be_a_value = not all([*self.draft.texts.values(), *self.draft.lists.values()])  # of a label left blank
        if not (is_on_top or line.is_heading or (public_text.is_a_caption(line) and not may_be_a_value)):
            return line.first
        stop = next((at for at in range(line.first, line.end) if _begins_entries(line, at)), line.end)
        title = line.text_until(line[line.first].start, stop).strip(MARKUP)
        if not title or not _is_a_title(line, range(line.first, stop)):
            return line.first
        self.draft.ignored.append(title)
        return stop

    def entry(self, line: Line, at: int) -> int:
        """Read the entry that begins here. Returns the token after it."""
        if label := line.label(at):
            if not label.field.public:
                return self._private_text(line, at, label)
            return self._list(line, at, label) if label.field.is_list else self._public_text(line, at, label)
        if (after := line.after_section(at)) is not None:
            self.draft.has_derived |= any(line[each].text.lower() == DERIVED for each in range(at, after))
            return after
        if ranked := line.ranked(at):
            self._ranked(line, at, ranked)
            return ranked.after
        raise _unreadable(line, at, self._list_above)

    def _ranked(self, line: Line, at: int, ranked: Ranked) -> None:
        if not ranked.rank:
            return
        bracket = ranked.bracket
        if bracket and not isinstance(FIELDS.exact(ranked.name), Figure):
            _require_only_a_specialization(line, bracket.unquoted, bracket.text)
        texts_before = len(self.draft.texts)
        self.draft.add(ranked.name, rank_of(ranked.rank), bracket.text if bracket else None)
        if len(self.draft.texts) > texts_before:  # `We 3` is not a short way to write a Weapon
            raise _unreadable(line, at)

    def _list(self, line: Line, at: int, label: Label) -> int:
        if label.link is None or (label.link is Kind.DASH and self._seen_private):
            raise _unreadable(line, at)
        self.draft.lists.setdefault(label.field.label, {})
        self._in_bullets = label.after == line.end
        return self._items(line, label.after, label.field.label)

    def _items(self, line: Line, at: int, label: str) -> int:
        """Read a list's items from here.

        The list may go on over lines with bullets, or after a comma that ends the line.
        """
        while True:
            try:
                for item in lists.items(line, at, label, self._reading):
                    at = item.after
                    with self._reading.noting(self._place):
                        self._hold(label, item)
                break
            except Refusal as problem:
                self._reading.note(self._place, problem)
                at = _next_item(line, at)
        if line.skip_gap(at) == line.end:
            self._open_list, self._after_a_comma = label, line[line.end - 1].kind is Kind.COMMA
        return at

    def _hold(self, label: str, item: lists.Item) -> None:
        if label == ARMOR and public_text.is_a_number_word(item.name):
            raise Refusal(f"Write {ARMOR} as a number, such as {ARMOR} 2, or by name, such as {ARMOR}: Duster.")
        hold(self.draft.lists[label], label, item)
        self.draft.own_armor = max(self.draft.own_armor, item.armor)
        if item.aside:
            self.draft.leave_out(item.aside, after=item.name)

    def _public_text(self, line: Line, at: int, label: Label) -> int:
        literal = line.literal(label.text_start)
        if literal and (line[literal.after].kind is Kind.COMMA or line.only_entries_from(literal.after)):
            self.draft.add(label.field.label, literal.text)
            self.draft.in_quotes.add(label.field.label)
            return literal.after
        stop = public_text.public_end(line, label)
        text = without_comma(_text_of(line, at, label, stop))
        # With no colon, `weapon still buried there` may be the tail of a Memory.
        is_plainly_a_label = not self._seen_private and (at == line.first or line[at].is_capitalised)
        if not (label.link is Kind.COLON or is_plainly_a_label or label.field.recognises(text)):
            raise _unreadable(line, at)
        if not public_text.is_surely_public(line, range(label.after, stop), label.field.without_details(text)):
            raise _not_surely_public(text, label.field.label)
        if label.field.label == WEAPON:
            text, aside, _ = book_names.without_aside(WEAPON, text)
            if aside:
                self.draft.leave_out(aside, after=text)
        self._add_text(label, text)
        return stop

    def _add_text(self, label: Label, text: str) -> None:
        name = label.field.label
        if not text and label.link is not Kind.COLON:
            raise Refusal(f"{name} has no text. To leave it blank, write {quoted(f'{name}:')}.")
        self.draft.add(name, book_names.spelled(name, free_text(text, f"The {name}", label.field.limit)))


def _next_entry(line: Line, problem: int) -> int:
    """Where to go on reading after the entry that begins at `problem`."""
    for at in range(line.name(problem)[1] + 1, line.end):
        label, ranked = line.label(at), line.ranked(at)
        is_an_entry = (label and label.link is Kind.COLON) or (ranked and (ranked.known or line.is_set_apart(at)))
        if is_an_entry and at not in line.in_brackets:
            return at
    return line.end


def _next_item(line: Line, before: int) -> int:
    """Where to go on reading a list, after the item that follows `before`."""
    later = range(line.skip_gap(before) + 1, line.end)
    return next((at for at in later if line[at].kind is Kind.COMMA and at not in line.in_brackets), line.end)


def _require_only_a_specialization(line: Line, tokens: range, text: str) -> None:
    if any(line[each].kind is Kind.COLON for each in tokens) or public_text.private_labels(line, tokens):
        raise _not_surely_public(text, "specialization")


def _text_of(line: Line, at: int, label: Label, stop: int) -> str:
    """A label's text, less the closing marks of `**Name: Doc**`."""
    text = line.text_until(label.text_start, stop)
    before = line.text[line[at - 1].end if at else 0 : line[at].start].rpartition(" ")[2]
    is_closed = any(mark in line.text[line[at].end : label.text_start] for mark in MARKUP)
    return text if is_closed else text.removesuffix(before)


def _begins_entries(line: Line, at: int) -> bool:
    if line.label(at):
        return at == line.first or line.only_entries_from(at)
    if ranked := line.ranked(at):
        return ranked.known
    return line.after_section(at) is not None and line.only_entries_from(at)


def _is_a_title(line: Line, tokens: range) -> bool:
    """Whether nothing in these tokens was likely meant as an entry."""
    if public_text.private_labels(line, tokens) or _is_someone_elses_name(line, tokens.stop):
        return False
    if line.is_heading:
        return line[tokens.start + 1].kind is not Kind.COLON
    has_a_value = any(
        line[at].kind is Kind.COLON or (line[at].kind is Kind.RANK and not _is_a_year(line[at].text)) for at in tokens
    )
    is_short = line[tokens.stop - 1].end - line[tokens.start].start <= limits.NAME
    title_alone = Line(line.text[: line[tokens.stop].start])
    return is_short and not has_a_value and not public_text.looks_like_an_entry(title_alone, tokens.start)


def _is_someone_elses_name(line: Line, at: int) -> bool:
    """Whether the Name label here is not the character's: `Player name: Ann`, but not `Character name: Caleb`."""
    label = line.label(at)
    is_a_name = label is not None and label.field.label == NAME and not line.is_set_apart(at)
    return is_a_name and line[at - 1].text.lower() not in (
        "character",
        "character's",
        "sheet",
        "full",
        "my",
        "pc",
        "npc",
    )


def _is_a_year(rank: str) -> bool:
    return len(rank) == 4 and rank.isdecimal()


def _unreadable(line: Line, at: int, list_above: str | None = None) -> Refusal:
    meant = FIELDS.suggest(line[at].text) if line[at + 1].kind is Kind.COLON else []
    if " wr tempo" in line.text.lower():
        advice = "An attack table needs a line for each row, so paste it into the form, or upload a file."
    elif meant and not FIELDS.exact(line[at].text):
        advice = f"Did you mean {meant[0]}?"
    elif FIELDS.exact(line[at].text) in TEXT_FIELDS:
        advice = "A label takes a colon, as in Weapon: Saber."
    elif list_above and line[at + 1].kind is not Kind.COLON:
        advice = (
            f"If it belongs in {list_above}, put commas between the items, "
            f"or give {list_above}: a line to itself and start each line under it with a bullet (-)."
        )
    else:
        advice = "An entry is a name and a number, such as QUICK 3, or a label and text, such as Scar: The fire."
    return Refusal(f"I can't read {quoted(line.phrase(at))}. {advice}")


def _not_surely_public(text: str, what: str) -> Refusal:
    return Refusal(
        f"The {what} is shown to everyone, and {quoted(text)} may hold another entry. Give that a line of its own, "
        f'or put the whole {what} in "quotes".'
    )
