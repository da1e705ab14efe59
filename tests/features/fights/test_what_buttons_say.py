"""A turn's buttons and menu say what each action does and costs, and the action then does and costs that."""

import re

import pytest

from tests.support.fighting import first_card, line_up
from tests.support.talents import give

PHONE_LINE = 52  # characters of a menu's small print


def choices(card):
    return {each["label"]: each.get("description", "") for _, part in card.controls for each in part.get("options", ())}


async def test_each_plain_choice_takes_the_ticks_that_it_says_and_exposes_if_it_says_so(club):
    await give(club, "Caleb", "Quick Reload")
    await club.ann.do("character edit", sheet="Weapon: Peacemaker")
    await club.gm.do("condition add", name="Prone", character="Caleb")
    card = await line_up(club, ("Caleb", 0), ("Bandit", 4))  # Caleb is up again after his shot, and then is not.
    club.game.roller = lambda dice, sides: [3] * dice
    await club.ann.do("attack", target="Bandit")
    _, start = card.acting
    offered = choices(card)
    assert all(len(each) <= PHONE_LINE for each in offered.values()), offered
    assert offered["Stand Up"] == "Tempo 3 · ends Prone · Exposed"
    plain = {label: terms for label, terms in offered.items() if not label.endswith("…")}
    assert len(plain) > 10
    for label, terms in plain.items():
        club.clock.now += 1
        await club.ann.pick(card, label)
        tempo = re.fullmatch(r"Tempo (\d) · \S.+", terms)[1]
        tick, state = re.search(r"Tick (\d+) · Caleb(.*)", card.text).groups()
        assert (int(tick), "Exposed" in state) == (start + int(tempo), "Exposed" in terms), label
        await club.gm.do("gm undo")


async def test_aim_says_what_one_more_would_bank(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 19))
    for bonus in (2, 3, 4, 4):
        assert f"+{bonus} to your next attack" in choices(card)["Aim"]
        (await club.ann.pick(card, "Aim")).says(f"Aim +{bonus}")


@pytest.mark.parametrize(("mods", "tempo"), [("+1", 5), ("called shot", 7)])
async def test_again_takes_the_tempo_on_its_button(club, mods, tempo):
    club.game.roller = lambda dice, sides: [3] * dice
    await club.ann.do("character edit", sheet="Weapon: Old Betsy (WR 1, Tempo 5)")
    card = await line_up(club, ("Caleb", 0), ("Bandit", 19))
    await club.ann.do("attack", target="Bandit", mods=mods)
    _, start = card.acting
    await club.ann.press(card, f"Again: Bandit · Tempo {tempo}")
    assert card.acting == ("Caleb", start + tempo)


async def test_a_foes_again_keeps_its_tempo_secret_and_a_reaction_says_what_it_gives(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 19))
    club.game.roller = lambda dice, sides: [3] * dice
    prompt = first_card(await club.gm.do("attack", target="Caleb")).says("Mettle 3/3")
    (await club.ann.press(prompt, "Dive: cover, TN +2 · 1 Mettle")).says("vs TN 13")
    assert "Again: Caleb" in card.buttons


async def suppressed(club):
    await club.gm.do("condition add", name="Suppressed", character="Caleb")
    return await line_up(club, ("Caleb", 0), ("Bandit", 19))


async def test_a_suppressed_player_shakes_it_off_and_keeps_the_turn(club):
    card = (await suppressed(club)).says("Suppressed: ", "2 dice")
    (await club.bob.press(card, "Shake off")).refuses("another player's")
    assert "Mettle 2/3 (was 3)" in (await club.ann.press(card, "Shake off Suppressed · 1 Mettle")).public_text
    assert card.lacks("Suppressed", "Recover · Tempo").acting == ("Caleb", 0)
    await club.gm.do("gm undo")
    await club.ann.press(card, "Recover · Tempo 6")
    assert card.says("no longer Suppressed").acting == ("Caleb", 6)


async def test_with_no_mettle_recover_and_a_talent_are_the_ways_out(club):
    await give(club, "Caleb", "Steady Hand", "Whisper")
    await club.gm.do("track", what="mettle", change="=0", character="Caleb")
    card = (await suppressed(club)).lacks("Shake off", "Shaking", "Whisper").says("Recover · Tempo 6")
    assert (await club.ann.press(card, "Steady Hand…")).says("Tempo 2", "Shake off Suppressed").private


async def test_a_suppressed_foe_is_offered_nothing_that_tells_of_its_mettle(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 19))
    await club.gm.do("track", what="mettle", change="=1", character="Bandit")
    await club.gm.do("condition add", name="Suppressed", character="Bandit")
    assert choices(card.lacks("Mettle", "Suppressed: "))["Recover"] == "Tempo 6 · ends Suppressed"


async def test_outside_a_fight_the_sheet_shakes_it_off_once(club):
    await club.gm.do("condition add", name="Suppressed", character="Caleb")
    first, second = await club.ann.sheet(), await club.ann.sheet()
    assert "Shake off" in (await club.ann.press(first, "Shake off")).public_text
    first.says("Mettle 2/3").lacks("Suppressed")
    (await club.ann.press(second, "Shake off")).refuses("not Suppressed")


async def test_an_old_sheet_shakes_it_off_in_private_for_one_who_is_an_npc_again(club):
    gm = club.gm
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 4, Mettle 2")
    await gm.do("condition add", name="Suppressed", character="Crowe")
    await gm.do("character give", character="Crowe", player=club.ann.member)
    sheet = await gm.do("sheet", character="Crowe")
    await gm.do("gm undo")
    assert (await gm.press(sheet, "Shake off")).says("Mettle 1/2").lacks("⚠️", "Suppressed").private


async def test_the_offer_follows_mettle_that_changes_in_another_channel(club):
    card, gm = await suppressed(club), club.gm.at(club.guild.create_text_channel("back"))
    await gm.do("track", what="mettle", change="=0", character="Caleb")
    card.lacks("Shake off")
    await gm.do("gm undo")
    card.says("Shake off")
