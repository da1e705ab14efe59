"""Several campaigns in one server."""

import re

import pytest

from engine.errors import Refusal
from engine.records.campaign import Access, Campaign, Place, serving
from tests.support.club import Count
from tests.support.script import CALEB


@pytest.fixture
async def two(club):
    """Dee, a GM by role, has created Salt in the saloon. Ann plays Wren there, and Caleb in Main."""
    club.role = club.guild.create_role("Keeper")
    club.saloon = club.guild.create_text_channel("saloon")
    club.dee = club.join("dee", club.role).at(club.saloon)
    await club.gm.do("gm setup", role=club.role)
    (await club.dee.do("campaign create", name="Salt")).says("A new campaign: Salt")
    await club.ann.at(club.saloon).do("character create", name="Wren", sheet=CALEB)
    return club


async def playing(person, channel):
    return re.search(r"(\w+) · played here", (await person.at(channel).do("campaign list")).text)[1]


async def test_each_has_its_own_party_pool_edition_and_gms(two):
    ann, dee, eve = two.ann.at(two.saloon), two.dee, two.join("eve", two.role).at(two.saloon)
    (await ann.sheet()).says("Wren")
    (await two.ann.sheet()).says("Caleb")
    await dee.do("tension add", dice=3)
    (await dee.do("gm setup", edition="short")).says("Campaign: Salt", "Edition: short")
    await two.tension("0/6")
    (await two.gm.do("gm setup")).says("Edition: full")
    (await eve.do("tension add")).refuses("Only a GM of “Salt”", "/campaign gm")
    (await dee.do("campaign gm", member=eve.member)).says("is now a GM of Salt")
    (await eve.do("tension add")).says("Tension 4/6")
    await eve.do("campaign gm", member=dee.member, remove=True)
    (await dee.do("gm undo")).refuses("Only a GM")
    (await eve.do("gm setup", role=two.role)).refuses("Manage Server")
    (await two.gm.at(two.saloon).do("gm setup", role=two.role)).refuses("is for Main")
    (await two.gm.do("campaign gm", member=eve.member)).refuses("/gm setup")


async def test_a_thread_follows_its_channel_and_a_channel_its_category_unless_bound(two):
    category = two.guild.create_category("West")
    street, jail = (two.guild.create_text_channel(name, category=category) for name in ("street", "jail"))
    thread, dee = two.thread(street), two.dee
    await dee.do("campaign bind", name="salt", channel=category)
    await dee.at(jail).do("campaign bind", name="Main")
    places = (street, thread, jail, two.thread(jail), two.thread(two.saloon), two.channel)
    assert [await playing(two.ann, each) for each in places] == ["Salt", "Salt", "Main", "Main", "Salt", "Main"]
    (await dee.at(street).do("campaign unbind")).refuses("not bound itself")
    (await dee.do("campaign unbind", channel=jail)).says("now plays Salt")
    (await dee.do("campaign bind", name="Main", channel=thread)).says("now plays Main")
    await dee.do("campaign unbind", channel=category)
    assert await playing(two.ann, jail) == "Main"


async def test_refusals_change_nothing(two):
    eve, dee = two.join("eve", two.role), two.dee
    before = (await eve.do("campaign list")).text
    (await two.ann.do("campaign create", name="Mine")).refuses("Only a GM")
    for name in ("SALT", "main"):
        (await eve.do("campaign create", name=name)).refuses("already a campaign")
    (await eve.at(two.saloon).do("campaign create", name="Mine")).refuses("Only a GM of “Salt”")
    (await eve.do("campaign bind", name="Main", channel=two.saloon)).refuses("Only a GM of “Salt”")
    (await eve.do("campaign bind", name="Salt")).refuses("Only a GM of “Salt”")
    (await eve.do("campaign unbind", channel=two.saloon)).refuses("Only a GM of “Salt”")
    (await eve.do("campaign delete", name="Salt")).refuses("Only a GM of “Salt”")
    (await eve.do("campaign delete", name="Main")).refuses("stays")
    (await dee.do("campaign bind", name="Salt")).refuses("already")
    (await dee.do("campaign bind", name="Sugar")).refuses("no campaign")
    await eve.do("count start")
    (await eve.do("campaign create", name="Mine")).refuses("Count is running")
    assert (await eve.do("campaign list")).text == before
    assert await eve.suggestions("campaign bind", "name") == ["Main"]


