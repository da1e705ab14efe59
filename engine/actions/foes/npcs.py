"""Make an NPC from the bestiary, and let players name one."""

from engine.actions.characters import admission
from engine.content.foes import Foe
from engine.errors import Refusal
from engine.records.character import Listing
from engine.table import access
from engine.table.permissions import GM, action, query
from engine.table.table import Report, Table, sheet_audience
from engine.text.foes import bestiary, sheet_of
from engine.text.sheets import require_only_a_name

_MAKE, _INTRODUCE = "make NPCs", "introduce an NPC"


@action(GM, _MAKE)
def add(table: Table, name: str, foe: str | None = None) -> Report:
    """Create an NPC with the sheet of a foe from the bestiary. With no `foe`, the name says which."""
    require_only_a_name(name)
    if foe and foe.strip():
        chosen = bestiary(table.book).find(foe)
    else:
        chosen = _foe_called(table, name)
        name = chosen.name if bestiary(table.book).exact(name) else name
    npc = admission.admit(table, name, sheet_of(chosen), npc=True)
    remarks = [
        f"From the bestiary: {chosen.name}" + (f" ({chosen.tier})." if chosen.tier else "."),
        "Players learn its name when it acts, or from /npc introduce.",
    ]
    return table.report(table.log("New character", npc, audience=sheet_audience(npc)), remarks)


def _foe_called(table: Table, name: str) -> Foe:
    try:
        return bestiary(table.book).find(name)
    except Refusal as refusal:
        raise Refusal(f"{refusal} To give a foe another name, fill in foe as well.") from None


@action(GM, _INTRODUCE)
def introduce(table: Table, name: str) -> Report:
    """Make an NPC known to the players, so that they can name it in commands.

    Logging any public entry about it does that, and an undo does not make it unknown again.
    """
    # A player may have taken the name of an NPC that they had not met.
    stranger = access.by_name(_strangers(table)).exact(name)
    npc = access.numbered(table, stranger.number) if stranger else access.find(table, name)
    if not npc.npc:
        raise Refusal(f"{npc.name} is a player's character, so everyone knows them. Name an NPC.")
    if table.everyone.has_met(npc):
        raise Refusal(f"Players already know {npc.name}, and can name them in commands.")
    return table.report(table.log("Introduced", npc), ["Players can now name them in commands."])


@query(GM, _MAKE)
def foe_names(table: Table, typed: str) -> list[str]:
    """Suggest foes from the bestiary."""
    return [each.name for each in bestiary(table.book).suggest(typed)]


@query(GM, _INTRODUCE)
def stranger_names(table: Table, typed: str) -> list[str]:
    """Suggest NPCs that the players do not know yet."""
    return [each.label for each in access.by_name(_strangers(table)).suggest(typed)]


def _strangers(table: Table) -> list[Listing]:
    """List the NPCs that the players in this channel do not know yet."""
    return [each for each in access.known(table) if not table.everyone.has_met(each)]
