"""Spend XP and Downtime, and award XP and Scrip."""

from discord import app_commands

from bot.answering import Interaction, act, look
from bot.cards.kit.replies import privately
from bot.cards.kit.reports import reported
from bot.cards.sheets.advancing import advance_card, checklist_card
from bot.commands.campaign.gm import group as gm_group
from bot.commands.options import OneOf, options
from bot.commands.sheets.character import group as character_group
from engine.actions.advancement import advancing, awards, prospects
from engine.actions.scenes import rests
from engine.rules.sheets.advancement import Downtime

DowntimeChoice = app_commands.Transform[Downtime, OneOf(Downtime)]


@character_group.command(description="Spend XP; bare, see what can be afforded")
@options(
    buy=(
        "An attribute, skill, Talent, Ballistics (Revolvers), Mettle, Erosion, or a Pillar to harden",
        lambda table, typed, others: prospects.purchase_names(table, typed, others.character),
    )
)
async def advance(interaction: Interaction, buy: str | None = None, character: str | None = None) -> None:
    if buy is None:
        await look(interaction, lambda table: prospects.prospects(table, character), privately(advance_card))
    else:
        await act(interaction, lambda table: advancing.advance(table, buy, character), reported)


@gm_group.command(description="GM: award XP or Scrip; bare, the book's awards as a checklist")
@options(xp="XP for each", scrip="Scrip for each")
async def award(
    interaction: Interaction,
    xp: int | None = None,
    scrip: int | None = None,
    who: str | None = None,
    reason: str | None = None,
) -> None:
    if xp is None and scrip is None:
        await look(interaction, lambda table: awards.checklist(table, who, reason), privately(checklist_card))
    else:
        await act(interaction, lambda table: advancing.award(table, xp or 0, scrip or 0, who, reason), reported)


@app_commands.command(description="Spend a day of Downtime")
@options(action="recover: a night in camp. vice or anchoring: less Erosion. work: Scrip")
async def downtime(interaction: Interaction, action: DowntimeChoice, character: str | None = None) -> None:
    await act(interaction, lambda table: rests.downtime(table, action, character), reported)
