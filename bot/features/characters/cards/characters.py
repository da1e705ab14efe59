"""Cards for making, listing and deleting characters."""

from dataclasses import replace

from bot.features.characters.cards.sheet import sheet_card
from bot.features.characters.ids import BackToSheet, DeleteCharacter, PickCharacter, TurnRoster
from bot.kit.parts import MENU_SIZE, Button, Card, Menu, Option, Tone
from bot.kit.questions import confirmation
from bot.kit.replies import Presenter, private_with_notice
from bot.kit.reports import report_card
from bot.kit.text import dotted, footer, lines, mention, name_of, paged, plain, small
from engine.actions.characters.sheets import Roster, SheetView
from engine.records.character import Character
from engine.table.table import Report

ROSTER_PAGE = 20


def _new_character(report: Report) -> Card:
    assert report.character
    view = SheetView(report.character, with_memories=False)
    return replace(
        sheet_card(view, heading=small("New character"), footnote=footer(report.entry)), shows=report.entry.number
    )


def _edit(report: Report) -> Card:
    return report_card(replace(report, remarks=()))


def _receipt(report: Report) -> Card:
    assert report.character
    text = lines(f"{name_of(report.character)} is saved, and plays from `/sheet`.", *map(plain, report.remarks))
    return Card([text, [Button("Open the sheet", BackToSheet(report.character.number), "primary")]], Tone.GOOD)


def _saved_npc(report: Report) -> Card:
    assert report.character
    footnote = lines(*map(plain, report.remarks), footer(report.entry))
    return sheet_card(SheetView(report.character, with_memories=True, book=report.book), footnote=footnote)


# The typed sheet may hold secrets, so the command is answered privately and the table is told apart.
created = private_with_notice(_receipt, _new_character, if_secret=_saved_npc)
edited = private_with_notice(_receipt, _edit, if_secret=_saved_npc)


def now_playing(character: Character) -> Card:
    return Card([f"You are now playing {name_of(character)}."])


def switched(view: SheetView, active: int | None) -> Card:
    """The sheet of the character that was just picked. In a channel's cast or fight, another may still be `active`."""
    caveat = small("Another of yours is in this channel's scene or fight, and stays active here.")
    return sheet_card(view, footnote=None if active == view.character.number else caveat)


def roster_card(roster: Roster, page: int = 0) -> Card:
    """One page of the campaign's characters, each with its player, and a menu of the reader's own."""
    shown, turners = paged(roster.listings, page, ROSTER_PAGE, TurnRoster)
    rows = (
        dotted(
            f"**{plain(each.name)}**",
            "NPC" if each.npc else mention(each.owner_id),
            "active" if each.number == roster.active else None,
        )
        for each in shown
    )
    own = [Option(each.name, str(each.number)) for each in roster.own[:MENU_SIZE]]
    menu = Menu("Play as…", PickCharacter(), own) if len(own) > 1 else None
    return Card(["### Characters", lines(*rows) or "None yet. Make one with `/character build`.", menu, turners])


def confirm_deletion(character: Character) -> Card:
    return confirmation(
        f"Delete {name_of(character)}? A GM can bring them back with `/gm undo`.", DeleteCharacter(character.number)
    )


deleted: Presenter[Report] = private_with_notice(
    lambda report: Card([f"{name_of(report.character)} is deleted."]), report_card
)
