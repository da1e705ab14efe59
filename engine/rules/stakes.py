"""What a player puts behind a roll."""

from dataclasses import dataclass

from engine.rules.sheets.memories import Pillar
from engine.values import quickly_made


@quickly_made
@dataclass(frozen=True)
class Stakes:
    """The Bleed Dice, Desperation and Sparked Memory that a player may add to any roll."""

    bleed: int = 0
    desperation: bool = False
    blaze: Pillar | None = None
