"""Hold, and Act now."""

from tests.support.fighting import MISS, first_card, line_up, set_vitality


async def test_a_held_turn_comes_before_the_next_action_and_rejoins_from_that_tick(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 5), ("Mara", 9))
    await club.ann.fill(await club.ann.pick(card, "Hold"), trigger="When *he* draws")
    assert card.says("Holding · Caleb · “When *he* draws”").acting == ("Bandit", 5)
    (await club.ann.do("count act", action="aim")).refuses("Press Act now")
    (await club.bob.press(card, "Act now: Caleb")).refuses()
    await club.gm.do("count act", action="interact")
    await club.restart()
    await club.ann.press(card, "Act now: Caleb")
    assert card.lacks("Holding", "Act now").acting == ("Caleb", 9)
    await club.ann.do("count act", action="aim")
    assert card.says("Tick 11 · Caleb").acting == ("Mara", 9)


async def test_a_held_turn_does_not_start_twice_and_each_step_can_be_undone(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 9))
    await club.gm.do("condition add", name="Bleed", character="Caleb")
    await club.gm.do("count act", action="interact")
    await club.ann.do("count hold")
    await club.ann.do("count act-now")
    (await club.ann.sheet()).says("Vitality 9/10")
    await club.gm.do("gm undo")
    assert card.says("Holding · Caleb").acting == ("Bandit", 4)
    await club.gm.do("gm undo")
    assert card.lacks("Holding").acting == ("Caleb", 1)


async def test_a_held_shot_can_stop_an_attack_that_waits_for_a_reaction(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 5), ("Mara", 9))
    await set_vitality(club, "Bandit", 1)
    await club.ann.do("count hold", trigger="When he shoots")
    prompt = first_card(await club.gm.do("attack", target="Mara"))
    await club.ann.press(card, "Act now")
    await club.ann.do("attack", "442222", target="Bandit", weapon="Peacemaker")
    assert "Take it" not in prompt.buttons
    assert card.acting[1] == 9


async def test_the_last_on_the_count_cannot_hold_and_a_hold_ends_when_nobody_is_left(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 5))
    await club.ann.do("count hold")
    (await club.gm.do("count hold")).refuses("Nobody else")
    await set_vitality(club, "Bandit", 0)
    assert card.acting == ("Caleb", 5)


async def test_whoever_is_downed_as_they_hold_is_back_on_the_count(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 5), ("Mara", 9))
    await club.ann.do("count hold")
    await set_vitality(club, "Caleb", 0)
    assert card.lacks("Holding").acting == ("Caleb", 5)
    (await club.ann.do("count act-now")).refuses("not holding")


async def test_a_gm_who_acts_for_a_holder_takes_the_held_turn(club):
    card = await line_up(club, ("Bandit", 0), ("Thug", 5), ("Mara", 19))
    await club.gm.do("count hold")
    (await club.gm.do("count hold", character="Bandit")).refuses("holding already")
    await club.gm.do("attack", MISS, target="Thug", character="Bandit")
    assert card.says("Tick 9 · Bandit").lacks("Holding").acting == ("Thug", 5)
