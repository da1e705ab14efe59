import re

import pytest

from tests.support.club import Seen
from tests.support.fighting import first_card
from tests.support.presses import tap_again
from tests.whole_bot.test_secrets import everything_shown_to

BANDIT = "Pool 4, Defense 8, Vitality 7, Weapon Saber"


def listed(screen):
    words = screen.text.partition("Undo takes")[0]
    return re.findall(r"^(.+)(?<! NPC) · Vitality −?\d+/\d+$", words, re.MULTILINE)


def as_drawn(screen):
    """For `tap_again`, as a slow phone would still show it."""
    return Seen(screen.club, None, screen.messages)


def pinged(seen):
    return [each.id for message in seen.public[:1] for each in message.message.mentions]


async def picked(gm, name):
    screen = await gm.do("gm screen")
    await gm.pick(screen, name)
    return screen


@pytest.fixture
async def table(club):
    club.game.roller = lambda count, sides: [5] * count
    await club.gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    await club.gm.do("character create", name="Zorblax", sheet="Pool 4, Vitality 77", npc=True)
    return club


async def start_fight(club):
    """Caleb is up, then two Bandits, with Zorblax hidden between them. Mara stays out."""
    gm = club.gm
    card = await gm.do("count start")
    await club.ann.do("count join")
    await gm.do("count add", npc="Bandit", copies=2)
    await gm.do("count add", npc="Zorblax", hidden=True)
    for tick, name in enumerate(("Caleb", "Bandit 2", "Zorblax", "Bandit 1"), start=1):
        await gm.do("count move", character=name, tick=tick)
    return card


@pytest.fixture
async def fight(table):
    await start_fight(table)
    await table.gm.press(await table.gm.do("count show"), "Begin")
    return table


async def test_an_empty_table(empty_club):
    (await empty_club.ann.do("gm screen")).refuses("Only a GM")
    screen = (await empty_club.gm.do("gm screen")).says("Tension 0/6", "Nobody yet")
    assert screen.private and screen.buttons == ["+1", "Catch up", "Journal", "Refresh"]


async def test_the_pool_changes_in_the_open_and_rolls_once(club):
    gm = club.gm
    screen = await gm.do("gm screen")
    for _ in range(3):
        assert "Tension rises" in (await gm.press(screen, "+1")).public_text
    await club.restart(days=1)
    assert "Tension eases" in (await gm.press(screen, "−1")).public_text
    before = as_drawn(screen.says("Tension 2/6"))
    assert "The Veil holds" in (await gm.press(screen, "Roll", "45")).public_text
    await gm.do("tension set", dice=2)
    (await tap_again(gm, before, "Roll")).refuses("since been rolled")
    assert "Paranoia" in (await gm.press(screen, "Town roll", "14")).text


async def test_fighters_come_first_in_order_and_idle_copies_are_left_out(fight):
    gm = fight.gm
    await gm.do("condition add", name="Prone", character="Bandit 2")
    screen = (await gm.do("gm screen")).says("Tick 1 · acts now", "Tick 2 · Prone", "Tick 3 · hidden", "Vitality 77/77")
    assert listed(screen) == ["Caleb", "Bandit 2", "Zorblax", "Bandit 1", "Mara", "Bandit"]
    assert "End" not in screen.buttons
    (await gm.at(fight.thread()).do("gm screen")).says("in another fight · hidden").lacks("Tick 3")
    await gm.do("count end")
    await gm.press(screen, "Refresh")
    assert listed(screen) == ["Caleb", "Mara", "Bandit", "Zorblax"]


async def test_a_long_list_keeps_its_page(table):
    gm = table.gm
    await gm.do("count start")
    await gm.do("count add", npc="Bandit", copies=8)
    screen = await gm.do("gm screen")
    assert len(listed(screen)) == 8
    await gm.press(screen, "Next")
    await gm.pick(screen, "Zorblax")
    await gm.press(screen, "−2")
    await gm.press(screen, "Back")
    assert listed(screen.says("Vitality 75/77")) == ["Caleb", "Mara", "Bandit", "Zorblax"]


