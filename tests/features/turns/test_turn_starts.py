"""The start of a turn follows the final dice, and nothing of one fight reaches the next."""

import re

import pytest

from tests.support.fighting import HIT, first_card, line_up, set_vitality, struck


async def test_an_intercept_takes_back_the_bleeding_that_the_hit_began(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 2))
    await set_vitality(club, "Caleb", 3)
    hit = await struck(club, "Caleb", "7722")
    club.count.says("Bleeding", "Vitality −2/10")
    await club.bob.press(hit, "Intercept")
    (await club.ann.sheet()).says("Vitality 3/10")
    club.count.lacks("Bleeding", "Downed")


async def test_a_fix_that_makes_it_miss_leaves_no_bleeding(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    await set_vitality(club, "Caleb", 1)
    hit = await struck(club, "Caleb", "7722")
    await club.gm.do("gm fix", entry=hit.number, mods="hard cover")
    (await club.ann.sheet()).says("Vitality 1/10")


async def test_a_push_saves_one_who_bled_to_death_after_a_failed_stabilize(club):
    await line_up(club, ("Mara", 0), ("Caleb", 1))
    await set_vitality(club, "Caleb", -3)
    failed = first_card(await club.bob.pick(club.count, "Stabilize Caleb", "83222"))
    club.count.says("Dead: Caleb")
    (await club.bob.pick(await club.bob.press(failed, "Push"), "2", "7")).says("Caleb is stable")
    assert club.count.says("Downed, stable").acting == ("Caleb", 1)
    (await club.ann.sheet()).says("Vitality −3/10")


async def test_a_tenth_ticks_die_that_was_rolled_does_not_come_twice(club):
    await line_up(club, ("Caleb", 8), ("Bandit", 10))
    shot = first_card(await club.ann.do("attack", "332222", target="Bandit", weapon="carbine"))
    await club.gm.do("tension set", dice=0)
    await club.ann.pick(await club.ann.press(shot, "Push"), "2", "4")
    await club.tension("0/6")


async def test_a_reaction_bought_since_the_turn_started_outlasts_a_push(club):
    await line_up(club, ("Caleb", 0), ("Mara", 1), ("Bandit", 2))
    shot = first_card(await club.ann.do("attack", "332222", target="Bandit", weapon="carbine"))
    await club.bob.do("mettle", action="dodge")
    await club.ann.pick(await club.ann.press(shot, "Push"), "2", "4")
    (await club.bob.sheet()).says("Dodge is ready")


async def test_a_fix_from_a_called_shot_to_a_quick_one_moves_the_tick(club):
    await line_up(club, ("Caleb", 0), ("Bandit", 5))
    shot = await club.ann.do("attack", "3322", target="Bandit", weapon="carbine", mods="called shot")
    assert club.count.says("Tick 7 · Caleb").acting == ("Bandit", 5)
    await club.gm.do("gm fix", entry=first_card(shot).number, mods="quick shot")
    assert club.count.acting == ("Caleb", 4)


async def test_undoing_an_earlier_attack_takes_the_clock_back_with_it(club):
    await club.ann.do("character edit", sheet="Weapon: Carbine")
    await line_up(club, ("Caleb", 8), ("Bandit", 10))
    shot = first_card(await club.ann.do("attack", "552222", target="Bandit"))
    await club.gm.pick(club.count, "Interact")
    await club.tension("2/6")
    asked = (await club.gm.do("gm undo", entry=shot.number)).asks("Bandit: Interact")
    (await club.gm.press(asked, "Undo back to")).says("1 later entry").lacks("Not taken back")
    await club.tension("1/6")
    assert club.count.says("Tick 10 · Bandit", "Carbine 7/7").acting == ("Caleb", 8)
    (await club.gm.sheet("Bandit")).says("Vitality 7/7")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("count end", {}),
        ("count leave", {"character": "Caleb"}),
        ("count leave", {"character": "Bandit"}),
        ("track", {"what": "vitality", "change": "=0", "character": "Caleb"}),
        ("track", {"what": "vitality", "change": "=0", "character": "Bandit"}),
    ],
)
async def test_a_waiting_attack_is_called_off(club, command, options):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    prompt = first_card(await club.gm.do("attack", target="Caleb"))
    await club.gm.do(command, **options)
    (await club.ann.press_late(prompt.says("no longer waiting"), "Take it")).refuses("called off")


