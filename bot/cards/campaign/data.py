"""Cards for exporting, restoring and erasing a campaign."""

from bot.cards.kit.parts import Card, Reply, Tone, Upload, private, replacing
from bot.cards.kit.questions import confirmation, held_file
from bot.cards.kit.text import plural
from bot.cards.kit.verbs import Verb, do
from engine.actions.campaign.campaign_data import Restored, Size


def campaign_exported(exported: tuple[str, bytes]) -> Reply:
    return private(
        Card(
            [
                "The campaign, with every secret in it. `/gm import` restores it, here or in another server.",
                Upload(*exported),
            ]
        )
    )


def _size(size: Size) -> str:
    return f"{plural(size.characters, 'character')} and {plural(size.entries, 'log entry', 'log entries')}"


def campaign_imported(result: Restored, url: str) -> Reply:
    if not result.replaced:
        question = (
            f"This replaces the campaign here, with its {_size(result.size)}. It can't be undone: `/gm export` first."
        )
        return confirmation(question, do(Verb.IMPORT_CAMPAIGN), held_file(url))
    return replacing(
        Card([f"Restored {_size(result.size)}."], Tone.GOOD),
        Card(["**A GM has restored the campaign from a file.** Older cards no longer work."]),
    )


def confirm_erasure(size: Size) -> Reply:
    question = (
        f"Erase this server's campaign: {_size(size)}, the pool and the settings? It can't be undone: "
        "`/gm export` first."
    )
    return confirmation(question, do(Verb.ERASE))


def erased(_: None) -> Reply:
    return replacing(Card(["Erased."]), Card(["**A GM has erased this server's campaign.**"], Tone.DIRE))


def confirm_forgetting(everywhere: bool) -> Reply:
    where = "every server" if everywhere else "this server"
    question = (
        f"Delete your characters and their log entries in **{where}**, and take your name off the rest? "
        "It can't be undone."
    )
    return confirmation(question, do(Verb.FORGET, everywhere))


def forgotten() -> Reply:
    return replacing(Card(["You are forgotten. Messages already posted in Discord stay until someone deletes them."]))
