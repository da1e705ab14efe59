"""How hard an encounter is on paper: its foes' points, beside bands that grow with the party."""

from dataclasses import dataclass
from typing import NamedTuple

USUAL_PARTY = 4


class Difficulty(NamedTuple):
    """A named band of points. The hardest has no upper end."""

    name: str
    least: float
    most: float | None


_FOR_THE_USUAL_PARTY = (
    Difficulty("Easy", 4, 6),
    Difficulty("Standard", 8, 10),
    Difficulty("Hard", 12, 16),
    Difficulty("Deadly", 18, None),
)


def difficulties(party: int) -> list[Difficulty]:
    """The bands, easiest first, scaled to a party of this size."""
    scale = party / USUAL_PARTY
    return [Difficulty(name, least * scale, most and most * scale) for name, least, most in _FOR_THE_USUAL_PARTY]


@dataclass(frozen=True)
class Budget:
    """An encounter's points, and the size of the party that faces it."""

    points: int
    party: int

    @property
    def verdict(self) -> str:
        """The name of the band that the points fall in. In a gap between two bands, it names both."""
        easier = None
        for band in difficulties(self.party):
            if self.points < band.least:
                return f"{easier} to {band.name}" if easier else f"Below {band.name}"
            if band.most is None or self.points <= band.most:
                break
            easier = band.name
        return band.name
