"""Nothing is decided for someone who could not be reminded, the GM is told once, and nothing is tried for ever."""

from unittest.mock import patch

import pytest

from engine.actions.by_post import safe_answers
from engine.errors import Refusal, Unavailable
from tests.support.timekeeping import rows_of

POSTS, TOLD = "/channels/*/messages", "A deadline could not be kept"


@pytest.fixture
async def asked(club):
    club.game.roller = lambda count, sides: [5] * count
    await club.gm.do("gm setup", deadline=24)
    return await club.gm.do("gm ask", check="stealth", who="Mara")


def posts(club):
    return sum(each.method == "POST" and each.path.endswith("/messages") for each in club.env.http_requests)


async def rolls(club):
    return (await club.ann.do("log", character="Mara")).text.count("Stealth")


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(403, 50013, "I may not post there"), (403, 160005, "locked"), (400, 50083, "archived"), (404, 10003, "deleted")],
)
async def test_a_channel_that_refuses_the_reminder(club, asked, status, code, cause):
    club.env.inject_error("POST", POSTS, status=status, code=code, times=None)
    before = posts(club)
    assert not (await club.wait(24 * 30)).messages and posts(club) == before + 1
    assert "Roll" in asked.lacks("Time is up").buttons and not await rolls(club)
    (await club.ann.do("party")).lacks(TOLD)
    (await club.gm.do("party")).says(TOLD, cause)
    (await club.gm.do("gm screen")).says("Deadlines stopped", cause).lacks(TOLD)

    await club.ann.roll("lore")
    await club.wait(24 * 30)
    assert posts(club) == before + 2, "a person's action tries again"
    (await club.gm.do("party")).lacks(TOLD)

    club.env.backend.faults.clear()
    await club.ann.roll("lore")
    (await club.gm.do("gm screen")).lacks("Deadlines stopped")
    (await club.wait(24)).says("Waiting on", "Time is up for Mara")


async def test_the_gm_is_told_in_private_after_an_action_too(club, asked):
    club.env.inject_error("POST", POSTS, status=403, code=50013)
    await club.wait(13)
    assert TOLD not in (await club.gm.do("tension add")).says(TOLD).public_text


async def test_nothing_is_answered_in_a_channel_deleted_after_its_reminder(club, asked):
    doomed = club.guild.create_text_channel("doomed")
    await club.gm.at(doomed).do("gm ask", check="lore", who="Caleb")
    await club.wait(13)
    club.env.backend.delete_channel(doomed.id)
    (await club.wait(24)).says("Time is up for Mara")
    (await club.gm.do("log")).says("has been deleted").lacks("Lore 0", "Caleb · Lore")
    again = await club.gm.do("show", entry=5)
    await club.game.cards.save()
    await club.check()
    again.says("Time is up <t:")
    (await club.wait(24)).says("Waiting on", "Time is up for Caleb")


async def test_nothing_is_answered_in_a_thread_locked_after_its_reminder(club):
    await club.gm.do("gm setup", deadline=24)
    thread = club.thread()
    await club.gm.at(thread).do("gm ask", check="stealth", who="Mara")
    await club.wait(13)
    await club.env.bot.http.edit_channel(thread.id, locked=True)
    await club.wait(24 * 7)
    assert not await rolls(club)
    (await club.gm.do("party")).says("locked")


@pytest.mark.parametrize("status", [503, 429])
async def test_a_passing_fault_of_discords_delays_the_reminder_and_the_end_with_it(club, asked, status):
    club.env.inject_error("POST", POSTS, status=status, times=5)
    assert not (await club.wait(13)).messages
    (await club.wait(minutes=5)).says("Waiting on")
    assert not (await club.wait(11, minutes=50)).messages
    (await club.wait(minutes=10)).says("Time is up for Mara")
    (await club.gm.do("party")).lacks(TOLD)


