"""Show a campaign what an action did, when there is no interaction in its channels to answer."""

import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.answering import turn_cards
from bot.answering.announcing import announce
from bot.answering.host import Host
from bot.answering.redraw import update_cards
from bot.kit.parts import Card
from engine.actions.by_post import going_on
from engine.actions.campaign.forgetting import Left
from engine.actions.fights.turn_calls import TurnCalled
from engine.errors import Refusal
from engine.game import Done, nobody
from engine.records.campaign import THE_GM, Actor

log = logging.getLogger(__name__)


async def publish(host: Host, actor: Actor, done: Done[Any]) -> None:
    """Post an action's news, let play go on by itself, and bring the campaign's cards up to date.

    What the bot did is posted in the channel that it acted in, and someone's leaving where the campaign is played.
    """
    acted_in = None if actor.user_id else done.channel_id  # A person's channel may be another campaign's.
    actor = Actor(guild_id=actor.guild_id, user_id=actor.user_id, pressed_in=done.campaign)
    rung: dict[int | None, set[int]] = defaultdict(set)  # by channel, so that a turn card rings no phone again

    async def post(channel_id: int | None, card: Card) -> bool:
        if is_posted := await turn_cards.post_unasked(host, actor, channel_id, card):
            rung[channel_id].update(card.ping_users, [THE_GM] if card.ping_gm else ())
        return is_posted

    home = next((each.channel_id for each in done.news if isinstance(each, Left)), acted_in)
    await announce(host, post, done, home)
    every = [done]
    try:
        async for further in host.game.go_on(actor.guild_id, done):
            every.append(further)
            await announce(host, post, further, further.channel_id)
    except Exception:  # The turn card must still follow, so that the GM can take over.
        log.exception("Play could not go on by itself")
    turns = (each for one in every for each in one.news if isinstance(each, TurnCalled))
    channels = {each.fight.entry.number: each.fight.entry.channel_id for each in turns}
    for fight in turn_cards.called_for(every):
        post_its_card = partial(turn_cards.post_unasked, host, actor)
        await turn_cards.place(host, actor, fight, post_its_card, rung=rung[channels.get(fight)])
    for each in every:
        await update_cards(host, actor, each)


async def catch_up(host: Host) -> None:
    """Let play go on wherever a crash came between an action and the turns that it set off."""
    for guild_id, campaign in await host.game.fights_going_on():
        if host.serves(guild_id):
            actor = nobody(guild_id, campaign)
            with suppress(Refusal):  # The campaign may have been erased since.
                done = await host.game.act(actor, going_on.unmarked)
                await publish(host, actor, replace(done, goes_on=[*done.result, *done.goes_on]))
