"""Speech: its public card, its speaker's receipt, and the form that writes it."""

from bot.features.by_post.ids import SubmitSpeech, TakeBack
from bot.features.characters.ids import OpenSpeechForm
from bot.kit.parts import Block, Button, Card, Field, Form, Reply, StoredText, Tone, Upload
from bot.kit.speech import quoted_words, speaker_of
from bot.kit.text import WARNING, dotted, footer, lines, plain, portrait_of, small, when
from engine import limits
from engine.actions.by_post.speaking import VOICE_LABELS, Said
from engine.table.access import Named
from engine.table.secrecy import Seen
from engine.table.table import Report
from engine.text.tidy import one_line

WORDS_SLOT = 101
MOST_HELD = 3300  # characters of a post that a card can hold beside a refusal
_LONGEST_NAME = limits.NAME + len(" (NPC)")


def speech_card(report: Report) -> Card:
    """Show who spoke and their words, which are all inside one quote, so that none can pass for the bot's own."""
    entry = report.entry
    speaker = speaker_of(entry, report.people)
    if entry.undone_by:
        return Card([lines(f"↩️ **Taken back** · {speaker}", footer(entry, f"undone by #{entry.undone_by}"))], Tone.BAD)
    is_narration = entry.speech.voice == "narrator"
    return Card(
        [f"{'📜' if is_narration else '💬'} {speaker}\n{quoted_words(entry)}", footer(entry)],
        Tone.PLAIN if entry.speech.voice == "character" else Tone.VEIL,
        shows=entry.number,
        portrait=portrait_of(report.character),
    )


def said(seen: Seen[Said], named: Named) -> Reply:
    """Answer in private and post the speech by itself.

    Discord shows everyone the options behind a public reply. They could name a hidden fighter, and would keep the
    words readable after they had been taken back.
    """
    report = seen.by_actor.report
    entry = report.entry
    text = lines(
        dotted(f"Said as {speaker_of(entry, report.people)}", f"#{entry.number}"),
        small(when(seen.by_actor.introduced, "The table knows that name from now on.")),
        small(when(entry.speech.voice == "unseen", "Nobody is told who spoke, and a hidden fighter stays hidden.")),
    )
    # A hidden fighter's name is kept for the form, since they may be in sight by then.
    speaker = entry.character or named or VOICE_LABELS[entry.speech.voice]
    buttons = [Button("Say more", _opener(speaker)), Button("Take back", TakeBack(entry.number))]
    return Reply(Card([text, buttons]), private=True, notices=[speech_card(seen.by_table.report)])


def refusal_card(reason: str, text: str, named: Named) -> Card:
    """Say why something was not said, and give the words back."""
    return Card([WARNING + plain(reason), *given_back(text, named)], Tone.DIRE)


def given_back(text: str, named: Named) -> list[Block]:
    """Hold a post on a private card for Edit, or attach it if it is too long for that."""
    text = text.encode(errors="replace").decode().strip()
    if len(text) > MOST_HELD:
        return [Upload("your-words.txt", text.encode())]
    held: list[Block] = [StoredText(WORDS_SLOT, "Your words", text)] if text else []
    return [*held, [Button("Edit", _opener(named), "primary")]]


def _opener(named: Named) -> OpenSpeechForm:
    if isinstance(named, int):
        return OpenSpeechForm(named)
    return OpenSpeechForm(None, one_line(named or "")[:_LONGEST_NAME])


def speech_form(opened: OpenSpeechForm, name: str | None, text: str) -> Form:
    """Ask for the words, and also for the speaker unless the control has their number. `name` is that character's."""
    words = Field(
        "text",
        "What is said",
        hint=f"Everyone in the channel reads it. Up to {limits.SPEECH:,} characters.",
        value=text,
        max_length=max(limits.SPEECH, len(text)),
        required=True,
    )
    who = Field("character", "Who speaks", hint="If not your active character", value=opened.name, max_length=100)
    title = f"Speak as {name}" if name else "Speak"
    return Form(title, SubmitSpeech(opened.character), [words] if opened.character else [words, who])
