"""What was done in a channel is told only to those who can read it."""

import discord
import pytest
import simcord

from engine.store import places
from tests.support.club import Seen, raw_text
from tests.support.walls import SHUT, WORDS, channel_for, play_in, private_thread, walled_off
from tests.whole_bot.test_secrets import everything_shown_to, whole_story


async def archive(club, thread):
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await club.env.settle()
    assert club.env.bot.get_channel(thread.id) is None


async def delete(club, place):
    club.env.backend.delete_channel(place.id)
    await club.env.settle()


def posted_at_the_table(club):
    every = (simcord.ResponseMessage(club.env, each) for each in club.messages(club.channel).values())
    return "\n".join(raw_text(each) for each in every if not each.ephemeral)


def leaked(text):
    return [each for each in WORDS if each in text]


async def whole_log(person):
    card = await person.do("log")
    pages = [card.text]
    while "Older" in card.buttons:
        pages.append((await person.press(card, "Older")).text)
    return "\n".join(pages)


@pytest.fixture(autouse=True)
def _plain_dice(club):
    club.game.roller = lambda count, sides: [5] * count


KINDS = pytest.mark.parametrize("kind", ["channel", "private thread"])


@KINDS
@pytest.mark.slow
async def test_someone_outside_finds_nothing_of_it_by_any_command_or_control(club, kind):
    last = (await play_in(club, walled_off(club, kind))).number
    await club.bob.do("say", text="In the open")
    shown = [await whole_log(club.ann), await whole_story(club.ann, await club.ann.sheet())]
    for number in range(1, last + 1):
        shown.append((await club.ann.do("show", entry=number)).text)
    shown.append(await everything_shown_to(club.ann, club))
    assert "In the open" in shown[0] and "Strain 2" in shown[-1] and "Tension 2/6" in shown[-1]
    assert "For the whole table" in shown[-1] and "<html" in shown[-1]  # the journal, and the chronicle
    assert leaked("\n".join(shown)) == []


@KINDS
async def test_those_inside_and_a_gm_anywhere_find_all_of_it(club, kind):
    place = walled_off(club, kind)
    await play_in(club, place)
    assert leaked(await whole_log(club.gm)) == leaked(await whole_log(club.bob.at(place))) == list(WORDS)
    assert "Zorblax (NPC)" in await club.bob.at(place).suggestions("attack", "target")
    from_outside = leaked(await whole_log(club.bob))
    assert from_outside == (list(WORDS) if kind == "channel" else ["WALLNOTE", "WALLDICE", "TN 23"])  # his own


@KINDS
async def test_nothing_that_a_gm_posts_outside_tells_of_it(club, kind):
    gm, place = club.gm, walled_off(club, kind)
    roll = (await play_in(club, place)).number
    await club.ann.roll("stealth")
    (await gm.do("gm recap")).says("1 roll")
    await gm.do("party", public=True)
    assert (await gm.press((await gm.do("show", entry=roll)).asks(), "Show only me")).says("WALLNOTE").private
    assert (await club.bob.do("show", entry=roll)).says("WALLNOTE").private
    assert (await gm.do("gm fix", entry=roll, tn="23", mods="+1")).says("was not posted").private
    await gm.at(place).do("gm ask", check="lore", who="Mara", tn="23", hide="tn", note="WALLASK")
    (await gm.pick(await gm.do("log"), "#")).says("is revealed", "was not posted")
    assert (await gm.do("gm fix", entry=roll, tn="23", mods="+2")).private
    assert (await gm.do("gm undo")).private  # It takes the fix, which was typed here.
    await gm.do("gm undo", entry=roll)
    (await gm.press(await gm.do("gm screen"), "Nudge")).says(f"Nudged in <#{place.id}>")
    await gm.do("scene end", entry=4)
    public = posted_at_the_table(club)
    assert leaked(public + await whole_log(club.ann)) == [] and "Lore" not in public
    (await gm.at(place).do("gm recap")).says("2 rolls")
    assert (await gm.at(place).do("show", entry=6)).says("WALLASK").public


@pytest.mark.slow
@pytest.mark.parametrize(("who", "kind"), [("gm", "channel"), ("bob", "private thread")])
async def test_someone_inside_posts_nothing_of_it_outside_by_any_command_or_control(club, kind, who):
    await play_in(club, walled_off(club, kind))
    person = getattr(club, who)
    press = person.press  # The walk takes every answer but the one that asks for a card to be brought out.
    person.press = lambda seen, label: press(seen, label.replace("Post it here", "Show only me"))
    await everything_shown_to(person, club)
    public = posted_at_the_table(club)
    assert "Mara" in public and leaked(public) == ["Zorblax"] * (who == "gm")  # The walk types that name itself.


