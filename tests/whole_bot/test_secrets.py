"""Walks whatever is in the command tree, so a new command is covered as soon as it exists."""

import itertools

import discord
import pytest
import simcord
from discord import app_commands

from tests.support.chronicles import Page
from tests.support.club import Seen, raw_text
from tests.support.homebrew import brew
from tests.support.safe_answers import time_is_up
from tests.support.saving import save_by_taps

SECRETS = (
    "Zorblax",
    "MEMORYTEXT",
    "PLAYERNOTE",
    "GMNOTE",
    "NPCREASON",
    "NPCTRICK",
    "/77",
    "Lore 4",
    "TN 87",
    "TN 88",
    "IRON 5",
    "SHEETNOTES",
    "NPCGEAR",
    "NPCTALENT",
    "NPCFOE",
    "Static Burst",
    "Perfect Disguise",
    "Seasoned Caster",
    "Scrip 4321",
    "Lurker",
    "(hidden",
    "Tick 17",
    "Tick 18",
    "613 m",
    "614 m",
    "Fear Aura",
    "LURKERAURA",
    "SAVEDNAME",
    "GMTITLE",
    "Clock 19/23",
)
ABILITIES = '"NPCTALENT", Static Burst, Perfect Disguise, Seasoned Caster'
TEXTS = ("Zorb", "Crowe", "Mara")
SECRET_HOMEBREW = """
[NPCTALENT]
gist = "GMNOTE"
timing = "reaction"
rules = [{ on = "struck", do = { damage = -1 } }, { on = "rolled", do = { reroll = "all" } }]
[NPCGEAR]
kind = "item"
rules = [{ on = "fumble", if = "Ride", do = { condition = "NPCTRICK" } }, { on = "always", do = { armor = 1 } }]
[NPCTRICK]
kind = "condition"
cure = 9
[LURKERAURA]
timing = "passive"
rules = [{ on = "roll", aura = "Extreme", do = { dice = -1 } }, { on = "enter", aura = "Extreme", do = { strain = 1 } }]
[NPCFOE]
kind = "foe"
talents = ["NPCTALENT"]
"""
Option = discord.AppCommandOptionType


async def hide_things(club):
    gm, bob = club.gm, club.bob
    (await brew(gm, SECRET_HOMEBREW)).says("Saved 5")
    for name in ("Zorblax", "Crowe"):
        await gm.do(
            "character create", name=name, npc=True, sheet="IRON 5, Lore 4 (NPCTRICK), Vitality 77, Scar: MEMORYTEXT"
        )
        await gm.do("track", what="vitality", change="-1", character=name, reason="NPCREASON")
        await gm.do("character edit", character=name, sheet=f"Talents: {ABILITIES}\nScrip 4321\nNotes: SHEETNOTES")
        await gm.do("gear add", item="NPCGEAR", character=name)
    await gm.do("gear add", item="2 Lanterns and 9 Scrip", character="stash")
    await gm.do("gear give", item="2 Scrip", to="stash", character="Zorblax")
    await gm.do("gear give", item="2 Scrip", to="Zorblax", character="stash")
    await bob.do("character edit", sheet="Notes: SHEETNOTES")
    await gm.do("character edit", character="Caleb", sheet="Talents: Dead Eye, Whisper\nGear: Rope\nXP 20, Scrip 50")
    await bob.do("memory set", pillar="secret", text="MEMORYTEXT")
    await bob.do("track", what="erosion", change="=8")
    await gm.roll("lore", character="Crowe", bleed=1)
    await gm.roll("lore", character="Zorblax", tn="88", note="GMNOTE", secret=True)
    await gm.roll("2", character="Caleb", tn="88", note="GMNOTE", secret=True)
    await gm.do("gm undo")
    await gm.do("journal", title="Crowe GMTITLE", text="GMNOTE on Mara", clock="18/23")
    await gm.do("journal", title="Crowe GMTITLE", clock="19/23")
    await bob.do("journal", title="Mara", text="She trusts Crowe")
    handout = await gm.do("journal", title="GMTITLE", text="GMNOTE")
    await gm.fill(await gm.press(handout, "Edit"), title="Wanted", text="Crowe, alive", clock="")
    await gm.press(handout, "Show")
    await gm.do("count start", distance=613)
    await gm.do("count add", npc="Crowe", at=1)
    await club.ann.do("count join", mods="+10")
    await gm.do(
        "character create", name="Lurker", npc=True, sheet="Pool 4, Vitality 77\nTalents: LURKERAURA, Fear Aura"
    )
    await gm.do("count add", npc="Lurker", copies=2, hidden=True, mods="+7")
    for number, tick in ((1, 17), (2, 18)):
        await gm.do("count move", character=f"Lurker (hidden {number})", tick=tick, at=612 + number)
    await gm.do("track", what="strain", change="1d2", character="Caleb, Zorblax, Lurker (hidden 1)")
    await gm.do("attack", target="Crowe", weapon="saber", character="Caleb", mods="+5")
    await gm.do("attack", target="Mara", weapon="WR 1 Tempo 1", character="Crowe")
    for hide, tn in (("tn", "87"), ("result", "88")):
        await gm.do("gm ask", check="focus", who="Mara", hide=hide, tn=tn)
    (await time_is_up(club, "Mara")).says("takes the attack", "hidden TN", "rolls blind")
    await gm.do("attack", target="Mara", weapon="saber", character="Crowe")
    await gm.do("gm ask", check="lore", who="Caleb, Crowe")
    secret = await bob.roll("focus", tn="87", note="PLAYERNOTE", secret=True)
    await save_by_taps(bob, secret, "SAVEDNAME")


