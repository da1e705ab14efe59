"""The card for an action whose result is a list of changes."""

from bot.kit.changes import change_lines, own_doing
from bot.kit.ids import OpenBuilder, OpenBurnMenu
from bot.kit.parts import Button, Card, Tone
from bot.kit.plain_dice import track_dice_lines
from bot.kit.replies import openly
from bot.kit.text import dotted, fitted, footer, lines, name_of, plain, quote
from engine.records.entry import Entry
from engine.table.table import Report


def burn_button(character: int) -> Button:
    return Button("Burn a Memory", OpenBurnMenu(character), "danger")


def build_button() -> Button:
    return Button("Build a character", OpenBuilder(), "primary")


def undone_card(entry: Entry, heading: str) -> Card:
    """What is left of an undone entry's card. Any user's text in `heading` has been escaped."""
    return Card([lines(f"↩️ **Undone** · ~~{heading}~~", footer(entry, f"undone by #{entry.undone_by}"))], Tone.BAD)


def report_card(report: Report, tone: Tone = Tone.PLAIN) -> Card:
    """Show an entry's title and what it changed, struck out if it has been undone."""
    entry, who = report.entry, report.character
    heading = dotted(name_of(who), plain(entry.title)) if who else f"**{plain(entry.title)}**"
    if entry.undone_by and entry.kind == "undo":
        return Card([lines(f"~~Undid #{entry.parent}~~", footer(entry, f"put back by #{entry.undone_by}"))], Tone.BAD)
    if entry.undone_by:
        return undone_card(entry, heading)
    told = change_lines(own_doing(entry.changes), report.people, entry.character)
    dice = fitted(track_dice_lines(entry, report.people), 1000)
    body = lines(dice, fitted(told, 2400), *map(plain, report.remarks), footer(entry))
    burn = [burn_button(who.number)] if who and report.owes else None
    return Card([lines(heading, quote(entry.note)), body, burn], tone, shows=entry.number)


reported = openly(report_card)


def just_done(report: Report) -> str:
    """A short account of a change, to put on the private card that it was made from."""
    entry = report.entry
    told = change_lines(own_doing(entry.changes), report.people, entry.character)
    dice = fitted(track_dice_lines(entry, report.people), 500)
    return lines(f"**{plain(entry.title)}** · #{entry.number}", dice, fitted(told, 500))


def receipt(report: Report) -> Card:
    """A card with only `just_done`'s account of a change."""
    return Card([just_done(report)])
