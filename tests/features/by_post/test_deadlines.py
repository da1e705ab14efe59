"""The timer, through the real bot: a reminder half-way, and an answer at the end."""

import re
from collections import Counter
from dataclasses import replace

import pytest
import simcord

from bot.answering.delivery import post_in
from engine.actions.by_post import expiry
from engine.actions.tactics import foe_play
from engine.game import nobody
from engine.records.campaign import Actor
from engine.store.postgres.transfer import row_counts
from tests.support.club import raw_text
from tests.support.fighting import first_card, line_up
from tests.support.script import ScriptedDice
from tests.support.timekeeping import rows_of

HOUR = 3600


class Fives(ScriptedDice):
    def __call__(self, count, sides):
        return [5] * count


@pytest.fixture
async def post(club):
    club.dice = club.game.roller = Fives()
    await club.gm.do("gm setup", deadline=24)
    return club


async def leave_the_foes_on(club):
    """The bandit will miss, and nobody has the Mettle to be asked for a Reaction."""
    for name in ("Caleb", "Mara"):
        await club.gm.do("track", what="mettle", change="=0", character=name)
    gm = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True, channel_id=club.channel.id)
    await club.game.act(gm, lambda table: foe_play.leave_on(table, None, on=True))


def pinged(seen):
    return [int(each) for message in seen.public for each in re.findall(r"<@(\d+)>", message.content or "")]


def time_on(seen):
    found = re.search(r"Time is up <t:(\d+):R>", "\n".join(map(raw_text, seen.messages)))
    return found and int(found[1])


async def test_a_request_is_reminded_of_half_way_and_rolled_at_the_end(post):
    asked, start = await post.gm.do("gm ask", check="stealth", who="Caleb, Mara"), post.clock.now
    await post.ann.press(asked, "Roll")
    assert not (await post.wait(11, minutes=58)).messages
    reminder = (await post.wait(minutes=2)).says("Waiting on", "Stealth roll #4")
    assert pinged(reminder) == [post.bob.id] and len(reminder.messages) == 1
    assert f"/{asked.messages[0].id}>" in reminder.text and time_on(reminder) == start + 24 * HOUR
    assert not (await post.wait(11, minutes=59)).messages
    (await post.wait(minutes=1)).says("Time is up for Mara", "Stealth for #4").lacks("Caleb:")
    asked.says("of 2 succeeded").lacks("Waiting on")
    assert not (await post.wait(24 * 7)).messages and not await post.game.database.read(rows_of)


async def test_with_no_deadline_the_timer_posts_and_stores_nothing(club):
    asked = (await club.gm.do("gm ask", check="stealth")).lacks("Time is up")
    assert not (await club.wait(24 * 30)).messages and "Roll" in asked.buttons
    counts = await club.game.database.read(row_counts)
    assert counts["deadlines"] == counts["heartbeats"] == 0


async def test_each_kind_of_card_shows_when_its_time_is_up(post):
    gm, ends = post.gm, post.clock.now + 24 * HOUR
    assert time_on(await gm.do("gm ask", check="stealth")) == ends
    contest = await post.ann.do("contest", opponent="Mara", check="melee", against="melee")
    assert time_on(contest) == ends
    assert time_on(await gm.do("gm extended", name="Dig", threshold=5, limit=3, check="lore")) == ends
    assert time_on(await gm.do("count start")) == ends
    await gm.do("count end")
    count = await line_up(post, ("Caleb", 1), ("Bandit", 4), ("Mara", 6))
    assert time_on(count) == ends
    await post.wait(1)
    await post.ann.do("count act", action="interact")
    assert time_on(count) is None, "nothing is answered for the GM"
    assert time_on(first_card(await gm.do("attack", target="Mara"))) == ends + HOUR
    assert time_on(contest) == ends


async def test_a_contest_that_one_side_has_rolled_on_still_counts_down(post):
    contest = await post.ann.do("contest", opponent="Mara", check="melee", against="melee")
    contest.says("Waiting on Mara")
    assert pinged(await post.wait(12)) == [post.bob.id]
    (await post.wait(12)).says("Time is up for Mara")


async def test_changing_removing_or_undoing_the_deadline_keeps_the_cards_true(post):
    asked = await post.gm.do("gm ask", check="stealth", who="Mara")
    await post.wait(13)
    await post.gm.do("gm setup", deadline=48)
    assert time_on(asked) == post.clock.now + 48 * HOUR
    assert not (await post.wait(23)).messages
    await post.gm.do("gm setup", deadline=0)
    assert time_on(asked) is None and not await post.game.database.read(rows_of)
    assert not (await post.wait(100)).messages
    await post.gm.do("gm undo")
    assert time_on(asked) == post.clock.now + 48 * HOUR
    (await post.wait(48)).says("Waiting on", "Time is up for Mara")


