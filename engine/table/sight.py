"""Which of a campaign's channels and threads are shut to the actor, and which to the table where they act.

What was done in a place is told only to those who can read it. Discord's word on a place holds while it has one, and
after that, as for an archived thread or a deleted channel, what it said when someone last acted there.
"""

from collections.abc import Callable
from functools import cache, cached_property

from engine.records.campaign import Actor
from engine.records.walls import UNKNOWN, Wall
from engine.store import places
from engine.store.rows import Rows


class Sight:
    """Judges places for one transaction. It reads nothing until it is asked about one besides the actor's."""

    def __init__(self, rows: Rows, actor: Actor, remembered_here: Wall | None) -> None:
        self._rows, self._actor, self._remembered_here = rows, actor, remembered_here

    @property
    def here(self) -> Wall:
        """The wall of the actor's place."""
        place = self._actor.channel_id
        return self._actor.server.wall_of(place, self._remembered_here or UNKNOWN) if place else UNKNOWN

    @cached_property
    def walls(self) -> dict[int, Wall]:
        """The wall of each place that the campaign has been played in."""
        wall_of = self._actor.server.wall_of
        return {place: wall_of(place, wall) for place, wall in places.remembered(self._rows).items()}

    def shut_to_the_table(self) -> frozenset[int]:
        """The places that someone who can see the actor's may be unable to read."""
        return self._shut_to_the_table

    def shut_to_the_actor(self) -> frozenset[int]:
        """The places that the actor is not known to be able to read."""
        return self._shut_to_the_actor

    @cached_property
    def _shut_to_the_table(self) -> frozenset[int]:
        return self._shut_to_those_in(self._actor.channel_id, self.here)

    @cached_property
    def _shut_to_the_actor(self) -> frozenset[int]:
        actor, grants = self._actor, self._actor.server.grants()
        return self._shut_to_the_table & self._shut(lambda wall: wall.admits(actor.user_id, actor.role_ids, grants))

    def _shut_to_those_in(self, place: int | None, its_wall: Wall) -> frozenset[int]:
        grants = self._actor.server.grants()
        return self._shut(lambda wall: wall.admits_all_in(its_wall, grants)) - {place}

    def _shut(self, is_open: Callable[[Wall], bool]) -> frozenset[int]:
        is_open = cache(is_open)  # A channel's threads all have the same wall.
        return frozenset(place for place, wall in self.walls.items() if not is_open(wall))

    def private_places(self) -> list[int]:
        """The places that are shut to those in the campaign's busiest one, for a file that may leave the server."""
        if all(each.is_open for each in self.walls.values()):
            return []
        played_in = ((place, self.walls.get(place, UNKNOWN)) for place in places.busiest_first(self._rows))
        busiest = next(((place, wall) for place, wall in played_in if not wall.is_private), (None, UNKNOWN))
        return sorted(self._shut_to_those_in(*busiest))

    def remember(self) -> None:
        """Store the wall of the actor's place if it is new or has changed, and then any other that has changed too."""
        place, here = self._actor.channel_id, self.here
        if place and here != self._remembered_here:
            stored, wall_of = places.remembered(self._rows), self._actor.server.wall_of
            changed = {each: now for each, wall in stored.items() if (now := wall_of(each, wall)) != wall}
            places.remember(self._rows, self._rows.campaign.id, changed | {place: here})
