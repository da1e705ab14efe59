"""Character files: our own JSON, a text sheet, a CSV or a workbook."""

from dataclasses import dataclass, field, fields, replace
from pathlib import PurePath

from frozendict import frozendict
from pydantic import TypeAdapter, with_config

from engine import limits
from engine.answers import NO_ANSWERS, Answers
from engine.errors import Question, Refusal
from engine.files.cells import meant_by
from engine.files.decoding import decode, is_unicode
from engine.files.documents import require_no_document
from engine.files.envelope import CHARACTERS, STRICT, VERSION, read_envelope, require, validated
from engine.files.sizes import require_few, require_within_limits
from engine.files.soundness import check_character
from engine.files.spreadsheet import Row, opens_with_headings, read_spreadsheet
from engine.files.subprocesses import in_a_subprocess
from engine.files.workbook import is_workbook, read_workbook
from engine.files.workbook_archive import ZIP_MARK
from engine.frozen import Frozen
from engine.records.character import Character
from engine.records.saved_rolls import SavedRoll
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Uses
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.mettle import Reaction, Stance
from engine.rules.sheets.sheet import Sheet, ShortText
from engine.rules.sheets.tracks import Track
from engine.text.sheet_draft import SheetDraft
from engine.text.sheet_syntax.reading import Reading
from engine.text.sheets import parse_sheet

SUBPROCESS_FROM_BYTES = 32 * 2**10  # A smaller file is read in about the time that a process takes to start.


@dataclass(frozen=True, kw_only=True)
class Portable:
    """A character without its place in a campaign."""

    name: ShortText
    npc: bool = False
    sheet: Sheet
    mettle: int | None = None  # For these two, None means full.
    vitality: int | None = None
    strain: int = 0
    erosion: int = 0
    owed: int = 0
    conditions: tuple[Condition, ...] = ()
    memories: Frozen[Pillar, Memory] = field(default_factory=frozendict)
    other_tracks: Frozen[Track, int] = field(default_factory=frozendict)
    notes: str = ""
    resonance: str | None = None
    uses: Frozen[str, Uses] = field(default_factory=frozendict)
    prepaid: Frozen[str, Uses] = field(default_factory=frozendict)
    reacted: bool = False
    reaction: str | None = None
    portrait: str | None = None
    stable: bool = False
    stance: Stance = "ask me"
    saved_rolls: Frozen[str, SavedRoll] = field(default_factory=frozendict)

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
    """The characters that were read from a file, and what its sender should know about the reading."""

    characters: list[Portable]
    ignored: list[str] = field(default_factory=list)
    # Just the entries that a text or a table gave, by character name. An export has none, since it is whole.
    drafts: dict[str, SheetDraft] = field(default_factory=dict)
    unsure_words: list[str] = field(default_factory=list)  # those that another code page would spell differently
    worksheets: list[str] = field(default_factory=list)  # those that the characters came from

    @property
    def slips(self) -> dict[str, str]:
        """The ignored headings that look mistyped, each with the one that was likely meant."""
        return {heading: meant for heading in self.ignored if (meant := meant_by(heading))}

    @property
    def needs_a_look(self) -> bool:
        """Whether the reading is a guess, which its owner should see before anything is saved."""
        return bool(self.unsure_words or self.slips) or len(self.worksheets) > 1


_CONTENTS = TypeAdapter(_Contents)


def write_character(character: Character) -> bytes:
    """Export a character as JSON."""
    portable = Portable(**{each.name: getattr(character, each.name) for each in fields(Portable)})
    return _CONTENTS.dump_json(_Contents(characters=[portable]), indent=2) + b"\n"


def require_small(size: int) -> None:
    """Refuse a character file that is too large."""
    if size > limits.CHARACTER_FILE_BYTES:
        raise Refusal(
            f"A character file can be {limits.CHARACTER_FILE_BYTES // 2**10} KiB, and that one is "
            f"{-(-size // 2**10)} KiB."
        )


def read_upload(filename: str, data: bytes, answers: Answers = NO_ANSWERS) -> CharacterFile:
    """Run `read_characters`, in a child process if it could be costly. A workbook can be, however small."""
    require_small(len(data))
    if len(data) >= SUBPROCESS_FROM_BYTES or data.startswith(ZIP_MARK):
        return in_a_subprocess(read_characters, filename, data, answers)
    return read_characters(filename, data, answers)


