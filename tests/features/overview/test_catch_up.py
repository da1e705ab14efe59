"""Catch up: what a reader may know of their scene since they last acted."""

import re

import discord
import pytest

from engine.actions.by_post import safe_answers, waits
from engine.actions.overview import catch_up
from engine.errors import Refusal
from engine.records.campaign import Actor
from engine.store.log import story
from tests.support.club import raw_text
from tests.support.fighting import HIT, first_card, line_up
from tests.support.world import ANN, BOB

HOUR = 3600


@pytest.fixture
def club(club):
    club.game.roller = lambda dice, sides: [min(6, sides)] * dice
    return club


async def caught_up(person):
    card = await (person.do("gm screen") if person is person.club.gm else person.sheet())
    return await person.press(card, "Catch up")


def in_order(seen, *phrases):
    places = [seen.says(each).text.index(each) for each in phrases]
    assert places == sorted(places), seen.text
    return seen


async def test_a_night_of_play_is_told_oldest_first_and_ends_with_what_waits(club):
    ann, bob, gm = club.ann, club.bob, club.gm
    await bob.roll("lore", note="BEFORE")
    await ann.roll("stealth", note="MINE")
    club.clock.now += HOUR
    await gm.do("scene start", name="The depot")
    rolled = await bob.roll("lore", note="The ledger")
    await gm.do("tension add", dice=2, reason="A whistle")
    await gm.do("condition add", name="Prone", character="Caleb")
    await gm.roll("stealth", character="Caleb", note="FOR HIM")
    await gm.do("gm ask", check="grit", who="Caleb")
    told = await caught_up(ann)
    in_order(told, "Since you last acted", "A scene starts · “The depot”", "Mara: Lore", "“The ledger”", "A whistle")
    in_order(told, "Tension 2/6", "Caleb now Prone", "by the GM", "FOR HIM", "Roll requested", "Waiting on you")
    assert told.lacks("BEFORE", "MINE").says(f"/{rolled.messages[0].id}>").private


async def test_bookkeeping_is_left_out_and_makes_nobody_miss_anything(club):
    ann, bob, gm = club.ann, club.bob, club.gm
    await ann.roll("stealth")
    await bob.roll("lore", note="NEWS")
    await gm.do("tension add", reason="MISTAKE")
    await gm.do("gm undo")
    await ann.do("character edit", sheet="GRIT 3")
    await ann.do("gear add", item="Rope")
    await ann.do("memory set", pillar="secret", text="A debt")
    await ann.pick(await ann.sheet(), "When attacked: take it")
    await gm.do("gm setup", deadline=24)
    await ann.roll("stealth", note="TAKEN BACK")
    await gm.do("gm undo")
    told = (await caught_up(ann)).says("NEWS", "Nothing waits on you")
    assert re.findall(r"#(\d+)]", told.text) == ["4"]


async def test_a_hit_is_told_with_what_it_did_and_taking_it_is_not_acting(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 9))
    club.game.roller = club.dice
    prompt = first_card(await club.gm.do("attack", target="Caleb"))
    await club.ann.press(prompt, "Take it", HIT)
    told = await caught_up(club.ann)
    in_order(told, "The Count starts", "The Count begins", "Bandit: hits Caleb for", "Vitality", "Caleb's turn")
    told.lacks("Attack declared", "Moved on the Count", "New character")
    await club.gm.do("track", what="vitality", change="=0", character="Bandit")
    await club.gm.do("count end")
    (await caught_up(club.ann)).says("The Count ends", "Nothing waits on you")


async def test_a_pushed_roll_is_told_once_as_it_stands(club):
    club.game.roller = club.dice
    rolled = await club.ann.roll("stealth", "6422", tn="11")
    await club.ann.pick(await club.ann.press(rolled, "Push"), "2", "8")
    told = (await caught_up(club.bob)).says("14 vs TN 11", "Pushed", "Mettle").lacks("10 vs", "Push on")
    assert told.text.count("Stealth") == 1
    await club.gm.do("gm fix", entry=3, tn="20")
    (await caught_up(club.ann)).says("Fix on #3", "TN 20")


async def test_secrets_are_the_gms_until_revealed(club):
    ann, gm = club.ann, club.gm
    hidden = await gm.do("gm ask", check="lore", who="Mara", tn="17", hide="tn")
    await club.bob.press(hidden, "Roll")
    secret = await club.bob.roll("focus", note="WHISPER", secret=True)
    await gm.roll("3", note="GMNOTE", secret=True)
    await gm.do("character create", name="Lurker", sheet="Pool 4", npc=True)
    (await caught_up(ann)).says("Mara: Lore", "a hidden TN").lacks("TN 17", "TN 0", "WHISPER", "GMNOTE", "Fail", "🔒")
    (await caught_up(gm)).says("🔒", "WHISPER", "GMNOTE", "Waiting on you", "Lore roll to reveal")
    await ann.roll("stealth")
    await gm.press(hidden, "Reveal")
    await club.bob.press(secret, "Reveal")
    in_order(await caught_up(ann), "Reveal of #3", "TN 17", "Revealed: Mara · Focus")


