import asyncio
import re
import signal
import sys
from pathlib import Path

import aiohttp
import simcord

from bot.cli.demo import set_table
from tests.support.club import Person, Seen


async def test_the_demo_sets_its_table_and_serves_it(tmp_path):
    command = Path(sys.executable).with_name("veil-lead")
    process = await asyncio.create_subprocess_exec(command, "demo", "--no-browser", cwd=tmp_path, stdout=-1, stderr=-1)
    try:
        url = re.search(r"http://127\.0\.0\.1:\d+/", (await asyncio.wait_for(process.stdout.readline(), 60)).decode())[
            0
        ]
        async with aiohttp.ClientSession() as web, web.get(url) as page:
            assert "Viewing as" in await page.text()
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(process.communicate(), 30)
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])


async def test_the_tour_gets_a_newcomer_to_a_roll_a_request_and_a_fight_by_tapping(empty_club):
    club, env = empty_club, empty_club.env
    club.game.roller = lambda dice, sides: [6] * dice
    club.channel, (player, *_) = await set_table(env)
    newcomer = Person(club, player, club.channel)
    welcome = Seen(club, None, [simcord.ResponseMessage(env, each) for each in club.messages(club.channel).values()])
    shot = (await newcomer.press(welcome, "Take a shot")).says("Caleb", "12 vs TN 13")
    request = await newcomer.press(shot, "Get asked")
    (await newcomer.press(request, "Roll")).says("12 vs TN 11")
    joined = await newcomer.press(await newcomer.press(request, "Start a fight"), "Join")
    (await newcomer.pick(await newcomer.press(joined, "Attack"), "Bandit")).says("damage to Bandit")
    (await newcomer.press(welcome, "Start a fight")).says("The Count")
