"""The card for an undo."""

from bot.cards.kit.changes import change_lines, missed_lines
from bot.cards.kit.parts import Card
from bot.cards.kit.text import dotted, fitted, footer, lines, name_of, plain, plural, when
from engine.actions.campaign.undoing import Undone


def undo_card(result: Undone) -> Card:
    entry, people, target = result.report.entry, result.report.people, result.target
    text = lines(
        dotted(
            f"↩️ **Undid #{target.number}**",
            name_of(result.report.character) if result.report.character else None,
            plain(target.title),
        ),
        when(result.rolls, f"…and the {plural(result.rolls, 'roll')} made with it."),
        f"…and the {plural(result.revisions, 'change')} made to it." if result.revisions else None,
        f"Roll #{target.parent} stands as it was before." if target.kind == "revision" else None,
        when(result.count_stays, "A later action stands, so the clock and every Tick stay as they are."),
        fitted(change_lines(entry.changes, people, entry.character), 2000),
        fitted(missed_lines(result.missed, people), 1400),
        footer(entry),
    )
    return Card([text])
