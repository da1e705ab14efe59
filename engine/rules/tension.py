"""The Tension Pool's roll and its Ruptures."""

from dataclasses import dataclass
from typing import Literal

from engine.rules.dice import Roller

POOL_SIZE = 6
POOL_SIDES = 6
QUIET_RELIEF = 2
RUPTURES = ("Shiver", "Warp", "Breach", "Storm", "Reckoning")
TOWN_RUPTURES = ("Paranoia", "Riot", "Outbreak", "Collapse", "Breach")


@dataclass(frozen=True)
class PoolRoll:
    faces: tuple[int, ...]
    town: bool = False
    type: Literal["pool roll"] = "pool roll"

    @property
    def severity(self) -> int:
        return min(self.faces.count(1), len(RUPTURES))

    @property
    def rupture(self) -> str | None:
        return (TOWN_RUPTURES if self.town else RUPTURES)[self.severity - 1] if self.severity else None

    @property
    def brings_shiver(self) -> bool:
        return self.rupture in ("Shiver", "Reckoning")

    @property
    def dice_leaving(self) -> int:
        return len(self.faces) if self.severity else min(QUIET_RELIEF, len(self.faces))


def roll_pool(tension: int, roller: Roller, *, town: bool) -> PoolRoll:
    """Dice past the sixth sit this roll out."""
    return PoolRoll(tuple(roller(min(tension, POOL_SIZE), POOL_SIDES)), town)
