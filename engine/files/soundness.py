"""Refuse an imported record that play could not have made, naming the field."""

from engine.errors import Refusal
from engine.records import soundness
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.soundness import Flaw


def check_character(character: Character, place: str) -> None:
    _refuse(soundness.flaw_in(character), place)


def check_entry(entry: Entry, place: str) -> None:
    _refuse(soundness.flaw_in_entry(entry), place)


def _refuse(flaw: Flaw | None, place: str) -> None:
    if flaw:
        raise Refusal(f"Field {place}.{flaw}.")
