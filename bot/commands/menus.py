"""What Discord offers under Apps, on a long press of a person or a card."""

import discord
from discord import app_commands

from bot.answering import Exchange, Interaction, look, open_form
from bot.cards.campaign.undo import undo_card
from bot.cards.kit.replies import openly, privately
from bot.cards.rolls.revisions import fix_form
from bot.cards.sheets.sheet import sheet_card
from bot.controls.campaign.records import entry_on
from engine.actions.characters import sheets
from engine.actions.overview import live_cards
from engine.actions.undo import fixing, undoing


@app_commands.context_menu(name="Sheet")
async def sheet(interaction: Interaction, person: discord.User) -> None:
    await look(interaction, lambda table: sheets.sheet_of(table, person.id), privately(sheet_card))


@app_commands.context_menu(name="Undo")
async def undo(interaction: Interaction, card: discord.Message) -> None:
    async with Exchange(interaction) as exchange:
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


MENUS = [sheet, undo, fix]
