"""Asking first."""

from bot.cards.kit.parts import Button, Card, Reply, StoredText, Tone, private
from bot.cards.kit.verbs import Command, Verb, do


def confirmation(question: str, command: Command, kept: StoredText | None = None) -> Reply:
    return private(
        Card([question, kept, [Button("Confirm", command, "danger"), Button("Cancel", do(Verb.CANCEL))]], Tone.DIRE)
    )


FILE_SLOT = 101


def held_file(url: str) -> StoredText:
    return StoredText(FILE_SLOT, "The file, which is read again when you confirm:", url)
