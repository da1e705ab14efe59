"""A whole campaign as JSON, compressed when large. It is written and read a record at a time."""

import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Annotated, Any

from annotated_types import Interval
from frozendict import frozendict
from pydantic import Field, with_config

from engine import limits
from engine.errors import Refusal
from engine.files import envelope, sizes
from engine.files.decoding import is_unicode
from engine.files.documents import require_no_document
from engine.files.envelope import CAMPAIGN, STRICT, VERSION, adapter, require, validated
from engine.files.homebrew import check_homebrew
from engine.files.json_stream import JsonStream
from engine.files.soundness import Register, check_character, check_entry, check_stash
from engine.files.unpacking import encoding_of, text_of
from engine.records.board import Board
from engine.records.bounds import DiscordId, Number
from engine.records.campaign import DEFAULT_NAME
from engine.records.changes import Change
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.homebrew import Homebrew
from engine.records.stash import Stash
from engine.rules.editions import EditionName
from engine.rules.sheets.sheet import ShortText

COMPRESS_FROM = 2**20
MOST_FIELDS = 50  # far more than a campaign has, so that a newer file still gets to say its version
MOST_UNSURE_WORDS = 50
Record = Character | Board | Entry


@with_config(STRICT)
@dataclass(frozen=True, kw_only=True)
class CampaignFile:
    """The fields of a campaign's file. With its lists of records left empty, it is the file's *head*."""

    format: str = CAMPAIGN
    version: int = VERSION
    guild_id: int
    name: ShortText = DEFAULT_NAME  # only to tell whether its channels are still its own
    edition: EditionName
    gritty: bool = False  # as in every campaign from 0.1.0
    deadline: Annotated[int, Interval(ge=0, le=limits.DEADLINE_HOURS)] = 0
    gm_role_id: DiscordId | None
    tension: Annotated[int, Interval(ge=0, le=limits.TENSION)]
    tension_generation: Number
    last_entry: Number
    last_character: Number
    characters: list[Character]
    seats: dict[DiscordId, Number]
    boards: list[Board]
    homebrew: Homebrew = field(default_factory=frozendict)
    private_places: list[DiscordId] = field(default_factory=list)  # whose entries stay private wherever the file goes
    stash: Stash = field(default_factory=Stash)
    # Its words that another code page would spell differently, if it was saved again in one. Never written.
    unsure_words: Annotated[list[str], Field(exclude=True)] = field(default_factory=list, compare=False)
    log: list[Entry] = field(default_factory=list)


_FIELDS = {each.name for each in fields(CampaignFile)}
# A dataclass takes no config of its own here, so each record is wrapped in a tuple.
_RECORDS = {"characters": tuple[Character], "boards": tuple[Board], "log": tuple[Entry]}
_CHANGES_AT_ONCE = 20
_UNCHECKED_DECODER = json.JSONDecoder()


def write_lines(head: CampaignFile, lists: Mapping[str, Iterable[bytes]]) -> tuple[str, bytes]:
    """Write a campaign's file, and return its name and bytes. One that could not be imported again is refused.

    `lists` has the JSON of each character, board and entry.
    """
    packed, size = io.BytesIO(), 0
    with io.BufferedWriter(gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0), 2**16) as out:
        try:
            for piece in _json_pieces(head, lists):
                size += out.write(piece)
                if size > limits.CAMPAIGN_BYTES or packed.tell() > sizes.CAMPAIGN_FILE_BYTES:
                    break
        except Refusal as refusal:
            raise Refusal(f"This campaign is too large to export. {refusal} Try it with log set to False.") from None
    if size > limits.CAMPAIGN_BYTES or packed.tell() > sizes.CAMPAIGN_FILE_BYTES:
        raise Refusal("The log is too long to export. Export again with log set to False.")
    if size < COMPRESS_FROM:
        return "campaign.json", gzip.decompress(packed.getvalue())
    return "campaign.json.gz", packed.getvalue()


def _json_pieces(head: CampaignFile, lists: Mapping[str, Iterable[bytes]]) -> Iterator[bytes]:
    """Yield the file's JSON, the head first and then a record to a line, checking each against the limits."""
    sizes.require_within_limits(head.seats, "seats")
    sizes.require_within_limits(head.private_places, "private_places")
    yield adapter(CampaignFile).dump_json(head, indent=1, exclude=set(lists)).removesuffix(b"\n}")
    for name, lines in lists.items():
        yield b',\n "%b": [' % name.encode()
        for position, line in enumerate(lines):
            sizes.require_few(position + 1, sizes.MOST_RECORDS[name], name)
            if len(line) > sizes.RECORD_LENGTH and name != "log":
                raise sizes.TooLong(f"{name}.{position}")
            if len(line) > sizes.TOO_SHORT_TO_MEASURE:
                _require_record_within_limits(json.loads(line), f"{name}.{position}")
            yield (b",\n" if position else b"\n") + line
        yield b"\n]"
    yield b"\n}\n"


def _require_record_within_limits(record: Any, place: str) -> None:
    is_an_entry = re.fullmatch(r"log\.\d+", place)
    (sizes.require_entry_within_limits if is_an_entry else sizes.require_within_limits)(record, place)