def fillings(command, club):
    """Ways to fill a command in: what it requires, then each other option in turn."""

    def values(option):
        if option.choices:
            return [each.value for each in option.choices][:2]
        return {
            Option.string: [*TEXTS, "lore", "+1"] if option.required else TEXTS,
            Option.integer: [1],
            Option.boolean: [True],
            Option.user: [club.ann.member],
            Option.role: [club.guild.default_role],
            Option.attachment: [("a.csv", b"Name,GRIT\nCrowe,2\n")],
        }[option.type]

    required = {each.name: values(each) for each in command.parameters if each.required}
    widest = max(map(len, required.values()), default=1)
    for turn in range(widest):
        yield {name: options[turn % len(options)] for name, options in required.items()}
    base = {name: options[1 % len(options)] for name, options in required.items()} | {
        each.name: "lore" for each in command.parameters if each.name == "check"
    }
    for option in command.parameters:
        if not option.required and (option.type is Option.boolean or option.name == "character"):
            yield from (base | {option.name: value} for value in values(option))


async def everything_shown_to(person, club, names=None):
    """Every answer, suggestion, form and file, and what every control on them leads to."""
    shown, unpressed, tried = [], [], set()
    newest_at_start = club.channel.history()[-1].id

    async def note(seen):
        shown.append(seen.text + str(seen.result and seen.result.modal))
        shown.extend(
            [(await each.read()).decode(errors="ignore") for message in seen.messages for each in message.attachments]
        )
        unpressed.extend(seen.controls)

    for command in club.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command) and (names is None or command.qualified_name in names):
            name = command.qualified_name
            for option in (each.name for each in command.parameters if each.autocomplete):
                others = [{}] + [
                    {each.name: "Crowe"} for each in command.parameters if each.name == "character" != option
                ]
                for typed, filled in itertools.product(("", "Z") if len(others) == 1 else ("",), others):
                    shown += await person.suggestions(name, option, typed, **filled)
            for options in fillings(command, club):
                await note(await person.do(name, **options))
    for message in club.channel.history(viewer=person.member):
        message = simcord.ResponseMessage(club.env, club.env.backend.get_message(club.channel.id, message.id))
        await note(Seen(club, None, [message]))
    while unpressed and names is None:
        # Confirming comes last, since it deletes the character that the other controls need.
        unpressed.sort(key=lambda control: control[1].get("label") != "Confirm")
        message, part = unpressed.pop()
        # Every control that others left behind, but only one of each kind that the walk itself brought up.
        kind = part["custom_id"] if message.id <= newest_at_start else part["custom_id"].split(":")[2]
        live = Seen(club, None, [message])
        if kind in tried or part.get("disabled") or (message, part) not in live.controls:
            continue
        tried.add(kind)
        await note(
            await (
                person.pick(live, part["options"][0]["label"])
                if "options" in part
                else person.press(live, part["label"])
            )
        )
    return "\n".join(shown)


@pytest.fixture
async def secretive(club):
    club.game.roller = lambda count, sides: [5] * count
    await hide_things(club)
    return club


