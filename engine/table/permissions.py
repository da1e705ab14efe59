"""Everything that a person can do or look up declares who may, and the declaration enforces it."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from engine.errors import BrokenPromise
from engine.table.table import Table

P = ParamSpec("P")
T = TypeVar("T")
TableFunction = Callable[Concatenate[Table, P], T]


class Permission(Enum):
    """Who may run an action or a query."""

    ANYONE = "anyone"
    OWNER = "the player whose character or roll it is, or a GM; for a binding, the GMs of both campaigns"
    GM = "a GM"


ANYONE, OWNER, GM = Permission


class Declared(NamedTuple):
    """What the declaration of an action or a query says."""

    permission: Permission
    writes: bool


DECLARED: dict[Callable[..., object], Declared] = {}


def action(permission: Permission, doing: str = "") -> Callable[[TableFunction[P, T]], TableFunction[P, T]]:
    """Declare something that changes the game. `doing` finishes the refusal "Only a GM can …"."""
    return lambda function: _enforced(function, Declared(permission, writes=True), doing)


def query(permission: Permission, doing: str = "") -> Callable[[TableFunction[P, T]], TableFunction[P, T]]:
    """Declare something that only reads."""
    return lambda function: _enforced(function, Declared(permission, writes=False), doing)


def _enforced(function: TableFunction[P, T], declared: Declared, doing: str) -> TableFunction[P, T]:
    """Wrap a function so that its declaration is checked at every call, and register it in `DECLARED`."""

    @wraps(function)
    def run(table: Table, /, *args: P.args, **options: P.kwargs) -> T:
        if declared.writes and not table.rows.writable:
            raise BrokenPromise(f"{function.__name__} is an action, and was run as a query")
        if declared.permission is GM:
            table.require_gm(doing)
        checks_before = table.ownership_checks
        result = function(table, *args, **options)
        # Only the function knows which character it is about, so it asks `access`; forgetting to is caught here.
        if declared.permission is OWNER and table.ownership_checks == checks_before:
            raise BrokenPromise(f"{function.__name__} is for an owner, and never checked whose character it is")
        return result

    DECLARED[run] = declared
    return run