def read_characters(filename: str, data: bytes, answers: Answers = NO_ANSWERS) -> CharacterFile:
    """Read a character file of any kind, which its name and contents tell."""
    require_small(len(data))
    if not data.strip():
        raise Refusal("That file is empty.")
    path = PurePath(filename)
    require_no_document(data, path.suffix.lower())
    if is_workbook(path.suffix.lower(), data):
        return _from_rows(path, *read_workbook(path.suffix.lower(), data, answers))
    text, encoding = decode(data)
    file = _from_any_text(path, text, answers)
    return file if is_unicode(encoding) else replace(file, unsure_words=_words_beyond_ascii(file.characters))


def _from_any_text(path: PurePath, text: str, answers: Answers) -> CharacterFile:
    """Read decoded text as JSON, a table or a typed sheet, whichever it is."""
    if path.suffix.lower() == ".json" or text.lstrip().startswith(("{", "[{", "[[")):
        return CharacterFile(_from_json(text))
    is_a_table = path.suffix.lower() in (".csv", ".tsv") or opens_with_headings(text)
    table = read_spreadsheet(text, answers) if is_a_table else None
    return _from_rows(path, *(table or _from_text(text, answers)))


def _words_beyond_ascii(characters: list[Portable]) -> list[str]:
    """The words in these characters' texts that another code page would spell differently."""
    texts = []
    for each in characters:
        texts += [each.name, each.sheet.weapon, *each.sheet.specializations.values(), each.notes]
        texts += [
            each.sheet.origin,
            each.sheet.tragedy,
            each.sheet.calling,
            each.sheet.foe,
            *each.sheet.talents,
            *each.sheet.gear,
        ]
        texts += [memory.text for memory in each.memories.values()]
        texts += [condition.name for condition in each.conditions]
    return list(dict.fromkeys(word for text in texts for word in text.split() if not word.isascii()))


def _from_rows(path: PurePath, rows: list[Row], ignored: list[str]) -> CharacterFile:
    """Make a character of each row. A lone one with no name is named after the file."""
    if len(rows) > limits.CHARACTERS_PER_SERVER:
        raise Refusal(f"A campaign can have {limits.CHARACTERS_PER_SERVER} characters, and this file has {len(rows)}.")
    fallback = path.stem.replace("_", " ")[: limits.NAME] if len(rows) == 1 else ""
    characters, reading = [], Reading()
    for row in rows:
        with reading.noting(""):
            characters.append(_portable(row, fallback))
    reading.finish()
    drafts = {each.name: row.draft for each, row in zip(characters, rows, strict=True)}
    return CharacterFile(characters, ignored, drafts, worksheets=list(dict.fromkeys(row.sheet for row in rows)))


def _from_text(text: str, answers: Answers) -> tuple[list[Row], list[str]]:
    """Read text as one typed sheet, or failing that as a table. Returns the rows and what was ignored."""
    try:
        draft = parse_sheet(text, answers)
    except Question:
        raise
    except Refusal:
        if table := read_spreadsheet(text, answers):  # Spreadsheets save tab-separated files as .txt.
            return table
        raise
    return [Row("The sheet", draft)], draft.ignored


def _portable(row: Row, fallback_name: str) -> Portable:
    """Turn a row's draft into a whole character."""
    if not (name := row.draft.name or row.draft.title or fallback_name):
        raise Refusal(f"{row.place} has no Name.")
    memories = {pillar: Memory(text) for pillar, text in row.draft.memories.items() if text}
    tracks = row.draft.tracks
    strain, erosion = tracks.pop(Track.STRAIN, 0), tracks.pop(Track.EROSION, 0)
    return Portable(
        name=name,
        npc=row.npc,
        sheet=row.draft.laid_over(Sheet()),
        strain=strain,
        erosion=erosion,
        other_tracks=frozendict({track: value for track, value in tracks.items() if value}),
        memories=frozendict(memories),
        notes=row.draft.notes_over(""),
    )


def _from_json(text: str) -> list[Portable]:
    """Read and check our own export, of any version."""
    document = read_envelope(text, CHARACTERS)
    if isinstance(characters := document.get("characters"), list):
        require_few(len(characters), limits.CHARACTERS_PER_SERVER, "characters")
        for position, character in enumerate(characters):
            require_within_limits(character, f"characters.{position}")
    found = validated(_CONTENTS, document).characters
    if not found:
        raise Refusal("Field characters: is empty.")
    for position, each in enumerate(found):
        check_character(each.apply_to(Character.fresh(0, each.name, each.sheet, None)), f"characters.{position}")
        require(each.reaction in (None, *Reaction), f"characters.{position}.reaction", "is not a Reaction")
    return found