class CampaignReader:
    """Reads a campaign's file in two passes. The first counts and measures the records, and finds the head."""

    def __init__(self, data: bytes) -> None:
        require_no_document(data, advice="Upload the file that /gm export made, unchanged.")
        self._data, self._encoding = data, encoding_of(data)
        self._unsure_words: dict[str, None] = {}
        document = self._survey()
        self._version = envelope.take_version(document, CAMPAIGN)
        for name in document:
            require(name in _FIELDS, name[:40], "Unexpected keyword argument")
        require(isinstance(document.get("log"), list), "log", "must be a list")
        self.head = validated(adapter(CampaignFile), document | {"unsure_words": list(self._unsure_words)})
        check_homebrew(self.head.homebrew)
        check_stash(self.head.stash)

    def records(self) -> Iterator[Record]:
        """Yield each record, upgraded and checked. The file is sound only if this reaches its end."""
        stream, register = self._stream(), Register(self.head.last_character, self.head.last_entry)
        for name in stream.fields():
            if name not in _RECORDS:
                stream.value(name)
                continue
            for position in stream.items():
                place = f"{name}.{position}"
                try:
                    raw = stream.value(place)[0]
                except sizes.TooLong:  # The survey let it pass, so it is an entry.
                    raw = self._read_long_entry(stream, place, envelope.CAREFUL)
                record = _validate_record(envelope.upgraded(raw, name, self._version, place), name, place)
                if isinstance(record, Character):
                    check_character(record, place)
                elif isinstance(record, Entry):
                    check_entry(record, place)
                register.add(record, place)
                yield record
        register.check()

    def _stream(self) -> JsonStream:
        return JsonStream(text_of(self._data, self._encoding))

    def _survey(self) -> dict[str, Any]:
        """Make the first pass. It returns the file's object, with its lists of records left empty."""
        stream = self._stream()
        if stream.peek() != "{":
            if stream.peek() != "[":
                stream.value("format")  # says where, if this is no JSON at all
            return {}
        pairs: list[tuple[str, Any]] = []
        for name in stream.fields():
            if name in _RECORDS and stream.peek() == "[":
                for position in stream.items():
                    sizes.require_few(position + 1, sizes.MOST_RECORDS[name], name)
                    try:
                        self._read_within_limits(stream, f"{name}.{position}", _UNCHECKED_DECODER)
                    except sizes.TooLong:
                        if name != "log" or stream.peek() != "{":
                            raise
                        self._read_long_entry(stream, f"{name}.{position}", _UNCHECKED_DECODER)
                pairs.append((name, []))
            else:
                pairs.append((name, self._read_within_limits(stream, name[:40], envelope.CAREFUL)))
            document = envelope.unique_fields(pairs)
            if len(document) > MOST_FIELDS:
                return document
        stream.end()
        return dict(pairs)

    def _read_long_entry(self, stream: JsonStream, place: str, decoder: json.JSONDecoder) -> dict[str, Any]:
        """Read an entry that is too long to take at once, a change at a time."""
        pairs: list[tuple[str, Any]] = []
        for name in stream.fields():
            sizes.require_few(len(pairs) + 1, MOST_FIELDS, place)
            if name == "changes" and stream.peek() == "[":
                changes = (self._read_within_limits(stream, f"{place}.changes.{n}", decoder) for n in stream.items())
                pairs.append((name, sizes.changes_within_limits(changes, place)))
            else:
                pairs.append((name, self._read_within_limits(stream, f"{place}.{name[:40]}", decoder)))
            entry = envelope.unique_fields(pairs)
            sizes.require_within_limits(entry | {"changes": []}, place)
        return dict(pairs)

    def _read_within_limits(self, stream: JsonStream, place: str, decoder: json.JSONDecoder) -> Any:
        """Read the next value and check its size. In a code page, note its words that may be misread."""
        value, text = stream.value(place, decoder)
        if len(text) > sizes.TOO_SHORT_TO_MEASURE:
            _require_record_within_limits(value, place)
        if not is_unicode(self._encoding) and not text.isascii():
            words = (each[0] for each in re.finditer(r'[^\s"]+', text) if not each[0].isascii())
            room = MOST_UNSURE_WORDS - len(self._unsure_words)
            self._unsure_words |= dict.fromkeys(word[: limits.NAME] for word in islice(words, room))
        return value


def _validate_record(raw: Any, list_name: str, place: str) -> Record:
    """Validate a record. Many changes are validated one at a time, so that the first fault ends it."""
    changes = raw.get("changes") if list_name == "log" and isinstance(raw, dict) else None
    if isinstance(changes, list) and len(changes) > _CHANGES_AT_ONCE:
        built = [
            validated(adapter(tuple[Change], strict=True), (each,), f"{place}.changes.{n}", skip=1)[0]
            for n, each in enumerate(changes)
        ]
        raw = raw | {"changes": built}
    record: Record = validated(adapter(_RECORDS[list_name], strict=True), (raw,), place, skip=1)[0]
    return record
