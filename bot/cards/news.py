"""Cards that any action can set off: announcements, and posted cards drawn afresh."""

from bot.cards.campaign.tension import pool_call
from bot.cards.combat.attacks import standoff_card
from bot.cards.combat.fights import fight_card, turn_call
from bot.cards.group_rolls.boards import tally_card, turn_notice
from bot.cards.kit.parts import Card
from bot.cards.kit.reports import report_card
from bot.cards.rolls.roll import roll_card, stub_card
from engine.mechanics.combat.standoffs import StandoffView
from engine.mechanics.combat.turns import FightView, TurnCalled
from engine.mechanics.group_rolls.tallies import Turned
from engine.mechanics.rolls.roll_state import RollView
from engine.queries.live_cards import View
from engine.table.table import PoolFull, Report


def news_card(news: object) -> Card:
    match news:
        case PoolFull():
            return pool_call(news)
        case Turned():
            return turn_notice(news.tally)
        case TurnCalled():
            return turn_call(news)
    raise TypeError(f"no card for {news!r}")


def live_card(view: View) -> Card:
    """What the whole table may see."""
    match view:
        case RollView():
            return roll_card(view) if view.entry.audience == "all" else stub_card(view)
        case Report():
            return report_card(view)
        case FightView():
            return fight_card(view)
        case StandoffView():
            return standoff_card(view)
    return tally_card(view)
