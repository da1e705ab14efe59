"""Cards for a character's import and export."""

import re

from bot.cards.kit.changes import change_lines
from bot.cards.kit.parts import Card, Reply, Tone, Upload, private, replacing
from bot.cards.kit.questions import confirmation, held_file
from bot.cards.kit.text import dotted, fitted, footer, lines, name_of, plain, small, track_gauge
from bot.cards.kit.verbs import Verb, do
from bot.cards.sheets.sheet import sheet_card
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
    return lines(dotted(name_of(character), "NPC" * character.npc, plain(", ".join(ranks))), small(dotted(*tracks)))


def characters_imported(result: Imported | WouldReplace, url: str, npc: bool) -> Reply:
    if isinstance(result, WouldReplace):
        question = f"This replaces the sheet of **{plain(listed(result.names, 'and'))}**. Tracks are kept."
        return confirmation(question, do(Verb.IMPORT_CHARACTERS, npc), held_file(url))
    entry, found = result.report.entry, result.characters
    ignored = f"Ignored: {plain(listed(map(quoted, result.ignored), 'and', most=20))}." if result.ignored else None
    if len(found) == 1:
        card = sheet_card(SheetView(found[0], with_memories=True), heading=small("Imported"), footnote=ignored)
    else:
        card = Card([f"### Imported {len(found)} characters", fitted(map(_summary, found), 2800), ignored], Tone.GOOD)
    if entry.audience != "all":
        return replacing(card)
    new = {each.character for each in entry.changes if isinstance(each, FieldChange)}
    edits = change_lines((each for each in entry.changes if each.character not in new), result.report.people)
    told = fitted([*(_summary(each) for each in found if each.number in new and not each.npc), *edits], 3400)
    return replacing(card, Card([lines("**Imported**", told, footer(entry))], shows=entry.number))


def character_exported(exported: tuple[Character, bytes]) -> Reply:
    character, data = exported
    stem = re.sub(r"[^a-z0-9]+", "-", character.name.lower()).strip("-") or "character"
    return private(
        Card(
            [f"{name_of(character)}, with their Memories. `/character import` reads it.", Upload(f"{stem}.json", data)]
        )
    )
