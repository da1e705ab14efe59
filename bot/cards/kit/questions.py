"""Asking first."""

from bot.cards.kit.parts import Button, Card, StoredText, Tone
from bot.ids.campaign import Cancel
from bot.ids.control import Control


def confirmation(question: str, control: Control, kept: StoredText | None = None) -> Card:
    return Card([question, kept, [Button("Confirm", control, "danger"), Button("Cancel", Cancel())]], Tone.DIRE)


FILE_SLOT = 101


def held_file(url: str) -> StoredText:
    return StoredText(FILE_SLOT, "The file, which is read again when you confirm:", url)
