"""A roll of the Tension Pool, and whether its Shiver is still to be put on the party."""

from dataclasses import dataclass

from engine.actions.scenes import presence
from engine.content.conditions import SHIVER
from engine.records.entry import Entry
from engine.rules.tension import PoolRoll
from engine.store import history
from engine.table.table import Report, Table


@dataclass(frozen=True)
class RuptureView(Report):
    offers_shiver: bool = False


def brings_shiver(entry: Entry) -> bool:
    """Whether the entry is a roll of the pool whose Rupture brings the Shiver."""
    return isinstance(entry.detail, PoolRoll) and entry.detail.brings_shiver


def view(table: Table, entry: Entry) -> RuptureView:
    """Return a pool roll's entry, with whether its card should offer to put the Shiver on those who are there."""
    if not brings_shiver(entry) or history.children_of(table.rows, entry.number):
        return RuptureView(entry, {})
    living = presence.here(table, entry.channel_id)
    return RuptureView(entry, {}, offers_shiver=any(each.condition(SHIVER.name) != SHIVER for each in living))
