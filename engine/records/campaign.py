"""One server's game, and the person acting in it."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.rules.editions import EditionName


@dataclass
class Campaign:
    id: int  # never reused, so a button from an erased campaign cannot reach its successor
    guild_id: int
    edition: EditionName = "full"
    gm_role_id: int | None = None
    tension: int = 0
    tension_generation: int = 0
    last_entry: int = 0
    last_character: int = 0
    removed_at: float | None = None
    gritty: bool = True


class PressedCard(NamedTuple):
    message_id: int
    entry: int  # that its control names


@dataclass(frozen=True, kw_only=True)
class Actor:
    guild_id: int
    user_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    channel_id: int | None = None
    interaction_id: int | None = None
    pressed_in: int | None = None  # the campaign that a pressed control was posted for
    pressed_card: PressedCard | None = None
    pressed_message: int | None = None
