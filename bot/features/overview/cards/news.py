"""Cards that any action can set off: announcements, and posted cards drawn afresh."""

from dataclasses import replace

from bot.features.attacks.cards.attacks import prompt_card
from bot.features.by_post.cards.answered import answered_card
from bot.features.by_post.cards.calls import awaited_card
from bot.features.by_post.cards.deadlines import paused_card, reminder_card, stalled_card
from bot.features.by_post.cards.speech import speech_card
from bot.features.campaign.cards.data import erased_card, left_card
from bot.features.campaign.cards.tension import pool_call_card, pool_rolled, spent_pool_call
from bot.features.fights.cards.fights import awaited_on, bled_out_card, death_taken_back, fight_card, is_card_of
from bot.features.fights.cards.morale import offer_card
from bot.features.group_rolls.cards.boards import tally_card, turn_notice
from bot.features.group_rolls.cards.contests import contest_card
from bot.features.group_rolls.cards.hidden import private_tally, results_card
from bot.features.journal.cards.notes import changed_card, posted_card
from bot.features.rolls.cards.revisions import revision_card
from bot.features.rolls.cards.secrets import any_roll_card, applied_card, look_again_card, stub_card
from bot.features.tactics.cards.foe_play import foes_played_card
from bot.features.talents.cards.talents import talent_card
from bot.kit.parts import Card
from bot.kit.reports import report_card
from bot.kit.shared_cards import SharedCards
from engine.actions.attacks.reaction_prompts import ReactionPrompt
from engine.actions.by_post.answered import AnsweredFor
from engine.actions.by_post.calls import Summons
from engine.actions.by_post.expiry import Paused
from engine.actions.by_post.reminders import Reminder
from engine.actions.by_post.stalls import Stalled
from engine.actions.campaign.forgetting import Left
from engine.actions.campaign.ruptures import RuptureView
from engine.actions.fights.count_view import FightView
from engine.actions.fights.morale_actions import MoraleOffer
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.hidden_rolls import BoardRevealed
from engine.actions.group_rolls.resistance import Demanded, RolledForThem
from engine.actions.group_rolls.tallies import Turned
from engine.actions.journal.notes import NoteChanged, PostedNote
from engine.actions.overview.live_cards import Shown, View
from engine.actions.rolls.revising import Applied, Followed, Revised, SecretRevised
from engine.actions.rolls.roll_state import RollView
from engine.actions.tactics.played_turns import FoesPlayed
from engine.actions.talents.using import TalentView
from engine.actions.turns.deaths import BledOut
from engine.records.calls import Call
from engine.rules.plain_dice import PlainRoll, TrackDice
from engine.table.table import PoolFull, Report, RolledInSecret


def news_card(news: object) -> Card:
    """The card for something that an action set off, which the whole table must hear, or its GM."""
    match news:
        case PoolFull():
            return pool_call_card(news)
        case Turned():
            return turn_notice(news)
        case Summons():
            return awaited_card(news)
        case Demanded():
            return tally_card(news.tally)
        case RolledForThem():
            return any_roll_card(news.view)
        case RolledInSecret():
            return stub_card(news.report)
        case SecretRevised():
            return look_again_card(news)
        case Followed():
            return revision_card(news.revised)
        case Left():
            return left_card(news)
        case FoesPlayed() | AnsweredFor() | ReactionPrompt() | PostedNote() | NoteChanged():
            return live_card(news)
        case MoraleOffer():
            return offer_card(news)
        case BledOut():
            return bled_out_card(news)
        case Reminder():
            return reminder_card(news)
        case Paused():
            return paused_card(news)
        case Stalled():
            return stalled_card(news)
    raise TypeError(f"no card for {news!r}")


def live_card(view: View) -> Card:
    """Draw any entry's card as it should look now."""
    match view:
        case RollView():
            return any_roll_card(view)
        case TalentView():
            return talent_card(view)
        case RuptureView():
            return pool_rolled(view)
        case Revised():
            return revision_card(view)
        case Report() if view.entry.kind == "speech":
            return speech_card(view)
        case Report() if isinstance(view.entry.detail, TrackDice):
            return report_card(view)
        case Report() if view.entry.audience != "all" or isinstance(view.entry.detail, PlainRoll):
            return any_roll_card(view)
        case Report():
            return report_card(view)
        case Applied():
            return applied_card(view)
        case BoardRevealed():
            return results_card(view)
        case FightView():
            return fight_card(view)
        case ReactionPrompt():
            return prompt_card(view)
        case FoesPlayed():
            return foes_played_card(view)
        case AnsweredFor():
            return answered_card(view)
        case PostedNote():
            return posted_card(view)
        case NoteChanged():
            return changed_card(view)
        case ContestView():
            return contest_card(view)
    return tally_card(view) if view.audience == "all" else private_tally(view)


def shown_again(shown: Shown) -> Card:
    """Draw an entry's card for `/show`, without pinging anyone a second time."""
    return replace(live_card(shown.view), ping_users=(), ping_roles=())


def spent_call_card(call: Call) -> Card:
    """What replaces a call that no longer holds."""
    return {"pool": spent_pool_call, "death": death_taken_back, "erased": erased_card}[call.topic]()


SHARED_CARDS = SharedCards(news_card, live_card, spent_call_card, fight_card, awaited_on, is_card_of)