async def test_a_waiting_attack_holds_its_attackers_turn(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    declared = await club.gm.do("attack", target="Caleb")
    assert [each.id for each in declared.messages[-1].message.mentions] == [club.ann.id]
    assert len(declared.public) == 2 and club.count.buttons == ["Join", "Orders"]
    (await club.gm.do("attack", target="Caleb")).refuses("waiting for a Reaction")
    (await club.gm.do("count act", action="aim")).refuses("waiting for a Reaction")
    await club.gm.press(first_card(declared), "Call it off")
    assert "Attack" in club.count.buttons


async def test_undoing_an_answered_attack_turns_its_card_back_into_the_prompt(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    card = (await struck(club, "Caleb", HIT)).says("3 damage")
    await club.gm.do("gm undo")
    await club.ann.press(card.says("how do you meet it"), "Dive", "6522")
    card.says("11 vs TN 13")


async def test_a_button_from_the_last_fight_is_refused_on_the_same_tick(club):
    await line_up(club, ("Caleb", 0), ("Bandit", 1))
    menu = await club.ann.pick(club.count, "Grapple")
    await club.gm.do("count end")
    await line_up(club, ("Caleb", 0), ("Bandit", 1))
    (await club.ann.pick(menu, "Bandit")).refuses("is over")


async def test_a_fights_end_closes_its_rolls(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    hit = await struck(club, "Caleb", HIT)
    await club.gm.do("count end")
    (await club.bob.press_late(hit, "Intercept")).refuses("too late")


async def test_being_stable_outlasts_the_fight_until_new_damage(club):
    await set_vitality(club, "Caleb", -1)
    (await club.bob.do("treat", "76222", patient="Caleb")).says("13 vs TN 12", "Caleb is stable")
    await line_up(club, ("Caleb", 0), ("Mara", 5))
    assert club.count.says("Downed, stable").buttons == ["Hold on · 6 Ticks", "Crawl · 6 Ticks", "Orders"]
    (await club.ann.do("count act", action="aim")).refuses("Downed", "Crawl or Wait")
    await club.gm.do("track", what="vitality", change="-1", character="Caleb")
    await club.ann.press(club.count, "Hold on")
    (await club.bob.pick(club.count, "Interact")).says("Vitality −3/10", "Downed, bleeding")
    (await club.gm.do("count act", action="aim", character="Caleb")).says("by the GM")


async def test_a_downed_npc_is_out_until_healed_and_the_card_offers_end(club):
    await line_up(club, ("Caleb", 0), ("Bandit", 1))
    await set_vitality(club, "Bandit", 0)
    await club.ann.pick(club.count, "Recover")
    assert club.count.says("Every foe is down", "Downed: Bandit").buttons == ["End", "Join", "Orders"]
    (await club.gm.sheet("Bandit")).says("Vitality 0/7")
    (await club.ann.press(club.count, "End")).refuses("Only a GM")
    await set_vitality(club, "Bandit", 2)
    club.count.says("Tick 6 · Bandit")


async def test_a_rest_leaves_out_those_who_fight_in_another_thread(club):
    await line_up(club, ("Caleb", 0), ("Bandit", 1))
    for name in ("Caleb", "Mara"):
        await set_vitality(club, name, 3)
    rest = await club.gm.at(club.thread()).do("gm rest", kind="camp")
    rest.says("Mara · Vitality 4/9", "fighting elsewhere: Caleb")
    (await club.ann.sheet()).says("Vitality 3/10")


async def test_the_turn_card_stays_in_its_own_channel(club):
    await line_up(club, ("Caleb", 0), ("Mara", 1))
    assert (await club.ann.at(club.thread()).do("count act", action="aim")).private
    assert club.count.acting == ("Mara", 1)


async def test_undoing_a_fights_start_leaves_nothing_for_the_next(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 1))
    await club.ann.pick(card, "Take Cover: hard")
    prompt = first_card(await club.gm.do("attack", target="Caleb", weapon="knife"))
    asked = await club.gm.do("gm undo", entry=3)
    (await club.gm.press(asked, "Undo back to #3")).says("The Count starts", "no longer Hard Cover")
    assert not prompt.buttons and not card.says("undone").buttons


async def test_initiative_can_be_pushed_after_begin_by_whoever_is_first(club):
    await club.gm.do("count start")
    slow = await club.ann.press(club.count, "Join", "62222")
    await club.gm.press(club.count, "Begin")
    (await club.ann.pick(await club.ann.press(slow, "Push"), "2", "6")).lacks("Not taken back")
    assert club.count.acting == ("Caleb", 4)


async def test_undo_on_a_turn_card_takes_back_what_led_to_it(club):
    card = await line_up(club, ("Caleb", 0), begin=False)
    (await club.gm.apps("Undo", card)).refuses("several entries")
    await club.gm.press(card, "Begin")
    await club.ann.pick(card, "Aim")
    for undone in ("Aim", "The Count begins"):
        (await club.gm.apps("Undo", card)).says("Undid", undone)
    assert card.buttons == ["Join", "Begin", "Orders"]


async def test_thirty_fighters_with_long_names_are_all_on_the_card(club):
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("character create", name="*" * 3 + "W" * 55, sheet="Pool 2", npc=True)
    await club.gm.do("count start")
    for _ in range(3):
        await club.gm.do("count add", npc="***" + "W" * 55, copies=10)
    await club.gm.press(club.count, "Begin")
    assert len(re.findall(r"Tick 4 · ", club.count.lacks("more").text)) == 30
