"""Campaign files that are very large, or made to do harm. Each function returns the file's bytes."""

import gzip
import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

from engine import limits
from engine.records.board import Board
from engine.records.entry import Entry
from engine.records.journal import WRITTEN, Note, Passage
from tests.support.campaign_files import read_campaign, write_campaign

SAMPLE = Path(__file__).parents[1] / "released/0.1.0/campaign.json"
MIB = 2**20


@cache
def long_campaign(entries, player=None):
    """A sound export of that many rolls by one player's character, each with its own dice, note and time."""
    sample, chance = read_campaign(SAMPLE.read_bytes()), random.Random(entries)
    roller = next(each for each in sample.characters if not each.npc)
    roller = replace(roller, owner_id=player or roller.owner_id, open_roll=None)
    model = next(each for each in sample.log if each.kind == "roll" and each.character == roller.number)
    plain = replace(model.roll, standing=(), first_dice=None, pushed={}, revision=0)

    def roll(number):
        dice = tuple((chance.randint(2, 7),) for _ in plain.dice)
        return replace(
            model,
            number=number,
            actor_id=roller.owner_id,
            note=f"Shot {chance.randrange(10**6)}",
            detail=replace(plain, dice=dice),
            changes=(),
            board=None,
            undone_by=None,
            created_at=model.created_at + number * 60 + chance.random(),
        )

    head = replace(sample, characters=[roller], seats={roller.owner_id: roller.number}, boards=[], last_entry=entries)
    return write_campaign(head, map(roll, range(1, entries + 1)))[1]


@cache
def full_journal(notes):
    """A sound export of that many of a player's notes, each as long as one can be."""
    sample, chance = read_campaign(SAMPLE.read_bytes()), random.Random(notes)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 9))) for _ in range(5000)]

    def note(number):
        text = " ".join(chance.choices(words, k=limits.JOURNAL_TEXT // 5))[: limits.JOURNAL_TEXT]
        title = " ".join([*chance.choices(words, k=3), str(number)])
        return Note(title=title, titled_by=1, passages=(Passage(text, 1),), shown_in=number)

    boards = [Board(number, "note", note(number), open=True, settled=True) for number in range(1, notes + 1)]
    log = (Entry(number=each.number, title=WRITTEN, note=each.title, board=each.number) for each in boards)
    return write_campaign(replace(sample, characters=[], seats={}, boards=boards, last_entry=notes), log)[1]


def campaign_with(**fields):
    """An empty campaign, gzipped, with these fields given as raw JSON."""
    empty = {
        "format": "veil-lead-campaign",
        "version": 2,
        "guild_id": 1,
        "edition": "full",
        "gm_role_id": None,
        "tension": 0,
        "tension_generation": 0,
        "last_entry": 10**6,
        "last_character": 10**6,
        "characters": [],
        "seats": {},
        "boards": [],
        "log": [],
    }
    raw = {name: json.dumps(value).encode() for name, value in empty.items()} | fields
    return gzip.compress(b"{%b}" % b",".join(b'"%b":%b' % (name.encode(), value) for name, value in raw.items()), 6)


def list_of(item, count):
    return b"[" + (item + b",") * (count - 1) + item + b"]"


def empty_characters():
    """3 KB: a million of them."""
    return campaign_with(characters=list_of(b"{}", 10**6))


def log_of_empty_lists():
    """130 KB, which unpacks to 127 MiB."""
    return campaign_with(log=list_of(b"[]", 127 * MIB // 3))


def empty_boards():
    return campaign_with(boards=list_of(b"{}", 10**6))


def crowded_seats():
    return campaign_with(seats=b"{%b}" % b",".join(b'"%d":1' % user for user in range(1, 10**6)))


def giant_entry():
    return campaign_with(log=b'[{"number":1,"title":"x","changes":%b}]' % list_of(b"{}", 40 * 10**6))


def entry_of_many_faults():
    """Under the limit on an entry's length, with a fault in each of a million places."""
    return campaign_with(log=b'[{"number":1,"title":"x","changes":%b}]' % list_of(b"{}", 10**6))


def giant_string():
    return campaign_with(edition=b'"%b"' % (b"a" * 120 * MIB))


def deep_nesting():
    return campaign_with(log=b"[" * 10**6 + b"]" * 10**6)


def unknown_fields():
    return campaign_with(**{f"field{number}": b"0" for number in range(200_000)})


def endless_spaces():
    return campaign_with(log=b"[" + b" " * 200 * MIB + b"]")


# Each, with words from its refusal.
HOSTILE = {
    empty_characters: "Field characters: has over",
    log_of_empty_lists: "Field log: has over",
    empty_boards: "Field boards: has over",
    crowded_seats: "Field seats: is over",
    giant_entry: "Field log.0.changes: has over",
    entry_of_many_faults: "Field log.0.changes: has over",
    giant_string: "Field edition: is over",
    deep_nesting: "nested far deeper",
    unknown_fields: "Field field0",
    endless_spaces: "can unpack to 128 MiB",
}
