"""What differs on Windows, on macOS and in a container, brought about on this system."""

import asyncio
import signal
import sqlite3
import ssl
from contextlib import closing

import psycopg
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from engine.store.postgres.database import _MIGRATION_LOCK
from tests.support.process import words

LIKE_WINDOWS = """
import asyncio, sys
from bot.cli import main

def missing(*_):
    raise NotImplementedError

asyncio.SelectorEventLoop.add_signal_handler = missing
sys.exit(main(["run"]))
"""
# The kernel drops any signal that a container's first process does not handle.
LIKE_PID_1 = """
import signal, sys
from bot.cli import main

signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.exit(main(["run"]))
"""


async def test_ctrl_c_finishes_what_is_in_flight_where_the_loop_takes_no_signals(wire):
    (wire.folder / "like_windows.py").write_text(LIKE_WINDOWS)
    async with wire.bot(target=["like_windows"], PYTHONIOENCODING="cp1252") as process:
        await wire.ask(wire.gm, "tension add")
        with closing(sqlite3.connect(wire.folder / "data/veil-lead.db", isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            waiting = await wire.slash(wire.gm, "tension add", {})
            process.send_signal(signal.SIGINT)
            await asyncio.sleep(0.3)
            assert "restarting" in await wire.ask(wire.gm, "tension add")
        assert await process.wait() == 0
    assert "Tension 2/6" in words(waiting.followups[0])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_it_stops_while_waiting_to_migrate(wire, cluster, number):
    url = cluster.new_database()
    (wire.folder / "like_pid_1.py").write_text(LIKE_PID_1)
    rival = psycopg.connect(url, autocommit=True)
    rival.execute(f"SELECT pg_advisory_lock({_MIGRATION_LOCK})")
    process = await wire.spawn(target=["like_pid_1"], DATABASE_URL=url)
    try:
        async with asyncio.timeout(60):
            while not rival.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted").fetchall():
                await asyncio.sleep(0.05)
            process.send_signal(number)
            assert await process.wait() == 0
    finally:
        if process.returncode is None:
            process.kill()
        rival.close()
    async with wire.bot(DATABASE_URL=url):
        assert "Tension 1/6" in await wire.ask(wire.gm, "tension add")


async def test_a_certificate_that_cannot_be_checked_gets_a_hint(wire, certificate, monkeypatch):
    async def redirect(_):
        raise web.HTTPTemporaryRedirect(untrusted.make_url("/"))

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*certificate)
    untrusted = RawTestServer(redirect, host="127.0.0.1")
    await untrusted.start_server(ssl=context)
    async with untrusted, RawTestServer(redirect, host="127.0.0.1") as front:
        monkeypatch.setattr(wire, "url", f"http://127.0.0.1:{front.port}")
        assert await (await wire.spawn()).wait() == 2
    (line,) = wire.log.read_text().splitlines()
    assert "Install Certificates.command" in line and "SSL_CERT_FILE" in line
