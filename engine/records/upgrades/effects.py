"""The step to version 3 that turns conditions and a roll's Talents into rules. It is frozen once released.

What is not of the shape that version 2 wrote is left as it is, for validation to name.
"""

import zlib
from contextlib import suppress
from typing import Any

_FIELDS = {"pool": "dice", "roll": "roll", "tn": "tn"}
_KINDS = {frozenset(["Ballistics"]): "ranged", frozenset(["Melee", "Brawl"]): "melee attack"}
_EACH_TURN = {
    "bleed": ({"on": "turn", "do": {"damage": 1}}, ["First aid"]),
    "bleed out": ({"on": "always", "do": {"special": ["bleeding out"]}}, ["Stabilize"]),
    "lose it": ({"on": "always", "do": {"special": ["loses a turn"]}}, []),
}
_QUALITIES: dict[str, dict[str, Any]] = {
    "Bleed": {"on": "critical", "do": {"condition": "Bleed"}},
    "Breaker": {"on": "roll", "do": {"pierce": 1}},
    "Knockdown": {"on": "critical", "do": {"condition": "Prone"}},
    "Stun": {"on": "critical", "do": {"condition": "Stunned"}},
    "Reliable": {"on": "roll", "do": {"special": ["no jam is called"]}},
    "Volatile": {"on": "fumble", "do": {"special": ["jams"]}},
}
_MOST_SPEED = {"Prone": 2, "Grappled": 0}
_NEW_MOVES = ["Rush", "Sprint"]
_OLD_FIELDS = ("modifiers", "applies", "against", "each_turn")
_MISSHAPEN = (AttributeError, KeyError, StopIteration, TypeError)


def condition_to_3(condition: Any) -> Any:
    """Turn a condition's modifiers, their scopes and what it did each turn into rules.

    The book's own also gain what they do on a line: a limit to Speed, and the new moves that end cover.
    """
    with suppress(*_MISSHAPEN):
        name, scope = condition["name"], condition.get("applies", {})
        rules = [_rule("roll", each, scope, name) for each in condition.get("modifiers", [])]
        for each in condition.get("against", []):
            rules.append(_rule("targeted", each["modifier"], each.get("applies", {}), name))
        new = {field: value for field, value in condition.items() if field not in _OLD_FIELDS}
        is_the_books = any(each["modifier"].get("source") == name.lower() for each in condition.get("against", []))
        if name in _MOST_SPEED and is_the_books:  # A label of a player's own may have the name and nothing more.
            rules.append({"on": "always", "do": {"most_speed": _MOST_SPEED[name]}})
        if "Scramble" in condition.get("ended_by", []):
            new["ended_by"] = [*condition["ended_by"], *_NEW_MOVES]
        if condition.get("each_turn") is not None:
            rule, new["cured_by"] = _EACH_TURN[condition["each_turn"]]
            rules.append(rule)
        return new | {"rules": rules}
    return condition


def _rule(on: str, modifier: Any, scope: Any, condition: str) -> dict[str, Any]:
    attributes, skills = scope.get("attributes", []), scope.get("skills", [])
    kind = _KINDS.get(frozenset(skills)) if on == "targeted" else None
    tests = (
        [attributes, [kind]]
        if kind
        else [attributes, skills, ["attack"] * (on == "targeted" or scope.get("attacks", False))]
    )
    do = {_FIELDS[modifier["track"]]: modifier["value"], "group": modifier.get("source") or ""}
    label = "" if modifier["name"] == condition else modifier["name"]
    return {
        "on": on,
        "if": [each[0] if len(each) == 1 else each for each in tests if each],
        "do": do | {"label": label},
    }


def roll_to_3(roll: Any) -> Any:
    """Turn a roll's named Talents, and its weapon's qualities, into rules. Its modifiers stay as they were."""
    with suppress(*_MISSHAPEN):
        fired = [
            {"source": each["talent"], "how": "named", "rule": {"on": "roll", "do": {"damage": each.get("damage", 0)}}}
            for each in roll["boosts"]
        ]
        new = {field: value for field, value in roll.items() if field != "boosts"}
        weapon = (roll.get("purpose") or {}).get("weapon", {})
        qualities = [*(["Breaker"] if weapon.get("breaker") else []), *weapon.get("qualities", [])]
        fired += [{"source": each, "rule": _QUALITIES[each]} for each in qualities if each in _QUALITIES]
        if "standing" in roll:
            new["standing"] = [_as_a_rules_doing(each) for each in roll["standing"]]
        return new | {"fired": fired}
    return roll


def _as_a_rules_doing(change: Any) -> Any:
    """Give a condition that a weapon's quality left the cause that its rule has, so that an Intercept can move it."""
    kind, _, rest = change.get("cause", "").partition(":")
    if kind != "quality":
        return change
    victim, _, condition = rest.partition(":")
    quality = next(name for name, rule in _QUALITIES.items() if rule["do"].get("condition") == condition)
    source, figures = (zlib.crc32(each.encode()) for each in (f"{quality}:0", f'{{"condition":"{condition}"}}0'))
    return change | {"cause": f"rule:{source:08x}:{victim}:{figures:08x}"}
