"""Cards for a character's import and export."""

import re
from collections.abc import Iterator

from bot.features.characters.cards.sheet import sheet_card
from bot.features.characters.ids import ImportCharacters
from bot.kit.changes import change_lines, condition_text
from bot.kit.parts import Card, Tone, Upload
from bot.kit.questions import confirmation, held_file
from bot.kit.replies import Presenter, private_with_notice
from bot.kit.text import WARNING, dotted, fitted, footer, lines, name_of, plain, small, track_gauge, when
from engine.actions.characters.character_files import Imported, Outdated, Preview, WouldReplace
from engine.actions.characters.sheets import SheetView
from engine.errors import listed, quoted
from engine.files.characters import CharacterFile
from engine.records.changes import FieldChange, SheetChange
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import SHEET_TRACKS
from engine.text.sheet_draft import sheet_text
from engine.text.sheet_syntax.fields import TRACKS
from engine.text.tidy import loose_key


def _summary(character: Character) -> str:
    """Sum up a character for the table, without Notes or any Memory's text."""
    ranks = sheet_text("", character.sheet, {}).splitlines()[1:]
    tracks = (track_gauge(character, each) for each in SHEET_TRACKS if each.is_gauge or character.value(each))
    return lines(
        dotted(name_of(character), when(character.npc, "NPC"), fitted(map(plain, ranks), 1800, ", ")),
        small(dotted(*tracks)),
        small(fitted(_marks_of_play(character), 1000, " · ")),
    )


def _marks_of_play(character: Character) -> Iterator[str]:
    """Describe what play has left on a character besides tracks, such as burnt Memories and conditions."""
    for pillar, memory in character.memories.items():
        if memory.burnt or memory.sparked:
            yield f"{pillar} is {'burnt' if memory.burnt else 'Sparked'}"
    if character.owed:
        yield f"Memories owed: {character.owed}"
    if character.reacted or character.reaction:
        yield f"{character.reaction} is ready" if character.reaction else "Reaction used"
    if character.resonance:
        yield f"Resonance: {plain(character.resonance)}"
    yield from map(condition_text, character.conditions)


def characters_imported(file: CharacterFile, url: str, npc: bool) -> Presenter[Imported | WouldReplace]:
    """Present an import: the question if it needs a Confirm, or else what was read."""

    def for_the_importer(result: Imported | WouldReplace) -> Card:
        if isinstance(result, Imported):
            return _what_was_read(result)
        return confirmation(_question(file, result), ImportCharacters(npc, result.code), held_file(url))

    return private_with_notice(for_the_importer, _announcement, if_secret=for_the_importer)


def asked_again(file: CharacterFile, url: str, npc: bool, outdated: Outdated) -> Card:
    """Ask for Confirm again, because a character changed after the first question."""
    question = _question(file, outdated.question, WARNING + plain(str(outdated)))
    return confirmation(question, ImportCharacters(npc, outdated.question.code), held_file(url))


def _question(file: CharacterFile, result: WouldReplace, warning: str = "") -> str:
    names, sheets = plain(listed(result.names, "and", most=5)), plain(listed(map(quoted, file.worksheets), "and", 5))
    slips = (f"{quoted(heading)} (did you mean {meant}?)" for heading, meant in file.slips.items())
    opening = lines(
        warning,
        when(
            file.slips,
            f"**Are these mistyped?** {plain(listed(slips, 'and', most=5))}\n"
            "Confirm leaves them out. To keep them, cancel and correct the file.",
        ),
        when(
            file.unsure_words,
            f"**Do these read right?** {plain(listed(map(quoted, file.unsure_words), 'and', most=8))}\n"
            "The file is not UTF-8, so I read it as Windows-1252. If they are wrong, cancel and save it as UTF-8.",
        ),
        when(len(file.worksheets) > 1, f"There are characters on sheets {sheets}. Hide a sheet to leave it out."),
        when(names, f"This replaces the entries below for **{names}**. The rest stays, and tracks fit the new sheet."),
    )
    ignored = _ignored(file.ignored, most=5)
    changes_first = sorted(result.previews, key=lambda each: each.before is None)
    told = fitted((line for each in changes_first for line in _preview(each)), 3400 - len(opening) - len(ignored))
    return lines(opening, told, ignored)


