"""What meets someone who is new: `/help`, and the builder wherever they lack a character."""

import asyncio
from unittest.mock import patch

import discord
import pytest
import simcord
from discord import app_commands

from bot.wiring.groups import listing
from engine.errors import Unavailable
from tests.support.club import Seen
from tests.whole_bot.test_secrets import fillings

BUILD = "Build a character"


async def test_help_takes_a_newcomer_to_their_sheet_and_then_starts_from_there(empty_club):
    ann = empty_club.ann
    opening = (await ann.do("help")).says("First you need a character").lacks("/gm")
    form = await ann.press(opening, BUILD)
    await empty_club.restart()
    empty_club.game.roller = lambda dice, sides: [2] * dice
    saved = await ann.press(await ann.press(await ann.fill(form, name="Wren"), "Surprise me"), "Confirm")
    assert "Gear" in (await ann.press(saved, "Open the sheet")).says("Wren", "Mettle").buttons
    for label, shown in (
        ("My sheet", "Vitality"),
        ("Roll", "Brawl"),
        ("Catch up", "Since you joined"),
        ("How to play", "Cursed"),
    ):
        opening = (await ann.do("help")).says("You play Wren").lacks("/gm", BUILD)
        assert (await ann.press(opening, label)).says(shown).private


async def test_a_gms_help_asks_for_a_roll_and_starts_a_fight(club):
    gm = club.gm
    opening = (await gm.do("help")).says("You are a GM")
    (await gm.press(opening, "Settings")).says("Edition")
    (await gm.fill(await gm.press(opening, "Ask for a roll"), check="sailing")).refuses("sailing")
    asked = await gm.fill(await gm.press(opening, "Ask for a roll"), check="Awareness TN 11", note="Dust")
    assert all(each in asked.public_text for each in ("Awareness", "TN 11", "Dust", "Caleb", "Mara"))
    (await gm.fill(await gm.press(opening, "Start a fight"), foe="Xyzzy")).refuses("Xyzzy")
    await club.tension("0/6")
    club.game.roller = lambda dice, sides: [5] * dice
    await gm.fill(await gm.press(opening, "Start a fight"), foe="Consortium Rail-Guard")
    club.count.says("Join to roll initiative", "Rail-Guard")
    (await gm.press(opening, "GM screen")).says("Tension 1/6")


async def test_help_answers_when_the_database_does_not(club):
    async def down(*_):
        raise Unavailable("down")

    async def busy(*_):
        await asyncio.sleep(600)

    for read in (down, busy):
        with patch.object(club.game, "look", read), patch("bot.answering.delivery.PATIENCE_SECONDS", 0.01):
            (await club.ann.do("help")).says("A player starts with /sheet", "A GM starts with").lacks("⚠️")


async def test_help_answers_outside_a_server(club):
    arrive = discord.Interaction._from_data

    def outside(interaction, data):
        arrive(interaction, data)
        interaction.guild_id = None

    with patch.object(discord.Interaction, "_from_data", outside):
        (await club.ann.sheet()).refuses("only play in a server")
        (await club.ann.do("help")).says("A player starts with /sheet").lacks("⚠️")


async def every_page(person, page):
    texts = [page.text]
    while "Next" in page.buttons:
        texts.append((page := await person.press(page, "Next")).text)
    return [line for text in texts for line in text.splitlines()]


async def test_each_command_is_listed_once_and_the_gms_apart(empty_club):
    ann = empty_club.ann
    players = await every_page(ann, await ann.do("help", topic="commands"))
    gms = await every_page(ann, await ann.press(await ann.do("help", topic="commands"), "The GM's commands"))
    assert players[2].startswith("/sheet ") and gms[0] == "## The GM's commands"
    for name, description in listing(empty_club.env.bot.tree):
        lists = [each for each in (players, gms) for line in each if line.startswith(f"/{name} ")]
        assert lists == [gms if description.startswith(("GM", "Manage")) else players], name


async def test_setup_names_the_commands_that_a_server_can_hide(empty_club):
    shown = (await empty_club.gm.do("gm setup")).says("Server Settings → Integrations")
    assert "only your GMs use /encounter, /gm, /homebrew and /npc." in shown.text.replace("`", "")


def commands(club):
    return [each for each in club.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


async def test_a_player_can_use_no_command_that_is_marked_as_the_gms(club):
    await club.gm.at(club.guild.create_text_channel("salt")).do("campaign create", name="Salt")
    marked = {each.name for each in listing(club.env.bot.tree) if each.is_the_gms}
    for command in (each for each in commands(club) if each.qualified_name in marked):
        options = next(fillings(command, club))
        if command.qualified_name in ("campaign bind", "campaign delete"):
            options["name"] = "Salt"
        club.clock.now += 1
        (await club.ann.do(command.qualified_name, **options)).refuses("Only ")


async def busy_table(club):
    """Leaves a public card of each kind that a player can act on."""
    gm, ann = club.gm, club.ann
    club.game.roller = lambda dice, sides: [5] * dice
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 4, Vitality 30, Weapon: Peacemaker")
    await gm.do("gm ask", check="lore")
    await gm.do("gm extended", name="Dig", threshold=30, limit=3)
    await gm.do("contest", character="Crowe", opponent="Mara", check="lore", against="lore")
    await gm.do("count start")
    await gm.do("count add", npc="Crowe")
    await ann.do("count join", mods="+10")
    await gm.press(club.count, "Begin")
    await club.bob.roll("lore")
    await gm.do("attack", character="Crowe", target="Caleb")


def is_for_want_of_a_character(seen):
    reasons = ("you have no character", "another player's", "someone else", "not ask you", "needs a sheet")
    return "⚠️" in seen.text and any(each in seen.text.lower() for each in reasons)


@pytest.mark.slow
async def test_every_refusal_for_want_of_a_character_offers_the_builder(club):
    await busy_table(club)
    stranger, offered = club.join("stranger"), set()

    def judge(name, seen):
        assert (BUILD in seen.buttons and "⚠️" in seen.text) == is_for_want_of_a_character(seen), (name, seen.text)
        if is_for_want_of_a_character(seen):
            assert seen.private
            offered.add(name)

    for message in club.channel.history(viewer=stranger.member):
        card = Seen(
            club, None, [simcord.ResponseMessage(club.env, club.env.backend.get_message(club.channel.id, message.id))]
        )
        for _, part in card.controls:
            club.clock.now += 1  # Nobody may go faster for long.
            if "options" in part:
                for option in part["options"]:
                    club.clock.now += 1
                    judge(option["label"], await stranger.pick(card, option["label"]))
            elif not part.get("disabled"):
                judge(part["label"], await stranger.press(card, part["label"]))
    for command in commands(club):
        for options in fillings(command, club):
            club.clock.now += 1
            if command.qualified_name != "character create":
                judge(command.qualified_name, await stranger.do(command.qualified_name, **options))
    judge("edit", await stranger.do("character edit", sheet="IRON 3"))
    judge("Sheet", await stranger.apps("Sheet", stranger))
    assert offered >= {
        "Roll",
        "Join",
        "Take it",
        "Orders",
        "sheet",
        "roll",
        "attack",
        "gear buy",
        "say",
        "edit",
        "Sheet",
    }


async def test_the_builder_is_not_offered_to_someone_who_has_a_character(club):
    rolled = await club.ann.roll("2", "21")
    assert not (await club.bob.press(rolled, "Push")).refuses("another player's").buttons
    assert (await club.join("cy").press(rolled, "Push")).refuses("another player's").buttons == [BUILD]
