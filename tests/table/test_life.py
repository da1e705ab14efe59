"""Code that goes round the log, a permission or a read-only table fails loudly, and nothing is kept."""

import re
from pathlib import Path

import pytest
import sqlalchemy as sa

from engine.actions.campaign import tension
from engine.actions.characters import characters
from engine.actions.fights import count, named_actions
from engine.errors import BrokenPromise, Unavailable
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.tracks import Track
from engine.store import roster
from engine.table import access
from engine.table.permissions import DECLARED, OWNER, action
from tests.support.campaign_files import snapshot_of
from tests.support.world import ANN, BOB, GM


def caleb(table):
    return access.find(table, "Caleb")


def unlogged(table):
    table.ledger.shift(caleb(table), Track.STRAIN, 1)


def changed_after_the_entry(table):
    table.log("Early")
    table.ledger.shift(None, Track.TENSION, 1)


def round_the_ledger(table):
    caleb(table).mettle = 0
    table.log("Logged, but with no change in it")


def logged(table):
    unlogged(table)
    table.log("Strain")


def renamed_in_a_query(table):
    caleb(table).revealed = not caleb(table).revealed


@pytest.mark.parametrize("careless", [unlogged, changed_after_the_entry, round_the_ledger])
async def test_a_change_with_no_log_entry_fails(world, careless):
    before = await world.look(GM, snapshot_of)
    with pytest.raises(BrokenPromise):
        await world.act(GM, careless)
    assert await world.look(GM, snapshot_of) == before


@pytest.mark.parametrize("write", [lambda table: tension.add(table, 1), logged, renamed_in_a_query])
async def test_a_write_inside_a_query_fails(world, write):
    with pytest.raises(BrokenPromise):
        await world.look(GM, write)


async def test_the_database_itself_refuses_a_query_that_writes(world):
    with pytest.raises((Unavailable, sa.exc.DBAPIError), match=r"read-?only"):
        await world.look(GM, lambda table: roster.seat(table.rows, BOB, 1))


async def test_a_misspelt_log_argument_fails(world):
    with pytest.raises(TypeError, match="audiance"):
        await world.act(GM, lambda table: table.log("x", audiance="gm"))


async def test_an_owners_action_that_never_asks_whose_fails(world):
    @action(OWNER)
    def careless(table):
        return table.log("Anything", caleb(table))

    del DECLARED[careless]
    with pytest.raises(BrokenPromise, match="never checked"):
        await world.act(BOB, careless)


async def test_a_stored_mapping_cannot_be_changed_in_place(world):
    character = await world.sheet()
    with pytest.raises(TypeError):
        character.memories[Pillar.SCAR] = Memory("Lost")
    with pytest.raises(TypeError):
        character.sheet.skills[Skill.LORE] = 4


async def test_any_entry_that_kills_the_acting_fighter_calls_the_next_turn(world):
    await world.act(GM, count.start)
    await world.act(ANN, count.join, dice="88222")
    await world.act(BOB, count.join, dice="622")
    await world.act(ANN, named_actions.act, "Wait")

    def smite(table):
        table.ledger.shift(caleb(table), Track.VITALITY, -99)
        table.log("Smitten")

    (called,) = (await world.game.act(world.actor(GM), smite)).news
    assert called.fight.order[0].name == "Mara"


def test_only_the_log_runs_the_upkeep():
    engine = Path(characters.__file__).parents[2]
    callers = [
        file.name for file in engine.rglob("*.py") if re.search(r"(?<!def )\badvance_fights\(", file.read_text())
    ]
    assert callers == []
