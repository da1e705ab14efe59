import asyncio
import re
import signal
import sys
from functools import partial
from pathlib import Path

import aiohttp
import simcord

from bot.cli.demo import set_table
from engine.records.campaign import Actor
from engine.rules.sheets.starters import is_a_starter
from engine.rules.sheets.tracks import Track
from tests.support.club import Person, Seen


async def test_the_demo_sets_its_table_and_serves_it(tmp_path):
    command = Path(sys.executable).with_name("veil-lead")
    # A test run in a shell's background ignores Ctrl-C, and the demo would inherit that.
    heeding_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = await asyncio.create_subprocess_exec(
        command, "demo", "--no-browser", cwd=tmp_path, stdout=-1, stderr=-1, preexec_fn=heeding_ctrl_c
    )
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
    fight = await newcomer.press(request, "Start a fight")
    await newcomer.press(fight, "Join")
    turn = await newcomer.press(fight, "Have the GM begin")
    (await newcomer.press(await newcomer.press(turn, "Attack"), "Roll")).says("damage to Bandit")
    (await newcomer.press(welcome, "Start a fight")).says("The Count")


async def test_the_demos_characters_are_whole_starters_and_a_newcomer_can_build_another(empty_club):
    club, env = empty_club, empty_club.env
    club.game.roller = lambda dice, sides: [2] * dice
    club.channel, (player, _, gm) = await set_table(env)
    newcomer = Person(club, player, club.channel)
    welcome = Seen(club, None, [simcord.ResponseMessage(env, each) for each in club.messages(club.channel).values()])
    draft = await newcomer.fill(await newcomer.press(welcome, "Build a character"), name="Wren")
    assert draft.says("Origin").private
    await newcomer.press(await newcomer.press(draft, "Surprise me"), "Confirm")

    as_gm = Actor(guild_id=gm.guild.id, user_id=gm.id, manages_server=True)
    people = (await club.game.look(as_gm, lambda table: table.people([1, 2, 3, 4]))).result
    party = [each for each in people.values() if not each.npc]
    assert {each.name: each.value(Track.XP) for each in party} == {"Caleb": 12, "Mara": 12, "Wren": 0}
    for each in party:
        assert is_a_starter(each.sheet) and each.sheet.calling and each.sheet.weapon and len(each.sheet.talents) == 2
    assert all(each.memories for each in party[:2])
