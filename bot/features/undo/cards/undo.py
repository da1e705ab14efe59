"""The card for an undo, or for its Redo."""

from bot.features.undo.ids import Redo
from bot.kit.changes import change_lines, missed_lines
from bot.kit.parts import Button, Card
from bot.kit.text import dotted, fitted, footer, lines, name_of, plain, plural, when
from engine.actions.journal.notes import is_of_a_note
from engine.actions.undo.undoing import Undone
from engine.records.entry import REDO


def undo_card(result: Undone) -> Card:
    entry, people, target = result.report.entry, result.report.people, result.target
    is_redo = entry.title == REDO
    text = lines(
        dotted(
            f"↪️ **Put back #{target.number}**" if is_redo else f"↩️ **Undid #{target.number}**",
            name_of(result.report.character) if result.report.character else None,
            plain(target.title),
            when(is_of_a_note(target), plain(target.note)),
        ),
        when(result.rolls, f"…and the {plural(result.rolls, 'roll')} made with it."),
        f"…and the {plural(result.revisions, 'change')} made to it." if result.revisions else None,
        when(result.later, f"…and {plural(result.later, 'later entry', 'later entries')} with it."),
        when(target.kind == "revision" and not is_redo, f"Roll #{target.parent} stands as it was before."),
        when(result.left, f"Out of the Count: {fitted(map(name_of, result.left), 300, ', ')}"),
        fitted(change_lines(entry.changes, people, entry.character), 1700),
        fitted(missed_lines(result.missed, people), 1400),
        when(result.lost_a_picture, "The picture did not come back: it is no longer stored. `/journal` adds it again."),
        footer(entry),
    )
    return Card([text, None if is_redo else [Button("Redo", Redo(entry.number))]], shows=entry.number)