async def test_another_channels_scene_is_left_out_and_a_move_is_followed(club):
    ann, bob, gm, mine, hers = club.ann, club.bob, club.gm, club.thread(), club.thread()
    await ann.roll("stealth")
    await gm.do("tension add", reason="AT THE TABLE")
    await gm.at(hers).do("scene start", name="The chapel", who="Mara")
    await bob.at(hers).roll("lore", note="HERS")
    (await caught_up(ann.at(hers))).says("AT THE TABLE").lacks("HERS", "chapel")
    await gm.at(mine).do("scene start", name="The mine", who="Caleb")
    await gm.do("tension add", reason="AFTER HE LEFT")
    await gm.at(mine).do("tension add", reason="IN THE DARK")
    await ann.roll("stealth", note="IDLY")
    in_order(await caught_up(ann), "AT THE TABLE", "The mine", "IN THE DARK").lacks("HERS", "AFTER HE LEFT", "IDLY")
    await bob.at(hers).roll("lore", note="LATER")
    in_order(await caught_up(gm), "The whole", f"<#{hers.id}>", "HERS", f"<#{club.channel.id}>", "IDLY", "LATER")


@pytest.mark.parametrize("kind", ["channel", "private thread"])
async def test_a_channel_that_they_may_not_be_able_to_read_is_left_out(club, kind):
    if kind == "channel":
        shut = {club.ann.member: discord.PermissionOverwrite(view_channel=False)}
        backstage = club.guild.create_text_channel("backstage", overwrites=shut)
    else:
        made = club.env.backend.create_thread(club.channel.id, "backstage", club.gm.id, type=12)
        club.env.backend.add_thread_member(made.id, club.bob.id)
        backstage = next(each for each in club.channel.threads if each.id == made.id)
    await club.ann.roll("stealth")
    await club.gm.do("tension add", reason="IN THE OPEN")
    await club.gm.at(backstage).do("scene start", name="BACKSTAGE", who="Caleb, Mara")
    (await caught_up(club.ann)).says("IN THE OPEN", f"<#{backstage.id}>, so it is left out").lacks("BACKSTAGE")
    (await caught_up(club.bob if kind == "channel" else club.bob.at(backstage))).says("BACKSTAGE")


async def test_it_pages_both_ways_and_reaches_further_back_after_a_restart(club):
    ann = club.ann
    await ann.roll("stealth")
    await club.gm.do("tension add", reason="YESTERDAY")
    club.clock.now += 24 * HOUR
    await ann.roll("stealth")
    await ann.roll("stealth")
    (await caught_up(ann)).says("Nothing new has happened")
    for number in range(13):
        await club.bob.do("dice", roll="1d6", note=f"throw {number}.")
    told = (await caught_up(ann)).says("throw 0.", "throw 9.").lacks("throw 10.", "Nothing waits")
    assert told.buttons == ["Further back", "Next"]
    await club.restart()
    await ann.press(told, "Next")
    assert told.says("throw 10.", "throw 12.", "Nothing waits").lacks("throw 9.").buttons == ["Back"]
    await ann.press(told, "Back")
    assert told.says("throw 0.", "throw 9.").buttons == ["Further back", "Next"]
    await ann.press(told, "Further back")
    in_order(told, "YESTERDAY", "Caleb: Stealth", "throw 0.")
    await ann.press(told, "Further back")
    assert told.says("Since the campaign began").buttons == ["Next"]


async def test_speech_is_whole_and_inert_and_counts_as_acting(club):
    speeches = [letter * 1499 + "." for letter in "ab*"] + ["*\n" * 749 + "*", "# Hush\n@everyone"]
    for text in speeches:
        await club.bob.do("say", text=text)
    await club.bob.press(await club.bob.do("say", text="UNSAID"), "Take back")
    told = await caught_up(club.ann)
    pages = [told.text]
    while "Next" in told.buttons:
        pages.append((await club.ann.press(told, "Next")).text)
    whole = "\n".join(pages)
    assert all(each in whole for each in speeches)
    assert "UNSAID" not in whole and pages[-1].count("Nothing waits on you") == whole.count("Nothing waits") == 1
    assert "\\# Hush" in raw_text(told.messages[0])
    await club.ann.do("say", text="I hear you.")
    (await caught_up(club.ann)).says("Nothing new has happened")
    await club.bob.press(await club.bob.do("forget-me"), "Confirm")
    await club.ann.press(told := await caught_up(club.ann), "Further back")
    told.says("I hear you.").lacks("aaa", "Hush")


