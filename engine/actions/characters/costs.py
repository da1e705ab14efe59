"""Check and pay what a roll costs before the dice fall: Mettle, Sparks and stakes."""

from engine.errors import MemoryOwed, Refusal, listed
from engine.records.changes import COST
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import DESPERATION_COST
from engine.rules.sheets.tracks import Track, Weariness
from engine.rules.stakes import Stakes
from engine.table.table import Table


def require_mettle(character: Character, cost: int, what: str) -> None:
    """Refuse unless the character has this much Mettle. `what` names the thing that costs it."""
    if character.mettle < cost:
        has = f"Mettle {character.mettle}/{character.sheet.mettle}"
        raise Refusal(f"{what} costs {cost} Mettle, and {character.name} has {has}.")


def spend_mettle(table: Table, character: Character, cost: int, what: str) -> None:
    """Take Mettle as a cost, which only an undo refunds. Refuses if there is too little."""
    require_mettle(character, cost, what)
    with table.ledger.because(COST):
        table.ledger.shift(character, Track.METTLE, -cost)


def require_nothing_owed(character: Character, what: str) -> None:
    """Refuse `what` while the character owes a Memory."""
    if character.owed:
        raise MemoryOwed(f"{character.name} owes a Memory. Until one burns: no {what}.", character.number)


def require_affordable(character: Character | None, stakes: Stakes) -> None:
    """Refuse Bleed Dice, Desperation or a Blaze that the character cannot put up now."""
    if character is None:
        return
    if stakes.bleed or stakes.desperation:
        require_nothing_owed(character, "Bleed Dice or Desperation")
        if character.weariness is Weariness.DEPLETED:
            raise Refusal(f"{character.name} is Depleted: no Bleed Dice or Desperation until Strain is below its cap.")
    if stakes.desperation:
        require_mettle(character, DESPERATION_COST, "Desperation")
    if stakes.blaze:
        require_spark(character, stakes.blaze)


def why_unaffordable(character: Character | None, stakes: Stakes) -> str | None:
    """Return why a roll with these stakes would be refused, or None if it would not."""
    try:
        require_affordable(character, stakes)
    except Refusal as refusal:
        return str(refusal)
    return None


def pay_stakes(table: Table, character: Character, stakes: Stakes) -> None:
    """Pay the Mettle for Desperation, and the Spark for a Blaze."""
    if stakes.desperation:
        spend_mettle(table, character, DESPERATION_COST, "Desperation")
    if stakes.blaze:
        spend_spark(table, character, stakes.blaze)


def require_spark(character: Character, pillar: Pillar) -> None:
    """Refuse unless the character can Spark this Pillar now."""
    require_nothing_owed(character, "Sparks")
    if pillar not in character.sparks:
        why = "is burnt" if character.memory(pillar).burnt else "has already been Sparked this session"
        raise Refusal(
            f"{character.name}'s {pillar} {why}. Still able to Spark: {listed(character.sparks, 'and') or 'none'}."
        )


def spend_spark(table: Table, character: Character, pillar: Pillar) -> None:
    """Use up a Pillar's Spark for this session, or refuse if it has none."""
    require_spark(character, pillar)
    with table.ledger.because(COST):
        table.ledger.set_memory(character, pillar, sparked=True)


def regain_mettle(
    table: Table, character: Character, amount: int, way_out: str, *, blocked_by_fatigue: bool = True
) -> None:
    """Give back Mettle that a player chose to regain, or refuse if it would be wasted.

    `way_out` is the last sentence of the refusal.
    """
    if blocked_by_fatigue and character.weariness:
        raise Refusal(f"{character.name} is {character.weariness}, and regains no Mettle. {way_out}")
    if not table.ledger.shift(character, Track.METTLE, amount):
        raise Refusal(f"{character.name}'s Mettle is already full. {way_out}")
