import itertools
import re

import pytest

from tests.support.club import Seen

BANDIT = "Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker"


@pytest.mark.slow
async def test_three_against_three_twice_round_the_loop(club):
    gm, ann, bob, cat = club.gm, club.ann, club.bob, club.join("cat")
    await cat.do(
        "character create", name="Doc", sheet="IRON 3, GRIT 2, QUICK 2, SAVVY 2, Medicine 2, Awareness 1, Armor 2"
    )
    await ann.do("character edit", sheet="Weapon: Peacemaker")
    await gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    (await ann.do("count start")).refuses("Only a GM")
    (await gm.do("count start")).says("Tension 1/6")
    card = club.count
    (await ann.press(card, "Join", "87222")).says("Tick 3")
    (await ann.press(card, "Join")).refuses("already in")
    (await bob.press(card, "Join", "833")).says("Tick 6", "Surprised")
    await cat.do("count join", "652")
    (await gm.do("count add", "6533 7533 4433", npc="bandit", copies=3)).says("Bandit 1", "Bandit 3")
    assert re.findall(r"Tick \d+ · ([\w ]+\w)", card.text) == [
        "Caleb",
        "Doc",
        "Bandit 2",
        "Bandit 1",
        "Mara",
        "Bandit 3",
    ]
    assert (await ann.suggestions("attack", "target"))[:4] == [
        "Bandit 1 (NPC)",
        "Bandit 2 (NPC)",
        "Bandit 3 (NPC)",
        "Caleb",
    ]

    (await cat.do("attack", target="Bandit 1", weapon="hatchet")).refuses("Caleb's turn")
    (await ann.do("attack", target="Sheriff")).refuses("no character")
    (await ann.do("attack", target="Bandit 1", weapon="laser")).refuses("no weapon")
    miss = (await ann.do("attack", "433333", target="Bandit 1")).says("7 vs TN 8", f"Doc acts now · <@{cat.id}>")
    assert cat.id in [each.id for each in miss.messages[-1].message.mentions]
    (await ann.pick(await ann.press(miss, "Push"), "3", "7")).says("3 damage to Bandit 1")
    miss.says("WR 3 + 1 Step − 1 armor").lacks("Vitality")
    (await gm.sheet("Bandit 1")).says("Vitality 4/7")

    (await ann.pick(card, "Aim")).refuses("another player")
    (await cat.pick(card, "Aim")).says("Doc: Aim", "Tick 6 · Doc · Exposed")
    (await ann.press_late(miss, "Push")).refuses("closed")
    card.says("Aim +2")

    knife = await gm.do("attack", target="Caleb", weapon="bowie knife")
    knife = Seen(club, None, knife.messages[:1])  # without the turn card
    assert knife.says("Bandit 2 attacks Caleb").buttons == [
        "Dodge: Defense +3 · 1 Mettle",
        "Parry: Defense +2 · 1 Mettle",
        "Take it",
        "Call it off",
    ]
    await club.restart(days=1)
    (await bob.press(knife, "Dodge")).refuses("another player")
    await ann.press(knife, "Dodge", "7633")
    knife.says("13 vs TN 14", "Dodge +3", "Mettle 1/3")
    (await ann.do("mettle", action="dive")).refuses("already used a Reaction")
    assert "Take it" not in knife.buttons

    # Mara is Surprised, so she is offered nothing and her TN falls.
    hit = (await gm.do("attack", "8733 3", target="Mara")).says("15 vs TN 9", "5 damage", "Broken Bone")
    (await bob.press(hit, "Intercept")).refuses("part of this attack")
    (await cat.press(hit, "Intercept")).says("Doc steps in", "3 damage to Doc", "Vitality 8/11")
    (await bob.sheet()).says("Vitality 9/9").lacks("Broken Bone")
    card.lacks("Aim +2")
    assert not [label for label in hit.says("who Intercepts").buttons if "Mettle" in label]

    assert card.acting == ("Doc", 6)
    await cat.do("count act", action="take-cover")
    blast = (await bob.do("channel", "765432", rank=2, talent="Dread")).says(
        "Rank 2", "TN 11", "Strain 2/5", "Tension 2/6"
    )
    await gm.do("gm undo", entry=blast.number)
    assert card.acting == ("Mara", 6)
    (await bob.sheet()).says("Strain 0/5")
    await club.restart()

    players, ticks = {"Caleb": ann, "Mara": bob, "Doc": cat}, []
    while sum(later < earlier for earlier, later in itertools.pairwise(ticks)) < 2:
        name, tick = card.acting
        ticks.append(tick)
        if name == "Caleb" and "Bandit 1" not in card.text.partition("Downed:")[2]:
            await ann.do("attack", "873333", target="Bandit 1")
        else:
            await players.get(name, gm).pick(card, "Recover")
    card.says("Downed: Bandit 1")
    await club.tension("5/6")
    await gm.do("count end")
    assert card.says("over").buttons == ["Clear copies"]


