"""What a player puts behind a roll."""

from dataclasses import dataclass

from engine.rules.sheets.memories import Pillar


@dataclass(frozen=True)
class Stakes:
    """What a player may put behind any roll."""

    bleed: int = 0
    desperation: bool = False
    blaze: Pillar | None = None
