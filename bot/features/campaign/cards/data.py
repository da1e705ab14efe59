"""Cards for exporting, restoring and erasing a campaign."""

from dataclasses import replace

from bot.features.campaign.ids import Erase, Forget, ImportCampaign
from bot.kit.parts import Card, Reply, Tone, Upload, notice
from bot.kit.questions import confirmation, held_file
from bot.kit.replies import Presenter, private_with_notice, replacing
from bot.kit.text import plain, plural, small
from engine.actions.campaign.campaign_data import AskAgain, Restored, Size
from engine.actions.campaign.forgetting import Left
from engine.errors import listed
from engine.table.secrecy import Seen


def _size(size: Size) -> str:
    return f"{plural(size.characters, 'character')} and {plural(size.entries, 'log entry', 'log entries')}"


def _which(size: Size) -> str:
    return f"the campaign **{plain(size.name)}**" if size.name else "the campaign here"


def campaign_imported(url: str) -> Presenter[Restored]:
    """Present an import: the question if it would replace a campaign, or else the news that it is restored."""

    def question(result: Restored) -> Card:
        size = result.size
        text = f"This replaces {_which(size)}, with its {_size(size)}. It can't be undone: `/gm export` first."
        if result.unsure_words:
            words = plain(listed(result.unsure_words, "and"))
            text += f"\nThe file is not UTF-8, and I read: {words}. If that is garbled, cancel and save it as UTF-8."
        return confirmation(text, ImportCampaign(result.size.last_entry), held_file(url))

    return private_with_notice(
        lambda result: Card([f"Restored {_size(result.size)}."], Tone.GOOD),
        lambda _: Card(["**A GM has restored the campaign from a file.** Older cards no longer work."]),
        if_secret=question,
    )


def confirm_erasure(size: Size) -> Card:
    question = f"Erase {_which(size)}: {_size(size)}, the pool and the edition? It can't be undone: `/gm export` first."
    return confirmation(question, Erase(size.last_entry))


def erased(seen: Seen[AskAgain | None]) -> Reply:
    """Reply to a confirmed erasure, or ask again if play has gone on since the question."""
    if seen.by_actor:
        question = confirm_erasure(seen.by_actor.size)
        return replacing(replace(question, blocks=["**Play has gone on since you asked.**", *question.blocks]))
    return replacing(Card(["Erased."]), Card(["**A GM has erased the campaign that is played here.**"], Tone.DIRE))


def confirm_forgetting(everywhere: bool) -> Card:
    where = "every server" if everywhere else "all of this server's campaigns"
    question = (
        "Delete your characters, their log entries, all that you said with `/say` "
        f"and all that you wrote in the journal, in **{where}**? "
        "Results that others rest on stay, with no name. It can't be undone."
    )
    return confirmation(question, Forget(everywhere))


def forgotten() -> Reply:
    """Reply to a finished `/forget-me`."""
    return replacing(Card(["You are forgotten. Some messages already posted stay until someone deletes them."]))


def campaign_exported(exported: tuple[str, bytes]) -> Card:
    return Card(
        [
            "The campaign, with every secret in it. `/gm import` restores it, here or in another server.",
            Upload(*exported),
        ]
    )


def left_card(news: Left) -> Card:
    """Tell the table which characters have gone with a player who asked to be forgotten."""
    verb = "has" if len(news.names) == 1 else "have"
    return notice(f"**{plain(listed(news.names, 'and'))}** {verb} left the table for good.")


def erased_card() -> Card:
    """What replaces the card of a player who asked to be forgotten."""
    return Card([small("This card's player has left, and asked for it to be deleted.")], Tone.BAD)
