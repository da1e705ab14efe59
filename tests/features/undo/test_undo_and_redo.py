"""Undo stays in its channel, and Redo takes it back."""

from tests.support.fighting import line_up


async def test_a_bare_undo_takes_this_channels_latest_command(club):
    elsewhere = club.thread()
    award = await club.gm.do("gm award", xp=50)
    roll = await club.bob.at(elsewhere).roll("2", "76")
    (await club.gm.do("gm undo")).says(f"Undid #{award.number}", "XP 0 (was 50)")
    roll.lacks("Undone")
    (await club.gm.at(club.thread()).do("gm undo")).refuses("nothing to undo in this channel")


async def test_a_card_shown_in_another_channel_is_still_its_own_channels_to_undo(club):
    elsewhere = club.thread()
    roll = await club.bob.roll("2", "76")
    await club.bob.at(elsewhere).do("show", entry=roll.number)
    (await club.gm.at(elsewhere).do("gm undo")).refuses("nothing to undo in this channel")
    (await club.gm.do("gm undo")).says(f"Undid #{roll.number}")


async def test_a_bare_undo_after_a_reveal_says_that_it_stays(club):
    earlier = await club.bob.roll("2", "76")
    secret = await club.gm.roll("2", "76", secret=True)
    await club.gm.press(secret, "Reveal")
    (await club.gm.do("gm undo")).refuses("A Reveal can't be undone")
    earlier.lacks("Undone")


async def test_redo_puts_a_roll_back_with_its_card_and_its_consequences(club):
    roll = await club.ann.roll("2", "11")
    looked = roll.text
    undone = await club.gm.do("gm undo")
    roll.says("Undone")
    await club.tension(0)
    (await club.ann.press(undone, "Redo")).refuses("Only a GM")
    (await club.gm.press(undone, "Redo")).says(f"Put back #{roll.number}", "Tension 1/6")
    assert roll.text == looked
    (await club.gm.press_late(undone.says("put back by"), "Redo")).refuses("put back already")
    await club.tension(1)


async def test_a_bare_undo_after_a_redo_takes_what_was_put_back(club):
    wound = await club.ann.do("track", what="vitality", change="-2")
    undone = await club.gm.do("gm undo")
    await club.bob.roll("2", "76")
    await club.gm.press(undone, "Redo")
    wound.says("Vitality 8/10").lacks("Undone")
    (await club.gm.do("gm undo")).says(f"Undid #{wound.number}")


async def test_redo_waits_for_a_later_change_to_the_same_character_to_be_undone(club):
    await club.ann.do("track", what="vitality", change="-2")
    undone = await club.gm.do("gm undo")
    later = await club.ann.do("track", what="strain", change="+1")
    (await club.gm.press(undone, "Redo")).refuses(f"#{later.number}", "Undo that first")
    await club.gm.do("gm undo")
    (await club.gm.press(undone, "Redo")).says("Vitality 8/10")


async def test_redo_is_refused_once_the_pool_has_changed(club):
    await club.gm.do("tension add", dice=2)
    undone = await club.gm.do("gm undo")
    await club.gm.do("tension add", dice=1)
    (await club.gm.press(undone, "Redo")).refuses("same character, fight or pool")
    await club.tension(1)


async def test_an_answer_to_a_request_comes_back_after_others_have_answered(club):
    request = await club.gm.do("gm ask", check="2", tn="11")
    await club.ann.press(request, "Roll", "76")
    undone = await club.gm.do("gm undo")
    await club.bob.press(request, "Roll", "76")
    await club.gm.press(undone, "Redo")
    request.says("2 of 2")


async def test_undo_back_to_an_older_action_of_a_fight_and_redo(club):
    count = await line_up(club, ("Caleb", 0), ("Mara", 1), ("Bandit", 2))
    await club.ann.do("count act", action="recover")
    number = count.number
    await club.bob.do("count act", action="recover")
    asked = (await club.gm.do("gm undo", entry=number)).asks("newest first", "Mara: Recover", "Caleb: Recover")
    assert count.acting == ("Bandit", 2)
    undone = (await club.gm.press(asked, f"Undo back to #{number}")).says(f"Undid #{number}", "1 later entry")
    assert count.acting == ("Caleb", 0) and not undone.private
    await club.gm.press(undone, "Redo")
    assert count.acting == ("Bandit", 2)


async def test_undoing_reinforcements_says_who_left(club):
    await line_up(club, ("Caleb", 0))
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("count add", npc="Ashborn", copies=2)
    (await club.gm.do("gm undo")).says("Out of the Count: Ashborn 1, Ashborn 2")


async def test_mettle_is_exact_after_undoing_a_cost_and_then_a_later_surge(club):
    full = (await club.ann.sheet()).text
    spent = await club.ann.do("track", what="mettle", change="-1")
    critical = await club.ann.roll("2", "88")
    await club.ann.press(critical, "Adrenaline")
    await club.gm.do("gm undo", entry=spent.number)
    await club.gm.do("gm undo", entry=critical.number)
    assert (await club.ann.sheet()).text == full


async def test_an_undone_wound_does_not_come_back_with_the_healing_that_followed_it(club):
    wound = await club.ann.do("track", what="vitality", change="-3")
    healing = await club.ann.do("track", what="vitality", change="+2")
    await club.gm.do("gm undo", entry=wound.number)
    await club.ann.do("track", what="vitality", change="-1")
    await club.gm.do("gm undo", entry=healing.number)
    (await club.ann.sheet()).says("Vitality 9/10")


async def test_a_wound_cannot_be_put_back_once_its_fight_has_moved_on(club):
    await line_up(club, ("Caleb", 0), ("Mara", 1))
    await club.gm.do("track", what="vitality", change="-30", character="Mara")
    undone = await club.gm.do("gm undo")
    await club.ann.do("count act", action="aim")
    (await club.gm.press(undone, "Redo")).refuses("(Aim)")
