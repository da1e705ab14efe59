"""A whole campaign as JSON, compressed when large."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Annotated

from annotated_types import Interval
from pydantic import Field, TypeAdapter, with_config

from engine import limits
from engine.errors import Refusal
from engine.files.decoding import decode
from engine.files.envelope import CAMPAIGN, STRICT, VERSION, read_envelope, require, validated
from engine.files.soundness import check_character, check_entry
from engine.records.board import Board
from engine.records.bounds import DiscordId, Number
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.editions import EditionName
from engine.text.tidy import key

COMPRESS_FROM = 2**20
_GZIP_MARK = b"\x1f\x8b"


@with_config(STRICT)
@dataclass(frozen=True, kw_only=True)
class CampaignFile:
    format: str = CAMPAIGN
    version: int = VERSION
    guild_id: int
    edition: EditionName
    gm_role_id: DiscordId | None
    tension: Annotated[int, Interval(ge=0, le=limits.TENSION)]
    tension_generation: Number
    last_entry: Number
    last_character: Number
    characters: list[Character]
    seats: dict[DiscordId, Number]
    boards: list[Board]
    # Its words that another code page would spell differently, if it was saved again in one. Never written.
    unsure_words: Annotated[list[str], Field(exclude=True)] = field(default_factory=list, compare=False)
    log: list[Entry] = field(default_factory=list)


_FILE = TypeAdapter(CampaignFile)
_ENTRY = TypeAdapter(tuple[Entry], config=STRICT)


def write_campaign(head: CampaignFile, log: Iterable[Entry]) -> tuple[str, bytes]:
    """The file's name and bytes. The log is the last field, and is streamed into its place, an entry to a line."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as out:
        opening, _, closing = _FILE.dump_json(replace(head, log=[]), indent=1).rpartition(b"]")
        size = out.write(opening)
        for count, entry in enumerate(log):
            line = _ENTRY.dump_json((replace(entry, interaction_id=None, message_id=None),))[1:-1]
            size += out.write((b",\n" if count else b"\n") + line)
            if size > limits.CAMPAIGN_BYTES:
                raise Refusal("The log is too long to export. Export again with log set to False.")
        out.write(b"\n]" + closing + b"\n")
    if size < COMPRESS_FROM:
        return "campaign.json", gzip.decompress(packed.getvalue())
    return "campaign.json.gz", packed.getvalue()


def read_campaign(data: bytes) -> CampaignFile:
    """Slow for a long log: run it off the event loop."""
    text, is_unicode = decode(_unpacked(data))
    unsure_words = [] if is_unicode else _beyond_ascii(text)
    document = read_envelope(text, CAMPAIGN) | {"unsure_words": unsure_words}
    del text
    raw_log = document.pop("log", None)
    require(isinstance(raw_log, list), "log", "must be a list")
    campaign = validated(_FILE, document)
    raw_log.reverse()
    while raw_log:  # each raw entry is let go as it is read
        place = f"log.{len(campaign.log)}"
        (entry,) = validated(_ENTRY, (raw_log.pop(),), place, skip=1)
        check_entry(entry, place)
        campaign.log.append(entry)
    _check(campaign)
    return campaign


def _beyond_ascii(text: str) -> list[str]:
    words = (each[0] for each in re.finditer(r'[^\s"]+', text) if not each[0].isascii())
    return list(dict.fromkeys(word[: limits.NAME] for word in islice(words, 50)))


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(_GZIP_MARK):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            unpacked = packed.read(limits.CAMPAIGN_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("The compressed file is damaged or cut short. Export it again.") from None
    if len(unpacked) > limits.CAMPAIGN_BYTES:
        raise Refusal(f"A campaign can unpack to {limits.CAMPAIGN_BYTES // 2**20} MiB, and this is more.")
    return unpacked


def _check(campaign: CampaignFile) -> None:
    for name, last in (
        ("characters", campaign.last_character),
        ("log", campaign.last_entry),
        ("boards", campaign.last_entry),
    ):
        numbers = [each.number for each in getattr(campaign, name)]
        require(
            len(set(numbers)) == len(numbers) and all(0 < n <= last for n in numbers),
            name,
            "has a repeated or impossible number",
        )
    not_rolls = {entry.number for entry in campaign.log if entry.kind != "roll"}
    for position, character in enumerate(campaign.characters):
        place = f"characters.{position}"
        check_character(character, place)
        require(character.open_roll not in not_rolls, f"{place}.open_roll", "is not a roll")
    living = [(key(each.name), each.npc) for each in campaign.characters if not each.deleted]
    require(len(living) <= limits.CHARACTERS_PER_SERVER, "characters", f"has over {limits.CHARACTERS_PER_SERVER}")
    require(len(set(living)) == len(living), "characters", "has two with one name")
    require(
        {each.number for each in campaign.boards} <= {each.number for each in campaign.log},
        "boards",
        "has one that is not in the log",
    )
