"""Cards for imports, exports and deletion."""

import re

from bot.cards.changes import change_lines
from bot.cards.characters import confirmation
from bot.cards.parts import Card, Kept, Reply, Tone, Upload, private, replacing
from bot.cards.sheet import sheet_card
from bot.cards.text import dotted, fitted, footer, lines, name_of, plain, plural, small, track_gauge
from bot.cards.verbs import Verb, do
from engine.actions.campaign_data import Restored, Size
from engine.actions.character_files import Imported, WouldReplace
from engine.actions.viewing import SheetView
from engine.errors import listed, quoted
from engine.records.changes import FieldChange
from engine.records.character import Character
from engine.rules.tracks import SHEET_TRACKS
from engine.text.sheet_draft import sheet_text

FILE_SLOT = 101


def _held(url: str) -> Kept:
    return Kept(FILE_SLOT, "The file, which is read again when you confirm:", url)


def _summary(character: Character) -> str:
    ranks = sheet_text("", character.sheet, {}).splitlines()[1:]
    tracks = (track_gauge(character, each) for each in SHEET_TRACKS)
    return lines(dotted(name_of(character), "NPC" * character.npc, plain(", ".join(ranks))), small(dotted(*tracks)))


def characters_imported(result: Imported | WouldReplace, url: str, npc: bool) -> Reply:
    if isinstance(result, WouldReplace):
        question = f"This replaces the sheet of **{plain(listed(result.names, 'and'))}**. Tracks are kept."
        return confirmation(question, do(Verb.IMPORT_CHARACTERS, npc), _held(url))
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


def campaign_exported(exported: tuple[str, bytes]) -> Reply:
    return private(
        Card(
            [
                "The campaign, with every secret in it. `/gm import` restores it, here or in another server.",
                Upload(*exported),
            ]
        )
    )


def _size(size: Size) -> str:
    return f"{plural(size.characters, 'character')} and {plural(size.entries, 'log entry', 'log entries')}"


def campaign_imported(result: Restored, url: str) -> Reply:
    if not result.replaced:
        question = (
            f"This replaces the campaign here, with its {_size(result.size)}. It can't be undone: `/gm export` first."
        )
        return confirmation(question, do(Verb.IMPORT_CAMPAIGN), _held(url))
    return replacing(
        Card([f"Restored {_size(result.size)}."], Tone.GOOD),
        Card(["**A GM has restored the campaign from a file.** Older cards no longer work."]),
    )


def confirm_erasure(size: Size) -> Reply:
    question = (
        f"Erase this server's campaign: {_size(size)}, the pool and the settings? It can't be undone: "
        "`/gm export` first."
    )
    return confirmation(question, do(Verb.ERASE))


def erased(_: None) -> Reply:
    return replacing(Card(["Erased."]), Card(["**A GM has erased this server's campaign.**"], Tone.DIRE))


def confirm_forgetting(everywhere: bool) -> Reply:
    where = "every server" if everywhere else "this server"
    question = (
        f"Delete your characters and their log entries in **{where}**, and take your name off the rest? "
        "It can't be undone."
    )
    return confirmation(question, do(Verb.FORGET, everywhere))


def forgotten() -> Reply:
    return replacing(Card(["You are forgotten. Messages already posted in Discord stay until someone deletes them."]))
