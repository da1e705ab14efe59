"""Speak in character. Speech is logged and changes nothing, so it takes no time and nothing waits on it."""

from dataclasses import dataclass

from engine.actions.turns import fights, name_suggestions
from engine.errors import quoted
from engine.records.character import Character
from engine.records.speech import Speech, Voice
from engine.table import access
from engine.table.permissions import ANYONE, OWNER, action, query
from engine.table.table import Report, Table
from engine.text.speech import read_speech
from engine.text.tidy import key

VOICE_LABELS: dict[Voice, str] = {"narrator": "Narrator (no character)", "unseen": "A voice (no character)"}
"""The GM's voices as they are suggested. Like an NPC's label, each tells it from a character of the same name."""
_VOICE_NAMES: dict[str, Voice] = {
    "narrator": "narrator",
    "thenarrator": "narrator",
    "voice": "unseen",
    "avoice": "unseen",
}


@dataclass(frozen=True)
class Said:
    report: Report
    introduced: bool  # the table had not heard of this NPC


@action(OWNER)
def say(table: Table, text: str, named: access.Named = None) -> Said:
    """Speak in public as a character, or for a GM as the narrator or a voice.

    A hidden fighter is only a voice, and the entry does not say whose, so nothing made from the log can give it away.
    """
    speaker = _speaker(table, named)
    words = read_speech(text)
    if isinstance(speaker, Character) and not _is_out_of_sight(table, speaker):
        introduced = not table.everyone.has_met(speaker)
        return Said(table.report(table.log("Speech", speaker, kind="speech", detail=Speech(words))), introduced)
    voice = "unseen" if isinstance(speaker, Character) else speaker
    return Said(table.report(table.log("Speech", kind="speech", detail=Speech(words, voice))), introduced=False)


def _speaker(table: Table, named: access.Named) -> Character | Voice:
    """Return whom the actor means to speak as, or refuse if they may not."""
    voice = _voice_named(table, named) if isinstance(named, str) else None
    character = None if voice else access.chosen(table, named)
    if voice or (character is None and table.is_gm):
        access.require_owner(table, None, "Only a GM can speak with no character. Leave it out to speak as your own.")
        return voice or "narrator"
    return access.require_playable(table, access.required(character).number)


def _voice_named(table: Table, typed: str) -> Voice | None:
    """Return the GM's voice that a typed name means, if any. A GM is asked if a character has that name too."""
    if labelled := next((voice for voice, label in VOICE_LABELS.items() if key(label) == key(typed)), None):
        return labelled
    voice = _VOICE_NAMES.get(key(typed))
    namesake = access.by_name(access.known(table)).exact(typed) if voice else None
    if voice is None or namesake is None:
        return voice
    if not table.is_gm:
        return None
    meanings: dict[str, Voice | None] = {VOICE_LABELS[voice]: voice, namesake.label: None}
    return table.choose(f"{quoted(typed)} is also a character's name. Who speaks?", meanings)


def _is_out_of_sight(table: Table, character: Character) -> bool:
    """Whether naming this character in public would reveal a hidden fighter."""
    fighter = fights.fighter_of(table, character) if table.is_gm else None
    return fighter is not None and fighter.hidden


@query(ANYONE)
def speakers(table: Table, typed: str) -> list[str]:
    """Suggest whom the actor may speak as: for a GM their voices, and then characters, nearest first."""
    voices = [
        label
        for voice, label in VOICE_LABELS.items()
        if any(name.startswith(key(typed)) for name, each in _VOICE_NAMES.items() if each == voice)
        or key(label).startswith(key(typed))
    ]
    return [*(voices if table.is_gm else ()), *name_suggestions.playable(table, typed)]
