"""The three modifier tracks, and how modifiers stack on them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.errors import Refusal
from engine.values import quickly_made

ASSIST = "assist"
ASSIST_CAP = 2
CLAIMED = "claimed"  # the source of a Talent's name, or Bulwark's, until the roller's sheet gives its value
FROM_THE_SHEET = "sheet:"  # the start of its source, once the sheet has given its value


class ModifierTrack(StrEnum):
    POOL = "pool"
    ROLL = "roll"
    TN = "tn"


@quickly_made
@dataclass(frozen=True)
class Modifier:
    """One change to a roll's pool, sum or TN."""

    name: str  # empty for a free modifier such as +1
    track: ModifierTrack
    value: int
    source: str | None = None  # modifiers that share one do not stack; None always stacks
    automatic: bool = False  # added by the sheet or the fight, not typed
    via: str = ""  # the condition that brought it

    @property
    def is_a_boost(self) -> bool:
        """Whether it stands for a Talent or Bulwark, whose value comes from the roller's sheet."""
        return self.source == CLAIMED or (self.source or "").startswith(FROM_THE_SHEET)


def claim(name: str) -> Modifier:
    """A placeholder for a Talent or Bulwark that was typed as a modifier. The roller's sheet gives its value later."""
    return Modifier(name, ModifierTrack.ROLL, 0, CLAIMED)


def stack(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Keep the strongest modifier of each source. Helpers add up instead, and are capped by `Terms`."""
    counted: dict[str | int, Modifier] = {}
    for position, modifier in enumerate(modifiers):
        source = modifier.source or position
        rival = counted.get(source)
        if rival is None:
            counted[source] = modifier
        elif source == ASSIST:
            counted[source] = replace(rival, value=rival.value + modifier.value)
        elif rival.value * modifier.value < 0:
            raise Refusal(f"{rival.name} and {modifier.name} contradict each other. Keep the one that applies.")
        elif abs(modifier.value) > abs(rival.value):
            counted[source] = modifier
    return tuple(counted.values())
