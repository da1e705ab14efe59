"""Say what harmed or healed fighters as the Count moved on, and why."""

from collections.abc import Collection, Iterable, Sequence

from bot.kit.changes import Told, change_lines
from bot.kit.happenings import face_lines, happening_lines
from engine.records.changes import ConditionChange, TrackChange
from engine.records.character import People
from engine.rules.effects.events import Event
from engine.rules.sheets.tracks import Track


def harm_lines(
    changes: Iterable[Told], events: Sequence[tuple[int, Event]], bled: Collection[int], people: People
) -> list[str]:
    """Name each rule that acted, and give the tracks that moved. Tension and conditions are left to the caller."""
    moves = [each for each in changes if each.character is not None and not isinstance(each, ConditionChange)]
    vitality = [each for each in moves if not isinstance(each, TrackChange) or each.track is Track.VITALITY]
    bleeding = [each for each in vitality if each.character in bled]
    return [
        *(f"🩸 Bleeding · {line}" for line in change_lines(bleeding, people)),
        *(line for _, each in events for line in face_lines(each.fired)),
        *(line for number, each in events for line in happening_lines(each.happenings, people, number).splitlines()),
        *change_lines([each for each in moves if each not in bleeding], people),
    ]
