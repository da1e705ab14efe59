"""Outside their turn, nothing waits on a character who is Away."""

import pytest

from bot.features.tactics.ids import SetAway
from engine.actions.attacks import attack_actions
from engine.actions.by_post import waits
from engine.actions.group_rolls import requests
from engine.records.campaign import Actor
from tests.support.fighting import HIT, MISS, first_card, line_up
from tests.support.fresh_cards import out_of_date
from tests.support.presses import press_control
from tests.support.safe_answers import demand_a_roll_of_caleb, nobody_in, only, pinged
from tests.support.script import always

AWAY = "### 💤"


async def goes_away(person, number):
    return (await press_control(person, SetAway(number, True))).lacks("⚠️")


async def awaited(club):
    found = await club.game.look(nobody_in(club.guild.id, None), waits.everything)
    return [(each.need.value, each.character, each.player) for each in found.result]


@pytest.fixture
async def away(club):
    """Caleb is Away."""
    await goes_away(club.ann, 1)
    return club


async def test_a_request_is_rolled_at_once_with_no_ping_and_an_undo_leaves_it_to_the_gm(away):
    seen = await away.gm.do("gm ask", "7622", check="stealth", tn="11")
    asked, card = first_card(seen), only(seen, AWAY).says("Caleb: Stealth", "13 vs TN 11", "by the bot (Away)")
    assert pinged(seen) == [away.bob.id]
    assert await awaited(away) == [("roll", 2, away.bob.id)]
    (await away.gm.press(card, "Undo")).lacks(AWAY)
    (await away.gm.do("tension add")).lacks(AWAY)
    asked.says("Caleb", "Mara")
    assert len(await awaited(away)) == 2 and not await out_of_date(away)


async def test_going_away_answers_what_waits_already_in_each_cards_own_channel(club):
    side = club.guild.create_text_channel("side")
    await club.gm.at(side).do("gm ask", check="stealth", who="Caleb")
    await club.gm.do("gm ask", check="awareness", who="Caleb")
    await club.gm.do("gm ask", check="melee", who="Caleb")
    club.game.roller = always(7)
    only(await goes_away(club.ann, 1), AWAY).says("Awareness", "Melee").lacks("Stealth")
    assert await awaited(club) == []
    assert any("Caleb**: Stealth" in str(each.components) for each in club.messages(side).values())


async def test_going_away_takes_an_attack_that_waits(club):
    count = await line_up(club, ("Bandit", 0), ("Mara", 2), ("Caleb", 3))
    await club.gm.do("attack", target="Caleb")
    club.game.roller = lambda dice, sides: [7, 6, 2, 2]
    only(await goes_away(club.ann, 1), AWAY).says("Caleb takes the attack", "3 damage")
    assert count.acting == ("Mara", 2)


@pytest.mark.parametrize(("stance", "mettle"), [(None, "3/3"), ("always react", "2/3")])
async def test_they_are_never_asked_for_a_reaction(away, stance, mettle):
    if stance:
        actor = nobody_in(away.guild.id, away.channel.id)
        await away.game.act(actor, lambda table: attack_actions.set_stance(table, stance, "Caleb"))
    await line_up(away, ("Bandit", 0), ("Mara", 2), ("Caleb", 3))
    (await away.gm.do("attack", MISS, target="Caleb")).lacks("meet it?", AWAY)
    (await away.ann.sheet()).says(mettle)


async def test_they_resist_at_once(away):
    count = await line_up(away, ("Bandit", 0), ("Mara", 2), ("Caleb", 3))
    assert away.ann.id not in pinged(await demand_a_roll_of_caleb(away))
    count.lacks("resist")
    assert (await away.game.look(nobody_in(away.guild.id, None), lambda table: table.person(1).strain)).result == 1


async def test_foes_do_not_stop_for_their_intercept(away):
    await away.bob.pick(await away.bob.sheet(), "When attacked: take it")
    count = await line_up(away, ("Bandit", 0), ("Thug", 1), ("Mara", 2), ("Caleb", 9))
    await away.gm.do("character edit", character="Caleb", sheet="Armor 30")
    (await away.gm.press(count, "Leave it on", HIT + MISS)).says("hits Mara", "misses Mara").lacks(AWAY)
    assert count.acting == ("Mara", 2)


async def test_a_contest_and_an_offered_cost_are_answered(away):
    seen = await away.bob.do("contest", "322" + "7622", opponent="Caleb", check="stealth")
    seen.says("Caleb wins")
    roll = await away.gm.roll("stealth", "6422", tn="11", character="Caleb")
    (await away.gm.pick(await away.gm.press(roll, "Offer a cost"), "")).says("Caleb keeps the failure")


async def test_a_fight_gathers_without_them_unless_the_gm_adds_them(away):
    (await away.gm.do("count start")).lacks(AWAY)
    assert await awaited(away) == [("join", 2, away.bob.id)]
    away.count.says("Away, and not awaited: Caleb")
    away.game.roller = always(6)
    await away.bob.press(away.count, "Join")
    assert await awaited(away) == [("begin", None, None)]
    await away.gm.do("count add", npc="Caleb")
    away.count.lacks("not awaited")


async def test_in_an_extended_check_they_roll_last_so_that_the_others_can_still_push(away):
    started = await away.gm.do("gm extended", name="Dig", threshold=9, limit=5, check="stealth")
    check = first_card(started.lacks(AWAY))
    seen = await away.bob.press(check, "Roll", "322" + "7622")
    only(seen, AWAY).says("Caleb: Stealth")
    check.says("nterval 2")
    assert "Push: reroll a die · 1 Mettle" in first_card(seen).buttons
    assert await awaited(away) == [("roll", 2, away.bob.id)]


async def test_an_extended_check_of_only_the_away_goes_one_interval_for_each_roll_of_the_gms(away):
    await goes_away(away.bob, 2)
    check = first_card(await away.gm.do("gm extended", name="Dig", threshold=9, limit=5, check="stealth"))
    assert await awaited(away) == [("roll", 1, None), ("roll", 2, None)]
    away.game.roller = always(5)
    only(await away.gm.pick(await away.gm.press(check, "Roll"), "Caleb"), AWAY).says("Mara: Stealth")
    check.says("nterval 2")
    assert await awaited(away) == [("roll", 1, None), ("roll", 2, None)]


async def test_a_check_that_must_be_picked_waits_on_the_gm(away):
    (await away.gm.do("gm extended", name="Dig", threshold=9, limit=5, who="Caleb")).lacks(AWAY)
    assert await awaited(away) == [("roll", 1, None)]


async def test_an_answer_that_a_crash_cut_off_is_given_at_the_next_start_and_only_then(away):
    gm = Actor(guild_id=away.guild.id, user_id=away.gm.id, manages_server=True, channel_id=away.channel.id)
    await away.game.act(gm, lambda table: requests.ask(table, "stealth", who="Caleb"))
    before = set(away.messages(away.channel))
    away.dice.load("7622")
    await away.restart()
    card = only(away.posted_since(before), AWAY).says("Caleb: Stealth")
    await away.gm.press(card, "Undo")
    await away.restart()
    assert await awaited(away) == [("roll", 1, away.ann.id)]
