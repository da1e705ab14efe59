"""Post an action's news, each piece in the channel whose readers may know of it."""

from typing import Any

from bot.answering.host import Host
from bot.answering.turn_cards import Post
from engine.actions.by_post.calls import Summons
from engine.actions.fights.turn_calls import FightEnded, TurnCalled
from engine.actions.group_rolls.tallies import Turned
from engine.actions.turns.deaths import BledOut
from engine.game import Done


async def announce(host: Host, post: Post, done: Done[Any], channel_id: int | None) -> None:
    """Post the news of a card where that card is, and the rest in this channel. Turn cards are left for last."""
    for news in done.news:
        if not isinstance(news, TurnCalled | FightEnded):
            await post(_channel_of_its_card(news) or channel_id, host.cards.news(news))


def _channel_of_its_card(news: object) -> int | None:
    if isinstance(news, Turned):
        return news.tally.entry.channel_id
    return news.channel_id if isinstance(news, Summons | BledOut) else None
