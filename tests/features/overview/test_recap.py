import io
import re

import pytest
from PIL import Image

from bot.features.overview.cards.tension_chart import HEIGHT, tension_chart
from engine.actions.overview.recap import Reading
from tests.support.club import Seen
from tests.support.fighting import BANDIT, first_card, line_up, set_vitality


async def chart_of(recap):
    (attachment,) = recap.public[0].attachments
    return await attachment.read()


async def an_evening(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await ann.roll("2", "88")
    await gm.do("tension add", dice=2)
    await gm.do("gm session")
    await gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    await ann.roll("2", "88")
    await ann.roll("2", "11")
    await bob.roll("2", "661", bleed=1)
    await bob.roll("2", "6611", bleed=2)
    await gm.roll("2", "55", character="Bandit")
    await set_vitality(club, "Mara", 3)
    await set_vitality(club, "Mara", 9)
    await bob.do("condition add", name="Broken Bone")
    await gm.do("attack", "775555 1", target="Bandit", weapon="Peacemaker", character="Caleb")
    await ann.do("memory set", pillar="scar", text="MEMORYTEXT")
    await ann.confirm("memory burn", pillar="scar")
    await gm.do("tension set", dice=6)
    await gm.do("tension roll", "134455")
    await gm.do("tension add", dice=1)


async def test_it_tells_the_session_in_words_and_a_chart(club):
    await an_evening(club)
    (await club.ann.do("gm recap")).refuses("Only a GM")
    recap = await club.gm.do("gm recap")
    assert recap.public_text.startswith("### Recap")
    recap.says("Since the session began", "6 rolls · 1 Critical · 1 Fumble", "Backlash: 1 Flicker, 1 Tear")
    recap.says("Caleb · 3 rolls, 1 Critical, 1 Fumble", "Mara · 2 rolls, 2 Backlash", "Others · 1 roll")
    recap.says("Mara · 6 damage, Wounded, Broken Bone", "Bandit · Wounded, Flesh Wound", "Caleb · Scar")
    recap.says("Tension 1/6", "It began at 2 and peaked at 6.", "Ruptures: Shiver").lacks("MEMORYTEXT")
    assert Image.open(io.BytesIO(await chart_of(recap))).format == "PNG"
    assert recap.buttons == ["Award XP", "Chronicle"]


async def test_a_campaign_where_nothing_has_happened(empty_club):
    recap = await empty_club.gm.do("gm recap")
    recap.says("Since the campaign began", "No rolls yet", "No wounds", "No Memory burnt", "Tension 0/6 · unchanged")
    assert not recap.messages[0].attachments


async def test_secrets_and_mistakes_leave_no_trace(club):
    gm = club.gm
    await club.ann.roll("2", "11")
    before = await gm.do("gm recap")
    secret = await club.bob.roll("2", "88", secret=True)
    await gm.do("character create", name="Zorblax", sheet="IRON 2, Scar: MEMORYTEXT", npc=True)
    await gm.roll("2", "88", character="Zorblax", secret=True)
    await set_vitality(club, "Zorblax", 1)
    await gm.do("condition add", name="Concussion", character="Zorblax")
    await gm.confirm("memory burn", pillar="scar", character="Zorblax")
    for mistake in (club.ann.roll("2", "11"), gm.do("gm session"), club.ann.confirm("memory burn", pillar="root")):
        await mistake
        await gm.do("gm undo")
    after = await gm.do("gm recap")
    assert (after.text, await chart_of(after)) == (before.text, await chart_of(before))
    await club.bob.press(secret, "Reveal")
    (await gm.do("gm recap")).says("Mara · 1 roll, 1 Critical")


async def test_a_hidden_fighter_is_not_counted(club):
    await club.gm.do("count start")
    club.game.roller = lambda dice, sides: [8] * dice
    await club.gm.do("count add", npc="Consortium Enforcer", hidden=True)
    await set_vitality(club, "Consortium Enforcer", 1)
    assert first_card(await club.gm.do("gm recap")).says("No rolls yet", "No wounds").buttons == [
        "Award XP",
        "Chronicle",
    ]


async def test_the_final_dice_count_and_a_late_undo_is_taken_out_of_the_peak(club):
    mistake = await club.gm.do("tension add", dice=4)
    await club.ann.roll("2", "11")
    fixed = await club.bob.roll("2", "11")
    await club.gm.do("gm undo", entry=mistake.number)
    await club.gm.do("gm fix", entry=fixed.number, tn="5")
    (await club.gm.do("gm recap")).says("2 rolls · 0 Criticals · 1 Fumble", "Tension 1/6", "peaked at 2")


async def test_what_a_sheet_arrives_with_is_not_this_sessions(club):
    await set_vitality(club, "Caleb", 2)
    await club.ann.confirm("memory burn", pillar="scar")
    backup = await (await club.ann.do("character export")).download()
    far_gm, far_ann = club.elsewhere(club.gm, club.ann)
    (await far_ann.upload("character import", *backup)).says("Vitality 2/10")
    (await far_gm.do("gm recap")).says("No wounds", "No Memory burnt")


async def test_a_long_session_is_cut_short_and_says_so(club, monkeypatch):
    monkeypatch.setattr("engine.actions.overview.recap.RECAP_ENTRIES", 3)
    await club.gm.do("gm session")
    for _ in range(5):
        await club.ann.roll("2", "55")
    (await club.gm.do("gm recap")).says("Only the log's last", "3 rolls")


async def test_award_xp_is_for_a_gm_and_for_everyone_whatever_the_cast(club):
    await club.gm.do("scene start", who="Caleb")
    recap = await club.gm.do("gm recap")
    await club.restart()
    (await club.ann.press(recap, "Award XP")).refuses("Only a GM")
    checklist = (await club.gm.press(recap, "Award XP")).says("For Caleb, Mara")
    assert checklist.private
    await club.gm.press(checklist, checklist.buttons[0])
    assert "Mara · XP" in (await club.gm.press(checklist, "Award ")).public_text


async def test_closing_what_waits_can_be_undone(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    contest = await ann.do("contest", "5555", opponent="Mara", check="stealth")
    cards = [contest, await gm.do("gm ask", check="lore"), await gm.do("gm extended", name="Dig", threshold=3, limit=3)]
    cards.append(await gm.do("attack", target="Mara", character="Bandit"))
    cards.append(await ann.roll("2", "88"))
    cards.append(await bob.roll("2", "66"))
    await gm.pick(await gm.press(cards[-1], "Offer a cost"), "")
    buttons = [each.buttons for each in cards]
    recap = (await gm.do("gm recap")).says("Still waiting", "Roll requested", "A benefit to pick", "A cost is offered")
    newer = await gm.do("gm ask", check="focus")
    (await ann.press(recap, "Close what")).refuses("Only a GM")
    await gm.press(recap, "Close what")
    assert recap.says("Recap", "Waiting cards closed").buttons == ["Award XP", "Chronicle"]
    assert all(each.buttons != before for each, before in zip(cards, buttons, strict=True))
    assert set(re.findall(r"(?<!<)#(\d+)", (await gm.do("show")).text)) == {str(newer.number)}
    await gm.do("gm undo")
    assert [each.buttons for each in cards] == buttons


async def test_closing_spares_secret_rolls_and_the_fight(club):
    await line_up(club, ("Bandit", 0), ("Mara", 3))
    secret = await club.ann.roll("2", "88", secret=True)
    await club.gm.do("attack", target="Mara")
    *messages, _turn_card = (await club.gm.do("gm recap")).messages
    recap = Seen(club, None, messages).lacks("benefit", "Count")
    await club.gm.press(recap, "Close what")
    assert club.count.acting == ("Bandit", 0) and "Attack" in club.count.buttons
    (await club.ann.press(secret, "Narrative")).lacks("⚠️")


async def test_closing_spares_a_request_that_is_still_to_reveal(club):
    await club.gm.do("gm ask", check="focus", hide="tn", note="The cellar")
    await club.gm.do("gm ask", check="lore", note="The map")
    recap = (await club.gm.do("gm recap")).says("Roll requested · The map").lacks("cellar")
    await club.gm.press(recap, "Close what")
    assert len(set(re.findall(r"(?<!<)#(\d+)", (await club.gm.do("show")).text))) == 1


async def test_tension_starts_where_it_stood_and_forgets_a_revealed_roll_that_was_undone(club):
    await club.gm.roll("2", "11", secret=True)
    await club.gm.press(await club.gm.do("gm screen"), "Apply")
    request = await club.gm.do("gm ask", check="2", hide="tn", who="Caleb")
    rolled = await club.ann.press(request, "Roll", "11")
    await club.gm.press(request, "Reveal")
    await club.gm.do("gm undo", entry=rolled.number)
    await club.gm.do("tension add", dice=2)
    (await club.gm.do("gm recap")).says("Tension 3/6", "It began at 0 and peaked at 3.")


async def test_the_button_goes_if_all_was_answered_meanwhile(club):
    asked = await club.gm.do("gm ask", check="stealth", who="Caleb")
    recap = await club.gm.do("gm recap")
    await club.ann.press(asked, "Roll", "5555")
    await club.gm.press(recap, "Close what")
    assert recap.says("since been answered").buttons == ["Award XP", "Chronicle"] and "closed" not in asked.text


@pytest.mark.parametrize("tensions", [(0, 1), (999_999, 0), tuple(range(7)) * 300])
def test_the_chart_holds_any_evening(tensions):
    picture = Image.open(io.BytesIO(tension_chart([Reading(each) for each in tensions])))
    assert picture.height == HEIGHT and len(picture.getcolors(2**16)) > 3
