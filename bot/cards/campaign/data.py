"""Cards for exporting, restoring and erasing a campaign."""

from bot.cards.kit.parts import Card, Reply, Tone, Upload
from bot.cards.kit.questions import confirmation, held_file
from bot.cards.kit.replies import Presenter, private_with_notice, replacing
from bot.cards.kit.text import plural
from bot.ids.campaign import Erase, Forget, ImportCampaign
from engine.actions.campaign.campaign_data import Restored, Size
from engine.table.secrecy import Seen


def _size(size: Size) -> str:
    return f"{plural(size.characters, 'character')} and {plural(size.entries, 'log entry', 'log entries')}"


def campaign_imported(url: str) -> Presenter[Restored]:
    def question(result: Restored) -> Card:
        text = (
            f"This replaces the campaign here, with its {_size(result.size)}. It can't be undone: `/gm export` first."
        )
        return confirmation(text, ImportCampaign(), held_file(url))

    return private_with_notice(
        lambda result: Card([f"Restored {_size(result.size)}."], Tone.GOOD),
        lambda _: Card(["**A GM has restored the campaign from a file.** Older cards no longer work."]),
        if_secret=question,
    )


def confirm_erasure(size: Size) -> Card:
    question = (
        f"Erase this server's campaign: {_size(size)}, the pool and the settings? It can't be undone: "
        "`/gm export` first."
    )
    return confirmation(question, Erase())


def erased(_: Seen[None]) -> Reply:
    return replacing(Card(["Erased."]), Card(["**A GM has erased this server's campaign.**"], Tone.DIRE))


def confirm_forgetting(everywhere: bool) -> Card:
    where = "every server" if everywhere else "this server"
    question = (
        f"Delete your characters and their log entries in **{where}**, and take your name off the rest? "
        "It can't be undone."
    )
    return confirmation(question, Forget(everywhere))


def forgotten() -> Reply:
    return replacing(Card(["You are forgotten. Messages already posted in Discord stay until someone deletes them."]))


def campaign_exported(exported: tuple[str, bytes]) -> Card:
    return Card(
        [
            "The campaign, with every secret in it. `/gm import` restores it, here or in another server.",
            Upload(*exported),
        ]
    )
