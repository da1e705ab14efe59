"""The pages behind the sheet's menu: its tracks and its Memories."""

from bot.features.characters.cards.sheet import memory_lines, track_lines
from bot.features.characters.ids import BackToSheet, Ember, PickMemory, PickTrack, StepTrack, SubmitMemory, SubmitTrack
from bot.kit.parts import Button, Card, Field, Form, Menu, Option, Tone
from bot.kit.replies import private_with_notice
from bot.kit.reports import burn_button, report_card
from bot.kit.text import lines, name_of
from engine import limits
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import SHEET_TRACKS, Track, maximum, minimum
from engine.table.table import Report


def tracks_card(character: Character) -> Card:
    """The sheet's page of tracks, with buttons that change them."""
    options = [Option(each.label, each) for each in SHEET_TRACKS]
    return Card(
        [
            lines(name_of(character), track_lines(character, whole=True)),
            *(_steps(character, each) for each in SHEET_TRACKS if each.is_gauge),
            Menu("Change any track by more", PickTrack(character.number), options),
            [_back(character)],
        ]
    )


def _steps(character: Character, track: Track) -> list[Button]:
    value, sheet = character.value(track), character.sheet
    down, up = StepTrack(character.number, track, -1), StepTrack(character.number, track, 1)
    return [
        Button(f"{track.label} −1", down, disabled=value <= minimum(track, sheet)),
        Button(f"{track.label} +1", up, disabled=value >= maximum(track, sheet)),
    ]


def track_form(character: int, track: Track) -> Form:
    fields = [
        Field("change", "Change", "+2 adds, -1 takes away, =3 sets. Dice work too: -1d6", max_length=20, required=True),
        Field("reason", "Reason", max_length=limits.NOTE),
    ]
    return Form(track.label, SubmitTrack(character, track), fields)


def memories_card(character: Character) -> Card:
    """The sheet's page of Memories, with menus to write or Spark one."""
    intact = [Option(each, each) for each in character.intact]
    unsparked = [each for each in intact if not character.memory(Pillar(each.value)).sparked]
    return Card(
        [
            lines(name_of(character), memory_lines(character)),
            Menu("Write a Memory", PickMemory(character.number), intact) if intact else None,
            Menu("Spark one for Mettle", Ember(character.number), unsparked) if unsparked else None,
            [*([burn_button(character.number)] if character.owed else []), _back(character)],
        ],
        Tone.VEIL,
    )


def memory_form(character: int, pillar: Pillar, text: str) -> Form:
    field = Field("text", pillar, "Only you and the GMs can read it", text, max_length=limits.NOTE, required=True)
    return Form("Write a Memory", SubmitMemory(character, pillar), [field])


def _back(character: Character) -> Button:
    return Button("Back to the sheet", BackToSheet(character.number))


def _tracks_after(report: Report) -> Card:
    assert report.character
    return tracks_card(report.character)


def _memories_after(report: Report) -> Card:
    assert report.character
    return memories_card(report.character)


track_changed = private_with_notice(_tracks_after, report_card, if_secret=_tracks_after)
memories_changed = private_with_notice(_memories_after, report_card, if_secret=_memories_after)