@pytest.mark.slow
async def test_the_tables_chronicle_goes_by_the_channel_and_not_by_the_gm_who_asks(club):
    place = walled_off(club, "private thread")
    await play_in(club, place)
    for gm, is_told in ((club.gm, False), (club.gm.at(place), True)):
        _, page = await (await gm.press(await gm.do("gm recap"), "Chronicle")).download()
        assert ("WALLSAID" in page.decode()) == bool(leaked(page.decode())) == is_told


async def test_a_gm_can_bring_a_card_out_for_the_table_to_answer(club):
    gm, backstage = club.gm, channel_for(club, club.gm)
    await gm.at(backstage).do("gm session")
    asked = await gm.at(backstage).do("gm ask", check="lore", who="Caleb", note="PREPARED")
    (await club.ann.do("log")).says("A new session").lacks("PREPARED")
    card = await gm.press((await gm.do("show", entry=asked.number)).asks("not everyone here"), "Post it here")
    card = Seen(club, None, card.public).says("PREPARED")
    assert (await club.ann.press(card, "Roll")).public
    (await club.ann.do("log")).says("PREPARED")
    (await gm.do("gm recap")).says("1 roll")


async def test_a_card_there_stays_whole_when_something_outside_redraws_it(club):
    place = walled_off(club, "private thread")
    card = await club.bob.at(place).roll("lore", tn="23", note="WALLNOTE")
    await club.gm.do("gm fix", entry=card.number, tn="9")
    card.says("WALLNOTE", "vs TN 9")


async def test_a_fight_that_a_gm_helps_along_from_backstage_keeps_its_public_card(club):
    gm, backstage = club.gm, channel_for(club, club.gm)
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 4")
    await gm.do("count start")
    await gm.do("count add", npc="Crowe")
    await club.ann.do("count join")
    await gm.at(backstage).do("attack", character="Crowe", target="Caleb", weapon="saber")
    assert (await club.ann.do("count show")).says("Crowe").public


async def test_an_npc_met_backstage_becomes_known_when_it_acts_in_the_open(club):
    gm, backstage = club.gm, channel_for(club, club.gm)
    await gm.do("character create", name="Zorblax", npc=True, sheet="Pool 4")
    await gm.at(backstage).do("say", text="Testing", character="Zorblax")
    assert "Zorblax (NPC)" not in await club.ann.suggestions("attack", "target")
    await gm.do("say", text="Boo", character="Zorblax")
    assert "Zorblax (NPC)" in await club.ann.suggestions("attack", "target")


async def test_an_npc_met_backstage_is_still_a_stranger_to_introduce(club):
    gm, backstage = club.gm, channel_for(club, club.gm)
    for name in ("Zorblax", "Crowe"):
        await gm.do("character create", name=name, npc=True, sheet="Pool 4")
        await gm.at(backstage).do("say", text="Testing", character=name)
    assert sorted(await gm.suggestions("npc introduce", "npc")) == ["Crowe (NPC)", "Zorblax (NPC)"]
    (await gm.do("say", text="Boo", character="Crowe")).says("The table knows that name from now on.")
    (await gm.do("npc introduce", npc="Zorblax")).says("Zorblax · Introduced")
    assert "Zorblax (NPC)" in await club.ann.suggestions("attack", "target")


async def test_a_gift_in_the_open_does_not_name_an_npc_met_behind_a_wall(club):
    place = walled_off(club, "channel")
    await club.gm.do("character create", name="Zorblax", npc=True, sheet="Pool 4")
    await club.gm.at(place).do("say", text="Bring me rope", character="Zorblax")
    await club.bob.do("gear add", item="Rope", count=2)
    (await club.bob.at(place).do("gear give", item="Rope", count=1, to="Zorblax")).says("To Zorblax")
    (await club.bob.do("gear give", item="Rope", count=1, to="Zorblax")).says("Gear given")
    assert leaked(posted_at_the_table(club) + await whole_log(club.ann)) == []


async def test_what_waits_in_a_private_thread_is_pointed_to_and_not_told(club):
    thread, backstage = private_thread(club, club.bob), channel_for(club, club.gm)
    await club.gm.at(backstage).do("gm ask", check="ride", who="Mara")
    (await club.bob.sheet()).lacks("Waiting on you")
    await club.gm.at(thread).do("gm ask", check="lore", who="Mara")
    (await club.bob.sheet()).says("Waiting on you", f"<#{thread.id}>").lacks("Lore roll")
    (await club.bob.at(thread).sheet()).says("Lore roll")


