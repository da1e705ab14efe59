"""One table's game, and the person acting in it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.answers import NO_ANSWERS, Answers
from engine.errors import Refusal
from engine.records.record import Record
from engine.records.walls import UNSEEN, Server
from engine.rules.editions import EditionName

DEFAULT_NAME = "Main"
THE_GM = -1  # stands for the GM in a list of user ids to ping


@dataclass(frozen=True)
class Access:
    """Who runs a campaign, and in which channels.

    It belongs to the server, so an import or an erasure leaves it alone, and an export does not hold it.
    """

    gms: tuple[int, ...] = ()
    channels: tuple[int, ...] = ()  # and threads
    categories: tuple[int, ...] = ()

    @property
    def places(self) -> tuple[int, ...]:
        return *self.channels, *self.categories

    def without(self, places: Collection[int | None]) -> "Access":
        """A copy that is no longer bound to these channels or categories."""
        channels, categories = (
            tuple(each for each in ids if each not in places) for ids in (self.channels, self.categories)
        )
        return Access(self.gms, channels, categories)


class GmCall(NamedTuple):
    """Whom to ping as the GM: the role if a ping would reach it, or else the person, or else the server's owner."""

    role_id: int | None
    user_id: int | None


@dataclass
class Campaign(Record):
    """One table's game: its settings, its Tension Pool, and the last numbers that it gave out."""

    id: int  # never reused, so a button from an erased campaign cannot reach its successor
    guild_id: int
    edition: EditionName = "full"
    gm_role_id: int | None = None
    tension: int = 0
    tension_generation: int = 0
    last_entry: int = 0
    last_character: int = 0
    gritty: bool = True
    slot: int = 0  # among its server's; 0 is the default, which serves every place that is not bound
    name: str = DEFAULT_NAME
    access: Access = Access()
    homebrew: str = ""  # the hash of its own entries, if it has any
    deadline: int = 0  # the hours that each wait may last; 0 for no limit
    gm_id: int | None = None  # who last acted as a GM. These two belong to the server, as `access` does.
    gm_acted_at: float = 0.0
    unattended: int = 0  # how often a deadline has answered since a person last acted

    @property
    def is_default(self) -> bool:
        return self.slot == 0

    @property
    def gm_call(self) -> GmCall:
        """Whom to ping as the GM. A campaign that lists its GMs calls nobody else."""
        gms = self.access.gms
        return GmCall(self.gm_role_id, gms[0] if gms and self.gm_id not in gms else self.gm_id)

    def is_run_by(self, actor: "Actor") -> bool:
        """Whether the actor is a GM here: a server manager, or one named by the GM role or the campaign's list."""
        return actor.manages_server or self.names_as_a_gm(actor)

    def names_as_a_gm(self, actor: "Actor") -> bool:
        return self.gm_role_id in actor.role_ids if self.is_default else actor.user_id in self.access.gms


class Place(NamedTuple):
    """A thread, a channel or a category."""

    id: int | None
    within: tuple[int, ...] = ()  # nearest first
    is_a_category: bool = False
    is_placed: bool = True  # False: a thread whose channel's category Discord has not told


def serving(campaigns: Collection[Campaign], place: Place) -> Campaign | None:
    """The campaign that serves a place: the one with the nearest binding, or else the default one.

    Returns None if there is no default campaign yet.
    """
    for each in (place.id, *place.within):
        if bound := next((campaign for campaign in campaigns if each in campaign.access.places), None):
            return bound
    if not place.is_placed and any(each.access.categories for each in campaigns):
        raise Refusal(
            "I can't tell which category this thread is in, and so which campaign. Nothing changed. "
            "Try again in a moment, or have a GM bind its channel."
        )
    return next((each for each in campaigns if each.is_default), None)


class PressedCard(NamedTuple):
    """The message whose control was pressed, and the entry that the control names."""

    message_id: int
    entry: int


@dataclass(frozen=True, kw_only=True)
class Actor:
    """The person behind a command or a press, and where they made it."""

    guild_id: int
    user_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False
    channel_id: int | None = None
    interaction_id: int | None = None
    pressed_in: int | None = None  # the campaign that a pressed control was posted for, whatever serves its channel
    pressed_card: PressedCard | None = None
    pressed_message: int | None = None
    within: tuple[int, ...] = ()  # these two are the channel's, as in `Place`
    is_placed: bool = True
    answers: Answers = NO_ANSWERS  # to the questions that this command has raised so far
    server: Server = field(default=UNSEEN, compare=False)

    @property
    def place(self) -> Place:
        return Place(self.channel_id, self.within, is_placed=self.is_placed)
