"""`/character`: create, edit, list, hand over, delete, import and export."""

import discord

from bot.answering import Interaction, act, look, open_form
from bot.features.characters.cards import characters as cards
from bot.features.characters.cards import files
from bot.features.characters.cards.sheet_forms import sheet_form
from bot.features.characters.controls import uploads
from bot.features.characters.controls.sheet_saving import open_edit_form, save_sheet
from bot.features.characters.ids import SheetTarget
from bot.kit.replies import privately
from bot.kit.reports import reported
from bot.wiring.groups import character_group
from bot.wiring.options import options
from engine.actions.characters import character_files, characters, sheets
from engine.text.tidy import one_line


@character_group.command(description="Make a character")
@options(
    name="The character's name",
    sheet="Blank opens a form. Or: IRON 3, QUICK 3, Ballistics 2, Brawl 2, Force 2, Ride 2, Lore 2, Focus 1",
    npc="GM only: a character that players cannot look into",
)
async def create(interaction: Interaction, name: str, sheet: str | None = None, npc: bool = False) -> None:
    target = SheetTarget("npc" if npc else "pc", None, one_line(name))
    if sheet:
        await save_sheet(interaction, target, sheet)
    else:
        form = sheet_form(target, interaction.id)
        await open_form(interaction, lambda table: characters.free_name(table, name, npc=npc), lambda _: form)


@character_group.command(description="Change a sheet; what you leave out is kept")
@options(sheet="Only what changes, such as: Ballistics 2. Leave it out to open a form")
async def edit(interaction: Interaction, character: str | None = None, sheet: str | None = None) -> None:
    if sheet:
        await save_sheet(interaction, SheetTarget("amend", None, one_line(character or "")), sheet)
    else:
        await open_edit_form(interaction, character)


@character_group.command(description="Choose your active character")
@options(character="The character to play")
async def use(interaction: Interaction, character: str | None = None) -> None:
    await act(interaction, lambda table: characters.use(table, character), privately(cards.now_playing))


@character_group.command(name="list", description="List this campaign's characters")
async def list_characters(interaction: Interaction) -> None:
    await look(interaction, sheets.roster, privately(cards.roster_card))


@character_group.command(description="Delete a character; asks first")
@options()
async def delete(interaction: Interaction, character: str | None = None) -> None:
    await look(interaction, lambda table: characters.deletable(table, character), privately(cards.confirm_deletion))


@character_group.command(name="import", description="Read characters from an export, a text sheet or a spreadsheet")
@options(file="JSON, text, CSV, .xlsx or .ods", npc="GM only: import them as NPCs")
async def import_file(interaction: Interaction, file: discord.Attachment, npc: bool = False) -> None:
    await uploads.import_characters(interaction, file.url, file.size, npc=npc)


@character_group.command(description="Download a character as JSON")
@options()
async def export(interaction: Interaction, character: str | None = None) -> None:
    await look(interaction, lambda table: character_files.export(table, character), privately(files.character_exported))


@character_group.command(description="Hand a character to another player")
@options(character="The character", player="Who plays them from now on")
async def give(interaction: Interaction, character: str, player: discord.User) -> None:
    await act(interaction, lambda table: characters.give(table, character, player.id, is_bot=player.bot), reported)
