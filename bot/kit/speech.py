"""Speech in a few words, for any card that lists it."""

from bot.kit.text import name_of, plain, when
from engine.records.character import People
from engine.records.entry import Entry
from engine.text.tidy import one_line

# No character's name is ever in italics, so none can pass for one of these.
_VOICES = {"narrator": "*The narrator*", "unseen": "*A voice*"}


def speaker_of(entry: Entry, people: People) -> str:
    """Name who spoke in an entry of speech."""
    return _VOICES.get(entry.speech.voice) or name_of(people.get(entry.character or 0))


def quoted_words(entry: Entry) -> str:
    """Put all that was said inside one quote, which runs to the end of its block. What was undone has no words."""
    words = "\n".join(plain(one_line(line)) for line in entry.speech.text.splitlines())
    # Not every reader of markup lets an escape stop small print.
    return when(words, ">>> " + words.replace("-#", "-\N{WORD JOINER}#"))


def speech_line(entry: Entry, people: People, length: int) -> str:
    """Write who spoke and the first `length` characters of it, on one line. What was undone has no words."""
    if entry.undone_by:
        return f"{speaker_of(entry, people)} spoke"
    words = " ".join(entry.speech.text.split())
    start = words if len(words) <= length else words[:length].rstrip() + "…"
    return f"{speaker_of(entry, people)}: “{plain(start)}”"
