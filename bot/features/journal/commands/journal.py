"""`/journal`."""

import discord
from discord import app_commands

from bot.answering import Interaction, look
from bot.features.journal.cards.contents import contents_card, found_card
from bot.features.journal.controls.writing import save
from bot.kit.replies import privately
from bot.wiring.options import options
from engine.actions.journal import reading
from engine.actions.journal.writing import Draft, Opened
from engine.text.speech import with_line_breaks


@app_commands.command(name="journal", description="The campaign's notes: read, search or write one")
@options(
    title=(
        "A note to open or write; leave it out for the list",
        lambda table, typed, _: reading.suggestions(table, typed),
    ),
    text="What to write under that title. It is added to a note that has it already",
    picture="GM: a map or other picture for the note",
    clock="GM: a clock for the note, such as 0/6",
)
async def journal(
    interaction: Interaction,
    title: str | None = None,
    text: str | None = None,
    picture: discord.Attachment | None = None,
    clock: str | None = None,
) -> None:
    if text or picture or clock:
        await save(interaction, Opened(), Draft(title or "", with_line_breaks(text or ""), clock), picture)
    elif title:
        await look(interaction, lambda table: reading.read(table, title), privately(found_card))
    else:
        await look(interaction, reading.contents, privately(contents_card))
