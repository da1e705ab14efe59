"""What a fighter can decide to do with a turn. `choosing` makes one of these, and `doing` carries it out."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions.fights.morale import Due
from engine.records.character import Character
from engine.rules.combat import moves
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.talents import Talent


class Strike(NamedTuple):
    """An attack, perhaps with a Talent that boosts it, shapes it or is fired with it."""

    targets: Sequence[Character]
    weapon: Weapon
    talent: Talent | None = None


class Use(NamedTuple):
    """A Talent or an ability that is an action of its own. With no targets, it is for its user."""

    talent: Talent
    targets: Sequence[Character] = ()
    option: str = ""


class Treat(NamedTuple):
    patient: Character
    care: str


class Plain(NamedTuple):
    """One of the Count's actions that need no roll and no target."""

    action: str


class Move(NamedTuple):
    """A move along the line. With no metres it goes as far as it can."""

    action: str
    other: Character
    way: moves.Way = moves.Way.TOWARD
    metres: int | None = None


class CheckMorale(NamedTuple):
    """The foes' roll for their side, which takes no time and comes before the turn of the next of them."""

    owed: Due


Deed = Strike | Use | Treat | Plain | Move | CheckMorale


class Choice(NamedTuple):
    """A whole turn."""

    deed: Deed
    before: Move | None = None  # a Shift or a Charge, after which the turn goes on
    stuck: str = ""  # Why it gets the fighter nowhere, if it does. It finishes a sentence that starts with their name.
