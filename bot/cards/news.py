"""Cards that any action can set off: announcements, and posted cards drawn afresh."""

from bot.cards.campaign.tension import pool_call_card, pool_rolled
from bot.cards.combat.attacks import standoff_card
from bot.cards.combat.fights import fight_card, turn_call_card
from bot.cards.group_rolls.boards import tally_card, turn_notice
from bot.cards.kit.parts import Card
from bot.cards.kit.reports import report_card
from bot.cards.rolls.revisions import revision_card
from bot.cards.rolls.roll import roll_card
from engine.mechanics.combat.standoffs import StandoffView
from engine.mechanics.combat.turns import FightView, TurnCalled
from engine.mechanics.group_rolls.tallies import Turned
from engine.mechanics.rolls.revising import Revised
from engine.mechanics.rolls.roll_state import RolledInSecret, RollView
from engine.queries.live_cards import RuptureView, View
from engine.table.table import PoolFull, Report


def news_card(news: object) -> Card:
    match news:
        case PoolFull():
            return pool_call_card(news)
        case Turned():
            return turn_notice(news.tally)
        case RolledInSecret():
            return roll_card(news.view)
        case TurnCalled():
            return turn_call_card(news)
    raise TypeError(f"no card for {news!r}")


def live_card(view: View) -> Card:
    match view:
        case RollView():
            return roll_card(view)
        case RuptureView():
            return pool_rolled(view)
        case Revised():
            return revision_card(view)
        case Report():
            return report_card(view)
        case FightView():
            return fight_card(view)
        case StandoffView():
            return standoff_card(view)
    return tally_card(view)