async def test_after_an_undo_the_player_has_the_whole_time_again(post):
    asked = await post.gm.do("gm ask", check="stealth", who="Mara")
    answered = await post.wait(24)
    await post.wait(2)
    await post.gm.press(answered, "Undo")
    assert time_on(asked) == post.clock.now + 24 * HOUR
    (await post.wait(23, minutes=59)).says("Waiting on").lacks("Time is up for")
    (await post.wait(minutes=1)).says("Time is up for Mara")


async def test_one_reminder_and_one_answer_serve_all_that_is_due_in_a_channel(post):
    other = post.guild.create_text_channel("other")
    await post.gm.do("gm ask", check="stealth")
    await post.gm.do("gm ask", check="lore", who="Mara")
    await post.gm.at(other).do("gm ask", check="focus", who="Caleb")
    reminder = (await post.wait(12)).says("Stealth roll", "Lore roll").lacks("Focus")
    assert len(reminder.messages) == 1 and set(pinged(reminder)) == {post.ann.id, post.bob.id}
    assert "Focus roll" in other.history()[-1].content
    assert (await post.wait(12)).lacks("Focus").buttons.count("Undo (GM)") == 1


async def test_everyone_is_pinged_however_many_are_awaited(post):
    people = [post.join(f"player{n}") for n in range(20)]
    for number, person in enumerate(people):
        await person.do("character create", name=f"Rider {number}", sheet="QUICK 2")
    for check in ("stealth", "lore", "focus", "melee", "ride", "insight"):
        await post.gm.do("gm ask", check=check)
    reminders = (await post.wait(12)).lacks("more")
    assert Counter(pinged(reminders)) == {each.id: 6 for each in (*people, post.ann, post.bob)}


async def test_the_gm_is_reminded_once_and_never_answered_for(post):
    count = await line_up(post, ("Bandit", 1), ("Caleb", 4))
    reminder = first_card(await post.wait(12)).says("Waiting on the GM", "The Count").lacks("Time is up", "Bandit")
    assert pinged(reminder) == [post.gm.id]
    assert count.messages[0].id > reminder.messages[0].id, "the turn card stays at the bottom"
    await post.restart(days=3)
    assert not (await post.wait(24 * 30)).messages and count.acting == ("Bandit", 1)


async def test_deadlines_pause_after_three_answers_until_someone_acts_in_the_open(post):
    check = await post.gm.do("gm extended", name="Dig", threshold=30, limit=9, check="lore")
    alone = await post.wait(24 * 30)
    assert alone.buttons.count("Undo (GM)") == 3 and alone.text.count("deadlines are paused") == 1
    assert pinged(alone).count(post.gm.id) == 1 and time_on(check.says("Interval 4/9")) is None
    (await post.gm.do("gm screen")).says("deadlines are paused")
    await post.gm.roll("3", secret=True)
    assert time_on(check) is None, "a time that came back would tell of the secret roll"
    await post.ann.roll("stealth")
    assert time_on(check) == post.clock.now + 24 * HOUR
    (await post.gm.do("gm screen")).lacks("paused")
    assert (await post.wait(24 * 30)).buttons.count("Undo (GM)") == 3


@pytest.mark.parametrize("hours_before", [1, 13])
async def test_an_outage_gives_a_fresh_reminder_and_half_the_time_again(post, hours_before):
    asked = await post.gm.do("gm ask", check="stealth", who="Mara")
    await post.wait(hours_before)
    await post.restart(days=30)
    reminder = post.channel.history()[-1].content
    assert f"Waiting on <@{post.bob.id}>" in reminder and f"<t:{int(post.clock.now) + 12 * HOUR}:R>" in reminder
    assert time_on(asked) == post.clock.now + 12 * HOUR
    assert not (await post.wait(11, minutes=59)).messages
    (await post.wait(minutes=1)).says("Time is up for Mara")


async def test_a_quick_restart_changes_nothing(post):
    asked, start = await post.gm.do("gm ask", check="stealth", who="Mara"), post.clock.now
    await post.wait(13)
    said = len(post.channel.history())
    await post.restart()
    assert len(post.channel.history()) == said and time_on(asked) == start + 24 * HOUR
    (await post.wait(10, minutes=59)).says("Time is up for Mara").lacks("Waiting on")


