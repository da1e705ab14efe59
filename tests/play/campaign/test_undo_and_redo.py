"""Undo stays in its channel, and Redo takes it back."""

import pytest


@pytest.fixture
async def fight(club):
    """Caleb and Mara have each waited once, and the Thug is up."""
    await club.gm.do("character create", name="Thug", sheet="Pool 2, Vitality 9", npc=True)
    await club.gm.do("count start")
    await club.ann.do("count join", "88 76")
    await club.bob.do("count join", "88 7")
    await club.gm.do("count add", "76", npc="Thug")
    return club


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
    wound = await club.ann.do("track", track="vitality", change="-2")
    undone = await club.gm.do("gm undo")
    await club.bob.roll("2", "76")
    await club.gm.press(undone, "Redo")
    wound.says("Vitality 8/10").lacks("Undone")
    (await club.gm.do("gm undo")).says(f"Undid #{wound.number}")


async def test_redo_waits_for_a_later_change_to_the_same_character_to_be_undone(club):
    await club.ann.do("track", track="vitality", change="-2")
    undone = await club.gm.do("gm undo")
    later = await club.ann.do("track", track="strain", change="+1")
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


async def test_undo_back_to_an_older_action_of_a_fight(fight):
    first = await fight.ann.do("count act", action="Recover")
    await fight.bob.do("count act", action="Recover")
    number = int(fight.count.text.split(" Mara: Recover")[0].rpartition("#")[2]) - 1
    asked = (await fight.gm.do("gm undo", entry=number)).asks("newest first", "Mara: Recover", "Caleb: Recover")
    assert fight.count.acting[0] == "Thug"
    undone = (await fight.gm.press(asked, f"Undo back to #{number}")).says(f"Undid #{number}", "1 later entry")
    assert first.result.acknowledged and not undone.private
    fight.count.says("starts with Begin")
    await fight.gm.press(undone, "Redo")
    assert fight.count.acting[0] == "Thug"
