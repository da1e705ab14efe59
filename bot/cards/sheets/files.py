"""Cards for a character's import and export."""

import re

from bot.cards.kit.changes import change_lines
from bot.cards.kit.parts import Card, Tone, Upload
from bot.cards.kit.questions import confirmation, held_file
from bot.cards.kit.replies import Presenter, private_with_notice
from bot.cards.kit.text import dotted, fitted, footer, lines, name_of, plain, small, track_gauge, when
from bot.cards.sheets.sheet import sheet_card
from bot.ids.sheets import ImportCharacters
from engine.actions.sheets.character_files import Imported, WouldReplace
from engine.errors import listed, quoted
from engine.queries.sheets import SheetView
from engine.records.changes import FieldChange
from engine.records.character import Character
from engine.rules.sheets.tracks import SHEET_TRACKS
from engine.text.sheet_draft import sheet_text


def _summary(character: Character) -> str:
    ranks = sheet_text("", character.sheet, {}).splitlines()[1:]
    tracks = (track_gauge(character, each) for each in SHEET_TRACKS)
    return lines(
        dotted(name_of(character), when(character.npc, "NPC"), plain(", ".join(ranks))), small(dotted(*tracks))
    )


def characters_imported(url: str, npc: bool) -> Presenter[Imported | WouldReplace]:
    def for_the_importer(result: Imported | WouldReplace) -> Card:
        if isinstance(result, Imported):
            return _what_was_read(result)
        question = f"This replaces the sheet of **{plain(listed(result.names, 'and'))}**. Tracks are kept."
        return confirmation(question, ImportCharacters(npc), held_file(url))

    return private_with_notice(for_the_importer, _announcement, if_secret=for_the_importer)


def _what_was_read(result: Imported) -> Card:
    found = result.characters
    ignored = when(result.ignored, f"Ignored: {plain(listed(map(quoted, result.ignored), 'and', most=20))}.")
    if len(found) == 1:
        return sheet_card(SheetView(found[0], with_memories=True), heading=small("Imported"), footnote=ignored)
    return Card([f"### Imported {len(found)} characters", fitted(map(_summary, found), 2800), ignored], Tone.GOOD)


def _announcement(result: Imported | WouldReplace) -> Card:
    assert isinstance(result, Imported)
    entry = result.report.entry
    new = {each.character for each in entry.changes if isinstance(each, FieldChange)}
    edits = change_lines((each for each in entry.changes if each.character not in new), result.report.people)
    told = fitted([*(_summary(each) for each in result.characters if each.number in new), *edits], 3400)
    return Card([lines("**Imported**", told, footer(entry))], shows=entry.number)


def character_exported(exported: tuple[Character, bytes]) -> Card:
    character, data = exported
    stem = re.sub(r"[^a-z0-9]+", "-", character.name.lower()).strip("-") or "character"
    return Card(
        [f"{name_of(character)}, with their Memories. `/character import` reads it.", Upload(f"{stem}.json", data)]
    )
