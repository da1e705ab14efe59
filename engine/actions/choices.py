"""Choices on a roll's card: a Critical's benefit, and success at a cost."""

from dataclasses import replace

from engine.actions import cast, costs, effects, roll_state
from engine.actions.revising import Revised, revise
from engine.actions.table import Table
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.mettle import SURGE_METTLE
from engine.rules.tracks import Track


def take_benefit(table: Table, number: int, benefit: Benefit) -> Revised:
    entry, who = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, who)
    if benefit not in roll_state.benefits(entry.roll):
        raise Refusal("That roll does not offer that benefit now.")
    if benefit is Benefit.ADRENALINE and who:
        blocked = entry.roll.declaration.terms.edition.fatigue_blocks_surge
        costs.regain_mettle(table, who, SURGE_METTLE, "Pick another benefit.", blocked_by_fatigue=blocked)
    return revise(table, entry, who, "Critical benefit", replace(entry.roll, benefit=benefit))


def offerable(table: Table, number: int, revision: int | None = None) -> tuple[Entry, Character | None]:
    table.require_gm("offer success at a cost")
    entry = roll_state.stored_roll(table, number)
    who = cast.numbered(table, entry.character) if entry.character else None
    roll_state.require_open(table, entry, who, revision)
    if not roll_state.may_offer(entry.roll):
        raise Refusal("Success at a cost is for a near miss, and that roll is not one.")
    return entry, who


def offer(table: Table, number: int, price: Price, revision: int | None = None) -> Revised:
    entry, who = offerable(table, number, revision)
    return revise(table, entry, who, "Cost offered", replace(entry.roll, offer=price))


def answer(table: Table, number: int, revision: int | None = None, *, accept: bool) -> Revised:
    entry, who = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, who, revision)
    if entry.roll.offer is None:
        raise Refusal("No cost is on offer for that roll.")
    if not accept:
        return revise(table, entry, who, "Failure kept", replace(entry.roll, offer=None))
    if entry.roll.offer is Price.STRAIN:
        with table.ledger.because(COST):
            effects.add(table, who, Track.STRAIN, 1)
    return revise(table, entry, who, "Cost accepted", replace(entry.roll, accepted=True))
