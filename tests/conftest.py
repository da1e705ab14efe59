import logging
import os

import pytest
from hypothesis import settings

from engine.store.connect import connect
from tests.support.club import open_club
from tests.support.cluster import programs, running_cluster
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The bot answers even when it hits a bug, so the log is where a bug shows."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_an_error"))


@pytest.fixture(scope="session")
def cluster():
    if not programs():
        assert not os.environ.get("TEST_EVERYTHING"), "PostgreSQL is not installed"
        pytest.skip("PostgreSQL is not installed, so only SQLite was tested")
    with running_cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'game.db'}"
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
async def database(database_url):
    opened = await connect(database_url)
    yield opened
    await opened.close()


@pytest.fixture
async def world(database):
    """The engine on a real database, with Caleb and Mara at the table."""
    return await World(database).seated()


@pytest.fixture
async def empty_club(tmp_path):
    """The real bot in simcord, in a server where nobody has a character."""
    async with open_club(tmp_path / "game.db") as club:
        yield club


@pytest.fixture
async def club(empty_club):
    return await empty_club.seated()
