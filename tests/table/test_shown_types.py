"""Redaction has decided how to show every type that a result or a piece of news can hold, and refuses any other."""

import ast
import importlib
from collections import abc
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Annotated, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import pytest

import engine
from engine.content.book import Book
from engine.errors import BrokenPromise
from engine.records.changes import MemoryChange, SavedRollChange, SheetChange
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.revisions import Revision
from engine.records.roll import Roll
from engine.records.saved_rolls import SavedRoll
from engine.rules.sheets.memories import Memory
from engine.rules.sheets.sheet import Sheet
from engine.table.public_types import PUBLIC
from engine.table.secrecy import for_the_table, rule_for, seen
from tests.support.declared import EVERYTHING
from tests.support.world import ANN

ABSTRACT_COLLECTIONS = (abc.Collection, abc.Sequence, abc.Mapping, abc.Set)
# These are private on their own, and are redacted by the rule of the record that holds them.
HELD_BY = {
    Sheet: (Character, SheetChange),
    Memory: (Character, MemoryChange),
    SavedRoll: (Character, SavedRollChange),
    Revision: (Entry,),
}


def types_in(annotation):
    origin = get_origin(annotation)
    if origin is None:
        return {annotation} - {...}
    if origin is Literal:
        return set(map(type, get_args(annotation)))
    if origin is Annotated:
        return types_in(get_args(annotation)[0])
    own = set() if origin in (Union, UnionType, *ABSTRACT_COLLECTIONS) else {origin}
    return own.union(*map(types_in, get_args(annotation)))


def has_fields(kind):
    return is_dataclass(kind) or hasattr(kind, "_fields")


def parts_of(kind):
    return set().union(*map(types_in, get_type_hints(kind).values())) if has_fields(kind) else set()


def subclasses_in_play(kind):
    """The engine's subclasses of a type, except for the rehearsal's stand-ins, which no result holds."""
    in_engine = [each for each in kind.__subclasses__() if each.__module__.startswith("engine.")]
    return [each for each in in_engine if not each.__module__.startswith("engine.rehearsal.")]


def undecided(annotations):
    """Each type within reach that redaction would refuse, with what holds it. A subclass may stand in for its base."""
    waiting = [(kind, holder) for holder, annotation in annotations.items() for kind in types_in(annotation)]
    visited, refused = set(), []
    while waiting:
        kind, holder = waiting.pop()
        try:
            if holder not in HELD_BY.get(kind, ()):
                rule_for(kind)
        except BrokenPromise:
            refused.append((kind, holder))
        if kind not in visited and has_fields(kind) and kind is not Book:  # It is swapped whole for the public one.
            visited.add(kind)
            waiting += [(part, kind) for part in (*parts_of(kind), *subclasses_in_play(kind))]
    return refused


def news_types():
    """The class of whatever the engine appends to `news`. Each is built where it is appended, or this fails."""
    root = Path(engine.__file__).parent
    for path in root.rglob("*.py"):
        if "news.append(" in (source := path.read_text("utf-8")):
            module = importlib.import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("news.append"):
                    for name in ast.walk(node.args[0]):
                        if isinstance(name, ast.Call):
                            yield getattr(module, name.func.id)
                            break
                    else:
                        pytest.fail(f"{path.name}, line {node.lineno}: the type of this news is not plain to see")


def test_every_result_says_how_it_is_shown():
    assert undecided({function: get_type_hints(function)["return"] for function in EVERYTHING}) == []


def test_all_news_says_how_it_is_shown():
    news = {kind.__name__: kind for kind in news_types()}
    assert {"PoolFull", "TurnCalled", "Left"} <= set(news)
    assert undecided(news) == []


def test_a_public_type_holds_nothing_that_needs_redacting():
    # A roll's standing changes are redacted with its entry.
    holders = {kind for kind in PUBLIC for part in parts_of(kind) if has_fields(part) and part not in PUBLIC}
    assert holders == {Roll}


@dataclass(frozen=True)
class NewRule:
    __module__ = "engine.rules.new"


class NewPair(NamedTuple):
    secret: str


def test_the_walk_finds_a_gap():
    assert undecided({"a query": dict[int, list[NewPair | None]]}) == [(NewPair, "a query")]


@pytest.mark.parametrize("value", [NewRule(), NewPair("x"), object(), iter([]), Sheet(), Memory("x")])
async def test_an_unknown_type_is_refused_wherever_it_lies(world, value):
    for redact in (seen, for_the_table):
        with pytest.raises(BrokenPromise, match=f"{type(value).__name__} is private"):
            await world.look(ANN, redact, {"rows": [(1, value)]})
