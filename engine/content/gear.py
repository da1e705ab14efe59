"""Armour, and everything else that is not a weapon."""

from engine.content.tables import Row, read_table


class Item(Row):
    price: int | None = None
    armor: int = 0
    defense: int = 0
    hardened: bool = False

    @property
    def protects(self) -> bool:
        return bool(self.armor or self.defense)


GEAR = read_table("gear", Item)
