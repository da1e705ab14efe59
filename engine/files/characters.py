"""Character files: our own JSON, a text sheet, or a spreadsheet."""

from dataclasses import dataclass, field, fields
from pathlib import PurePath

from frozendict import frozendict
from pydantic import TypeAdapter, with_config

from engine import limits
from engine.errors import Refusal
from engine.files.envelope import CHARACTERS, STRICT, VERSION, decoded, read_envelope, validated
from engine.files.soundness import check_character
from engine.files.spreadsheet import Row, read_spreadsheet
from engine.frozen import Frozen
from engine.records.character import Character
from engine.rules.sheets.effects import Condition
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.sheet import Sheet, ShortText
from engine.rules.sheets.tracks import Track
from engine.text.sheets import parse_sheet


@dataclass(frozen=True, kw_only=True)
class Portable:
    """A character without its place in a campaign."""

    name: ShortText
    npc: bool = False
    sheet: Sheet
    mettle: int | None = None  # None: full
    vitality: int | None = None
    strain: int = 0
    erosion: int = 0
    owed: int = 0
    conditions: tuple[Condition, ...] = ()
    memories: Frozen[Pillar, Memory] = field(default_factory=frozendict)
    other_tracks: Frozen[Track, int] = field(default_factory=frozendict)

    def apply_to(self, fresh: Character) -> Character:
        """Give a new character everything but the name and standing that it was admitted with."""
        for name, value in vars(self).items():
            if value is not None and name not in ("name", "npc"):
                setattr(fresh, name, value)
        return fresh


@with_config(STRICT)
@dataclass(frozen=True, kw_only=True)
class _Contents:
    format: str = CHARACTERS
    version: int = VERSION
    characters: list[Portable]


@dataclass(frozen=True)
class CharacterFile:
    characters: list[Portable]
    ignored: list[str] = field(default_factory=list)


_CONTENTS = TypeAdapter(_Contents)


def write_character(character: Character) -> bytes:
    portable = Portable(**{each.name: getattr(character, each.name) for each in fields(Portable)})
    return _CONTENTS.dump_json(_Contents(characters=[portable]), indent=2) + b"\n"


def require_small(size: int) -> None:
    if size > limits.CHARACTER_FILE_BYTES:
        raise Refusal(
            f"A character file can be {limits.CHARACTER_FILE_BYTES // 2**10} KiB, and that one is "
            f"{-(-size // 2**10)} KiB."
        )


def read_characters(filename: str, data: bytes) -> CharacterFile:
    require_small(len(data))
    if not data.strip():
        raise Refusal("That file is empty.")
    text, path = decoded(data), PurePath(filename)
    if path.suffix.lower() == ".json" or text.lstrip().startswith(("{", "[{", "[[")):
        return CharacterFile(_from_json(text))
    rows, ignored = (path.suffix.lower() in (".csv", ".tsv") and read_spreadsheet(text)) or _from_text(text)
    if len(rows) > limits.CHARACTERS_PER_SERVER:
        raise Refusal(f"A server can have {limits.CHARACTERS_PER_SERVER} characters, and this file has {len(rows)}.")
    fallback = path.stem.replace("_", " ")[: limits.NAME] if len(rows) == 1 else ""
    return CharacterFile([_portable(row, fallback) for row in rows], ignored)


def _from_text(text: str) -> tuple[list[Row], list[str]]:
    try:
        draft = parse_sheet(text)
    except Refusal:
        if table := read_spreadsheet(text):  # spreadsheets save tab-separated files as .txt
            return table
        raise
    return [Row("The sheet", draft)], draft.ignored


def _portable(row: Row, fallback_name: str) -> Portable:
    if not (name := row.draft.name or fallback_name):
        raise Refusal(f"{row.place} has no Name.")
    memories = {pillar: Memory(text) for pillar, text in row.draft.memories.items() if text}
    return Portable(name=name, npc=row.npc, sheet=row.draft.laid_over(Sheet()), memories=frozendict(memories))


def _from_json(text: str) -> list[Portable]:
    found = validated(_CONTENTS, read_envelope(text, CHARACTERS)).characters
    if not found:
        raise Refusal("Field characters: is empty.")
    for position, each in enumerate(found):
        check_character(each.apply_to(Character.fresh(0, each.name, each.sheet, None)), f"characters.{position}")
    return found
