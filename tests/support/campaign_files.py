"""A whole campaign in memory. The bot itself only ever streams one."""

from dataclasses import replace

from pydantic import TypeAdapter

from engine.actions.campaign import exports
from engine.files.campaign import CampaignReader, write_lines
from engine.records.board import Board
from engine.records.character import Character
from engine.records.entry import Entry
from engine.store import bulk
from engine.store.mapping import BOARDS, CHARACTERS

_ADAPTERS = {"characters": TypeAdapter(Character), "boards": TypeAdapter(Board), "log": TypeAdapter(Entry)}


def read_campaign(data):
    """The file's contents, with its log in the order of play."""
    reader = CampaignReader(data)
    records = list(reader.records())
    return replace(
        reader.head,
        characters=[each for each in records if isinstance(each, Character)],
        boards=[each for each in records if isinstance(each, Board)],
        log=sorted((each for each in records if isinstance(each, Entry)), key=lambda each: each.position),
    )


def write_campaign(head, log):
    """The file's name and bytes."""
    unposted = (replace(entry, interaction_id=None, message_id=None) for entry in log)
    lists = {"characters": head.characters, "boards": head.boards, "log": unposted}
    return write_lines(head, {name: map(_ADAPTERS[name].dump_json, records) for name, records in lists.items()})


def snapshot_of(table):
    """Everything but the log's entries."""
    characters, boards = (list(bulk.every(table.rows, each)) for each in (CHARACTERS, BOARDS))
    return replace(exports.head(table), characters=characters, boards=boards)
