"""What an attack or an effect can count as, and the tests that pick some of those out."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, get_args

from annotated_types import Len, MaxLen
from pydantic import AfterValidator, BeforeValidator

from engine import limits
from engine.errors import listed

OfDamage = Literal["salt", "cold iron", "ghost-rock", "fire", "water", "electricity", "blunt"]
Kind = Literal["fear", "psionic", "intrusion", "poison", OfDamage]
"""A roll to resist an effect has its kinds as tags, the immune are spared, and a defence tests for them."""

OF_DAMAGE: tuple[OfDamage, ...] = get_args(OfDamage)
KINDS: tuple[Kind, ...] = get_args(Kind)
ON_ONE_TARGET = "single-target psionics"  # what `immune` calls the psionic Talents that take one target
NOT = "not "


def _spelt(text: str) -> str:
    tidy = " ".join(text.lower().split())
    if tidy.removeprefix(NOT) not in KINDS:
        raise ValueError(f'"{text}" is not a kind; those are {listed(KINDS, "and")}')
    return tidy


def _as_a_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_One = Annotated[str, MaxLen(limits.NAME), AfterValidator(_spelt)]
KindTests = Annotated[
    tuple[_One | Annotated[tuple[_One, ...], Len(1, len(KINDS))], ...], MaxLen(len(KINDS)), BeforeValidator(_as_a_list)
]
"""Written as a rule's tags are: all must hold, a list needs any one, and `not` denies."""


def pass_all(tests: KindTests, kinds: Collection[str]) -> bool:
    """Whether harm of these kinds passes the tests."""
    choices = ((test,) if isinstance(test, str) else test for test in tests)
    return all(any((one.removeprefix(NOT) in kinds) != one.startswith(NOT) for one in each) for each in choices)
