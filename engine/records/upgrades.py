"""From one version of the stored shapes to the next, on plain JSON. Migrations and imports share these steps.

A step is frozen once released, so it imports nothing that could change under it.
"""

from typing import Any

_SHIVER_1 = {
    "name": "Shiver",
    "modifiers": [{"name": "Shiver", "track": "pool", "value": -1, "source": "shiver", "automatic": False, "via": ""}],
}


def conditions_to_2(value: Any) -> Any:
    """Version 1 knew the Shiver's scope by its name. Finds it at any depth: on a sheet, or in a logged change."""
    if value == _SHIVER_1:
        return value | {"applies": {"attributes": ["ECHO", "SAVVY"]}}
    if isinstance(value, dict):
        return {name: conditions_to_2(each) for name, each in value.items()}
    if isinstance(value, list):
        return [conditions_to_2(each) for each in value]
    return value


def character_to_2(character: Any) -> Any:
    """An undo in version 1 could leave an NPC with a player, who keeps it."""
    if not isinstance(character, dict):
        return character
    if character.get("npc") is True and character.get("owner_id"):
        character = character | {"npc": False}
    return conditions_to_2(character)


def entry_to_2(entry: Any) -> Any:
    """A revision now stores its kind, which its title gave."""
    if isinstance(entry, dict) and entry.get("kind") == "revision" and isinstance(entry.get("detail"), dict):
        entry = entry | {"detail": entry["detail"] | {"kind": entry.get("title")}}
    return conditions_to_2(entry)
