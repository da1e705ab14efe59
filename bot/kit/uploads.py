"""What is left of a card when Discord will not take its files."""

from dataclasses import replace

from bot.kit.parts import Card, Upload
from bot.kit.text import WARNING

_NO_UPLOAD = WARNING + "Discord did not take the file. Try again; /gm setup checks that I may attach files here."


def without_pictures(card: Card) -> Card:
    """An entry's card without its portrait or its handout's picture. It is the same card if it has neither."""
    if card.shows and has_upload(card):
        card = without_uploads(card)
    return replace(card, portrait=None) if card.portrait else card


def without_uploads(card: Card) -> Card:
    """The card with a warning in place of each file."""
    return replace(card, blocks=[_NO_UPLOAD if isinstance(each, Upload) else each for each in card.blocks])


def has_upload(card: Card) -> bool:
    return any(isinstance(block, Upload) for block in card.blocks)
