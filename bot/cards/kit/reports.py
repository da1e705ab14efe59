"""The card for an action whose result is a list of changes."""

from bot.cards.kit.changes import change_lines, own_doing
from bot.cards.kit.parts import Button, Card, Reply, Tone
from bot.cards.kit.text import dotted, fitted, footer, lines, name_of, plain, quote
from bot.cards.kit.verbs import Verb, do
from engine.rules.sheets.tracks import Track
from engine.table.table import Report


def burn_button(character: int) -> Button:
    return Button("Burn a Memory", do(Verb.BURN_MENU, character), "danger")


def report_card(report: Report, tone: Tone = Tone.PLAIN) -> Card:
    entry, who = report.entry, report.character
    told = change_lines(own_doing(entry.changes), report.people, entry.character, behind_screen=entry.audience == "gm")
    heading = dotted(name_of(who), plain(entry.title)) if who else f"**{plain(entry.title)}**"
    body = lines(fitted(told, 2400), *map(plain, report.remarks), footer(entry))
    owes = who and who.owed and any(getattr(change, "track", None) is Track.OWED for change in entry.changes)
    if entry.undone_by:
        return Card([lines(f"↩️ **Undone** · ~~{heading}~~", footer(entry, f"undone by #{entry.undone_by}"))], Tone.BAD)
    burn = [burn_button(who.number)] if who and owes else None
    return Card([lines(heading, quote(entry.note)), body, burn], tone, shows=entry.number)


def reported(report: Report) -> Reply:
    return Reply(report_card(report), private=report.entry.audience != "all")