async def test_bleeding_out_and_being_stabilized(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await gm.do("count start")
    card = club.count
    await ann.press(card, "Join", "65222")
    await bob.press(card, "Join", "887")
    await ann.do("track", what="vitality", change="=-1")
    (await bob.do("count act", action="draw")).says("Caleb · Vitality −2/10")
    (await ann.do("mettle", action="my-turn")).refuses("own Tick")
    await ann.do("count act", action="wait")
    (await bob.pick(card, "Stabilize Caleb", "76222")).says("13 vs TN 13", "Caleb is stable")
    card.says("Downed, stable")
    (await ann.sheet()).says("Vitality −2/10")
    (await gm.do("count move", character="Caleb", tick=2)).says("Mara acts now")
    await club.tension("2/6")
    (await ann.do("count leave")).says("Leaves")
    (await ann.do("count show")).lacks("Caleb")


async def test_attacks_with_no_count(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await bob.do("character edit", sheet="Armor 2")
    await bob.do("mettle", action="dive")
    shot = (await ann.do("attack", "882222", target="Mara", weapon="WR 4 Tempo 4")).says(
        "Dive +2", "16 vs TN 13", "3 damage"
    )
    (await ann.press(shot, "Vital Strike", "8")).says("5 damage", "Arterial Hit", "Wounded")
    await gm.do("gm undo")
    (await gm.do("gm fix", entry=shot.number, tn="17")).says("Vitality 9/9")
    await gm.do("gm fix", entry=shot.number, tn="11")
    await gm.do("gm undo", entry=shot.number)
    (await bob.sheet()).says("Vitality 9/9", "Dive is ready")


async def test_a_waiting_attack_is_paid_for_when_it_is_rolled(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    waiting = await ann.do("attack", target="Mara", weapon="carbine", desperation=True)
    (await ann.sheet()).says("Mettle 3/3")
    (await gm.do("party")).says("A Reaction")
    await ann.do("track", what="mettle", change="=1")
    (await bob.press(waiting, "Dive")).refuses("Desperation costs 2", "Call it off")
    await ann.do("track", what="mettle", change="=2")
    await gm.press(waiting, "Take it", "552222")
    waiting.says("Mettle 0/3")
    (await bob.sheet()).says("Mettle 3/3")
    second = await ann.do("attack", target="Mara", weapon="carbine")
    await club.restart()
    (await bob.press(second, "Call it off")).refuses("Only the attacker")
    await ann.press(second, "Call it off")
    assert not second.buttons


async def test_the_wound_die_is_rolled_once_and_a_gm_intercepts_for_anyone(club):
    gm = club.gm
    await gm.do("character create", name="Crowe", sheet="Pool 2, Mettle 3, Weapon: Gatling", npc=True)
    hit = await gm.do("attack", target="Mara", character="Crowe")
    await club.bob.press(hit, "Take it", "65 7")
    hit.says("Concussion")
    (await gm.pick(await gm.press(hit, "Push"), "5", "2")).says("no longer Concussion")
    (await gm.pick(await gm.press(hit, "Push"), "6", "8")).says("Failure")
    (await gm.do("gm fix", entry=hit.number, tn="10")).says("Concussion")
    await club.restart()
    (await gm.pick(await gm.press(hit, "Intercept"), "Caleb")).says("Caleb steps in")
    (await club.ann.sheet()).says("Concussion", "Vitality 5/10")
    (await club.ann.do("condition remove", name="concussion")).says("no longer")


async def test_channeling(club):
    bob = club.bob
    (await bob.do("channel", rank=4)).refuses("needs ECHO 4")
    await bob.do("character edit", sheet="ECHO 5, GRIT 3, Channel 1")
    failed = (await bob.do("channel", "443333", rank=3, resonant=True)).says("TN 13", "Strain 3/6", "Tension 1/6")
    await bob.pick(await bob.press(failed, "Push"), "3", "8")
    (await club.gm.do("gm fix", entry=failed.number, tn="12")).says("Strain 2/6")
    await bob.do("track", what="strain", change="=6")
    (await bob.do("channel", "76333", rank=2)).says("Vitality 7/9")
    crowning = (await bob.do("channel", "88333", rank=5)).says(
        "Critical success · solid, +1 Step", "1 Memory must burn", "Tension 4/6"
    )
    assert "Vital Strike: ignore armor" not in crowning.buttons
    (await bob.do("channel", rank=1)).refuses("owes a Memory")


async def test_initiative_aim_exposure_and_a_banked_intercept(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    await gm.do("character create", name="Bandit", sheet=BANDIT, npc=True)
    await gm.do("count start")
    card = club.count
    slow = (await ann.press(card, "Join", "72222")).says("Tick 6", "Surprised")
    await gm.do("count add", "6522", npc="Bandit")
    await club.restart()
    (await ann.pick(await ann.press(slow, "Push"), "2", "8")).says("Tick 3")
    card.says("Tick 3 · Caleb").lacks("Surprised")
    (await bob.do("attack", target="Bandit", weapon="derringer")).refuses("not in it")
    await ann.do("count act", action="aim")
    (await bob.do("mettle", action="intercept")).says("Mettle 2/3")
    hit = Seen(club, None, (await gm.do("attack", target="Caleb")).messages[:1])
    await ann.press(hit, "Take it", "6422")
    hit.says("10 vs TN 10", "Exposed −1")
    (await bob.press(hit, "Intercept")).refuses("Mara is not")
    (await gm.pick(await gm.press(hit, "Intercept"), "Mara")).says("Mara · Vitality 6/9")
    (await bob.sheet()).says("Mettle 2/3")
    shot = await ann.do("attack", "4322", target="Bandit", weapon="carbine", mods="quick shot")
    shot.says("7 + 2 Aim = 9 vs TN 8", "2 damage")
    card.says("Tick 9 · Caleb").lacks("Aim +2", "Caleb · Exposed")


async def test_join_offers_a_player_their_second_character(club):
    await club.ann.do("character create", name="Abe", sheet="QUICK 1, Awareness 1")
    await club.gm.do("count start")
    await club.ann.press(club.count, "Join", "88")
    question = (await club.ann.press(club.count, "Join")).asks("Abe is in the Count already")
    club.dice.load("8" * 5)
    await club.ann.press(question, "Caleb")
    club.count.says("Abe", "Caleb")
    (await club.ann.press(club.count, "Join")).refuses("already in the Count")