@pytest.mark.parametrize("gated", [False, True])
async def test_an_ordinary_server_loses_nothing_to_archiving_or_deleting(club, gated):
    role = club.guild.create_role("Players")
    gm, ann = (
        club.join("ref", role, club.guild.create_role("Boss", permissions=discord.Permissions(32))),
        club.join("cat", role),
    )
    table, second, third = (channel_for(club, role) if gated else club.guild.create_text_channel("a") for _ in range(3))
    threads = club.thread(second), club.thread(third)
    played = {"SECOND": second, "THIRD": third, "ARCHIVED": threads[0], "ORPHANED": threads[1]}
    for words, place in played.items():
        await gm.at(place).roll("3", note=words)
    await archive(club, threads[0])
    await delete(club, third)
    await club.restart()
    (await ann.at(table).do("log")).says(*played).lacks("left out")
    (await gm.at(table).do("gm recap")).says("4 rolls")
    assert ("SECOND" in (await club.ann.do("log")).text) != gated  # She lacks the role.


@KINDS
async def test_a_private_place_stays_shut_once_it_is_gone_and_wherever_its_file_goes(club, kind):
    place = walled_off(club, kind)
    await club.gm.at(place).do("say", text="WALLSAID")
    for _ in range(2):
        await club.gm.do("say", text="In the open")
    if kind == "private thread":
        await archive(club, place)
        (await club.ann.do("log")).lacks("WALLSAID")
    await delete(club, place)
    await club.restart()
    file = await (await club.gm.do("gm export")).download()
    for gm, ann in ((club.gm, club.ann), club.elsewhere(club.gm, club.ann)):
        imported = await gm.upload("gm import", *file)
        if "Confirm" in imported.buttons:
            await gm.press(imported, "Confirm")
        (await ann.do("log")).says("In the open", "left out").lacks("WALLSAID")
        (await gm.do("log")).says("WALLSAID")
    assert ("WALLSAID" in (await club.bob.do("log")).text) == (kind == "channel")


async def test_a_gated_campaign_is_whole_in_another_server(club):
    role = club.guild.create_role("Players")
    gm = club.join("ref", role, club.guild.create_role("Boss", permissions=discord.Permissions(32)))
    for words in ("FIRST", "SECOND"):
        place = channel_for(club, role)
        for _ in range(3):
            await gm.at(place).do("say", text=words)
    file = await (await gm.do("gm export")).download()
    gm, ann = club.elsewhere(club.gm, club.ann)
    await gm.upload("gm import", *file)
    (await ann.do("log")).says("FIRST", "SECOND")


async def test_history_follows_a_channel_as_it_is_opened_and_shut(club):
    backstage = channel_for(club, club.gm)
    thread, shut = club.thread(backstage), list(club.env.backend.get_channel(backstage.id).overwrites)
    await club.gm.at(thread).do("say", text="WALLSAID")
    await archive(club, thread)
    for overwrites in (shut, [], shut):
        club.env.backend.edit_channel(backstage.id, {}, overwrites=overwrites)
        await club.env.settle()
        assert ("WALLSAID" in (await club.ann.do("log")).text) == (not overwrites)


async def test_channels_that_are_hidden_from_the_bot_count_only_in_themselves(club):
    owner = club.join("owner", club.guild.create_role("Owner", permissions=discord.Permissions(administrator=True)))
    one, other = (club.guild.create_text_channel("x", overwrites={club.guild.default_role: SHUT}) for _ in range(2))
    await club.ann.roll("stealth")
    await owner.at(one).roll("3")
    (await owner.at(other).do("gm recap")).says("1 roll")
    (await owner.at(club.thread(one)).do("gm recap")).says("2 rolls")


async def test_with_no_bot_user_only_private_threads_are_shut(club):
    other, public, private = club.guild.create_text_channel("other"), club.thread(), private_thread(club)
    await club.env.settle()
    club.env.bot._connection._guilds.clear()
    for words, place in {"OTHER": other, "PUBLIC": public, "WALLSAID": private}.items():
        await club.gm.at(place).do("say", text=words)
    (await club.ann.do("log")).says("OTHER", "PUBLIC").lacks("WALLSAID")


async def test_only_the_first_roll_in_a_place_reads_or_writes_its_wall(club, monkeypatch):
    ann, asked, remembered = club.ann.at(channel_for(club, club.ann)), [], places.remembered
    monkeypatch.setattr(places, "remembered", lambda rows: asked.append(rows) or remembered(rows))
    await ann.roll("stealth")
    assert len(asked) == 1
    for each in (club.ann, ann):
        await each.roll("stealth")
    assert len(asked) == 1
