"""Import and export characters."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine import limits
from engine.actions.characters import admission, secret_entries, sheet_changes, sheet_entries
from engine.errors import Refusal
from engine.files.characters import CharacterFile, Portable, write_character
from engine.records.character import Character
from engine.records.entry import Audience
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.starters import starter_remark
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.store.log import history
from engine.store.mapping import CHARACTERS
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, OWNER, action, query
from engine.table.table import Report, Table
from engine.text.gear import equipment
from engine.text.sheet_draft import SheetDraft
from engine.text.sheet_syntax.fields import NOTES
from engine.text.tidy import key


@dataclass(frozen=True)
class Imported:
    """The result of an import that was saved."""

    report: Report
    characters: list[Character]
    ignored: list[str]

    @property
    def audience(self) -> Audience:
        return self.report.audience


@dataclass(frozen=True)
class Preview:
    """One character before and after an import that is not yet saved."""

    before: Character | None  # None: a new character
    after: Character
    exported: Character | None = None  # an export's own state of play, which is not taken over an existing character


@dataclass(frozen=True)
class WouldReplace:
    """What an import would do, for the actor to confirm. `names` are the characters that it would change."""

    names: list[str]
    audience: Audience = "roller"
    previews: list[Preview] = field(default_factory=list)
    code: str = ""  # stands for what the previews show


class Outdated(Refusal):
    """The import would no longer do what was confirmed."""

    def __init__(self, question: WouldReplace) -> None:
        super().__init__("The characters have changed since you were asked, so nothing was imported.")
        self.question = question


@action(ANYONE)
def import_file(
    table: Table,
    file: CharacterFile,
    *,
    npc: bool = False,
    replace: bool = False,
    ask_first: bool = False,
    shown: str = "",
) -> Imported | WouldReplace:
    """Import a file's characters, or return a preview to confirm if `ask_first` is set or any already exists.

    With `replace`, an existing character is edited: what the file gives changes, and the rest stays. `shown` is the
    `code` of the preview that was confirmed, and `Outdated` is raised if it no longer holds.
    """
    existing, names = _existing(table, file, npc=npc), Counter(key(each.name) for each in file.characters)
    if twice := next((each for each in file.characters if names[key(each.name)] > 1), None):
        raise Refusal(f"The file has two characters called {twice.name}. Keep one.")
    sheets = {}
    for portable in file.characters:
        table.rows.pace()
        old = existing.get(portable.name)
        sheets[portable.name] = _checked_sheet(file, portable, old)
        if not (old.npc if old else npc or portable.npc):
            _require_within_a_players_limits(portable, sheets[portable.name], old)
    must_ask = ask_first or (existing and not replace)
    if must_ask or shown:
        previews = [
            _preview(table, file, each, existing.get(each.name), sheets[each.name], npc=npc) for each in file.characters
        ]
        question = WouldReplace(
            [each.name for each in existing.values()], previews=previews, code=_code(table, previews)
        )
        if must_ask:
            return question
        if question.code != shown:
            raise Outdated(question)
    imported, remarks = [], []
    for portable in file.characters:
        if character := existing.get(portable.name):
            sheet_changes.refit(table, character, sheets[portable.name])
            if portable.portrait:
                table.ledger.set_field(character, "portrait", portable.portrait)
            sheet_entries.write_beside_the_sheet(table, character, _entries(file, portable))
        else:
            character = portable.apply_to(
                admission.admit(table, portable.name, portable.sheet, npc=npc or portable.npc)
            )
            secret_entries.require_open_conditions(table, (each.name for each in character.conditions))
        imported.append(character)
        for remark in _remarks(character, _entries(file, portable), is_new=portable.name not in existing):
            remarks.append(remark if len(file.characters) == 1 else f"{character.name}: {remark}")
    audience: Audience = "gm" if all(each.npc for each in imported) else "all"
    entry = table.log("Import", imported[0] if len(imported) == 1 else None, audience=audience)
    return Imported(table.report(entry, remarks), imported, file.ignored)


def _require_within_a_players_limits(portable: Portable, sheet: Sheet, old: Character | None) -> None:
    """Refuse more goods or Scrip than could be typed. A file can store more, for the sake of gifts to NPCs."""
    equipment.require_room(sheet, old.sheet if old else Sheet(), portable.name)
    if not old and portable.other_tracks.get(Track.SCRIP, 0) > limits.SCRIP:
        raise Refusal(f"{portable.name} can hold {limits.SCRIP} Scrip, and the file gives more.")


def _entries(file: CharacterFile, portable: Portable) -> SheetDraft:
    """Return what the file gives besides the sheet. An export gives its texts, but not its state of play."""
    if draft := file.drafts.get(portable.name):
        return draft
    texts = {str(pillar): memory.text for pillar, memory in portable.memories.items()} | {NOTES: portable.notes}
    return SheetDraft(texts={label: text for label, text in texts.items() if text})


def _checked_sheet(file: CharacterFile, portable: Portable, existing: Character | None) -> Sheet:
    """Return a character's sheet as the file would leave it. Refuses if the file's tracks are outside its bounds."""
    draft = file.drafts.get(portable.name)
    try:
        sheet = draft.laid_over(existing.sheet) if draft and existing else portable.sheet
        _entries(file, portable).tracks_within(sheet)
    except Refusal as refusal:
        raise Refusal(f"{portable.name}: {refusal}") from None
    return sheet


def _remarks(character: Character, draft: SheetDraft, *, is_new: bool) -> Iterator[str]:
    """Yield what to tell the importer about one character."""
    if is_new and not character.npc and (points := starter_remark(character.sheet)):
        yield points
    yield from sheet_entries.remarks_on(draft, character)


def _code(table: Table, previews: list[Preview]) -> str:
    """Hash what the previews show. Play that the import leaves alone, such as a wound, does not change the hash."""
    code = hashlib.sha256()
    for each in previews:
        table.rows.pace()
        before, after = each.before or each.after, each.after
        shown: list[object] = [(who.number, who.name, who.owner_id, who.sheet, who.notes) for who in (before, after)]
        shown += [{str(pillar): memory.text for pillar, memory in who.memories.items()} for who in (before, after)]
        shown += [(track, before.value(track)) for track in SHEET_TRACKS if before.value(track) != after.value(track)]
        code.update(repr(shown).encode())
    return code.hexdigest()[:12]


def _preview(
    table: Table, file: CharacterFile, portable: Portable, before: Character | None, sheet: Sheet, *, npc: bool
) -> Preview:
    """Work out one character as the import would leave it, without saving anything."""
    table.rows.pace()
    if before is None:
        npc = npc or portable.npc
        name = admission.check_new(table, portable.name, npc=npc)
        fresh = Character.fresh(0, name, portable.sheet, None if npc else table.actor.user_id)
        return Preview(None, portable.apply_to(fresh))
    after = sheet_entries.as_it_would_be(before, sheet, _entries(file, portable))
    if portable.name in file.drafts:
        return Preview(before, after)
    exported = Character.fresh(before.number, before.name, portable.sheet, before.owner_id)
    return Preview(before, after, portable.apply_to(exported))


def _existing(table: Table, file: CharacterFile, *, npc: bool) -> dict[str, Character]:
    """Find the characters that the file would replace, by their names in it. Refuses any that it may not."""
    known = {(key(each.name), each.npc): each for each in access.known(table)}
    named = (known.get((key(each.name), is_npc)) for each in file.characters for is_npc in (True, False))
    history.load(table.rows, CHARACTERS, (each.number for each in named if each))
    found = {}
    for portable in file.characters:
        # A player's character can share a name with a hidden NPC, and the file means the one of its own kind.
        name, is_npc = key(portable.name), npc or portable.npc
        if listing := known.get((name, is_npc)) or known.get((name, not is_npc)):
            found[portable.name] = access.numbered(table, listing.number)
    for portable in file.characters:
        twin = found.get(portable.name)
        if twin and (not access.may_play(table, twin) or ((npc or portable.npc) and not twin.npc)):
            raise Refusal(
                f"There is already a character called {twin.name}, which this file can't replace. "
                "Change the name in the file."
            )
    return found


@query(OWNER)
def export(table: Table, named: Named = None) -> tuple[Character, bytes]:
    """Return a character and its export file."""
    character = access.require_editable(table, named)
    return character, write_character(character)
