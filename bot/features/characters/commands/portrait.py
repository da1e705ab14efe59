"""A character's picture."""

import discord

from bot.answering import Exchange, Interaction
from bot.features.characters.cards.portrait import portrait_card
from bot.kit.replies import openly
from bot.wiring.downloads import download
from bot.wiring.groups import character_group
from bot.wiring.options import options
from engine.actions.characters import portraits
from engine.files.portraits import read_portrait, require_small_picture


@character_group.command(description="Put a picture on a character's sheet and cards; bare, remove it")
@options(file="A PNG, JPEG, WebP or GIF. Leave it out to remove the portrait")
async def portrait(
    interaction: Interaction, file: discord.Attachment | None = None, character: str | None = None
) -> None:
    async with Exchange(interaction) as exchange:
        whose: str | int | None = character
        picture = None
        if file:
            require_small_picture(file.size)
            whose = (await exchange.look(lambda table: portraits.sitter(table, character))).by_actor
            picture = await exchange.crunch(read_portrait, await download(interaction, file.url))
        result = await exchange.act(lambda table: portraits.set_portrait(table, whose, picture))
        await exchange.send(openly(portrait_card)(result))
