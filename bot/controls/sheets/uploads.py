"""Reading uploaded files."""

from urllib.parse import unquote, urlsplit

from bot.answering import Exchange, Interaction
from bot.answering.delivery import SEND_FAULTS
from bot.cards.kit import questions
from bot.cards.kit.replies import replacing
from bot.cards.sheets import files
from bot.controls.router import Press, handles
from bot.ids.sheets import ImportCharacters
from engine.actions.sheets import character_files
from engine.errors import Refusal
from engine.files.characters import read_upload, require_small


async def download(interaction: Interaction, url: str) -> bytes:
    try:
        return await interaction.client.http.get_from_cdn(url)
    except SEND_FAULTS:
        raise Refusal("Discord would not give me that file; it may have expired. Run the command again.") from None


async def import_characters(
    interaction: Interaction, url: str, size: int, *, npc: bool, confirmed: bool = False, shown: str = ""
) -> None:
    async with Exchange(interaction) as exchange:
        exchange.admit()
        require_small(size)
        file = await exchange.crunch(read_upload, unquote(urlsplit(url).path), await download(interaction, url))
        commit = exchange.act_once if confirmed else exchange.act
        ask_first = file.needs_a_look and not confirmed
        try:
            result = await commit(
                lambda table: character_files.import_file(
                    table, file, npc=npc, replace=confirmed, ask_first=ask_first, shown=shown
                )
            )
        except character_files.Outdated as outdated:
            await exchange.send(replacing(files.asked_again(file, url, npc, outdated)))
            return
        await exchange.send(files.characters_imported(file, url, npc)(result))


@handles(ImportCharacters)
async def confirm_characters(press: Press, control: ImportCharacters) -> None:
    await import_characters(
        press.interaction, press.kept(questions.FILE_SLOT), 0, npc=control.npc, confirmed=True, shown=control.shown
    )
