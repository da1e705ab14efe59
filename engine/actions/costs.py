"""What a roll costs before the dice fall."""

from engine.actions.declaring import Stakes
from engine.actions.table import Table
from engine.errors import MemoryOwed, Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.rules.mettle import DESPERATION_COST
from engine.rules.tracks import Track, Weariness


def require_mettle(character: Character, cost: int, what: str) -> None:
    if character.mettle < cost:
        has = f"Mettle {character.mettle}/{character.sheet.mettle}"
        raise Refusal(f"{what} costs {cost} Mettle, and {character.name} has {has}.")


def spend_mettle(table: Table, character: Character, cost: int, what: str) -> None:
    require_mettle(character, cost, what)
    with table.ledger.because(COST):
        table.ledger.shift(character, Track.METTLE, -cost)


def require_nothing_owed(character: Character, what: str) -> None:
    if character.owed:
        raise MemoryOwed(f"{character.name} owes a Memory. Until one burns: no {what}.", character.number)


def require_affordable(character: Character | None, stakes: Stakes) -> None:
    if character is None:
        return
    if stakes.bleed or stakes.desperation:
        require_nothing_owed(character, "Bleed Dice or Desperation")
        if character.weariness is Weariness.DEPLETED:
            raise Refusal(f"{character.name} is Depleted: no Bleed Dice or Desperation until Strain is below its cap.")
    if stakes.desperation:
        require_mettle(character, DESPERATION_COST, "Desperation")


def pay_stakes(table: Table, character: Character, stakes: Stakes) -> None:
    if stakes.desperation:
        spend_mettle(table, character, DESPERATION_COST, "Desperation")