@pytest.mark.parametrize(
    ("start", "options", "end", "running"),
    [("count start", {}, "count end", "A Count"), ("scene start", {"who": "Caleb"}, "scene end", "A scene")],
)
async def test_no_binding_strands_a_fight_or_a_cast_however_deep_it_lies(two, start, options, end, running):
    category, dee = two.guild.create_category("West"), two.dee
    street = two.guild.create_text_channel("street", category=category)
    thread = two.thread(street)
    number = (await dee.at(thread).do(start, **options)).number
    for place in (thread, street, category):
        (await dee.do("campaign bind", name="Salt", channel=place)).refuses(
            running, f"/{end} entry: {number} in a channel that plays “Main”"
        )
    (await dee.at(street).do("campaign create", name="Mine")).refuses(running)
    await dee.do("campaign bind", name="Main", channel=street)
    (await dee.do("campaign bind", name="Salt", channel=category)).says("now plays Salt", "Main keeps")
    (await dee.do("campaign unbind", channel=street)).refuses(running)
    (await dee.at(two.channel).do(end, entry=1)).refuses("#1 is no")
    (await dee.at(two.channel).do(end, entry=number)).says(" ends")
    (await dee.do("campaign unbind", channel=street)).says("now plays Salt")
    (await dee.at(two.channel).do("gm undo")).refuses("now plays “Salt”", "/campaign bind")
    await dee.do("campaign bind", name="Main", channel=street)
    (await dee.at(two.channel).do("gm undo")).says("Undid")


async def test_an_old_start_button_begins_no_fight_in_another_campaigns_channel(club):
    saved = await club.gm.do("encounter save", name="Ambush", foes="Ashborn")
    await club.gm.do("campaign create", name="Salt")
    (await club.gm.press(saved, "Start")).refuses("now plays “Salt”")


async def test_ending_an_ambush_from_elsewhere_names_nobody_hidden(club):
    number = (await club.gm.do("count start")).number
    club.game.roller = lambda count, sides: [5] * count
    (await club.gm.do("count add", npc="Ashborn", hidden=True)).says("Ashborn")
    (await club.gm.at(club.thread()).do("count end", entry=number)).says("The Count ends").lacks("Ashborn")


async def test_undo_makes_no_fight_past_the_limit(club):
    await club.gm.do("count start")
    await club.gm.do("count end")
    (ended,) = re.findall(r"#(\d+) The Count ends", (await club.gm.do("log")).text)
    for _ in range(25):
        await club.gm.at(club.thread()).do("count start")
    (await club.gm.do("gm undo", entry=int(ended))).refuses("over 25 fights")


async def test_what_reaches_across_campaigns_says_which_it_means(two):
    eve = two.join("eve")
    await two.dee.do("campaign gm", member=eve.member)
    (await eve.do("campaign bind", name="Salt")).refuses("Only a GM of “Main”")
    (await two.ann.at(two.saloon).do("condition add", name="Prone", character="party")).refuses("GM of “Salt”")
    (await two.dee.do("gm erase")).says("Erase the campaign Salt")
    (await two.gm.do("gm erase")).says("Erase the campaign Main")
    (await two.gm.do("campaign create", name="Lead")).says("Main keeps its characters")


async def test_a_server_has_25_and_a_deleted_one_makes_room(club):
    for number in range(24):
        (await club.gm.do("campaign create", name=f"{number:060}")).lacks("⚠️")
    (await club.gm.do("campaign create", name="More")).refuses("25 campaigns")
    (await club.ann.do("campaign list")).says(f"{23:060}")
    await club.gm.press(await club.gm.do("campaign delete", name=f"{7:060}"), "Confirm")
    (await club.gm.do("campaign create", name="More")).says("A new campaign")


async def test_a_button_acts_in_the_campaign_that_it_was_posted_for(two):
    asked = await two.gm.do("gm ask", check="2", who="Caleb")
    await two.dee.do("campaign bind", name="Salt", channel=two.channel)
    await two.restart()
    (await two.ann.press(asked, "Roll", "88")).says("Caleb")
    asked.says("Critical")
    (await two.ann.do("log")).lacks("Caleb")


async def test_erasing_and_importing_keep_the_gms_and_channels(two):
    dee = two.dee
    await two.gm.do("count start")
    main = await (await two.gm.do("gm export")).download()
    await dee.press(await dee.do("gm erase"), "Confirm")
    (await dee.upload("gm import", *main)).says("Restored 2 characters")
    assert await playing(dee, two.saloon) == "Salt"
    (await two.join("eve", two.role).at(two.saloon).do("gm undo")).refuses("Only a GM")
    # The copy of Main's fight is Salt's to post, in Salt's channel.
    assert "The Count is over" in (await dee.do("count end")).public_text
    two.count.says("Join")
    await two.gm.press(await two.gm.do("gm erase"), "Confirm")
    (await dee.do("character list")).says("Caleb")


