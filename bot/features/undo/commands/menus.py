"""Undo and Fix, from a card's Apps menu."""

import discord
from discord import app_commands

from bot.answering import Exchange, Interaction, open_form
from bot.features.undo.cards.fix_form import fix_form
from bot.features.undo.cards.undo import undo_card
from bot.features.undo.controls.undo import entry_on
from bot.features.undo.controls.unsaying import own_speech_on, unsay
from bot.kit.replies import openly
from engine.actions.overview import live_cards
from engine.actions.undo import fixing, undoing


@app_commands.context_menu(name="Undo")
async def undo(interaction: Interaction, card: discord.Message) -> None:
    async with Exchange(interaction) as exchange:
        if said := await own_speech_on(exchange, card.id):
            await unsay(exchange, said)
            return
        entry = await entry_on(exchange, card.id)
        await exchange.send(openly(undo_card)(await exchange.act(lambda table: undoing.undo(table, entry))))


@app_commands.context_menu(name="Fix")
async def fix(interaction: Interaction, card: discord.Message) -> None:
    await open_form(
        interaction,
        lambda table: fixing.require_fixable(table, live_cards.entry_on(table, card.id)),
        lambda _: fix_form(card.id),
        reads_postings=True,
    )
