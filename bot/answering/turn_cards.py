"""Keep one card of each fight: the newest state, at the bottom of its channel, with its ping.

A card is read from the database just before it is posted, one at a time, so a slow post can't overtake a later turn.
The database says that a card is due until it is posted and the older ones are gone, so a crash is mended too. It
also says whom the card has yet to ping, so each is pinged once, whichever post gets there.
"""

import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.answering.delivery import SEND_FAULTS, post_in
from bot.answering.host import Host
from bot.answering.redraw import card_lock, delete_card, redraw
from bot.kit.parts import Card
from engine.actions.fights.turn_calls import FightEnded, TurnCalled
from engine.actions.overview import live_cards
from engine.actions.overview.live_cards import TurnCard
from engine.errors import Refusal
from engine.game import Done
from engine.records.campaign import THE_GM, Actor
from engine.table.secrecy import where_it_belongs

MESSAGES_SEARCHED = 100  # for a card that a crash left unrecorded
Post = Callable[[int | None, Card], Awaitable[bool]]  # True once the card is no longer due

log = logging.getLogger(__name__)


def called_for(every: Iterable[Done[Any]]) -> list[int]:
    """The fights whose cards these actions call for."""
    turns = (each for done in every for each in done.news if isinstance(each, TurnCalled | FightEnded))
    return list(dict.fromkeys(each.fight.entry.number for each in turns))


async def place(
    host: Host, actor: Actor, fight: int, post: Post, *, below: int = 0, rung: Collection[int] = ()
) -> None:
    """Post the fight's card if it is due, or if message `below` buries it.

    `actor.pressed_in` is the campaign. `rung` is those who have had their ping, though that was never recorded.
    """
    assert actor.pressed_in
    async with card_lock(actor.pressed_in, fight):
        turn = await _read(host, actor, fight)
        if turn is None or not (turn.is_due or _is_buried(host, turn, below)):
            return
        if not turn.is_due and turn.channel_id:
            await host.game.cards.note_due(actor.guild_id, actor.pressed_in, fight, turn.channel_id, turn.as_of)
        if await post(turn.channel_id, _with_its_pings(host, turn, set(turn.pings).difference(rung))):
            await _delete_older(host, actor, fight, turn.as_of, turn.pings)


def _with_its_pings(host: Host, turn: TurnCard, due: Collection[int]) -> Card:
    """Draw the card to ping those in `due` whom it still waits on.

    If there are none, a silent mention keeps the badge of the card that it replaces, and rings no phone twice.
    """
    card = host.cards.fight(turn.view)
    awaited = host.cards.awaited_on(card, turn.view)
    players, gm = [each for each in awaited if each in due], turn.gm if THE_GM in due else None
    if players or gm:
        return replace(card, ping_users=players, ping_gm=gm)
    return replace(card, ping_users=awaited, ping_gm=turn.gm, is_silent=True)


async def keep_alone(host: Host, actor: Actor, fight: int) -> None:
    """Delete a fight's older cards after a command's reply has posted one.

    The reply is then redrawn, since a later turn may have overtaken it.
    """
    assert actor.pressed_in
    # The channel is noted at once, so that a post close behind moves the card.
    host.fights_shown.setdefault(actor.channel_id or 0, (actor.pressed_in, fight))
    async with card_lock(actor.pressed_in, fight):
        await _delete_older(host, actor, fight, 0)
        await _read(host, actor, fight)
    with suppress(Refusal):
        await redraw(host, actor, fight, None)


async def move_below(host: Host, actor: Actor, message_id: int) -> None:
    """Move the card of any fight in the actor's channel below a message that was posted with no interaction."""
    campaign, fight = host.fights_shown.get(actor.channel_id or 0, (None, 0))
    if campaign == actor.pressed_in:
        await place(host, actor, fight, partial(post_unasked, host, actor), below=message_id)