async def test_a_players_changes_are_posted_and_an_npcs_are_not(table):
    gm = table.gm
    screen = await picked(gm, "Caleb")
    assert "Heal…" not in screen.buttons
    hurt = (await gm.press(screen, "−3")).public_text
    assert "Vitality 7/10" in hurt and "by the GM" in hurt
    assert "Prone" in (await gm.pick(screen, "Prone")).public_text
    assert "Vitality 9/10" in (await gm.fill(await gm.press(screen, "Heal"), amount="2")).public_text
    assert "no longer Prone" in (await gm.pick(screen, "Prone")).public_text

    await gm.pick(screen, "Zorblax")
    assert not (await gm.fill(await gm.press(screen, "Damage"), amount="−40")).public
    assert not (await gm.press(screen, "+1")).public
    assert not (await gm.pick(screen, "Stunned")).public
    screen.says("Vitality 38/77", "Wounded · Stunned")


@pytest.mark.parametrize("amount", ["lots", "0", "+3", "=3", "1.5", "100"])
async def test_a_bad_amount_changes_nothing(club, amount):
    screen = await picked(club.gm, "Caleb")
    (await club.gm.fill(await club.gm.press(screen, "Damage"), amount=amount)).refuses()
    (await club.ann.sheet()).says("Vitality 10/10")


async def test_a_second_tap_removes_no_other_condition(club):
    gm = club.gm
    for name in ("Bleed", "Internal Bleeding"):
        await gm.do("condition add", name=name, character="Caleb")
    screen = await picked(gm, "Caleb")
    before = as_drawn(screen)
    await gm.pick(screen, "Bleed")
    (await tap_again(gm, before, "Bleed")).refuses("no longer has Bleed")
    (await club.ann.sheet()).says("Internal Bleeding")


async def test_a_condition_reaches_only_the_picked_one_of_two_namesakes(table):
    await table.join("cat").do("character create", name="Zorblax", sheet="IRON 2, GRIT 2")
    screen = await table.gm.do("gm screen")
    message, menu = next(each for each in screen.controls if "options" in each[1])
    await table.gm.member.select(message, [menu["options"][-1]["value"]], custom_id=menu["custom_id"])
    assert not (await table.gm.pick(screen, "Prone")).public
    screen.says("Vitality 77/77\n-# Prone")


async def test_reveal_and_removal(fight):
    gm = fight.gm
    screen = await picked(gm, "Zorblax")
    before = as_drawn(screen)
    assert "Zorblax · Steps into sight" in (await gm.press(screen, "Reveal")).public_text
    (await tap_again(gm, before, "Reveal")).refuses("not hidden")
    await gm.pick(screen, "Bandit 1")
    assert "Bandit 1 · Leaves the Count" in (await gm.press(screen, "Remove from")).public_text
    assert listed(screen) == ["Caleb", "Bandit 2", "Zorblax", "Mara", "Bandit"]


async def test_end_is_offered_while_a_side_is_down_and_ends_one_fight(table):
    gm = table.gm
    screen = await gm.do("gm screen")  # older than the fight
    await start_fight(table)
    for name in ("Bandit 1", "Bandit 2"):
        await gm.do("track", what="vitality", change="=0", character=name)
    await gm.press(screen, "Refresh")
    before = as_drawn(screen.says("Every foe in sight is down, with 1 still hidden"))
    await gm.do("track", what="vitality", change="+1", character="Bandit 1")
    (await gm.press(screen, "End")).refuses("Neither side")
    assert "End" not in screen.buttons
    await gm.do("gm undo")
    asked = (await tap_again(gm, before, "End")).says("❓", "1 still hidden")
    assert "The Count is over" in (await gm.press(asked, "End the fight")).public_text
    await gm.do("count start")
    (await tap_again(gm, before, "End")).refuses("That fight is over")
    (await gm.do("count show")).says("Join")


