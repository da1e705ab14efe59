"""The names and owners in a campaign, kept current so that checking each of 500 new characters costs no query."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from engine.records.character import Character, Listing
from engine.text.tidy import key


class Census:
    """An index of a campaign's characters by name, with a count of each owner's."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self.listings: dict[int, Listing] = {}
        self.owned = Counter[int | None]()
        self._named: dict[str, set[int]] = defaultdict(set)
        for listing in listings:
            self._add(listing)

    def named(self, name: str) -> list[int]:
        """Return the numbers of the characters with this name or label."""
        return sorted(self._named.get(key(name), ()))

    def update(self, character: Character) -> None:
        """Bring the index up to date with a character that was added, changed or deleted."""
        if old := self.listings.pop(character.number, None):
            self.owned[old.owner_id] -= 1
            for name in (old.name, old.label):
                self._named[key(name)].discard(old.number)
        if not character.deleted:
            self._add(Listing._make(getattr(character, field) for field in Listing._fields))

    def _add(self, listing: Listing) -> None:
        self.listings[listing.number] = listing
        self.owned[listing.owner_id] += 1
        for name in (listing.name, listing.label):
            self._named[key(name)].add(listing.number)
