"""The fields of this feature's buttons and menus. The Why? button itself is among those of `rolls`."""

from bot.kit.control import Control


class PickWhy(Control, verb="whypick"):
    entry: int  # whose card holds the rolls


class TurnWhy(Control, verb="whypage"):
    entry: int
    page: int
    roll: int
    target: int | None = None
