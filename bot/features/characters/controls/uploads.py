"""Reading uploaded files."""

from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from bot.answering import Exchange, Interaction
from bot.features.characters.cards import files
from bot.features.characters.ids import ImportCharacters
from bot.kit import questions
from bot.kit.replies import replacing
from bot.wiring.downloads import download
from bot.wiring.router import Press, handles
from engine.actions.characters import character_files
from engine.answers import Answers
from engine.files.characters import read_upload, require_small


def _with_answers(url: str, answers: Answers) -> str:
    """Add the answers so far to a file's address, for a Confirm card to hold.

    Confirm may have to read the file again, and must not repeat its questions.
    """
    return f"{url}#{urlencode(answers.picks)}" if answers.picks else url


def _without_answers(address: str) -> tuple[str, Answers]:
    url, _, picks = address.partition("#")
    return url, Answers(tuple((question, int(position)) for question, position in parse_qsl(picks)))


async def import_characters(
    interaction: Interaction, address: str, size: int, *, npc: bool, confirmed: bool = False, shown: str = ""
) -> None:
    """Download a file and import its characters, or ask for Confirm first.

    `shown` is the code of the changes that a Confirm card showed.
    """
    async with Exchange(interaction) as exchange:
        exchange.admit()
        require_small(size)
        url, earlier = _without_answers(address)
        answers = Answers(earlier.picks + exchange.actor.answers.picks)
        name, data = unquote(urlsplit(url).path), await download(interaction, url)
        upload, unconfirmed = (name, data, answers), exchange.host.unconfirmed
        file = unconfirmed.pop(upload, None) or await exchange.crunch(read_upload, *upload)
        address = _with_answers(url, answers)
        commit = exchange.act_once if confirmed else exchange.act
        ask_first = file.needs_a_look and not confirmed
        try:
            result = await commit(
                lambda table: character_files.import_file(
                    table, file, npc=npc, replace=confirmed, ask_first=ask_first, shown=shown
                )
            )
        except character_files.Outdated as outdated:
            await exchange.send(replacing(files.asked_again(file, address, npc, outdated)))
            return
        if isinstance(result.by_actor, character_files.WouldReplace):
            unconfirmed[upload] = file
        await exchange.present(files.characters_imported(file, address, npc), result)


@handles(ImportCharacters)
async def confirm_characters(press: Press, control: ImportCharacters) -> None:
    await import_characters(
        press.interaction, press.kept(questions.FILE_SLOT), 0, npc=control.npc, confirmed=True, shown=control.shown
    )
