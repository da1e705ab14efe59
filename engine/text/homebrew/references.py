"""Check a campaign's entries against one another: the names that they use, their loops and their size."""

from collections.abc import Callable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from engine import limits
from engine.content.book import BOOK, tags_of_foes
from engine.errors import Refusal, quoted
from engine.records.homebrew import Homebrew
from engine.rules.catalog import CATALOG
from engine.rules.combat.count import TEMPOS
from engine.rules.combat.distances import FORCED_MOVEMENT
from engine.rules.effects import tags
from engine.rules.effects.firing import Source
from engine.rules.effects.kinds import KINDS, ON_ONE_TARGET
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Does, Rule
from engine.text.homebrew import packs
from engine.text.homebrew.entries import Read
from engine.text.homebrew.faults import Path, nearest, refused
from engine.text.homebrew.overlay import book_with, readable
from engine.text.tidy import key

_LIKENESS_OF_A_SLIP = 0.85
_AS_TIME_PASSES = (Moment.TURN, Moment.ACTED, Moment.END)  # At any other, someone has to act first.
_MODIFIERS = {*CATALOG, *(each.source for each in CATALOG.values() if each.source)}
_IMMUNITIES = {
    *KINDS,
    ON_ONE_TARGET,
    FORCED_MOVEMENT,
    "Strain",
    "Erosion",
    *(each.list for each in BOOK.talents.values() if each.rank),
}
_MOST_MEASURED = 200  # unknown names, against all the known ones. Every one in the largest pack would take minutes.


def require_sound(entries: Homebrew, pace: Callable[[], object] = tuple) -> None:
    """Refuse entries that are too many, would not fit one file, or give conditions in a loop."""
    if len(entries) > limits.HOMEBREW_ENTRIES:
        raise Refusal(
            f"That makes {len(entries)} entries, and a campaign can have {limits.HOMEBREW_ENTRIES}. Delete some first."
        )
    if len(packs.pack_of(each.toml for each in entries.values()).encode()) > limits.HOMEBREW_BYTES:
        raise Refusal(
            f"Together a campaign's entries can take {limits.HOMEBREW_BYTES // 2**10} KiB, and that makes more. "
            "Delete or shorten some first."
        )
    _require_no_loop(readable(entries, pace))


class _Deed(NamedTuple):
    """One thing that a rule does: its `do`, or what follows a successful roll to resist."""

    rule: Rule
    rule_path: Path
    does: Does
    path: Path
    owner: str  # the condition that holds the rule, if one does


def _deeds_in(rules: Iterable[Rule], path: Path = (), owner: str = "") -> Iterator[_Deed]:
    """Yield what each rule does, and then what the rules of the condition that it gives do."""
    for position, rule in enumerate(rules):
        here: Path = (*path, "rules", position)
        resisted = [(rule.resist.success, (*here, "resist", "success"))] if rule.resist else []
        for does, its_path in ((rule.do, (*here, "do")), *resisted):
            yield _Deed(rule, here, does, its_path, owner)
            yield from _deeds_in(does.rules, its_path, does.condition)


def _deeds_of(read: Read) -> Iterator[_Deed]:
    return _deeds_in(getattr(read.row, "rules", ()), owner=read.entry.name if read.kind.name == "condition" else "")


def _require_no_loop(own: list[Read]) -> None:
    """Refuse conditions that would give one another for ever, with nobody acting."""
    replaced = {each.entry.name for each in own if each.kind.name == "condition"}
    kept = (each for each in BOOK.conditions.values() if each.name not in replaced)
    deeds = [(each.entry.name, deed) for each in own for deed in _deeds_of(each)]
    deeds += [("", deed) for each in kept for deed in _deeds_in(each.rules, owner=each.name)]
    links: dict[tuple[str, str], tuple[str, Path, str]] = {}  # to the entry, the field and the condition's name
    for name, (rule, _, does, path, owner) in deeds:
        if owner and does.condition and rule.on in _AS_TIME_PASSES:
            links.setdefault((key(owner), key(does.condition)), (name, (*path, "condition"), owner))
    graph = TopologicalSorter[str]()
    for giver, given in links:
        graph.add(given, giver)
    try:
        graph.prepare()
    except CycleError as error:
        loop = [links[pair] for pair in pairwise(error.args[1])]
        name, path, _ = next(each for each in loop if each[0])
        shown = [owner for *_, owner in loop[:8]]
        chain = " → ".join([*shown, *["…"] * (len(loop) > len(shown)), shown[0]])
        raise refused(name, path, f"that makes a loop, {chain}, which would never end. Take one link out.") from None


def require_no_slips(new: Iterable[Read], entries: Homebrew) -> None:
    """Refuse a name in these entries that is nearly, but not quite, a known one. `entries` includes them.

    A name that is like no other passes, since a table can put on a condition or a modifier of any name.
    """
    own = readable(entries)
    known = _known_names(own)
    passed = {(what, key(name)) for what, names in known.items() for name in names}
    budget = _MOST_MEASURED
    for read in new:
        for path, what, typed in _names_in(read):
            if (what, key(typed)) not in passed and budget:
                budget -= 1
                if near := nearest(typed, known[what], _LIKENESS_OF_A_SLIP):
                    raise refused(read.entry.name, path, f"nothing is called {quoted(typed)}. Did you mean {near}?")
                passed.add((what, key(typed)))


def _known_names(own: list[Read]) -> dict[str, set[str]]:
    """The names that each sort of reference may use."""
    book = book_with(own)
    sources: list[Source] = [*book.talents.values(), *book.conditions.values(), *book.items.values()]
    deeds = [deed.does for each in sources for deed in _deeds_in(each.rules)]
    conditions = {*book.conditions, *(each.condition for each in deeds if each.rules)}
    modifiers = {*_MODIFIERS, *(name for each in deeds for name in (each.label, each.group) if name)}
    states = {*conditions, *modifiers, *tags.STATES, *tags.ROLLS, *tags_of_foes(book), *book.talents}
    return {
        "condition": conditions,
        "state": states,
        "immunity": states | _IMMUNITIES,
        "has": {*book.talents, *book.items, *book.weapons},
        "talent": {*book.talents},
        "foe": {*book.foes},
        "item": {*book.items, *book.weapons},
        "action": {*TEMPOS, *book.talents},
        "ending": {*TEMPOS, *(name for each in BOOK.conditions.values() for name in (*each.ended_by, *each.cured_by))},
    }


def _names_in(read: Read) -> Iterator[tuple[Path, str, str]]:
    """Yield each name that an entry refers to, with its field and the sort of thing that it should name."""
    for field in ("ended_by", "cured_by"):
        yield from (((field,), "ending", name) for name in getattr(read.row, field, ()))
    yield from ((("talents",), "talent", name) for name in getattr(read.row, "talents", ()))
    if spent := getattr(read.row, "spends", ""):
        yield ("spends",), "item", spent
    for rule, rule_path, does, path, _ in _deeds_of(read):
        if does.item:
            yield (*path, "item"), "item", does.item
        if does.brings:
            yield (*path, "brings"), "foe", does.brings
        if does.instead:
            yield (*path, "instead"), "condition", does.instead
        for field in ("remove", "immune", "ignore"):
            what = "immunity" if field == "immune" else "state"
            yield from (((*path, field), what, name) for name in getattr(does, field))
        if does.condition:
            yield (*path, "condition"), "condition", does.condition
        for test in rule.tests:
            for side, _, name in (tags.split(tag)[1].partition(":") for tag in tags.choices(test)):
                if side in tags.NAMING:
                    yield (*rule_path, "if"), side if side in ("has", "action") else "state", name
