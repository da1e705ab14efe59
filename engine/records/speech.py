"""Words spoken in character, as the log keeps them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from engine import limits

Voice = Literal["character", "narrator", "unseen"]
"""Who speaks: the entry's character, or one of the GM's two voices that have none."""


@dataclass(frozen=True)
class Speech:
    """What was said with `/say`. Its entry is of the kind "speech", is public, and changes nothing in the game."""

    text: Annotated[str, MaxLen(limits.SPEECH)]  # as typed, with line breaks; empty in a player's copy once undone
    voice: Voice = "character"
    type: Literal["speech"] = "speech"
