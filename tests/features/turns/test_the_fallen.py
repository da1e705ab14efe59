"""The Downed, the dead, and those who are not in the fight at all."""

import pytest

from tests.support.club import Seen
from tests.support.fighting import HIT, first_card, line_up, set_vitality, struck


async def test_a_request_moves_on_when_a_character_dies_and_back_when_that_is_undone(club):
    request = await club.gm.do("gm ask", check="2")
    await club.ann.press(request, "Roll", "76")
    await club.gm.do("track", what="vitality", change="-30", character="Mara")
    request.lacks("Waiting")
    (await club.gm.do("party")).lacks("Roll requested")
    (await club.bob.press_late(request, "Roll")).refuses()
    await club.gm.do("gm undo")
    (await club.gm.do("party")).says("Roll requested")
    (await club.bob.press(request, "Roll", "76")).says("Success")


async def test_an_extended_check_moves_to_its_next_interval_without_the_dead(club):
    check = await club.gm.do("gm extended", name="Dig", threshold=5, limit=3, check="2")
    await club.ann.press(check, "Roll", "76")
    died = await club.gm.do("track", what="vitality", change="-30", character="Mara")
    assert f"<@{club.ann.id}>" in died.public_text and f"<@{club.bob.id}>" not in died.public_text
    (await club.bob.press(check, "Roll")).refuses()
    (await club.gm.do("gm ask", check="2", who="Mara")).refuses("Mara is dead")


async def test_an_outsider_can_neither_shoot_a_fighter_nor_intercept(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    outside = club.bob.at(club.thread())
    (await outside.do("attack", target="Bandit")).refuses("Mara is not")
    hit = await struck(club, "Caleb", HIT)
    (await club.bob.press(hit, "Intercept")).refuses("Mara is not")
    (await club.gm.pick(await club.gm.press(hit, "Intercept"), "Mara")).says("steps in")


async def test_the_downed_cannot_attack_outside_a_fight_unless_a_gm_does_it(club):
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("npc add", name="Ashborn")
    await club.gm.do("npc introduce", npc="Ashborn")
    await set_vitality(club, "Caleb", 0)
    (await club.ann.do("attack", target="Ashborn")).refuses("Downed")
    (await club.gm.do("attack", target="Ashborn", character="Caleb")).says("Unarmed at Ashborn")


async def test_a_downed_player_holds_on_for_six_ticks_and_a_death_stays_told(club):
    count = await line_up(club, ("Caleb", 0), ("Mara", 4))
    await set_vitality(club, "Caleb", -2)  # With IRON 2, he dies at −4.
    await club.ann.press(count, "Hold on · 6 Ticks, then −1 Vitality")
    assert count.says("Tick 6 · Caleb").acting == ("Mara", 4)
    await club.bob.pick(count, "Interact")
    await club.ann.press(count, "Hold on · 6 Ticks, then death")
    death = first_card(await club.bob.pick(count, "Recover")).says("Caleb has bled out")
    await club.bob.pick(count, "Recover")
    assert death.messages[0].id in club.messages(club.channel)
    await club.gm.do("gm undo")
    await club.gm.do("gm undo")
    death.says("taken back")


@pytest.fixture
async def grappling(club):
    count = await line_up(club, ("Caleb", 0), ("Mara", 1), ("Bandit", 9))
    club.game.roller = lambda dice, sides: [6] * dice
    await club.ann.do("count act", action="grapple", target="Bandit")
    club.game.roller = club.dice
    assert count.text.count("Grappled") == 2
    return club


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("track", {"what": "vitality", "change": "=0", "character": "Caleb"}),
        ("count leave", {"character": "Caleb"}),
        ("condition remove", {"name": "Grappled", "character": "Caleb"}),
    ],
)
async def test_a_grapple_ends_for_both(grappling, command, options):
    await grappling.gm.do(command, **options)
    grappling.count.lacks("Grappled")
    await grappling.gm.do("gm undo")
    assert grappling.count.text.count("Grappled") == 2


async def test_a_grapple_holds_again_when_a_fix_takes_the_fall_back(grappling):
    await set_vitality(grappling, "Bandit", 1)
    grappling.game.roller = lambda dice, sides: [6] * dice
    shot = first_card(await grappling.bob.do("attack", target="Bandit", weapon="WR 1 Tempo 4"))
    grappling.count.lacks("Grappled")
    await grappling.gm.do("gm fix", entry=shot.number, tn="30")
    assert grappling.count.text.count("Grappled") == 2


async def test_a_private_initiative_card_follows_its_push(club):
    await club.gm.do("count start")
    card = await club.ann.press(club.count, "Join", "62222")
    card = Seen(club, None, card.messages[:1]).says("Surprised")
    await club.ann.pick(await club.ann.press(card, "Push"), "2", "6")
    card.says("Starts on Tick 4").lacks("Surprised")


async def test_a_grievous_wound_is_told_once(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 1))
    hit = await struck(club, "Caleb", "7622 1", weapon="WR 6 Tempo 4", mods="+2")
    assert hit.says("Grievous Wound: Flesh Wound (").text.count("Flesh Wound") == 1


async def test_an_export_without_the_log_leaves_the_fights_conditions_behind(club):
    count = await line_up(club, ("Caleb", 0), ("Mara", 1))
    await club.ann.pick(count, "Take Cover: hard")
    await club.ann.do("condition add", name="Blinded")
    (far_gm,) = club.elsewhere(club.gm)
    await far_gm.upload("gm import", *await (await club.gm.do("gm export", log=False)).download())
    (await far_gm.sheet("Caleb")).says("Blinded").lacks("Cover")


async def test_a_player_cannot_fire_a_gun_that_they_gave_away(club):
    await club.ann.do("character edit", sheet="Weapon: Derringer")
    await line_up(club, ("Caleb", 0), ("Bandit", 19))
    club.game.roller = lambda dice, sides: [3] * dice
    await club.ann.do("attack", target="Bandit")
    await club.ann.do("gear give", item="Derringer", to="Mara")
    (await club.ann.do("attack", target="Bandit", weapon="Derringer")).refuses("carries no Derringer")


async def test_a_death_is_told_in_its_fights_channel_wherever_the_last_action_was_typed(club):
    count, saloon = await line_up(club, ("Mara", 0), ("Caleb", 1)), club.guild.create_text_channel("saloon")
    await set_vitality(club, "Caleb", -3)  # With IRON 2, he dies at −4.
    (await club.bob.at(saloon).do("count act", action="wait")).lacks("⚠️")
    count.says("Dead")
    told = [str(club.messages(each).values()) for each in (club.channel, saloon)]
    assert ["has bled out" in each for each in told] == [True, False]
