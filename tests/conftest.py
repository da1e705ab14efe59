import gc
import logging
import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support import pooler, quick_run
from tests.support.certificates import self_signed
from tests.support.club import open_club
from tests.support.cluster import programs, running_cluster
from tests.support.effort import EVERYTHING, effort
from tests.support.migrated import connect_migrated
from tests.support.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=effort(quick=25, full=100)
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test spends a fifth of its time waiting for a disk, a thread or a process."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(config, items):
    whole_suite = config.args_source is not pytest.Config.ArgsSource.ARGS
    left_out = set() if EVERYTHING else quick_run.left_out(items, whole_suite=whole_suite)
    if len(left_out) < len(items):  # A slow test that is asked for by name still runs.
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    """Keep the garbage collector from walking every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The bot answers even when it hits a bug, so the log is where a bug shows."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_an_error"))


@pytest.fixture(autouse=True)
def short_rehearsals(monkeypatch):
    """A whole rehearsal can outlast a test's patience on a busy machine. The benchmark plays one."""
    monkeypatch.setattr("engine.rehearsal.running.FIGHTS", 20)


def require(found, name, otherwise):
    if not found:
        assert not EVERYTHING, f"{name} is not installed"
        pytest.skip(f"{name} is not installed, so {otherwise}")


@pytest.fixture(scope="session")
def cluster():
    require(programs(), "PostgreSQL", "only SQLite was tested")
    with running_cluster() as running:
        yield running


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    require(shutil.which("openssl"), "OpenSSL", "TLS was not tested")
    return self_signed(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def start_pgbouncer(cluster):
    require(pooler.program(), "PgBouncer", "pooled PostgreSQL was not tested")
    with ExitStack() as stack:
        yield lambda certificate=None: stack.enter_context(pooler.running_pooler(cluster, certificate))


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """A test can also ask for "pgbouncer", by indirect parametrization."""
    if request.param == "pgbouncer":
        return request.getfixturevalue("start_pgbouncer")().new_database()
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'game.db'}"
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture
async def database(database_url):
    opened = await connect_migrated(database_url)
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
