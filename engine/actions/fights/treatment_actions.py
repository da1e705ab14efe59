"""Treat a patient, in or out of a fight."""

from engine.actions.fights import treating
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import turns
from engine.content.conditions import CURE_TNS
from engine.errors import listed
from engine.records.roll import FIRST_AID
from engine.rules.combat.count import STABILIZE
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Table
from engine.text.lookup import Lookup

_HOW = f"Give stabilize, first-aid, or a wound: {listed(CURE_TNS)}."
CARE = Lookup("care", ((each, each) for each in (STABILIZE, FIRST_AID, *CURE_TNS)), str, _HOW)


@action(OWNER)
def treat(
    table: Table,
    patient: str | int,
    care: str | None = None,
    mods: str | None = None,
    named: Named = None,
    tick: int | None = None,
) -> RollView:
    """Have the acting character treat a patient, who is given by name or by number."""
    medic = turns.acting(table, named, tick)
    found = access.find(table, patient) if isinstance(patient, str) else access.numbered(table, patient)
    return treating.treat(table, medic, found, CARE.find(care) if care and care.strip() else None, mods)


def care_names(typed: str) -> list[str]:
    """Suggest kinds of care."""
    return [each.lower().replace(" ", "-") if each not in CURE_TNS else each for each in CARE.suggest(typed)]
