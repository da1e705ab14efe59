"""What anyone can say that an attack counts as, by naming it among its modifiers: `fire damage`."""

from engine.rules.effects.kinds import OF_DAMAGE
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.rules.sheets.talents import Talent, Timing

_SHORTER = {"cold iron": "iron", "electricity": "electric"}
_NAMES = {f"{_SHORTER.get(kind, kind).title()} Damage": kind for kind in OF_DAMAGE}
KINDS_OF_DAMAGE = {
    name: Talent(
        name=name, timing=Timing.PASSIVE, rules=(Rule(on=Moment.ROLL, counts_as=(kind,)).but(tests=("attack",)),)
    )
    for name, kind in _NAMES.items()
}
