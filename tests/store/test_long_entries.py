"""An action on many characters converts them and its entry in small steps, and before it makes other servers wait."""

import json

import pytest
from pydantic import TypeAdapter

from engine.actions.characters import character_files
from engine.actions.effects import condition_actions
from engine.actions.undo import undoing
from engine.content.book import BOOK
from engine.files.characters import read_characters
from engine.records.changes import Change, ConditionChange, FieldChange
from engine.store.json_columns import Json
from engine.store.mapping import ENTRIES
from engine.store.pacing import Pacer
from engine.store.sqlite.database import SqliteDatabase
from engine.store.sqlite.pipeline import Pipeline
from tests.support.world import GM, World

PRONE = BOOK.conditions["Prone"]
CHANGES = (
    *(ConditionChange(character=n, name="Prone", before=None, after=PRONE) for n in range(1, 61)),
    FieldChange(character=1, field="notes", before='], {"\\', after="José 🐎,\n]"),
)


def test_a_long_list_is_stored_as_it_would_be_whole_and_read_back_however_it_is_spaced():
    column, pauses = ENTRIES.json["changes"], []
    text = column.encode(CHANGES, lambda: pauses.append(1))
    assert text == TypeAdapter(tuple[Change, ...]).dump_json(CHANGES).decode() and len(pauses) == 61
    for stored in (text, json.dumps(json.loads(text), indent=1)):
        pauses.clear()
        assert column.decode(stored, lambda: pauses.append(1)) == CHANGES and len(pauses) == 61


@pytest.fixture
async def crowd(tmp_path):
    world = World(await SqliteDatabase.open(tmp_path / "game.db"))
    for user in range(200, 240):
        roster = f"Name,IRON\nRider {user},2\n".encode()
        await world.act(user, character_files.import_file, read_characters("a.csv", roster))
    yield world
    await world.game.close()


async def test_a_condition_on_everyone_and_its_undo_pause_often_and_write_last(crowd, monkeypatch):
    steps = []

    def note(kind, method, step):
        real = getattr(kind, method)

        def noting(*args, **options):
            steps.append(step(*args, **options))
            return real(*args, **options)

        monkeypatch.setattr(kind, method, noting)

    note(Pacer, "__call__", lambda _: "|")
    note(Json, "encode", lambda _, value, *__: "e" * len(value) if isinstance(value, tuple) else "")
    note(TypeAdapter, "validate_json", lambda _, text, **__: "d" * text.count('"before"'))
    note(Pipeline, "hold", lambda *_, writes=False: "W" * writes)
    for action, *args in ((condition_actions.add, "Prone", "everyone"), (undoing.undo,)):
        steps.clear()
        await crowd.act(GM, action, *args)
        before, _, after = "".join(steps).partition("W")
        assert before.count("e") >= 40 and "e" not in after
        assert max(map(len, before.split("|"))) <= 2
    assert before.count("d") == 40
    assert not (await crowd.sheet("Rider 200")).conditions