async def test_a_lasting_fault_of_discords_is_given_up(club, asked):
    club.env.inject_error("POST", POSTS, status=503, times=None)
    before = posts(club)
    await club.wait(24 * 30)
    assert posts(club) == before + 7 and not await rolls(club)
    (await club.gm.do("party")).says(TOLD, "Discord kept failing")


async def test_discord_failing_at_the_end_counts_as_an_outage(club, asked):
    await club.wait(23)
    club.env.inject_error("*", "/channels/*", status=503, times=None)
    await club.wait(2)
    club.env.backend.faults.clear()
    (await club.wait(11)).says("Waiting on").lacks("Time is up for")
    (await club.wait(3)).says("Time is up for Mara")


async def test_an_answer_that_could_not_be_posted_is_posted_later_and_not_given_again(club, asked):
    await club.wait(23)
    club.env.inject_error("POST", POSTS, status=503, times=2)
    assert not (await club.wait(1)).messages and await rolls(club) == 1
    assert (await club.wait(24)).buttons.count("Undo (GM)") == 1 and await rolls(club) == 1
    assert not await club.game.database.read(rows_of)


async def test_an_unavailable_database_is_an_outage(club, asked):
    await club.wait(23)
    with patch.object(club.game.database, "read", side_effect=Unavailable("down")):
        for _ in range(4):
            club.clock.now += 1800
            assert not (await club.check()).messages
    (await club.wait(11)).says("Waiting on").lacks("Time is up for")


async def test_a_wait_with_no_safe_answer_is_left_to_its_player(club, asked):
    with patch.object(safe_answers.answering, "roll_on", side_effect=Refusal("SECRET")) as tried:
        (await club.wait(24 * 30)).lacks("Time is up for")
    assert tried.call_count == 1 and "Roll" in asked.lacks("Time is up").buttons
    (await club.gm.do("party")).says("no safe answer").lacks("SECRET")


@pytest.mark.logs_an_error
async def test_a_bug_in_one_campaign_stops_no_other(club, asked):
    gm, bob = club.elsewhere(club.gm, club.bob)
    await bob.do("character create", name="Far", sheet="QUICK 2")
    await gm.do("gm setup", deadline=24)
    far, give, failures = await gm.do("gm ask", check="stealth"), safe_answers.give, []

    def broken_here(table, *rest):
        if table.campaign.guild_id == club.guild.id:
            failures.append(table.now)
            raise KeyError
        return give(table, *rest)

    with patch.object(safe_answers, "give", broken_here):
        await club.wait(24 * 30)
    far.says("of 1 succeeded")
    assert len(failures) == 1 and not await rolls(club)
    (await club.gm.do("party")).says("went wrong on my side")


async def test_a_process_serves_only_its_own_shards(club, asked):
    club.clock.now += 13 * 3600
    own = (club.guild.id >> 22) % 4
    assert await club.game.deadlines_due(4, [each for each in range(4) if each != own]) == []
    assert [each.guild_id for each in await club.game.deadlines_due(4, [own])] == [club.guild.id]


async def test_a_shard_that_is_not_connected_keeps_no_time(club, asked):
    await club.wait(23)
    with patch("discord.ShardInfo.is_closed", return_value=True):
        for _ in range(24):
            club.clock.now += 300
            assert not (await club.check()).messages
    (await club.wait(11)).says("Waiting on").lacks("Time is up for")


async def test_nudge_says_if_the_timer_could_not_have_posted(club, asked):
    club.env.inject_error("POST", POSTS, status=403, code=50013, times=None)
    nudged = (await club.gm.press(await club.gm.do("gm screen"), "Nudge")).says("deadlines will not work here")
    assert "Waiting on" in nudged.public_text and "will not work" not in nudged.public_text


async def test_a_host_that_slept_for_a_day_makes_one_check_for_it(club):
    with patch.object(club.game, "deadlines_due", wraps=club.game.deadlines_due) as checks:
        club.env.backend.advance_clock(24 * 3600)
        await club.env.advance_time(1)
        assert checks.call_count == 1
        await club.env.advance_time(60)
        assert checks.call_count == 2