async def test_an_imported_campaign_counts_afresh_and_an_erased_one_not_at_all(post):
    await post.gm.do("gm ask", check="stealth", who="Mara")
    await post.wait(23)
    name, data = await (await post.gm.do("gm export")).download()
    await post.gm.press(await post.gm.upload("gm import", name, data), "Confirm")
    (await post.wait(23)).says("Waiting on").lacks("Time is up for")
    await post.gm.press(await post.gm.do("gm erase"), "Confirm")
    assert not (await post.wait(48)).messages and not await post.game.database.read(rows_of)


async def test_a_fight_from_another_server_has_a_deadline_once_its_card_is_shown(post):
    await line_up(post, ("Caleb", 1), ("Bandit", 2))
    (far_gm,) = post.elsewhere(post.gm)
    await far_gm.upload("gm import", *await (await post.gm.do("gm export")).download())
    await post.wait(1)
    card = await far_gm.do("count show")
    await post.check()
    assert time_on(card) == post.clock.now + 24 * HOUR
    await post.wait(24)
    said = [raw_text(simcord.ResponseMessage(post.env, each)) for each in post.messages(far_gm.channel).values()]
    assert [sum(words in each for each in said) for words in ("⏳ Waiting on", "### ⏰ Time is up")] == [1, 1]


async def test_someone_who_is_forgotten_leaves_no_row_and_is_not_pinged(post):
    await post.gm.do("gm ask", check="stealth")
    await post.bob.press(await post.bob.do("forget-me"), "Confirm")
    assert [each["player"] for each in await post.game.database.read(rows_of)] == [post.ann.id]
    assert pinged(await post.wait(12)) == [post.ann.id]


async def test_a_characters_new_player_is_reminded_before_anything_is_answered(post):
    await post.gm.do("gm ask", check="stealth", who="Mara")
    await post.wait(23)
    await post.gm.do("character give", character="Mara", player=post.ann.member)
    assert pinged((await post.wait(23)).lacks("Time is up for")) == [post.ann.id]


async def test_nudge_posts_the_timers_own_reminder(post):
    await post.gm.do("gm ask", check="stealth", who="Mara")
    nudged = await post.gm.press(await post.gm.do("gm screen"), "Nudge")
    assert nudged.public_text == (await post.wait(12)).says("Time is up").public_text


async def test_a_turn_is_taken_and_the_foes_go_on_until_the_next_player_is_called(post):
    count = await line_up(post, ("Caleb", 1), ("Bandit", 2), ("Mara", 3))
    await leave_the_foes_on(post)
    (await post.wait(24)).says("Time is up for Caleb", "The foes play")
    assert count.acting == ("Mara", 3) and time_on(count) == post.clock.now + 24 * HOUR


@pytest.mark.parametrize("was_posted", [False, True])
async def test_an_answer_that_a_kill_left_untold_is_told_once_and_play_goes_on(post, was_posted):
    count = await line_up(post, ("Caleb", 1), ("Bandit", 2), ("Mara", 3))
    await leave_the_foes_on(post)
    await post.wait(23, minutes=59)
    post.clock.now += 60
    (due,), bot = await post.game.deadlines_due(1, [0]), post.env.bot
    actor = nobody(due.guild_id, due.campaign, due.channel_id)
    done = await post.game.act(actor, lambda table: expiry.answer(table, due.watch))
    if was_posted:  # The kill came before the bot could record where.
        card = replace(bot.cards.news(done.news[0]), shows=None)
        await post_in(bot, due.guild_id, due.campaign, due.channel_id, card)
    await post.restart()
    await post.wait(1)
    said = [raw_text(simcord.ResponseMessage(post.env, each)) for each in post.messages(post.channel).values()]
    assert [sum(title in each for each in said) for title in ("### ⏰ Time is up for Caleb", "The foes play")] == [1, 1]
    assert count.acting == ("Mara", 3)
    assert [each["step"] for each in await post.game.database.read(rows_of)] == ["counting"]


async def test_a_fights_reminder_says_what_is_wanted(post):
    await post.gm.do("count start")
    await post.ann.press(post.count, "Join")
    (await post.wait(12)).says(f"Waiting on <@{post.bob.id}> to join: [The Count")
    await post.bob.press(post.count, "Join")
    (await post.wait(12)).says("Waiting on the GM to begin: [The Count")
    await post.gm.press(post.count, "Begin")
    (await post.wait(12)).says("> to take a turn: [The Count")
