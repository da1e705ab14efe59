"""Keep a Talent that a table named for itself from becoming one of the abilities that version 3 brought."""

from typing import Any

_NAMES = """
Alarm Whistle, Boiler Scream, Burrowing, Candle Colony, Desert Adapted, Flying, Hit and Run, Immense,
Perfect Disguise, Reassemble, Sand Wake, Seasoned Caster, Shard Burst, Shatter-Scream, Static Burst, Surfacing Breach
"""
ABILITIES_3 = frozenset(each.strip() for each in _NAMES.split(","))


def talents_to_3(talents: dict[str, Any]) -> dict[str, Any]:
    """Put each name that is now an ability's in lower case, where it finds no entry and is still typed the same."""
    return {name.lower() if name in ABILITIES_3 else name: rank for name, rank in talents.items()}
