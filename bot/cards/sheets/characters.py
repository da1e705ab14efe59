"""Cards and forms for making, listing and deleting characters."""

from dataclasses import replace

from bot.cards.kit.parts import Button, Card, Field, Form, Reply, StoredText, Tone, private, replacing
from bot.cards.kit.questions import confirmation
from bot.cards.kit.reports import report_card
from bot.cards.kit.text import dotted, footer, lines, mention, name_of, paged, plain, small
from bot.cards.kit.verbs import Command, Verb, do
from bot.cards.sheets.sheet import sheet_card
from engine.queries.sheets import Roster, SheetView
from engine.records.character import Character
from engine.table.table import Report

ROSTER_PAGE = 20
DRAFT_SLOT = 101
FORM_LENGTH = 3400  # leaves room on the card that holds a refused draft
EXAMPLE = "IRON 2, GRIT 3, QUICK 3, SAVVY 2, SWAY 1, ECHO 2\nBallistics 3 (Revolvers), Awareness 2, Stealth 1"


def sheet_form(args: tuple[str, ...], text: str = "") -> Form:
    hint = "Ranks, and if you like: Weapon, Armor, Scar, Root, Drive, Anchor, Secret"
    value = text if len(text) <= FORM_LENGTH else ""
    sheet = Field("sheet", "Sheet", hint, value, EXAMPLE, max_length=FORM_LENGTH, required=True)
    return Form("Edit the sheet" if args[0] == "edit" else "New character", Command(Verb.SHEET_FORM, args), [sheet])


def refused_draft(reason: str, args: tuple[str, ...], text: str) -> Reply:
    retry = Button("Fix it", Command(Verb.SHEET_RETRY, args), "primary")
    return replacing(Card([f"⚠️ {plain(reason)}", StoredText(DRAFT_SLOT, "You typed:", text), [retry]], Tone.BAD))


def created(report: Report) -> Reply:
    character = report.character
    assert character
    announcement = sheet_card(
        SheetView(character, with_memories=False), heading=small("New character"), footnote=footer(report.entry)
    )
    return _saved(report, replace(announcement, shows=report.entry.number))


def edited(report: Report) -> Reply:
    return _saved(report, report_card(replace(report, remarks=())))


def _saved(report: Report, announcement: Card) -> Reply:
    """The typed sheet may hold secrets, so the command is answered privately and the table is told apart."""
    character, remarks = report.character, lines(*map(plain, report.remarks))
    assert character
    if character.npc:
        return replacing(
            sheet_card(SheetView(character, with_memories=True), footnote=lines(remarks, footer(report.entry)))
        )
    return replacing(
        Card([lines(f"{name_of(character)} is saved. Try `/roll` or `/sheet`.", remarks)], Tone.GOOD), announcement
    )


def now_playing(character: Character) -> Reply:
    return private(Card([f"You are now playing {name_of(character)}."]))


def roster_card(roster: Roster, page: int = 0) -> Card:
    shown, turners = paged(roster.listings, page, ROSTER_PAGE, Verb.ROSTER)
    rows = (
        dotted(
            f"**{plain(each.name)}**",
            "NPC" if each.npc else mention(each.owner_id),
            "active" if each.number == roster.active else None,
        )
        for each in shown
    )
    return Card(["### Characters", lines(*rows) or "None yet. Make one with `/character create`.", turners])


def confirm_deletion(character: Character) -> Reply:
    return confirmation(
        f"Delete {name_of(character)}? A GM can bring them back with `/gm undo`.", do(Verb.DELETE, character.number)
    )


def deleted(report: Report) -> Reply:
    card = report_card(report)
    if report.entry.audience == "gm":
        return replacing(card)
    return replacing(Card([f"{name_of(report.character)} is deleted."]), card)
