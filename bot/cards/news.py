"""Cards that any action can set off: announcements, and posted cards drawn afresh."""

from bot.cards.attacks import standoff_card
from bot.cards.boards import tally_card, turn_notice
from bot.cards.fights import fight_card, turn_call
from bot.cards.parts import Card
from bot.cards.reports import report_card
from bot.cards.roll import roll_card, stub_card
from bot.cards.tension import pool_call
from engine.actions.attacks import StandoffView
from engine.actions.posted import View
from engine.actions.roll_state import RollView
from engine.actions.table import PoolFull, Report
from engine.actions.tallies import Turned
from engine.actions.turns import FightView, TurnCalled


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
