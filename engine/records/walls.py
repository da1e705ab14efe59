"""Who can read a channel or a thread. It goes by permissions, since the bot is not told a server's members."""

import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

ADMINISTRATOR, VIEW, HISTORY = 1 << 3, 1 << 10, 1 << 16  # Discord's own bits
READ = VIEW | HISTORY
EVERYONE = 0  # in place of the id of the @everyone role
Grants = Mapping[int, int]
"""The bits that each role holds throughout its server."""


class Overwrite(NamedTuple):
    """What a channel allows and denies to a role, or to the person with that `mark_of`."""

    who: int
    allow: int
    deny: int


@dataclass(frozen=True, slots=True)
class Wall:
    """What keeps people out of a channel or a thread. With nothing known of it, nothing does."""

    channel: int = 0  # whose permissions it follows: its own, or a thread's parent's
    is_private: bool = False  # a private thread, whose members the bot is not told
    is_hidden: bool = False  # Its channel is closed to the bot, which is then not told who else may read it.
    roles: tuple[Overwrite, ...] = ()
    people: tuple[Overwrite, ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether it keeps out nobody whom the server lets read."""
        return not (self.is_sealed or any(each.deny for each in (*self.roles, *self.people)))

    @property
    def is_sealed(self) -> bool:
        """Whether only being in it shows that someone can read it."""
        return self.is_private or self.is_hidden

    def admits(self, user_id: int, roles: Collection[int], grants: Grants) -> bool:
        """Whether a person with these roles is known to be able to read its past messages."""
        return not self.is_sealed and self._held(mark_of(user_id), roles, grants) == READ

    def admits_all_in(self, other: "Wall", grants: Grants) -> bool:
        """Whether everyone who can see another place is known to be able to read this one as well."""
        if self.is_sealed or self.channel == other.channel != 0:
            return not self.is_private and self.channel == other.channel
        if (self.roles, self.people) == (other.roles, other.people):  # as in the channels of one category
            return True
        people = {None, *(each.who for each in (*self.people, *other.people))}
        named = {each.who for each in (*self.roles, *other.roles)}
        # Roles that neither place names differ only in what they grant.
        unnamed = {held: role for role, held in grants.items() if role not in named}
        # Whoever gets in there and not here does so with two roles at most: one that opens, and one that shuts.
        pairs = list(combinations_with_replacement({EVERYONE, *named, *unnamed.values()}, 2))
        return not any(
            (there := other._held(person, roles, grants)) & VIEW and there & ~self._held(person, roles, grants)
            for person in people
            for roles in pairs
        )

    def _held(self, person: int | None, roles: Collection[int], grants: Grants) -> int:
        """Work out someone's bits of `READ` here, in the order that Discord does."""
        held = grants.get(EVERYONE, READ)
        for role in roles:
            held |= grants.get(role, 0)
        if held & ADMINISTRATOR:
            return READ
        for overwrites in (
            [each for each in self.roles if each.who == EVERYONE],
            [each for each in self.roles if each.who != EVERYONE and each.who in roles],
            [each for each in self.people if each.who == person],
        ):
            for each in overwrites:
                held &= ~each.deny
            for each in overwrites:
                held |= each.allow
        return held & READ


UNKNOWN, SEALED = Wall(), Wall(is_private=True)


def mark_of(user_id: int) -> int:
    """What a wall holds in place of a person's id. It is too short to tell who they are."""
    return zlib.crc32(str(user_id).encode())


class Server:
    """What Discord says of a server now. This one knows nothing, and the bot's subclass reads its cache."""

    def wall_of(self, place: int, remembered: Wall) -> Wall:
        """Bring what is remembered of a channel or a thread up to date."""
        return remembered

    def grants(self) -> Grants:
        return {}


UNSEEN = Server()
