"""`/homebrew`."""

import discord
from discord import app_commands

from bot.answering import Exchange, Interaction, look
from bot.features.homebrew.cards import homebrew as cards
from bot.features.homebrew.controls.homebrew import open_entry
from bot.kit.replies import privately
from bot.wiring.downloads import download
from bot.wiring.options import options
from engine.actions.homebrew import editing, shelf
from engine.errors import Refusal
from engine.files.homebrew import read_pack_file, require_small_pack


@app_commands.command(description="GM: this campaign's own Talents, conditions, items and foes, and its house rules")
@options(
    name=(
        "An entry to write or change: yours, the book's or a new one",
        lambda table, typed, _: shelf.names(table, typed),
    ),
    file="A TOML file of entries, which are all saved or none",
)
async def homebrew(interaction: Interaction, name: str | None = None, file: discord.Attachment | None = None) -> None:
    if file:
        await _save_file(interaction, file, name)
    elif name:
        await open_entry(interaction, name)
    else:
        await look(interaction, shelf.every, privately(cards.list_card))


async def _save_file(interaction: Interaction, file: discord.Attachment, name: str | None) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.look(lambda table: table.require_gm("write homebrew"))
        if name:
            raise Refusal("Give a name or a file, not both. A file's entries carry their own names.")
        require_small_pack(file.size)
        pack = await exchange.crunch(read_pack_file, file.filename, await download(interaction, file.url))
        await exchange.present(privately(cards.saved_card), await exchange.act(lambda table: editing.save(table, pack)))
