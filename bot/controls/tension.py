"""Buttons on the Tension Pool's cards."""

from bot.answering import act
from bot.cards.campaign.tension import pool_rolled
from bot.cards.kit.reports import reported
from bot.cards.kit.verbs import Verb
from bot.controls.router import Press, handles
from engine.actions.campaign import tension


@handles(Verb.POOL_ROLL)
async def roll_pool(press: Press) -> None:
    generation, town = press.number(0), bool(press.number(1))
    await act(press.interaction, lambda table: tension.roll(table, town=town, generation=generation), pool_rolled)


@handles(Verb.SHIVER)
async def spread_shiver(press: Press) -> None:
    await act(press.interaction, lambda table: tension.spread_shiver(table, press.number(0)), reported)
