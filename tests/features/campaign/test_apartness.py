"""Walks every command, autocomplete and control in one campaign, beside two others."""

from unittest.mock import patch

import pytest
import simcord

from tests.support.club import Seen, open_club
from tests.support.script import CALEB
from tests.whole_bot.test_secrets import everything_shown_to

OTHERS = ("Quillon", "Xanthe", "OTHERNOTE", "Otherling", "TN 77")


async def play_a_while(gm, player, hero, foe, note, tn):
    await player.do("character create", name=hero, sheet=f"{CALEB}, Weapon: Carbine\nScar: {note}")
    await gm.do("character create", name=foe, sheet="Pool 4, Vitality 20", npc=True)
    await player.roll("stealth", tn=tn, note=note)
    await gm.roll("2", tn=tn, note=note, secret=True)
    await gm.do("gm ask", check="lore", tn=tn, note=note)
    await gm.do("count start")
    await gm.do("count add", npc=foe)
    await player.do("count join", mods="+9")
    await player.do("attack", target=foe)


async def everything_stored(gm):
    return await (await gm.do("gm export")).download()


@pytest.mark.slow
async def test_nobody_in_one_campaign_sees_or_changes_another(database_url):
    async with open_club(database_url) as club:
        club.game.roller = lambda dice, sides: [min(5, sides)] * dice
        guild, admin, main = club.guild, club.gm, club.channel
        category, forum = guild.create_category("West"), guild.create_forum_channel("posts")
        street, jail = (guild.create_text_channel(name, category=category) for name in ("street", "jail"))
        await admin.at(jail).do("campaign create", name="Iron")
        for channel, hero in ((main, "Quillon"), (jail, "Xanthe")):
            await play_a_while(admin.at(channel), club.bob.at(channel), hero, "Otherling", "OTHERNOTE", "77")
        await admin.at(guild.create_text_channel("first")).do("campaign create", name="Salt")
        for place in (category, forum):
            (await admin.do("campaign bind", name="Salt", channel=place)).says("now plays Salt")
        gm, player = club.join("dee").at(street), club.ann.at(street)
        await admin.at(street).do("campaign gm", member=gm.member)
        walks = [(player, club.thread(street)), (gm, club.thread(forum))]
        for place, hero, foe in ((street, "Mara", "Crowe"), (walks[0][1], "Wren", "Ox"), (walks[1][1], "Ida", "Gus")):
            await play_a_while(gm.at(place), player.at(place), hero, foe, "our own", "9")
        before = [await everything_stored(admin.at(each)) for each in (main, jail)]
        listed = (await admin.do("campaign list")).text

        for name, channel in (("Main", main), ("Iron", jail)):
            for person in (gm, player):
                (await person.do("campaign bind", name="Salt", channel=channel)).refuses("Only a GM")
                (await person.do("campaign bind", name=name)).refuses("Only a GM")
                (await person.do("campaign unbind", channel=channel)).refuses("Only a GM")
                (await person.do("campaign delete", name=name)).refuses("Only a GM")
                await press_everything(person.at(channel))
        assert (await admin.do("campaign list")).text == listed

        tree = club.env.bot.tree
        # These would hand the channel to an empty campaign, so they come after the rest.
        moves = ("campaign create", "campaign bind", "campaign unbind", "campaign delete", "campaign gm")
        commands = [each for each in tree.walk_commands() if each.qualified_name not in moves]
        with patch.object(tree, "walk_commands", lambda: commands):
            shown = [await walk(person, place) for person, place in walks]
        assert all("Crowe" in each and "You are forgotten" in each for each in shown)
        await admin.at(street).do("campaign gm", member=gm.member)
        (await gm.press(await gm.do("gm erase"), "Confirm")).says("Erased")
        shown += [await walk(person, street, moves) for person in (player, gm)]
        assert [each for each in OTHERS if each in "\n".join(shown)] == []
        assert [await everything_stored(admin.at(each)) for each in (main, jail)] == before


async def walk(person, place, commands=None):
    person.club.channel = place
    return await everything_shown_to(person.at(place), person.club, commands)


async def press_everything(person):
    """On the public cards of a campaign that they have no part in."""
    club = person.club
    for stored in list(club.messages(person.channel).values()):
        card = Seen(club, None, [simcord.ResponseMessage(club.env, stored)])
        for _, part in [] if card.private else card.controls:
            if "options" in part:
                answer = await person.pick(card, part["options"][0]["label"])
            else:
                answer = await person.press(card, part["label"])
            if part.get("label") == "Why?":  # It only explains a card that they can read.
                assert answer.private
            else:
                assert answer.result.modal or answer.refuses()
