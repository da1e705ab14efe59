"""Say what harmed or healed fighters as the Count moved on, and why."""

from collections.abc import Iterable, Sequence

from bot.kit.changes import Told, change_lines
from bot.kit.happenings import face_lines, happening_lines
from engine.records.changes import ConditionChange, TrackChange
from engine.records.character import People
from engine.rules.effects.events import Event
from engine.rules.sheets.tracks import Track

_HARM = ("damage", "rating", "strain")  # Strain over its cap is damage.


def harm_lines(changes: Iterable[Told], events: Sequence[tuple[int, Event]], people: People) -> list[str]:
    """Name each rule that acted, and give the tracks that moved. Tension and conditions are left to the caller."""
    moves = [each for each in changes if each.character is not None and not isinstance(each, ConditionChange)]
    vitality = [each for each in moves if not isinstance(each, TrackChange) or each.track is Track.VITALITY]
    bleeding = [each for each in vitality if _is_bleeding(each.character, vitality, events)]
    return [
        *(f"🩸 Bleeding · {line}" for line in change_lines(bleeding, people)),
        *(line for _, each in events for line in face_lines(each.fired)),
        *(line for number, each in events for line in happening_lines(each.happenings, people, number).splitlines()),
        *change_lines([each for each in moves if each not in bleeding], people),
    ]


def _is_bleeding(who: int | None, vitality: Sequence[Told], events: Sequence[tuple[int, Event]]) -> bool:
    """Whether a fighter lost more Vitality than the rules that acted can account for."""
    named = [one.amounts for bearer, each in events for one in each.happenings if (one.target or bearer) == who]
    own = [each for each in vitality if isinstance(each, TrackChange) and each.character == who]
    if not own:  # The table sees only an NPC's health.
        return not any(named)
    return sum(each.before - each.after for each in own) > sum(each.get(field, 0) for each in named for field in _HARM)
