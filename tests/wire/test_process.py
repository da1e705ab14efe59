import asyncio
import re
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.support.process import TOKEN, words
from tests.support.script import CALEB
from tests.support.standin import EPHEMERAL, ApiError


@pytest.mark.quick
async def test_it_registers_its_commands_and_logs_a_modest_invite(wire):
    async with wire.bot() as process:
        names = {command["name"] for command in wire.commands["global"]}
    assert names >= {"roll", "sheet", "character", "track", "condition", "tension", "gm", "help"}
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", wire.log.read_text())[1]))
    assert asked.send_messages and not (asked.administrator or asked.manage_guild or asked.manage_messages)
    assert process.returncode == 0
    assert TOKEN not in wire.log.read_text()


@pytest.mark.quick
async def test_200_racing_rolls_lose_no_tension_die(wire):
    async with wire.bot():
        await wire.ask(wire.gm, "gm setup", edition="short")  # where Margin −6 alone is a Fumble
        racers = [wire.ask((wire.ann, wire.bob)[n % 2], "roll", check="2", tn="30") for n in range(200)]
        cards = await asyncio.gather(*racers)
        assert all("Fumble" in card for card in cards)
        assert len({re.search(r"#(\d+)", card)[1] for card in cards}) == 200
        assert "Tension 6/6 (+194 waiting)" in await wire.ask(wire.ann, "tension show")


async def test_a_stalled_database_misses_no_deadline(wire):
    async with wire.bot():
        await wire.ask(wire.ann, "character create", name="Caleb", sheet=CALEB)
        with closing(sqlite3.connect(wire.folder / "data/veil-lead.db", isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            change, refused, form, choices = await asyncio.gather(
                wire.slash(wire.ann, "track", {"what": "strain", "change": "+1"}),
                wire.slash(wire.ann, "roll", {"check": "balistics"}),
                wire.slash(wire.ann, "character edit"),
                wire.slash(wire.ann, "roll", {"check": "ball"}, focus="check"),
            )
            assert None not in [each.latency for each in (change, refused, form, choices)]
            await asyncio.sleep(2.5)
        await wire.until(lambda: change.followups and "Ballistics" in words(refused.message))
        assert "Strain 1/6" in words(change.followups[0]) and not change.followups[0]["flags"] & EPHEMERAL
        assert refused.message["flags"] & EPHEMERAL and not refused.followups
        assert "Strain 1/6" in await wire.ask(wire.ann, "sheet")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DATABASE_URL": "nonsense"}, "not a database URL"),
        ({"DATABASE_URL": "sqlite:///junk.db"}, "not a database"),
        ({"DATABASE_URL": "sqlite:///junk.db/inside.db"}, "junk.db"),
        ({"DATABASE_URL": "sqlite://"}, "needs a file"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/game"}, "mysql"),
        ({"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:99999/game"}, "port"),
    ],
)
async def test_a_bad_setting_ends_with_one_line(wire, settings, cause):
    (wire.folder / "junk.db").write_text("not a database " * 100)
    assert await (await wire.spawn(**settings)).wait() == 2
    (line,) = wire.log.read_text().splitlines()
    assert cause in line and "hunter2" not in line


@pytest.mark.quick
async def test_a_rejected_token_ends_with_one_line(wire, monkeypatch):
    def reject(*_):
        raise ApiError(401, 0, "401: Unauthorized")

    monkeypatch.setattr(wire, "_route", reject)
    assert await (await wire.spawn()).wait() == 2
    (line,) = wire.log.read_text().splitlines()
    assert "rejected DISCORD_TOKEN" in line


async def test_a_second_application_is_refused_until_it_adopts_the_data(wire):
    async with wire.bot():
        await wire.ask(wire.ann, "character create", name="Caleb", sheet=CALEB)
    first, second = wire.me["id"], str(int(wire.me["id"]) + 1)
    wire.me["id"] = second
    wire.log.write_text("")
    wire.calls.clear()
    assert await (await wire.spawn(ADOPT_APPLICATION=first)).wait() == 2
    (line,) = wire.log.read_text().splitlines()
    assert f"belongs to Discord application {first}" in line and f"ADOPT_APPLICATION={second}" in line
    assert {call.method for call in wire.calls} == {"GET"}
    for settings in ({"ADOPT_APPLICATION": second}, {}):
        async with wire.bot(**settings):
            assert "Caleb" in await wire.ask(wire.ann, "sheet")
    assert wire.log.read_text().count("has adopted this database") == 1