async def test_undo_says_what_it_takes_back_and_never_takes_two(table):
    gm = table.gm
    screen = await picked(gm, "Zorblax")
    await gm.press(screen, "−1")
    await gm.press(screen, "−3")
    before = as_drawn(screen.says("Undo takes back #6 · Zorblax · Vitality"))
    assert not (await gm.press(screen, "Undo #6")).public
    screen.says("Undid #6", "Undo takes back #5")
    (await tap_again(gm, before, "Undo")).refuses("has moved on")
    screen.says("Vitality 76/77")

    await table.ann.roll("stealth")
    (await gm.press(screen, "Undo #5")).refuses("has moved on")
    screen.says("Undo takes back #8 · Caleb")
    assert "Undid #8" in (await gm.press(screen, "Undo #8")).public_text


async def test_undo_takes_back_a_whole_command(table):
    gm = table.gm
    await gm.do("count start")
    await gm.do("count add", npc="Bandit", copies=3)
    screen = (await gm.do("gm screen")).says("Undo takes back #6", "made with it")
    (await gm.press(screen, "Undo")).says("Undid #6")
    assert listed(screen) == ["Caleb", "Mara", "Bandit", "Zorblax"]


async def test_nudge_pings_those_waited_on_and_links_the_card(club):
    gm = club.gm
    screen = await gm.do("gm screen")
    assert "Nudge" not in screen.buttons
    asked = await gm.do("gm ask", check="stealth", who="Mara")
    await gm.press(screen, "Refresh")
    nudge = await gm.press(screen.says("Waiting", "Mara"), "Nudge")
    (line,) = nudge.public
    assert "Stealth" in line.content and f"/{asked.messages[0].id}>" in line.content
    assert pinged(nudge) == [club.bob.id]
    await gm.do("gm undo")
    (await gm.press(screen, "Nudge")).refuses("nobody was nudged")


@pytest.mark.parametrize("deadline", [0, 24])
async def test_nudge_reminds_of_each_card_in_its_own_channel(club, deadline):
    gm, aside = club.gm, club.guild.create_text_channel("aside")
    await gm.do("gm setup", deadline=deadline)
    await gm.at(aside).do("gm ask", check="lore", who="Caleb")
    await gm.do("gm ask", check="stealth", who="Mara")
    before = set(club.messages(aside))
    here = (await gm.press(await gm.do("gm screen"), "Nudge")).says(f"Nudged in <#{aside.id}>")
    assert pinged(here) == [club.bob.id] and "Stealth" in here.public_text
    assert "Lore" not in here.public_text and str(aside.id) not in here.public_text
    (there,) = (each for number, each in club.messages(aside).items() if number not in before)
    assert list(there.mention_user_ids) == [club.ann.id] and "Lore" in there.content and "Stealth" not in there.content


async def test_a_nudge_that_its_channel_refuses_is_posted_nowhere_else(club):
    gm, aside = club.gm, club.guild.create_text_channel("aside")
    await gm.at(aside).do("gm ask", check="lore", who="Caleb")
    club.env.inject_error("POST", f"/channels/{aside.id}/messages", status=403, code=50013)
    nudged = await gm.press(await gm.do("gm screen"), "Nudge")
    assert nudged.says(f"could not nudge in <#{aside.id}>", "I may not post there").private


async def test_a_nudge_from_elsewhere_leaves_the_turn_card_last(table):
    await start_fight(table)
    gm = table.gm.at(table.guild.create_text_channel("aside"))
    before = set(table.messages(table.channel))
    assert (await gm.press(await gm.do("gm screen"), "Nudge")).private
    nudge, card = table.posted_since(before).public
    assert "Waiting on" in nudge.content and card.id == table.count.messages[0].id


