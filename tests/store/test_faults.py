import asyncio
import logging
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from bot.cli.logs import Discreet
from engine.actions.campaign import tension
from engine.errors import Unavailable, Unconfirmed
from engine.store import migrate
from engine.store.connect import connect, is_postgres, parse_url, sqlite_path
from engine.store.postgres.database import PostgresDatabase
from engine.store.sqlite.database import SqliteDatabase
from tests.support.world import GM, World


async def test_a_database_locked_too_long_changes_nothing_and_recovers(world, database_url):
    url = parse_url(database_url)
    hasty = World(
        await (PostgresDatabase.open(url, 0.1) if is_postgres(url) else SqliteDatabase.open(sqlite_path(url), 0.1))
    )
    hasty.guild = world.guild
    if is_postgres(url):
        rival = psycopg.connect(database_url, prepare_threshold=None)
        rival.execute("SELECT 1 FROM campaigns FOR UPDATE")
    else:
        rival = sqlite3.connect(url.database, isolation_level=None)
        rival.execute("BEGIN IMMEDIATE")
    with pytest.raises(Unavailable, match="lock"):
        await hasty.act(GM, tension.add, 1)
    rival.close()
    await hasty.act(GM, tension.add, 2)
    await hasty.game.close()
    assert await world.tension() == 2


async def test_a_connection_lost_at_the_commit_is_not_called_a_failure(cluster):
    database = await connect(url := cluster.new_database())

    def dies_before_the_commit(connection):
        backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
        with psycopg.connect(url) as other:
            other.execute("SELECT pg_terminate_backend(%s, 10000)", [backend])

    with pytest.raises(Unconfirmed):
        await database.write(dies_before_the_commit)
    assert await database.read(migrate.stored_revision)
    await database.close()


async def test_the_queue_of_writes_is_bounded(world, monkeypatch):
    monkeypatch.setattr("engine.store.database.MAX_WAITING", 5)
    results = await asyncio.gather(*(world.act(GM, tension.add, 1) for _ in range(20)), return_exceptions=True)
    assert await world.tension() == sum(not isinstance(each, Unavailable) for each in results) <= 6


async def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    database = await connect(database_url)
    await database.write(
        lambda connection: connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'")).close()
    )
    await database.close()
    url = parse_url(database_url)
    before = is_postgres(url) or sqlite_path(url).read_bytes()
    for _ in range(2):
        with pytest.raises(Unavailable, match=r"newer release \(schema 9999"):
            await connect(database_url)
    assert before == (is_postgres(url) or sqlite_path(url).read_bytes())


NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    with op.batch_alter_table("campaigns", recreate="always") as batch:
        batch.add_column(sa.Column("motto", sa.Text))
    {ending}
"""


@pytest.mark.parametrize("ending", ["pass", "op.execute('NOT SQL')"])
async def test_a_migration_takes_a_backup_first_and_is_all_or_nothing(tmp_path, monkeypatch, ending):
    world = await World(await SqliteDatabase.open(tmp_path / "game.db")).seated()
    head = await world.game.database.read(migrate.stored_revision)
    await world.game.close()
    scripts = shutil.copytree(files("migrations"), tmp_path / "scripts")
    (scripts / "versions/next.py").write_text(NEXT_MIGRATION.format(head=head, ending=ending))
    monkeypatch.setattr(migrate, "files", lambda _: scripts)
    monkeypatch.setattr(migrate, "REVISIONS", (*migrate.REVISIONS, "next"))
    if ending == "pass":
        await (await connect(f"sqlite:///{tmp_path}/game.db")).close()
    else:
        with pytest.raises(Unavailable):
            await connect(f"sqlite:///{tmp_path}/game.db")
    for name, revision in (("game.db", "next" if ending == "pass" else head), (f"game.db.schema-{head}.bak", head)):
        with closing(sqlite3.connect(tmp_path / name)) as opened:
            assert opened.execute(
                "SELECT version_num, (SELECT count(*) FROM characters) FROM alembic_version"
            ).fetchall() == [(revision, 2)]
            assert ("motto" in str(opened.execute("PRAGMA table_info(campaigns)").fetchall())) == (revision == "next")


async def test_a_bugs_traceback_holds_no_secret(world):
    def corrupt(connection):
        connection.execute(sa.text("""UPDATE characters SET memories = '{"Scar": "Unmistakable"}'"""))

    await world.game.database.write(corrupt)
    with pytest.raises(ValueError, match="Unmistakable") as caught:
        await world.sheet()
    record = logging.LogRecord(
        "bot", logging.ERROR, "", 0, "%s", ("tok/en tok%2Fen",), (caught.type, caught.value, caught.tb)
    )
    text = Discreet(["tok/en", None]).format(record)
    assert "Traceback" in text and "'Unmistakable'" not in text and "tok" not in text


KILLED_IN_THE_BACKUP = """
import asyncio, functools, os, signal, sqlite3, sys
from engine.store.connect import connect

class Doomed(sqlite3.Connection):
    def backup(self, target):
        super().backup(target, pages=5, progress=lambda *_: os.kill(os.getpid(), signal.SIGKILL))

sqlite3.connect = functools.partial(sqlite3.connect, factory=Doomed)
asyncio.run(connect(sys.argv[1]))
"""


async def test_the_next_start_removes_a_backup_that_a_kill_cut_short(tmp_path):
    url = f"sqlite:///{shutil.copy(Path(__file__).parents[1] / 'released/0.2.0/veil-lead.db', tmp_path)}"
    killed = await asyncio.create_subprocess_exec(sys.executable, "-c", KILLED_IN_THE_BACKUP, url)
    assert await killed.wait() == -signal.SIGKILL
    assert [each.name for each in tmp_path.glob("*.bak*") if "journal" not in each.name] == [
        "veil-lead.db.schema-0002.bak.partial"
    ]
    await (await connect(url)).close()
    assert sorted(each.name for each in tmp_path.iterdir()) == ["veil-lead.db", "veil-lead.db.schema-0002.bak"]
    assert (tmp_path / "veil-lead.db.schema-0002.bak").stat().st_mode & 0o777 == 0o600


async def test_an_old_sqlite_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(Unavailable, match=r"SQLite 3\.34\.1, and 3\.35 or later"):
        await connect(f"sqlite:///{tmp_path}/game.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("statement", ["SELEC 1", "SELECT nothing FROM campaigns", "SELECT 1 FROM nowhere"])
async def test_an_sql_error_is_no_outage_and_spoils_no_other_action(world, statement):
    def run(table):
        table.rows.execute(sa.text(statement))

    actions = world.act(GM, tension.add, 1), world.act(GM, run), world.look(GM, run), world.act(GM, tension.add, 2)
    _, *failed, _ = await asyncio.gather(*actions, return_exceptions=True)
    assert [isinstance(each, sa.exc.DBAPIError) for each in failed] == [True, True]
    assert await world.tension() == 3