async def catch_up(host: Host, only: int | None = None) -> None:
    """Learn where fights are running, and post each card that a crash or a fault of Discord's left due.

    `only` is a campaign, if the others are to be left alone.
    """
    for guild_id, campaign, fight, channel_id, is_due in await host.game.cards.fights_in_play():
        if not host.serves(guild_id) or only not in (None, campaign):
            continue
        host.fights_shown.setdefault(channel_id, (campaign, fight))
        if is_due:
            actor = Actor(guild_id=guild_id, user_id=0, pressed_in=campaign)
            rung = await _find_unrecorded(host, actor, fight, channel_id)
            await place(host, actor, fight, partial(post_unasked, host, actor), rung=rung)


async def post_unasked(host: Host, actor: Actor, channel_id: int | None, card: Card) -> bool:
    """Post with no interaction to answer. Returns False if it is worth trying again later."""
    assert actor.pressed_in
    try:
        if channel_id:
            await post_in(host, actor.guild_id, actor.pressed_in, channel_id, card)
    except SEND_FAULTS as fault:
        log.info("Could not post in a campaign's channel: %s", fault)
        return isinstance(fault, discord.HTTPException) and fault.status < 500
    return True


async def _read(host: Host, actor: Actor, fight: int) -> TurnCard | None:
    """Read a fight's card, and remember its channel for as long as the fight runs."""
    assert actor.pressed_in
    turn, shown = None, (actor.pressed_in, fight)
    with suppress(Refusal):  # The campaign may have been erased since.
        done = await host.game.look(actor, lambda table: where_it_belongs(table, live_cards.turn_card(table, fight)))
        turn = done.result
    channel_id = (turn and turn.channel_id) or actor.channel_id or 0
    if turn and turn.view.open:
        host.fights_shown[channel_id] = shown
    elif host.fights_shown.get(channel_id) == shown:
        del host.fights_shown[channel_id]
    return turn


def _is_buried(host: Host, turn: TurnCard, below: int) -> bool:
    """Whether the card should move down. One that can't be deleted stays, or its copies would pile up."""
    can_delete = not host.reach.is_shut(turn.channel_id) or turn.message_id in host.reach.deleters
    return turn.view.open and 0 < turn.message_id < below and can_delete


async def _delete_older(host: Host, actor: Actor, fight: int, as_of: int, pinged: Collection[int] = ()) -> None:
    assert actor.pressed_in
    older = await host.game.cards.keep_newest(actor.guild_id, actor.pressed_in, fight, pinged, as_of)
    for channel_id, message_id in older:
        await delete_card(host, actor.guild_id, channel_id, message_id)
    if older or as_of:
        await host.game.cards.forget(actor.guild_id, actor.pressed_in, fight, [each for _, each in older], as_of)


async def _find_unrecorded(host: Host, actor: Actor, fight: int, channel_id: int) -> set[int]:
    """Record any card that was posted just before a crash, so that it is deleted with the other old ones.

    Returns those whom such a card pinged.
    """
    assert actor.pressed_in
    turn = await _read(host, actor, fight)
    try:
        recent = [each async for each in host.get_partial_messageable(channel_id).history(limit=MESSAGES_SEARCHED)]
    except SEND_FAULTS as fault:
        log.info("Could not look for an old turn card: %s", fault)
        return set()
    rung = set()
    for message in reversed(recent):
        if (
            turn
            and message.id > turn.message_id
            and message.author == host.user
            and host.cards.is_card_of(message.content, fight)
        ):
            host.game.cards.note(actor.guild_id, actor.pressed_in, fight, channel_id, message.id)
            rung |= _rung_by(message, turn)
    return rung


def _rung_by(message: discord.Message, turn: TurnCard) -> set[int]:
    """Those whose phones a fight's card rang. Any mention that is not a player's is the GM's."""
    if message.flags.suppress_notifications:
        return set()
    players = {each.owner_id for each in (*turn.view.people.values(), *turn.view.to_join)}
    gm_id = turn.gm.user_id if turn.gm else None
    users = set(message.raw_mentions)
    return users | ({THE_GM} if message.raw_role_mentions or gm_id in users or users - players else set())