async def test_nudge_follows_the_count(table):
    gm = table.gm
    await start_fight(table)
    assert pinged(await gm.press(await gm.do("gm screen"), "Nudge")) == [table.bob.id], "Mara has yet to join"
    await gm.press(await gm.do("count show"), "Begin")
    screen = await gm.do("gm screen")
    nudge = first_card(await gm.press(screen, "Nudge"))
    assert pinged(nudge) == [table.ann.id] and "The Count" in nudge.public_text
    assert f"/{table.channel.id}>)" in nudge.public_text, "the card has moved, so the link is to its channel"
    await gm.do("attack", target="Mara", weapon="saber", character="Caleb")
    nudge = first_card(await gm.press(screen, "Nudge"))
    assert pinged(nudge) == [table.bob.id] and "A Reaction" in nudge.public_text


async def test_nudge_tells_of_no_secret_roll_or_hidden_turn(fight):
    gm = fight.gm
    await gm.do("count move", character="Caleb", tick=9)
    await gm.do("count move", character="Bandit 2", tick=9)
    fight.game.roller = lambda count, sides: [8] * count
    await fight.bob.roll("medicine", tn="3", secret=True)
    assert "Nudge" not in (await gm.do("gm screen")).says("(secret): Mara", "the GM").buttons
    await gm.do("gm ask", check="stealth", who="Caleb")
    posted = await gm.press(await gm.do("gm screen"), "Nudge")
    assert pinged(posted) == [fight.ann.id] and len(posted.public) == 2, "the nudge, and the turn card"
    nudge = first_card(posted)
    assert re.fullmatch(r"⏳ Waiting on <@\d+>: \[Stealth roll #\d+]\S+", nudge.public_text)


async def test_every_control_refuses_one_who_is_no_longer_a_gm(fight):
    gm, ann, role = fight.gm, fight.ann, fight.guild.create_role("Keeper")
    await gm.do("gm setup", role=role)
    for name in ("Bandit 1", "Bandit 2", "Caleb"):
        await gm.do("track", what="vitality", change="-7", character=name)
    await gm.do("condition add", name="Prone", character="Caleb")
    await gm.do("gm ask", check="stealth")
    fight.env.backend.add_member_role(fight.guild.id, ann.id, role.id)
    screens = [await ann.do("gm screen"), await picked(ann, "Caleb"), await picked(ann, "Zorblax")]
    form = await ann.press(screens[1], "Heal")
    await gm.do("gm setup", role=fight.guild.create_role("Usurper"))
    log = (await gm.do("log")).text

    (await ann.fill(form, amount="1")).refuses("Only a GM")
    verbs = set()
    for screen in screens:
        for message, part in (each for each in screen.controls if each[1].get("label") != "Journal"):  # It is anyone's.
            verbs.add(part["custom_id"].split(":")[2])
            if "options" in part:
                tapping = ann.member.select(message, [part["options"][0]["value"]], custom_id=part["custom_id"])
            else:
                tapping = ann.member.click(message, custom_id=part["custom_id"])
            (await ann._watch(tapping, None)).refuses("Only a GM")
    assert len(verbs) == 14
    assert (await gm.do("log")).text == log


@pytest.mark.slow
async def test_a_player_learns_nothing_from_the_screens_use(fight):
    gm = fight.gm
    await gm.do("character create", name="Crowe", sheet="Pool 4, Vitality 66", npc=True)
    await gm.do("count add", npc="Crowe")
    screen = await gm.do("gm screen")
    await gm.press(screen, "Nudge")
    for name in ("Crowe", "Zorblax"):
        await gm.pick(screen, name)
        await gm.fill(await gm.press(screen, "Damage"), amount="40")
        await gm.press(screen, "+2")
        await gm.press(screen, "Undo")
        await gm.pick(screen, "Prone")
        await gm.pick(screen, "Prone")
    await gm.press(screen, "Remove from")
    await gm.press(screen, "Undo")
    screen.says("Vitality 26/66", "Vitality 37/77", "hidden")

    shown = await everything_shown_to(fight.ann, fight)
    assert "Crowe · Wounded" in shown
    assert [secret for secret in ("Zorblax", "26/66", "37/77", "Vitality 26", "Vitality 37") if secret in shown] == []
