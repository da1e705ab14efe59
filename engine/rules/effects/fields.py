"""Which of a rule's fields go with each moment."""

from engine.rules.effects.moments import CRISES, Moment

TRACK_FIELDS = ("damage", "heal", "strain", "erosion", "mettle", "tension")
OF_A_CONDITION = ("free_move", "reactions", "ward", "silence")
"""The standing fields that only a condition can hold."""
MODIFIER_FIELDS = ("dice", "roll", "tn")
ATTACK_FIELDS = ("tempo", "base_tempo", "targets", "rounds", "least_rounds", "hits", "against", "least_margin", "range")
HIT_FIELDS = ("damage", "rating", "rating_times", "pierce")
_ON_A_ROLL = (*MODIFIER_FIELDS, "label", "group", "ignore", "damage", "rating", "rating_times", "pierce", "heal")
_AT_AN_EVENT = (
    *TRACK_FIELDS,
    *("push", "brings", "part", "count", "delay", "minutes"),
    "sunder",
    "actions",
    "stacks",
    "rating",
    "item",
    "vitality",
    "dispel",
    "up_to_rank",
    "remove",
    "condition",
    "rules",
    "until",
    "ticks",
    "rolls",
)
_OF_A_MARK = ("condition", "rules", "until", "ticks")
EVENTS = (
    Moment.USE,
    Moment.ATTACK,
    Moment.HIT,
    Moment.CRITICAL,
    Moment.SUCCESS,
    Moment.FAILURE,
    Moment.FUMBLE,
    Moment.ATTACKED,
    Moment.JOIN,
    Moment.ACTED,
    Moment.TURN,
    Moment.ENTER,
    Moment.END,
    *CRISES,
)
"""The moments at which something happens, where the others only change figures."""
FIELDS_AT: dict[Moment, tuple[str, ...]] = {
    Moment.ROLLED: ("reroll", "margin"),
    Moment.STRUCK: ("damage", "rating", "rating_times"),
    Moment.ROLL: (*_ON_A_ROLL, "margin", *ATTACK_FIELDS, "attribute"),
    Moment.TARGETED: _ON_A_ROLL,
    Moment.HARMED: ("damage_times", "damage", "rating", "pierce", "miss", "group", "ignore", "immune", *_OF_A_MARK),
    Moment.ALWAYS: (
        "armor",
        "defense",
        "least_armor",
        "least_defense",
        "attribute",
        "ranks",
        "immune",
        "up_to_rank",
        "instead",
        "speed",
        "speed_times",
        "most_speed",
        "prices_times",
        "grip",
        "head_start",
        *OF_A_CONDITION,
    ),
    Moment.ACT: ("tempo",),
    **dict.fromkeys(EVENTS, _AT_AN_EVENT),
}
OF_AN_AURA = (
    Moment.ROLL,
    Moment.TARGETED,
    Moment.HARMED,
    Moment.ALWAYS,
    Moment.ACT,
    Moment.TURN,
    Moment.ACTED,
    Moment.ENTER,
)
"""The moments of the rules that an aura can lend."""
