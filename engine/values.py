"""Make and copy frozen dataclasses quickly, and let them remember what follows from their fields."""

import dataclasses
import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")
V = TypeVar("V")
_new, _store = object.__new__, object.__setattr__

if TYPE_CHECKING:  # mypy checks the use of the standard library's two, and these behave as they do.
    from dataclasses import replace as replace
    from functools import cached_property as cached_property
else:

    def replace(value, /, **changes):
        """Copy a dataclass with these fields changed, as `dataclasses.replace` does, in a fifth of the time."""
        kind = type(value)
        names = _plain_fields(kind)
        if not (names and names.issuperset(changes)):
            return dataclasses.replace(value, **changes)
        fields = value.__dict__ | changes
        if len(fields) != len(names):
            for remembered in fields.keys() - names:
                del fields[remembered]
        copy = _new(kind)
        _store(copy, "__dict__", fields)
        return copy

    class cached_property:
        """`functools.cached_property` without the lock that makes it slow on Python 3.11."""

        def __init__(self, derive):
            self._derive, self._name, self.__doc__ = derive, derive.__name__, derive.__doc__

        def __get__(self, value, kind=None):
            if value is None:
                return self
            found = value.__dict__[self._name] = self._derive(value)
            return found


@cache
def _plain_fields(kind: Any) -> frozenset[str]:
    """Name a dataclass's fields, if making one only stores them in its `__dict__`. Otherwise name none."""
    fields = dataclasses.fields(kind)
    is_plain = all(each.init for each in fields) and not hasattr(kind, "__post_init__")
    return frozenset(each.name for each in fields if is_plain and "__slots__" not in vars(kind))


def quickly_made(kind: type[T]) -> type[T]:
    """Give a dataclass an `__init__` that stores all its fields in one step. Put it above `@dataclass`.

    A frozen one's own calls `object.__setattr__` for each field, which takes four times as long.
    """
    plain: Any = kind
    fields, made = dataclasses.fields(plain), plain.__init__
    assert _plain_fields(plain)
    unset = inspect.signature(made).parameters
    names: dict[str, Any] = {"store": _store}
    values = []
    for each in fields:
        value = each.name
        if each.default_factory is not dataclasses.MISSING:
            names |= {f"new_{value}": each.default_factory, f"no_{value}": unset[value].default}
            value = f"new_{value}() if {value} is no_{value} else {value}"
        values.append(f"{each.name!r}: {value}")
    in_order = [each.name for each in fields if not each.kw_only]
    by_name = [each.name for each in fields if each.kw_only]
    parameters = ", ".join(["self", *in_order, *(["*"] if by_name else []), *by_name])
    exec(f"def __init__({parameters}): store(self, '__dict__', {{{', '.join(values)}}})", names)
    quick: Any = wraps(made)(names["__init__"])
    quick.__defaults__, quick.__kwdefaults__ = made.__defaults__, made.__kwdefaults__
    plain.__init__ = quick
    return kind


def fields_of(value: Any) -> dict[str, Any]:
    """Return a dataclass's fields by name. Unlike `vars`, it leaves out what the value has remembered."""
    kind: Any = type(value)
    return {name: getattr(value, name) for name in _names(kind)}


@cache
def _names(kind: Any) -> list[str]:
    return [each.name for each in dataclasses.fields(kind)]


def once_for_each(derive: Callable[[V], T]) -> Callable[[V], T]:
    """Keep what a function makes of a frozen dataclass on that value, as a cached property is kept."""
    name = f"{derive.__module__}.{derive.__qualname__}"

    @wraps(derive)
    def kept(value: V) -> T:
        try:
            found: T = value.__dict__[name]
        except KeyError:
            found = value.__dict__[name] = derive(value)
        return found

    return kept