def _preview(preview: Preview) -> Iterator[str]:
    """Describe what an import would change on one character. Only its importer sees this, so it can quote Memories."""
    before, after = preview.before, preview.after
    if before is None:
        yield f"New: {_summary(after)}"
        return
    rewritten = [each for each in Pillar if before.memory(each).text != after.memory(each).text]
    moved = [each for each in TRACKS.values() if before.value(each) != after.value(each)]
    same = before.sheet == after.sheet and before.notes == after.notes and not rewritten and not moved
    yield dotted(name_of(before), when(before.npc, "NPC"), when(same, "no change"))
    if before.sheet != after.sheet:
        change = SheetChange(character=before.number, before=before.sheet, after=after.sheet)
        for line in change_lines([change], {before.number: before}, about=before.number):
            yield fitted(line.split(", "), 1500, ", ")
    for pillar in rewritten:
        old, new = before.memory(pillar).text, after.memory(pillar).text
        yield f"{pillar}: {plain(old) or 'none'} → {plain(new) or 'none'}"
    if before.notes != after.notes:
        yield f"Notes: {_opening_of(before.notes)} → {_opening_of(after.notes)}"
    if moved:
        yield ", ".join(f"{each.label} {before.value(each)} → {after.value(each)}" for each in moved)
    if preview.exported:
        yield from _not_taken(before, preview.exported)


def _opening_of(notes: str) -> str:
    return plain(quoted(notes)) if notes else "none"


def _not_taken(character: Character, exported: Character) -> Iterator[str]:
    """List where the file's tracks and marks of play differ from the character's, which an import keeps."""
    tracks = [each for each in SHEET_TRACKS if character.value(each) != exported.value(each)]
    marks_here, marks_there = list(_marks_of_play(character)), list(_marks_of_play(exported))
    here = [track_gauge(character, each) for each in tracks] + [each for each in marks_here if each not in marks_there]
    there = [track_gauge(exported, each) for each in tracks] + [each for each in marks_there if each not in marks_here]
    if here:
        yield f"Kept from play: {fitted(here, 500, ' · ')}"
    if there:
        yield f"Not taken from the file: {fitted(there, 500, ' · ')}"
    if here or there:
        yield small("To go back to the file entirely, delete the character and then import it.")


def _ignored(ignored: list[str], most: int) -> str:
    return when(ignored, f"Ignored: {plain(listed(map(quoted, ignored), 'and', most=most))}.")


def _what_was_read(result: Imported) -> Card:
    found, ignored = result.characters, _ignored(result.ignored, most=20)
    footnote = lines(fitted(map(plain, result.report.remarks), 600), ignored)
    if len(found) == 1:
        view = SheetView(found[0], with_memories=True, book=result.report.book)
        return sheet_card(view, heading=small("Imported"), footnote=footnote)
    return Card(
        [f"### Imported {len(found)} characters", fitted(map(_summary, found), 3400 - len(footnote)), footnote],
        Tone.GOOD,
    )


def _announcement(result: Imported | WouldReplace) -> Card:
    assert isinstance(result, Imported)
    entry = result.report.entry
    new = {each.character for each in entry.changes if isinstance(each, FieldChange) and each.field == "deleted"}
    edits = change_lines((each for each in entry.changes if each.character not in new), result.report.people)
    told = fitted([*(_summary(each) for each in result.characters if each.number in new), *edits], 3400)
    return Card([lines("**Imported**", told, footer(entry))], shows=entry.number)


def character_exported(exported: tuple[Character, bytes]) -> Card:
    """The card that carries a character's export, under a file name that is plain ASCII."""
    character, data = exported
    words = (loose_key(word) for word in re.split(r"[\s\-_/.,]+", character.name))
    stem = "-".join(word for word in words if word.isascii() and word.isalnum()) or "character"
    return Card(
        [f"{name_of(character)}, with their Memories. `/character import` reads it.", Upload(f"{stem}.json", data)]
    )
