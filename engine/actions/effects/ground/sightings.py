"""What a menu of targets says of each one, on a line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.actions.effects.ground import catching, reaching
from engine.actions.turns import street
from engine.records.character import Character, Listing
from engine.rules.sheets.talents import Talent
from engine.table.table import Table


@dataclass(frozen=True)
class Sighting:
    """A possible target, as seen from whoever would use an entry."""

    metres: int
    is_too_far: bool
    friends: tuple[Character, ...]  # who would be caught along with them


def of(table: Table, user: Character, talent: Talent) -> dict[int, Sighting]:
    """Size up each fighter that the actor knows of. It is empty if there is no line."""
    fight, area = street.line_of(table, user), talent.area
    if fight is None:
        return {}
    reach = area.within if area and area.shape != "blast" else talent.range

    def friends(target: Character) -> tuple[Character, ...]:
        if area is None or not area.is_aimed:
            return ()
        others = (each for each in catching.caught(fight, area, user, target) if each is not target)
        return tuple(reaching.friends_among(user, area, others))

    return {
        number: Sighting(
            street.apart(fight, user, each), not reaching.is_in_reach(table, user, each, reach), friends(each)
        )
        for number, each in fight.known.items()
    }


def in_reach(table: Table, listings: Iterable[Listing], seen: Mapping[int, Sighting]) -> list[Listing]:
    """Keep those who are in reach. A GM, who can overrule that, gets the others after them."""

    def is_too_far(listing: Listing) -> bool:
        return listing.number in seen and seen[listing.number].is_too_far

    return sorted((each for each in listings if table.is_gm or not is_too_far(each)), key=is_too_far)
