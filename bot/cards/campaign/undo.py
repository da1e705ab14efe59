"""The card for an undo."""

from bot.cards.kit.changes import change_lines, missed_lines
from bot.cards.kit.parts import Card, Reply
from bot.cards.kit.text import dotted, fitted, footer, lines, name_of, plain, plural
from engine.actions.campaign.undoing import Undone


def undone(result: Undone) -> Reply:
    entry, people, target = result.report.entry, result.report.people, result.target
    hidden = entry.audience != "all"
    text = lines(
        dotted(
            f"↩️ **Undid #{target.number}**",
            name_of(result.report.character) if result.report.character else None,
            plain(target.title),
        ),
        f"…and the {plural(result.revisions, 'change')} made to it." if result.revisions else None,
        f"Roll #{target.parent} stands as it was before." if target.kind == "revision" else None,
        fitted(change_lines(entry.changes, people, entry.character, behind_screen=hidden), 2000),
        fitted(missed_lines(result.missed, people, behind_screen=hidden), 1400),
        footer(entry),
    )
    return Reply(Card([text]), private=hidden)