async def test_what_a_deadline_did_is_told_and_is_not_acting(club):
    await club.ann.roll("stealth")
    await club.gm.do("gm ask", check="lore", who="Caleb", note="The cipher")
    nobody = Actor(guild_id=club.guild.id, user_id=0, manages_server=True, channel_id=club.channel.id)
    await club.game.act(nobody, lambda table: safe_answers.give(table, waits.everything(table), "deadline"))
    in_order(await caught_up(club.ann), "The cipher", "Caleb: Lore", "by the bot (time was up)", "Nothing waits")


async def test_only_a_gm_has_the_whole_campaign(world):
    with pytest.raises(Refusal, match="Only a GM can catch up on the whole campaign"):
        await world.look(ANN, catch_up.catch_up, None)


async def test_it_reads_no_further_than_its_reach(world, monkeypatch):
    monkeypatch.setattr(story, "REACH", 5)
    world.game.roller = lambda dice, sides: [6] * dice
    await world.roll(ANN, "stealth")
    for _ in range(8):
        await world.roll(BOB, "lore")
    page = await world.look(ANN, catch_up.catch_up, 1, since=0, start=1)
    assert [each.number for each in page.entries] == [7, 8, 9, 10, 11]
    assert (page.starts, page.further) == ("reach", None)


async def test_an_order_is_not_acting_and_its_turn_is_told(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 9))
    await club.bob.do("say", text="Careful, now.")
    await club.ann.press(await club.ann.press(await club.ann.sheet(), "Orders"), "Take cover")
    await club.gm.pick(club.count, "Recover")
    in_order(await caught_up(club.ann), "Careful, now.", "Bandit: Recover", "Caleb: Take Cover", "on orders").lacks(
        "Orders", "Play goes on"
    )


async def test_the_end_of_a_fight_is_told_though_it_clears_its_copies_away(club):
    await club.gm.do("character create", name="Thug", sheet="Pool 4", npc=True)
    await line_up(club, ("Caleb", 0), begin=False)
    await club.gm.do("count add", npc="Thug", copies=2)
    await club.gm.do("track", what="vitality", change="=0", character="Thug 1")
    await club.gm.do("count end")
    for reader in (club.gm, club.ann):
        (await caught_up(reader)).says("The Count ends").lacks("leaves the table")


@pytest.mark.parametrize("cast", [{}, {"who": "Caleb"}])
async def test_a_fight_is_told_with_the_scene_that_led_to_it(club, cast):
    await club.ann.roll("stealth")
    there = club.guild.create_text_channel("mine")
    gm = club.gm.at(there)
    await gm.do("say", text="Before they came.")
    await gm.do("scene start", name="The nest", **cast)
    await gm.do("say", text="Something stirs.")
    await gm.do("count start")
    await gm.do("count add", npc="Caleb")
    story = await caught_up(club.ann.at(there))
    in_order(story, "The nest", "Something stirs.", "The Count starts").lacks("Before they came.")


async def test_a_fighter_is_not_told_the_scene_of_a_cast_that_lacks_them(club):
    await club.ann.roll("stealth")
    there = club.guild.create_text_channel("mine")
    gm = club.gm.at(there)
    await gm.do("scene start", name="The nest", who="Mara")
    await gm.do("say", text="Something stirs.")
    await gm.do("count start")
    await gm.do("count add", npc="Caleb")
    (await caught_up(club.ann.at(there))).says("The Count starts").lacks("Something stirs.")


async def test_speech_cannot_pass_for_small_print(club):
    await club.bob.do("say", text="Hello\n-# #42")
    assert "\\-\N{WORD JOINER}# #42" in raw_text((await caught_up(club.ann)).messages[0])


async def test_a_missed_turn_is_told_in_the_words_of_its_own_card(club):
    await club.gm.do("gm setup", deadline=24)
    await line_up(club, ("Caleb", 0), ("Mara", 1), ("Bandit", 19))
    (await club.wait(24)).says("Caleb: holds on for 6 Ticks")
    (await caught_up(club.gm)).says("Caleb: holds on for 6 Ticks").lacks("“6 Ticks”")


async def test_a_choice_that_a_deadline_passed_up_is_not_told(club):
    await club.gm.do("gm setup", deadline=24)
    card = await line_up(club, ("Caleb", 0), ("Mara", 1), ("Bandit", 2))
    await club.ann.do("count hold", trigger="If he moves")
    await club.bob.do("count act", action="interact")
    await club.gm.press(card, "Leave it on")
    await club.bob.do("say", text="Well?")
    (await club.wait(24)).says("Caleb lets play go on")
    (await caught_up(club.bob)).lacks("play go on")
