"""The card for an action whose result is a list of changes."""

from bot.cards.changes import change_lines
from bot.cards.parts import Card, Reply, Tone
from bot.cards.text import dotted, fitted, footer, lines, name_of, plain, quote
from engine.actions.table import Report


def report_card(report: Report, tone: Tone = Tone.PLAIN) -> Card:
    entry, who = report.entry, report.character
    told = change_lines(entry.changes, report.people, entry.character, behind_screen=entry.audience == "gm")
    heading = dotted(name_of(who) if who else None, plain(entry.title) if who else f"**{plain(entry.title)}**")
    body = fitted([*told, *map(plain, report.remarks)])
    return Card([lines(heading, quote(entry.note), body, footer(entry))], tone)


def reported(report: Report) -> Reply:
    return Reply(report_card(report), private=report.entry.audience != "all")
