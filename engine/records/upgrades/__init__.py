"""From one version of the stored shapes to the next, on plain JSON. Migrations and imports share these steps.

A step is frozen once released, so it imports nothing that could change under it.
"""

import zlib
from collections import Counter
from typing import Any

from engine.records.upgrades.effects import condition_to_3, roll_to_3
from engine.records.upgrades.gear import sheet_to_3, weapon_to_3

_SHIVER_1 = {
    "name": "Shiver",
    "modifiers": [{"name": "Shiver", "track": "pool", "value": -1, "source": "shiver", "automatic": False, "via": ""}],
}
_PAID_AHEAD_2 = ", paid ahead"
_MOST_ROUNDS_3 = 99


def conditions_to_2(value: Any) -> Any:
    """Give each Shiver its scope, which version 1 knew by its name.

    It may lie at any depth: on a character, or in a logged change.
    """
    if value == _SHIVER_1:
        return value | {"applies": {"attributes": ["ECHO", "SAVVY"]}}
    if isinstance(value, dict):
        return {name: conditions_to_2(each) for name, each in value.items()}
    if isinstance(value, list):
        return [conditions_to_2(each) for each in value]
    return value


def character_to_2(character: Any) -> Any:
    """Upgrade a character to version 2.

    An undo in version 1 could leave an NPC with a player; it becomes that player's character.
    """
    if not isinstance(character, dict):
        return character
    if character.get("npc") is True and character.get("owner_id"):
        character = character | {"npc": False}
    return conditions_to_2(character)


def entry_to_2(entry: Any) -> Any:
    """Upgrade an entry to version 2, where a revision stores the kind that only its title gave."""
    if isinstance(entry, dict) and entry.get("kind") == "revision" and isinstance(entry.get("detail"), dict):
        entry = entry | {"detail": entry["detail"] | {"kind": entry.get("title")}}
    return conditions_to_2(entry)


def character_to_3(character: Any) -> Any:
    """Upgrade a character to version 3.

    Its gear is typed, its conditions are made of rules, and Talents that were paid for ahead move to `prepaid`.
    """
    if not isinstance(character, dict):
        return character
    if "sheet" in character:
        character = character | {"sheet": sheet_to_3(character["sheet"])}
    if isinstance(character.get("conditions"), list):
        character = character | {"conditions": [condition_to_3(each) for each in character["conditions"]]}
    if isinstance(uses := character.get("uses"), dict):
        paid = [name for name in uses if name.endswith(_PAID_AHEAD_2)]
        character = character | {
            "uses": {name: each for name, each in uses.items() if not name.endswith(_PAID_AHEAD_2)},
            "prepaid": {name.removesuffix(_PAID_AHEAD_2): uses[name] for name in paid},
        }
    return character


def board_to_3(board: Any) -> Any:
    """Upgrade a board to version 3. Only a fight and a waiting attack change."""
    if not (isinstance(board, dict) and "state" in board):
        return board
    return board | {"state": changes_to_3(_fight_to_3(board["state"]))}


def entry_to_3(entry: Any) -> Any:
    """Upgrade an entry to version 3: it knows the channel of its command, and its changes hold the new shapes."""
    return changes_to_3(entry) | {"made_in": entry.get("channel_id")} if isinstance(entry, dict) else entry


def changes_to_3(value: Any) -> Any:
    """Upgrade each logged change at any depth, since a roll and a revision hold some too."""
    if isinstance(value, list):
        return [changes_to_3(each) for each in value]
    if not isinstance(value, dict):
        return value
    kind, name = value.get("type"), value.get("name")
    if kind in ("sheet", "board", "condition"):
        step = {"sheet": sheet_to_3, "board": _fight_to_3, "condition": condition_to_3}[kind]
        return value | {side: step(value[side]) for side in ("before", "after") if side in value}
    if "weapon" in value and "target" in value:
        return value | {"weapon": weapon_to_3(value["weapon"])}
    if kind == "uses" and isinstance(name, str) and name.endswith(_PAID_AHEAD_2):
        return value | {"field": "prepaid", "name": name.removesuffix(_PAID_AHEAD_2)}
    return {field: changes_to_3(each) for field, each in (roll_to_3(value) if "boosts" in value else value).items()}


def _fight_to_3(state: Any) -> Any:
    """Move rounds and jams from the fighters to their guns.

    A gun's number comes from its holder and name, so that the fight and each logged change to it agree on it.
    """
    if not (isinstance(state, dict) and isinstance(state.get("fighters"), dict)):
        return state
    fighters, guns = dict(state["fighters"]), {}
    for holder, fighter in state["fighters"].items():
        shots, jams = (fighter.get(each, {}) if isinstance(fighter, dict) else None for each in ("shots", "jams"))
        if not (isinstance(shots, dict) and isinstance(jams, dict)):
            continue  # Validation names what is wrong with it.
        fighters[holder] = {field: each for field, each in fighter.items() if field not in ("shots", "jams")}
        fired = Counter(map(str, shots.values()))
        for name in (*fired, *jams):
            guns[str(-1 - _checksum(f"{holder}:{name}"))] = {
                "holder": int(holder) if holder.isdecimal() and len(holder) < 20 else holder,
                "item": _checksum(name),
                "fired": min(fired[name], _MOST_ROUNDS_3),
                "jammed": name in jams,
            }
    return state | {"fighters": fighters, "guns": guns}


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