async def test_a_player_finds_no_secret_anywhere(secretive):
    whispered = await secretive.gm.do("say", text="A whisper", character="Lurker (hidden 1)")
    assert whispered.result.response.ephemeral  # Discord would show the options behind a public reply.
    await secretive.bob.press(await secretive.bob.do("say", text="PLAYERNOTE"), "Take back")
    await secretive.gm.do("gm undo", entry=(await secretive.gm.do("say", text="GMNOTE", character="Crowe")).number)
    await secretive.gm.do("gm setup", deadline=24)
    await secretive.wait(12)
    shown = await everything_shown_to(secretive.ann, secretive)
    assert "A whisper" in shown and "⏳ Waiting on the GM" in shown and "Then I answer for you" in shown
    assert "Crowe" in shown and "rolls in secret" in shown and "2 notes" in shown and "Crowe, alive" in shown
    assert "The Chronicle of" in shown  # The walk has read that file too.
    assert [secret for secret in SECRETS if secret in shown] == []


async def test_the_same_walk_by_a_gm_finds_them_all(secretive):
    shown = await everything_shown_to(secretive.gm, secretive, names=("log", "sheet", "gm screen", "journal"))
    assert [secret for secret in SECRETS if secret not in shown] == []


@pytest.mark.slow
async def test_the_chronicle_keeps_every_secret_even_from_a_gm_and_the_full_one_tells_them(secretive):
    gm = secretive.gm
    card = await gm.press(await gm.do("journal"), "Chronicle")
    Page((await card.download())[1]).says("Crowe", "A fight").lacks(*SECRETS)
    full = Page((await (await gm.press(card, "Full chronicle")).download())[1])
    full.says("Zorblax", "MEMORYTEXT", "PLAYERNOTE", "SHEETNOTES", "NPCREASON", "/77", "IRON 5", "Lurker", "TN 87")


async def every_why(person, club):
    """Why? on each entry's card that they can bring up, with each roll that its menu offers."""
    shown = []
    for number in range(1, (await club.gm.roll("2")).number):
        card = await person.do("show", entry=number)
        if any(part.get("label") == "Why?" for _, part in card.controls):
            answer = await person.press(card, "Why?")
            shown.append(answer.text)
            for label in [each["label"] for _, part in answer.controls for each in part.get("options", ())]:
                shown.append((await person.pick(answer, label)).text)
    return "\n".join(shown)


@pytest.mark.slow
async def test_why_keeps_every_secret(secretive):
    kept = ("`+4` Lore", "`87`", "`88`", "TN 87", "TN 88", "Zorblax", "/77")
    hers, theirs = [await every_why(each, secretive) for each in (secretive.ann, secretive.gm)]
    assert all(each in hers for each in ("Their own dice", "keeps it hidden", "the Defense of Crowe", "Ask about"))
    assert [secret for secret in (*SECRETS, *kept) if secret in hers] == []
    assert [secret for secret in kept if secret not in theirs] == []


async def whole_story(person, card):
    """The card that has Catch up on it, and then every page from as far back as it goes."""
    shown, story = [card.text], await person.press(card, "Catch up")
    for label in ("Further back", "Next"):
        shown.append(story.text)
        while label in story.buttons:
            shown.append((await person.press(story, label)).text)
    return "\n".join(shown)


async def test_catch_up_and_what_waits_keep_every_secret(secretive):
    ann, gm = secretive.ann, secretive.gm
    await gm.do("say", text="A whisper", character="Lurker (hidden 1)")
    await gm.do("gm ask", check="lore", who="Caleb, Mara", tn="88", hide="tn")
    await gm.do("gm ask", check="focus", who="Caleb", tn="88", hide="all", note="GMNOTE")
    await gm.do("count move", character="Lurker (hidden 2)", tick=0)
    hers = await whole_story(ann, await ann.sheet())
    assert all(each in hers for each in ("Waiting on you", "A whisper", "Crowe", "The Count starts"))
    assert [secret for secret in (*SECRETS, "🔒", "Focus roll") if secret in hers] == []
    theirs = await whole_story(gm, await gm.do("gm screen"))
    kept = ("Zorblax", "PLAYERNOTE", "GMNOTE", "NPCREASON", "/77", "TN 87", "TN 88", "Lurker (hidden", "Focus roll")
    assert [secret for secret in kept if secret not in theirs] == []


