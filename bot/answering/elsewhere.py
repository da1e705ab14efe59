"""Show a campaign what an action did, when there is no interaction in its channels to answer."""

from functools import partial
from typing import Any

from bot.answering import turn_cards
from bot.answering.host import Host
from bot.answering.redraw import update_cards
from engine.actions.campaign.forgetting import Left
from engine.actions.fights.count_view import FightEnded, TurnCalled
from engine.actions.group_rolls.tallies import Turned
from engine.game import Done
from engine.records.campaign import Actor


async def publish(host: Host, actor: Actor, done: Done[Any]) -> None:
    """Post the news of someone's leaving where the campaign is played, let any foes go on, and update its cards."""
    actor = Actor(guild_id=actor.guild_id, user_id=actor.user_id, pressed_in=done.campaign)
    post = partial(turn_cards.post_unasked, host, actor)
    home = next((each.channel_id for each in done.news if isinstance(each, Left)), None)
    await _announce(host, post, done, home)
    every = [done]
    for fight, channel_id in done.foes_go_on:
        if played := await host.game.play_foes(actor.guild_id, done.campaign, fight, channel_id):
            await _announce(host, post, played, channel_id)
            every.append(played)
    for fight, pings in dict(call for each in every for call in turn_cards.called_for(each)).items():
        await turn_cards.place(host, actor, fight, post, pings=pings)
    for each in every:
        await update_cards(host, actor, each)


async def _announce(host: Host, post: turn_cards.Post, done: Done[Any], channel_id: int | None) -> None:
    """Post an action's news in a channel. Turn cards are left for last."""
    for news in done.news:
        if not isinstance(news, TurnCalled | FightEnded):
            await post(news.tally.entry.channel_id if isinstance(news, Turned) else channel_id, host.cards.news(news))
