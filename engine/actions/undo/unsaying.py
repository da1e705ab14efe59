"""Take back one's own speech. Nothing rests on it, so this needs no GM."""

from dataclasses import dataclass

from engine.actions.by_post.speaking import VOICE_LABELS
from engine.errors import Refusal
from engine.records.entry import UNDO, Audience
from engine.store.cards import postings
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.permissions import ANYONE, OWNER, action, query
from engine.table.table import Table


@dataclass(frozen=True)
class Unsaid:
    """Words that were taken back, for their speaker to mend."""

    text: str
    speaker: int | str | None  # as `speaking.say` takes it
    audience: Audience = "roller"


@action(OWNER)
def take_back(table: Table, number: int) -> Unsaid:
    """Undo something that the actor said, whoever they spoke as."""
    entry = table.rows.get(ENTRIES, number)
    if entry is None or entry.kind != "speech":
        raise Refusal("Those words have been deleted.")
    access.require_owner(table, entry.actor_id, "Those are another's words. Only they or a GM can take them back.")
    if entry.undone_by:
        raise Refusal(f"#{number} was already taken back, by #{entry.undone_by}.")
    entry.undone_by = table.ledger.entry_number
    table.undone.append(number)
    table.log(UNDO, table.person(entry.character), kind="undo", parent=number)
    return Unsaid(entry.speech.text, VOICE_LABELS.get(entry.speech.voice, entry.character))


@query(ANYONE)
def own_speech_on(table: Table, message_id: int) -> int | None:
    """Return the number of the entry whose card this message is, if it is something that the actor said."""
    entry = table.rows.get(ENTRIES, postings.entry_posted_as(table.rows, message_id))
    return entry.number if entry and entry.kind == "speech" and entry.actor_id == table.actor.user_id else None