async def test_deleting_asks_first_and_gives_the_channel_back(two):
    ann, dee = two.ann.at(two.saloon), two.dee
    question = await dee.do("campaign delete", name="Salt")
    roll = await ann.roll("2", "55")
    (await dee.press(question, "Confirm")).says("Play has gone on")
    assert "deleted the campaign Salt" in (await dee.press(question, "Confirm")).public_text
    (await ann.sheet()).says("Caleb")
    (await ann.press(roll, "Again")).refuses("erased or replaced")


async def test_forgetting_covers_every_campaign_of_the_server(two):
    await two.dee.do("campaign gm", member=two.ann.member)
    await two.ann.press(await two.ann.do("forget-me"), "Confirm")
    (await two.dee.do("character list")).lacks("Wren")
    (await two.ann.at(two.saloon).do("gm undo")).refuses("Only a GM")
    assert await two.game.campaigns_knowing(two.ann.id) == []


async def test_the_30_day_rule_covers_every_campaign(two):
    for _ in range(32):
        two.clock.now += 86400
        await two.env.bot.retention.count_today(lambda guild: False)
    assert await two.game.campaigns_knowing(two.ann.id) == []
    (await two.gm.do("campaign list")).lacks("Salt")


async def test_a_full_pool_pings_a_gm_of_its_own_campaign(two):
    await two.gm.at(two.saloon).do("tension set", dice=5)
    fumble = await two.ann.at(two.saloon).roll("2", "11")
    assert [each.id for message in fumble.public for each in message.message.mentions] == [two.dee.id]


def test_a_thread_of_unknown_category_is_refused_only_where_one_is_bound():
    main, lost = Campaign(1, 1), Place(30, (20,), is_placed=False)
    assert serving([main, Campaign(2, 1, slot=1, access=Access(channels=(21,)))], lost) is main
    with pytest.raises(Refusal, match="which category"):
        serving([main, Campaign(2, 1, slot=1, access=Access(categories=(10,)))], lost)


async def test_a_gm_of_main_by_role_is_told_that_they_stay_one(two):
    warning = f"is also a GM of Main, and sees its secrets, through the role <@&{two.role.id}>"
    eve, jail = two.join("eve", two.role), two.guild.create_text_channel("jail")
    (await eve.at(jail).do("campaign create", name="Iron")).says(warning, "give up that role")
    (await two.dee.do("campaign gm", member=eve.member)).says(warning)
    (await two.dee.do("campaign gm", member=two.ann.member)).says("is now a GM of Salt").lacks("also a GM")
    (await two.ann.at(two.saloon).do("campaign create", name="Tin")).says("A new campaign").lacks("also a GM")


async def test_a_deleted_place_leaves_the_list_and_an_archived_thread_does_not(two):
    jail, west, backend = two.guild.create_text_channel("jail"), two.guild.create_category("West"), two.env.backend
    gone, asleep = two.thread(), two.thread()
    for place in (jail, west, gone, asleep):
        await two.dee.do("campaign bind", name="Salt", channel=place)
    for place in (jail, west, gone):
        backend.delete_channel(place.id)
    await two.env.bot.get_channel(asleep.id).edit(archived=True)
    await two.env.settle()
    assert two.env.bot.get_channel(asleep.id) is None
    listed = (await two.ann.do("campaign list")).text
    assert re.findall(r"<#(\d+)>", listed) == [str(two.saloon.id), str(asleep.id)]


async def test_forgetting_is_told_in_each_campaign_and_its_fight_moves_on(two):
    ann, bob, dee = two.ann.at(two.saloon), two.bob.at(two.saloon), two.dee
    await bob.do("character create", name="Pike", sheet=CALEB)
    await dee.do("count start")
    two.game.roller = lambda dice, sides: [6] * dice
    for tick, (person, name) in enumerate(((ann, "Wren"), (bob, "Pike"))):
        await person.do("count join")
        await dee.do("count move", character=name, tick=tick)
    fight = Count(two, two.saloon)
    await dee.press(fight, "Begin")
    assert fight.acting[0] == "Wren"
    (await two.ann.press(await two.ann.do("forget-me"), "Confirm")).says("Caleb has left").lacks("Wren")
    *_, notice, card = two.messages(two.saloon).values()
    assert notice.content == "**Wren** has left the table for good."
    assert fight.acting[0] == "Pike" and list(card.ping_user_ids) == [bob.id]
