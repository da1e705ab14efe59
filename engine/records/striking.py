"""Split an attack on several targets into one roll for each, and join those again."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.records.purposes import Attack, FurtherTarget
from engine.rules.declaration import Declaration
from engine.rules.effects.firing import Fired
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.resolve import Failure
from engine.values import replace

if TYPE_CHECKING:
    from engine.records.roll import Roll


def split(roll: "Roll") -> list["Roll"]:
    """Part an attack on several targets into a roll for each, the easiest first."""
    assert isinstance(roll.purpose, Attack)
    first = replace(roll, further=(), fired=fired_against(roll, roll.purpose.target))
    return [first, *(_as_met_by(roll, each) for each in roll.further)]


def fired_against(roll: "Roll", target: int) -> tuple[Fired, ...]:
    """Those of a roll's rules that act against this target."""
    return tuple([each for each in roll.fired if not each.against or target in each.against])


def _as_met_by(roll: "Roll", other: FurtherTarget) -> "Roll":
    modifiers = (*_of_the_pool(roll.declaration), *other.modifiers)
    strike = replace(
        roll,
        purpose=other.attack,
        further=(),
        declaration=replace(roll.declaration, tn=other.tn, modifiers=modifiers),
        left_out=other.left_out,
        ignored=other.ignored,
        fired=fired_against(roll, other.attack.target),
    )
    is_bought = roll.accepted and strike.outcome.failure is Failure.NEAR_MISS
    return strike if is_bought == roll.accepted else replace(strike, accepted=False)


def join(strikes: Sequence["Roll"]) -> "Roll":
    """Join rolls that each attack one target with the same dice.

    The easiest target leads, so the whole succeeds if it hits anyone. The pool is the smallest of theirs.
    """
    if len(strikes) == 1:
        return strikes[0]
    lead, *others = sorted(strikes, key=lambda each: each.declaration.terms.tn - each.declaration.terms.bonus)
    first = strikes[0].attack
    pool = _of_the_pool(min((each.declaration for each in strikes), key=lambda each: each.terms.dice))
    return replace(
        lead,
        purpose=replace(lead.attack, jam_face=first.jam_face, jam_called=first.jam_called),
        declaration=replace(lead.declaration, modifiers=(*pool, *_besides_the_pool(lead.declaration))),
        fired=_fired_in(strikes),
        further=tuple(
            FurtherTarget(
                attack=each.attack,
                tn=each.declaration.tn,
                modifiers=_besides_the_pool(each.declaration),
                left_out=each.left_out,
                ignored=each.ignored,
            )
            for each in others
        ),
    )


def _of_the_pool(declaration: Declaration) -> tuple[Modifier, ...]:
    return tuple(each for each in declaration.modifiers if each.track is ModifierTrack.POOL)


def _besides_the_pool(declaration: Declaration) -> tuple[Modifier, ...]:
    return tuple(each for each in declaration.modifiers if each.track is not ModifierTrack.POOL)


def _fired_in(strikes: Sequence["Roll"]) -> tuple[Fired, ...]:
    """List the rules of all these rolls, each once. One that some of them lack is marked with its targets."""
    targets: dict[Fired, list[int]] = {}
    for strike in strikes:
        for each in strike.fired:
            targets.setdefault(each.but(against=()), []).append(strike.attack.target)
    return tuple(
        each if len(some) == len(strikes) else each.but(against=tuple(sorted(some))) for each, some in targets.items()
    )
