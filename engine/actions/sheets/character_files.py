"""Import and export characters."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.files.characters import CharacterFile, write_character
from engine.mechanics.sheets import admission, refitting
from engine.records.character import Character
from engine.records.entry import Audience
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
class WouldReplace:
    names: list[str]
    audience: Audience = "roller"


@action(ANYONE)
def import_file(
    table: Table, file: CharacterFile, *, npc: bool = False, replace: bool = False
) -> Imported | WouldReplace:
    """Replacing is an edit: the sheet and the Memories' text change, and the tracks stay."""
    existing, names = _existing(table, file, npc=npc), [key(each.name) for each in file.characters]
    if twice := next((each for each in file.characters if names.count(key(each.name)) > 1), None):
        raise Refusal(f"The file has two characters called {twice.name}. Keep one.")
    if existing and not replace:
        return WouldReplace([each.name for each in existing.values()])
    imported = []
    for portable in file.characters:
        if character := existing.get(portable.name):
            refitting.refit(table, character, portable.sheet)
            for pillar, memory in portable.memories.items():
                table.ledger.set_memory(character, pillar, text=memory.text)
        else:
            character = portable.apply_to(
                admission.admit(table, portable.name, portable.sheet, npc=npc or portable.npc)
            )
        imported.append(character)
    audience: Audience = "gm" if all(each.npc for each in imported) else "all"
    entry = table.log("Import", imported[0] if len(imported) == 1 else None, audience=audience)
    return Imported(table.report(entry), imported, file.ignored)


def _existing(table: Table, file: CharacterFile, *, npc: bool) -> dict[str, Character]:
    known = {key(each.name): each for each in access.known(table)}
    found = {
        each.name: access.numbered(table, known[key(each.name)].number)
        for each in file.characters
        if key(each.name) in known
    }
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
