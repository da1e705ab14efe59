"""Make a character from the builder's picks. A draft is never stored or logged."""

from collections.abc import Mapping, Sequence

from engine import limits
from engine.errors import Refusal
from engine.mechanics.sheets import admission, building
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from engine.table.permissions import ANYONE, action, query
from engine.table.table import Report, Table
from engine.text.sheets import require_only_a_name
from engine.text.tidy import free_text


@query(ANYONE)
def surprise(table: Table, picks: Sequence[str] = ()) -> list[str]:
    """The picks so far, and the rest by the dice."""
    return building.finished_by_dice(building.replay(picks), table.roller).names


@action(ANYONE)
def build(table: Table, name: str, picks: Sequence[str], memories: Mapping[Pillar, str] | None = None) -> Report:
    require_only_a_name(name)
    draft = building.replay(picks)
    if draft.step:
        raise Refusal("That character still has picks to make. Press Back, and go on from there.")
    character = admission.admit(table, name, draft.sheet, npc=False)
    table.ledger.shift(character, Track.SCRIP, building.STARTING_SCRIP)
    table.ledger.shift(character, Track.EROSION, building.starting_erosion(draft.sheet))
    for pillar, text in (memories or {}).items():
        table.ledger.set_memory(character, pillar, text=free_text(text, "A Memory", limits.NOTE))
    return table.report(table.log("New character", character))