async def test_reminders_and_what_follows_them_keep_every_secret(secretive):
    gm = secretive.gm
    await gm.do("gm setup", deadline=24)
    await gm.do("gm ask", check="ride", who="Mara", tn="88", hide="all", note="GMNOTE")
    await gm.do("contest", character="Zorblax", opponent="Caleb", check="lore", against="lore", secret=True)
    await gm.do("gm ask", check="insight", who="Caleb", tn="88", hide="tn")
    await gm.do("count move", character="Lurker (hidden 2)", tick=0)
    nudged, posted = await gm.press(await gm.do("gm screen"), "Nudge"), await secretive.wait(24 * 7)
    shown = (
        nudged.public_text
        + posted.says("Insight roll", "Time is up for", "Waiting on the GM to take a turn: [The Count").text
    )
    assert [secret for secret in (*SECRETS, "Ride", "Contest") if secret in shown] == []


async def test_a_players_secret_roll(club):
    rolled = await club.ann.roll("stealth", "7622 1", bleed=1, secret=True)
    stub = Seen(club, None, rolled.public).says("rolls in secret", "Flicker").lacks("Success", "Stealth")
    await club.tension("1/6")
    await club.restart()
    for label in ("View", "Reveal"):
        (await club.bob.press(stub, label)).refuses("secret")
    assert (await club.gm.press(stub, "View")).says("The Flicker").private
    pushed = await club.ann.pick(await club.ann.press(rolled, "Push"), "2", "8")
    assert pushed.says("15 vs TN 13").private
    stub.lacks("15")
    (await club.ann.press(stub, "Reveal")).says("revealed")
    stub.says("15 vs TN 13")
    (await club.bob.do("log")).says("Push on #3")


async def test_a_gms_secret_roll_posts_nothing_until_revealed_from_the_log(club):
    assert (await club.gm.roll("3", "765", secret=True)).private
    (await club.ann.do("log")).lacks("#3")
    assert "13 vs TN 13" in (await club.gm.pick(await club.gm.do("log"), "#3")).public_text


async def test_orders_and_the_turns_that_they_take_give_no_secret_away(secretive):
    gm, ann, card = secretive.gm, secretive.ann, secretive.count
    (prompt,) = [each for each in secretive.channel.history() if "Take it" in raw_text(_fresh(secretive, each))]
    await gm.press(Seen(secretive, None, [_fresh(secretive, prompt)]), "Take it")
    await gm.do("count move", character="Crowe", tick=12)
    panel = await ann.press(card, "Orders")
    shown = [panel.says("Crowe").text, (await gm.press(card, "Orders")).text]
    for label in ("Attack the weakest", "Away", "I'm back"):
        shown += [(await ann.press(panel, label)).text, card.text]
    shown.append(await everything_shown_to(ann, secretive, names=("log", "sheet", "party")))
    assert "Play goes on" in "".join(shown)
    assert [secret for secret in SECRETS if secret in "".join(shown)] == []


async def test_money_and_goods_give_no_secret_away(secretive):
    gm, ann, shown = secretive.gm, secretive.ann, []
    for npc in ("Crowe", "Zorblax", "Lurker (hidden 1)"):
        for item in ("Lantern", "1 Scrip"):
            for giver, to in (("stash", npc), (npc, "stash")):
                shown.append((await gm.do("gear give", item=item, to=to, character=giver)).public_text)
        shown.append((await gm.do("gm undo")).public_text)
    for giver, to in (("Caleb", "Crowe"), ("Crowe", "Caleb"), ("stash", "Crowe")):
        shown.append((await ann.do("gear give", item="1 Scrip", to=to, character=giver)).text)
    card = await ann.press(await ann.sheet(), "Gear")
    shown += [str((await ann.press(card, "Pay")).result.modal), (await ann.pick(card, "Rope")).text]
    shown.append(await everything_shown_to(ann, secretive, names=("log", "party", "gear give")))
    assert "To Crowe" in "".join(shown) and "Taken from the stash" in "".join(shown)
    assert [secret for secret in (*SECRETS, "Scrip 432", "was 432") if secret in "".join(shown)] == []


def _fresh(club, message):
    return simcord.ResponseMessage(club.env, club.env.backend.get_message(club.channel.id, message.id))
