"""Pack a checked campaign into batches of finished rows, which are small to hold and quick to write one at a time."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from engine.files.campaign import CampaignFile, CampaignReader, Record
from engine.files.sizes import require_small_campaign
from engine.files.subprocesses import in_a_subprocess
from engine.files.unpacking import unpacked
from engine.records.board import Board
from engine.records.campaign import DEFAULT_NAME
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.walls import SEALED, UNKNOWN
from engine.store import bulk, schema
from engine.store.rows import involvement_rows

BATCH_BYTES = 128 * 2**10
SUBPROCESS_FROM_BYTES = 128 * 2**10  # A file that unpacks to less is read sooner than a process starts.
Row = dict[str, Any]


@dataclass
class Packed:
    """A campaign that is ready to be written."""

    head: CampaignFile  # without its records
    characters: int = 0  # not counting deleted ones
    entries: int = 0
    batches: list[bytes] = field(default_factory=list)


def read_packed(data: bytes, guild_id: int, name: str = DEFAULT_NAME) -> Packed:
    """Check and pack a whole file, for that server's campaign of that name. It blocks for seconds on a large one."""
    require_small_campaign(len(data))
    is_large = len(next(unpacked(data, SUBPROCESS_FROM_BYTES), b"")) == SUBPROCESS_FROM_BYTES
    return in_a_subprocess(_read, data, guild_id, name) if is_large else _read(data, guild_id, name)


def _read(data: bytes, guild_id: int, name: str) -> Packed:
    reader = CampaignReader(data)
    return pack(reader.head, reader.records(), guild_id, name)


def pack(head: CampaignFile, records: Iterable[Record], guild_id: int, name: str = DEFAULT_NAME) -> Packed:
    """Turn records into compressed batches of rows. Entries keep their channels only in their own campaign."""
    packed = Packed(replace(head, characters=[], seats={}, boards=[], log=[]))
    unposted = {"interaction_id": None, "message_id": None}
    is_its_own, private = (head.guild_id, head.name) == (guild_id, name), set(head.private_places)
    walls = dict.fromkeys(head.private_places, SEALED)

    def placed(entry: Entry) -> Row:
        if not is_its_own:
            return {"channel_id": None, "made_in": None, "kept_to": entry.place if entry.place in private else None}
        if entry.place:
            walls.setdefault(entry.place, UNKNOWN)
        return {}

    def rows() -> Iterator[tuple[sa.Table, Row]]:
        for user, number in head.seats.items():
            yield schema.seats, {"user_id": user, "character": number}
        if head.homebrew:
            yield schema.homebrew, {"entries": head.homebrew}
        if not head.stash.is_empty:
            yield schema.stashes, {"contents": head.stash}
        for record in records:
            match record:
                case Character():
                    packed.characters += not record.deleted
                    yield schema.characters, vars(record)
                case Board():
                    yield schema.boards, vars(record)
                case Entry():
                    packed.entries += 1
                    yield schema.entries, vars(record) | unposted | placed(record)
                    yield from ((schema.involvements, row) for row in involvement_rows(0, record))
        for place, wall in walls.items():
            yield schema.places, {"id": place, "wall": wall}

    packed.batches = [zlib.compress(pickle.dumps(batch), 1) for batch in _batches(rows())]
    return packed


def _batches(rows: Iterable[tuple[sa.Table, Row]]) -> Iterator[dict[str, list[Row]]]:
    """Group rows into batches that one short transaction can write. Each holds its rows by their table's name."""
    batch: dict[str, list[Row]] = defaultdict(list)
    size = 0
    for table, values in rows:
        row = bulk.as_stored(table, values)
        batch[table.name].append(row)
        size += sum(len(value) for value in row.values() if isinstance(value, str))
        if size >= BATCH_BYTES or sum(map(len, batch.values())) >= bulk.CHUNK:
            yield batch
            batch, size = defaultdict(list), 0
    if batch:
        yield batch


def write_batch(connection: sa.Connection, campaign_id: int, batch: bytes) -> None:
    """Insert one batch of a `Packed` into a campaign."""
    for name, rows in pickle.loads(zlib.decompress(batch)).items():
        bulk.insert_all(connection, bulk.AS_TEXT[name], campaign_id, rows)
