"""The card for an action whose result is a list of changes."""

from bot.cards.kit.changes import change_lines, own_doing
from bot.cards.kit.parts import Button, Card, Tone
from bot.cards.kit.replies import openly
from bot.cards.kit.text import dotted, fitted, footer, lines, name_of, plain, quote
from bot.ids.sheets import OpenBurnMenu
from engine.table.table import Report


def burn_button(character: int) -> Button:
    return Button("Burn a Memory", OpenBurnMenu(character), "danger")


def report_card(report: Report, tone: Tone = Tone.PLAIN) -> Card:
    entry, who = report.entry, report.character
    told = change_lines(own_doing(entry.changes), report.people, entry.character)
    heading = dotted(name_of(who), plain(entry.title)) if who else f"**{plain(entry.title)}**"
    body = lines(fitted(told, 2400), *map(plain, report.remarks), footer(entry))
    if entry.undone_by and entry.kind == "undo":
        return Card([lines(f"~~Undid #{entry.parent}~~", footer(entry, f"put back by #{entry.undone_by}"))], Tone.BAD)
    if entry.undone_by:
        return Card([lines(f"↩️ **Undone** · ~~{heading}~~", footer(entry, f"undone by #{entry.undone_by}"))], Tone.BAD)
    burn = [burn_button(who.number)] if who and report.owes else None
    return Card([lines(heading, quote(entry.note)), body, burn], tone, shows=entry.number)


reported = openly(report_card)
