"""Offer the GM, in private, the answers that foes have to a roll. A button on its card would give them away."""

from dataclasses import dataclass

from engine.actions.rolls import answer_offers, roll_state
from engine.actions.rolls.answer_offers import Offered
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.entry import Audience, Entry
from engine.store.log import history
from engine.table.permissions import GM, query
from engine.table.table import Table

ENTRIES_SEARCHED = 10
MOST_OFFERS = 10


@dataclass(frozen=True)
class FoeAnswers:
    """A roll, and the ways in which foes could answer it."""

    entry: Entry
    offers: list[Offered]
    audience: Audience = "gm"


@query(GM, "answer a roll for a foe")
def to_the_latest_roll(table: Table) -> FoeAnswers:
    """List the answers of this channel's foes to the latest roll that any of them fits, or refuse."""
    fight = fights.require_fight(table)
    answering = [(who, each) for who in fight.order if who.npc for each in answer_offers.talents_of(table, who)]
    latest = history.page(table.rows, None, None, table.ledger.entry_number, ENTRIES_SEARCHED, older=True)
    for entry in (each for each in latest if each.kind == "roll" and each.character in fight.people):
        is_open = roll_state.why_closed(table, entry, table.person(entry.character)) is None
        offers = [
            Offered(who.number, who.name, talent.name, answer_offers.price(table, each.user, talent), each.victim)
            for who, talent in answering
            for each in answer_offers.openings(table, entry, who, talent, is_open=is_open)
            if answer_offers.why_unable(table, each.user, talent) is None
        ]
        if offers:
            return FoeAnswers(entry, offers[:MOST_OFFERS])
    raise Refusal("No foe has an answer to a roll that is still open.")
