"""Whom the game waits on, as play moves from one person to the next."""

from engine.actions.by_post import waits
from engine.records.campaign import Actor
from tests.support.fighting import MISS, first_card, line_up, set_vitality


async def awaited(club):
    people = {None: "GM", club.ann.id: "Ann", club.bob.id: "Bob"}
    found = await club.game.look(Actor(guild_id=club.guild.id, user_id=0), waits.everything)
    return [(each.need.value, people[each.player]) for each in found.result]


async def test_a_fight_gathers(club):
    await club.gm.do("count start")
    assert await awaited(club) == [("join", "Ann"), ("join", "Bob")]
    club.game.roller = lambda dice, sides: [6] * dice
    await club.ann.press(club.count, "Join")
    assert await awaited(club) == [("join", "Bob")]
    await club.bob.press(club.count, "Join")
    assert await awaited(club) == [("begin", "GM")]


async def test_a_turn_is_held_up_by_its_attack_and_ends_with_a_side_down(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    assert await awaited(club) == [("turn", "GM")]
    prompt = first_card(await club.gm.do("attack", target="Caleb"))
    assert await awaited(club) == [("reaction", "Ann")]
    await club.ann.press(prompt, "Take it", MISS)
    assert await awaited(club) == [("turn", "Ann")]
    await set_vitality(club, "Bandit", 0)
    assert await awaited(club) == [("end", "GM")]


async def test_a_hidden_request_waits_for_its_rolls_and_then_for_its_reveal(club):
    asked = await club.gm.do("gm ask", check="stealth", who="Caleb", hide="tn")
    assert await awaited(club) == [("roll", "Ann")]
    await club.ann.press(asked, "Roll", "6522")
    assert await awaited(club) == [("reveal", "GM")]


async def test_a_near_miss_waits_for_the_gm_until_its_player_moves_on(club):
    await club.ann.roll("stealth", "6422", tn="11")
    assert await awaited(club) == [("offer", "GM")]
    await club.ann.roll("stealth", "7622", tn="11")
    assert await awaited(club) == []


async def test_a_deadline_is_a_setting_with_a_range_that_undo_takes_back(club):
    (await club.gm.do("gm setup", deadline=-1)).refuses("1 to 336 hours, or 0")
    (await club.gm.do("gm setup", deadline=337)).refuses("1 to 336 hours, or 0")
    (await club.gm.do("gm setup", deadline=24)).says("Deadline: 24 hours")
    (await club.gm.do("gm undo")).says("Deadline: none")
