"""Say how far off a target is, and who else would be caught."""

from collections.abc import Sequence

from bot.kit.text import dotted, fitted, lines, name_of, when
from engine.actions.effects.ground.sightings import Sighting
from engine.errors import listed
from engine.records.character import Character

ALL_OF = {"everyone": "everyone", "foes": "all foes", "allies": "all allies", "side": "all allies"}
"""What a button calls those whom an area catches."""


def of_a_target(seen: Sighting | None) -> str:
    """Describe a target in a menu: `12 m · out of reach`, `8 m · ⚠️ also catches Mara`."""
    if seen is None:
        return ""
    friends = listed((each.name for each in seen.friends), "and")
    return dotted(f"{seen.metres} m", when(seen.is_too_far, "out of reach"), when(friends, f"⚠️ also catches {friends}"))


def catch_lines(opening: str, caught: Sequence[Character], friends: Sequence[Character]) -> str:
    """Name whom an area would catch, and warn of the friends among them."""
    others = [each for each in caught if all(each.number != friend.number for friend in friends)]
    return lines(
        when(others, f"{opening} {fitted(map(name_of, others), 500, ', ')}."),
        when(friends, f"⚠️ It catches your own side: {fitted(map(name_of, friends), 300, ', ')}."),
    )
