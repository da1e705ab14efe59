"""Cards and forms for making, listing and deleting characters."""

from dataclasses import replace

from bot.cards.kit.parts import Button, Card, Field, Form, Reply, StoredText, Tone
from bot.cards.kit.questions import confirmation
from bot.cards.kit.replies import Presenter, private_with_notice, replacing
from bot.cards.kit.reports import report_card
from bot.cards.kit.text import dotted, footer, lines, mention, name_of, paged, plain, small
from bot.cards.sheets.sheet import sheet_card
from bot.ids.sheets import DeleteCharacter, RetrySheet, SaveSheet, SheetTarget, TurnRoster
from engine.queries.sheets import Roster, SheetView
from engine.records.character import Character
from engine.table.table import Report

ROSTER_PAGE = 20
DRAFT_SLOT = 101
FORM_LENGTH = 3400  # leaves room on the card that holds a refused draft
EXAMPLE = "IRON 2, GRIT 3, QUICK 3, SAVVY 2, SWAY 1, ECHO 2\nBallistics 3 (Revolvers), Awareness 2, Stealth 1"


def sheet_form(target: SheetTarget, text: str = "") -> Form:
    hint = "Ranks, and if you like: Weapon, Armor, Scar, Root, Drive, Anchor, Secret"
    value = text if len(text) <= FORM_LENGTH else ""
    sheet = Field("sheet", "Sheet", hint, value, EXAMPLE, max_length=FORM_LENGTH, required=True)
    return Form("Edit the sheet" if target.kind == "edit" else "New character", SaveSheet(target), [sheet])


def refused_draft(reason: str, target: SheetTarget, text: str) -> Reply:
    retry = Button("Fix it", RetrySheet(target), "primary")
    return replacing(Card([f"⚠️ {plain(reason)}", StoredText(DRAFT_SLOT, "You typed:", text), [retry]], Tone.BAD))


def _new_character(report: Report) -> Card:
    assert report.character
    view = SheetView(report.character, with_memories=False)
    return replace(
        sheet_card(view, heading=small("New character"), footnote=footer(report.entry)), shows=report.entry.number
    )


def _edit(report: Report) -> Card:
    return report_card(replace(report, remarks=()))


def _receipt(report: Report) -> Card:
    return Card(
        [lines(f"{name_of(report.character)} is saved. Try `/roll` or `/sheet`.", *map(plain, report.remarks))],
        Tone.GOOD,
    )


def _saved_npc(report: Report) -> Card:
    assert report.character
    footnote = lines(*map(plain, report.remarks), footer(report.entry))
    return sheet_card(SheetView(report.character, with_memories=True), footnote=footnote)


# The typed sheet may hold secrets, so the command is answered privately and the table is told apart.
created = private_with_notice(_receipt, _new_character, if_secret=_saved_npc)
edited = private_with_notice(_receipt, _edit, if_secret=_saved_npc)


def now_playing(character: Character) -> Card:
    return Card([f"You are now playing {name_of(character)}."])


def roster_card(roster: Roster, page: int = 0) -> Card:
    shown, turners = paged(roster.listings, page, ROSTER_PAGE, TurnRoster)
    rows = (
        dotted(
            f"**{plain(each.name)}**",
            "NPC" if each.npc else mention(each.owner_id),
            "active" if each.number == roster.active else None,
        )
        for each in shown
    )
    return Card(["### Characters", lines(*rows) or "None yet. Make one with `/character create`.", turners])


def confirm_deletion(character: Character) -> Card:
    return confirmation(
        f"Delete {name_of(character)}? A GM can bring them back with `/gm undo`.", DeleteCharacter(character.number)
    )


deleted: Presenter[Report] = private_with_notice(
    lambda report: Card([f"{name_of(report.character)} is deleted."]), report_card
)
