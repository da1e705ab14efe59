"""Import and export characters."""

from dataclasses import dataclass, field
from dataclasses import replace as changed

from engine.errors import Refusal
from engine.files.characters import CharacterFile, Portable, write_character
from engine.mechanics.sheets import admission, refitting
from engine.records.character import Character
from engine.records.entry import Audience
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Sheet
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, OWNER, action, query
from engine.table.table import Report, Table
from engine.text.tidy import key


@dataclass(frozen=True)
class Imported:
    report: Report
    characters: list[Character]
    ignored: list[str]

    @property
    def audience(self) -> Audience:
        return self.report.audience


@dataclass(frozen=True)
class Preview:
    before: Character | None  # None: a new character
    after: Character
    exported: Character | None = None  # an export's own state of play, which is not taken over an existing character


@dataclass(frozen=True)
class WouldReplace:
    """Nothing is saved yet. `names` are the characters that would change."""

    names: list[str]
    audience: Audience = "roller"
    previews: list[Preview] = field(default_factory=list)


@action(ANYONE)
def import_file(
    table: Table, file: CharacterFile, *, npc: bool = False, replace: bool = False, ask_first: bool = False
) -> Imported | WouldReplace:
    """Replacing is an edit: the entries and Memories that the file gives change, and the state of play stays."""
    existing, names = _existing(table, file, npc=npc), [key(each.name) for each in file.characters]
    if twice := next((each for each in file.characters if names.count(key(each.name)) > 1), None):
        raise Refusal(f"The file has two characters called {twice.name}. Keep one.")
    if ask_first or (existing and not replace):
        previews = [_preview(table, file, each, existing.get(each.name), npc=npc) for each in file.characters]
        return WouldReplace([each.name for each in existing.values()], previews=previews)
    imported = []
    for portable in file.characters:
        if character := existing.get(portable.name):
            refitting.refit(table, character, _sheet_over(character, file, portable))
            for pillar, text in _memory_texts(portable).items():
                table.ledger.set_memory(character, pillar, text=text)
        else:
            character = portable.apply_to(
                admission.admit(table, portable.name, portable.sheet, npc=npc or portable.npc)
            )
        imported.append(character)
    audience: Audience = "gm" if all(each.npc for each in imported) else "all"
    entry = table.log("Import", imported[0] if len(imported) == 1 else None, audience=audience)
    return Imported(table.report(entry), imported, file.ignored)


def _sheet_over(character: Character, file: CharacterFile, portable: Portable) -> Sheet:
    draft = file.drafts.get(portable.name)
    return draft.laid_over(character.sheet) if draft else portable.sheet


def _memory_texts(portable: Portable) -> dict[Pillar, str]:
    return {pillar: memory.text for pillar, memory in portable.memories.items() if memory.text}


def _preview(table: Table, file: CharacterFile, portable: Portable, before: Character | None, *, npc: bool) -> Preview:
    if before is None:
        npc = npc or portable.npc
        name = admission.check_new(table, portable.name, npc=npc)
        fresh = Character.fresh(0, name, portable.sheet, None if npc else table.actor.user_id)
        return Preview(None, portable.apply_to(fresh))
    rewritten = {pillar: changed(before.memory(pillar), text=text) for pillar, text in _memory_texts(portable).items()}
    after = changed(before, sheet=_sheet_over(before, file, portable), memories=before.memories | rewritten)
    if portable.name in file.drafts:
        return Preview(before, after)
    exported = Character.fresh(before.number, before.name, portable.sheet, before.owner_id)
    return Preview(before, after, portable.apply_to(exported))


def _existing(table: Table, file: CharacterFile, *, npc: bool) -> dict[str, Character]:
    known = {(key(each.name), each.npc): each for each in access.known(table)}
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
    character = access.require_editable(table, named)
    return character, write_character(character)
