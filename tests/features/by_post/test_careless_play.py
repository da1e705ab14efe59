"""Where play by post meets a GM's slips, nothing stalls with nobody told."""

import pytest

from engine.actions.rolls import offers
from engine.records.campaign import Actor
from engine.rules.consequences import Price
from tests.features.by_post.test_away_answers import AWAY, awaited, goes_away
from tests.features.overview.test_catch_up import caught_up, in_order
from tests.support.fighting import first_card, line_up
from tests.support.phones import Phones
from tests.support.safe_answers import only
from tests.support.script import always

NEAR_MISS = "6422"  # Caleb's Stealth, against TN 11


@pytest.fixture
def phones(club):
    return Phones(club)


async def an_attack_that_cannot_be_made(club):
    """Mara attacks Caleb, and while he is asked the GM moves her on the Count."""
    await line_up(club, ("Mara", 0), ("Bandit", 2), ("Caleb", 3))
    await club.gm.do("character edit", character="Mara", sheet="Weapon: Peacemaker")
    prompt = first_card(await club.bob.do("attack", target="Caleb"))
    await club.gm.do("count move", character="Mara", tick=1)
    return prompt


async def test_the_gm_is_told_once_of_an_attack_that_cannot_be_answered_for_someone_away(club, phones):
    await club.gm.do("gm setup", deadline=24)
    prompt = await an_attack_that_cannot_be_made(club)
    phones.later()
    await goes_away(club.ann, 1)
    assert f"could not answer #{prompt.number} for **Caleb**" in phones.rang(club.gm)
    await club.restart()
    await club.bob.do("say", text="Well?")
    phones.rang()
    (await club.wait(72)).says("Waiting on the GM")
    phones.rang(club.gm)
    (await club.gm.do("gm screen")).says("Waiting on you", "A Reaction").lacks("Waiting on others")
    await club.gm.press(prompt, "Call it off")
    assert club.count.acting == ("Mara", 1)


async def test_the_gm_is_pinged_when_a_deadline_finds_no_answer(club, phones):
    await club.gm.do("gm setup", deadline=24)
    await an_attack_that_cannot_be_made(club)
    await club.wait(23)
    phones.later()
    (await club.wait(72)).says("could not answer", "Call it off")
    phones.rang(club.gm)


async def test_an_undone_answer_reminds_the_gm_and_not_the_player_who_is_away(club, phones):
    await club.gm.do("gm setup", deadline=24)
    await goes_away(club.ann, 1)
    seen = await club.gm.do("gm ask", "7622", check="stealth", tn="11", who="Caleb")
    await club.gm.press(only(seen, AWAY), "Undo")
    first_card(seen).lacks("Time is up")
    phones.later()
    (await club.wait(72)).says("Waiting on the GM").lacks("Time is up")
    phones.rang(club.gm)


async def test_a_cost_that_a_crash_left_unanswered_is_declined_at_the_next_start_and_only_then(club):
    await goes_away(club.ann, 1)
    roll = await club.gm.roll("stealth", NEAR_MISS, tn="11", character="Caleb")
    gm = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True, channel_id=club.channel.id)
    await club.game.act(gm, lambda table: offers.offer(table, roll.number, Price.STRAIN))
    before = set(club.messages(club.channel))
    await club.restart()
    card = only(club.posted_since(before), AWAY).says("Caleb keeps the failure")
    await club.gm.press(card, "Undo")
    await club.restart()
    assert await awaited(club) == [("cost", 1, club.ann.id)]


@pytest.mark.parametrize("is_still_open", [True, False])
async def test_a_secret_near_miss_pings_the_gm_when_it_is_revealed(club, phones, is_still_open):
    await club.gm.do("gm session")
    phones.later()
    secret = await club.ann.roll("stealth", NEAR_MISS, tn="11", secret=True)
    if not is_still_open:
        await club.ann.roll("stealth", "7622", tn="11")
    phones.rang()
    await club.ann.press(secret, "Reveal")
    phones.rang(*[club.gm] * is_still_open)


async def test_a_character_who_is_handed_over_is_no_longer_away(club, phones):
    count = await line_up(club, ("Mara", 0), ("Caleb", 1), ("Bandit", 9))
    await goes_away(club.ann, 1)
    cat = club.join("cat")
    await club.gm.do("character give", character="Caleb", player=cat.member)
    phones.later()
    await club.bob.do("count act", action="interact")
    assert count.lacks("Away").acting == ("Caleb", 1)
    phones.rang(cat)


async def test_a_reminder_says_how_to_get_a_card_that_an_import_has_spent(club):
    await club.gm.do("gm setup", deadline=24)
    await club.gm.do("gm ask", check="stealth", who="Caleb")
    (await club.wait(13)).says("Waiting on").lacks("/show")
    backup = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", *backup), "Confirm")
    (await club.wait(13)).says("Waiting on", "/show")
    card = await club.ann.pick(await club.ann.do("show"), "#4")
    (await club.ann.press(card, "Roll", "7622")).says("13 vs TN")


async def test_a_gm_who_acts_in_one_channel_still_catches_up_on_another(club):
    club.game.roller = always(6)
    gm, side = club.gm, club.thread()
    await club.bob.at(side).roll("lore", note="READ THERE")
    await gm.at(side).do("say", text="The chapel is dark.")
    await club.ann.roll("stealth", note="READ HERE")
    for number in range(12):
        await club.bob.at(side).roll("lore", note=f"MISSED {number}.")
    await gm.do("say", text="The door gives.")
    await club.ann.roll("stealth", note="NEW HERE")
    page = in_order(await caught_up(gm), "in each channel", "MISSED 0.", "MISSED 9.").lacks("READ")
    in_order(await gm.press(page, "Next"), "MISSED 10.", "MISSED 11.", "NEW HERE").lacks("READ", "The door")
    (await gm.press(await gm.press(page, "Back"), "Further back")).says("READ THERE", "READ HERE")
    await gm.at(side).do("say", text="A bell rings.")
    (await caught_up(gm)).says("NEW HERE").lacks("MISSED", "READ")


async def test_a_channel_that_the_gm_has_left_for_a_fortnight_is_no_longer_told(club):
    club.game.roller = always(6)
    gm, side = club.gm, club.thread()
    await gm.at(side).do("say", text="The chapel is dark.")
    await club.bob.at(side).roll("lore", note="LONG AGO")
    club.clock.now += 15 * 24 * 3600
    await gm.do("say", text="The door gives.")
    (await caught_up(gm)).says("Nothing new").lacks("LONG AGO")


async def test_a_player_whose_turn_comes_straight_back_after_a_deadline_is_rung_once(club, phones):
    await club.gm.do("gm setup", deadline=24)
    count = await line_up(club, ("Mara", 0), ("Caleb", 15), ("Bandit", 18))
    await club.wait(23)
    phones.later()
    (await club.wait(1)).says("Time is up for Mara")
    assert count.says(f"<@{club.bob.id}>").acting == ("Mara", 6)
    phones.rang(club.bob)
    await club.restart()
    phones.rang()


async def test_a_pause_just_as_an_npcs_turn_comes_rings_the_gm_once(club, phones):
    await club.gm.do("gm setup", deadline=24)
    count = await line_up(club, ("Mara", 0), ("Bandit", 15), ("Caleb", 16))
    await club.wait(71)
    phones.later()
    (await club.wait(1)).says("deadlines are paused")
    assert count.acting == ("Bandit", 15)
    phones.rang(club.bob, club.gm)
