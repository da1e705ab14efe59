"""One attack roll, compared with several targets."""

import pytest

from tests.support.talents import give

SWEEP = "Whirlwind"


@pytest.fixture
async def crowd(club):
    """Caleb has four dice for a Saber, of WR 3."""
    await club.ann.do("character edit", sheet="Weapon: Saber")
    await give(club, "Caleb", SWEEP)
    for name, figures in {"Rat": "Defense 7", "Ox": "Defense 10, Armor 1", "Fox": "Defense 13"}.items():
        await club.gm.do("character create", name=name, sheet=f"Pool 4, Vitality 9, {figures}", npc=True)
        await club.gm.roll("grit", "6622", character=name)  # so that the table knows of it
    return club


@pytest.fixture
async def ogre(club):
    """The Ogre has four dice for a Saber, and Caleb and Mara each have Defense 11."""
    await club.gm.do("character create", name="Ogre", sheet="Pool 4, Vitality 9, Mettle 3, Weapon: Saber", npc=True)
    await give(club, "Ogre", SWEEP)
    return club


async def vitalities(club, *names):
    return [
        int((await club.gm.sheet(each)).text.partition("Vitality")[2].partition("/")[0].split()[-1]) for each in names
    ]


async def test_each_target_has_its_own_defense_steps_and_armor(crowd):
    card = await crowd.ann.do("attack", "6422", target="Fox, Ox and Rat", mods=SWEEP)
    card.says("at 3 targets", "4 damage to Rat", "10 vs TN 7", "2 damage to Ox", "Misses Fox", "10 vs TN 13")
    assert await vitalities(crowd, "Rat", "Ox", "Fox") == [5, 7, 9]


async def test_a_push_and_an_undo_follow_for_every_target(crowd):
    card = await crowd.ann.do("talent", "6422", name=SWEEP, target="Fox, Ox, Rat")
    pushed = await crowd.ann.pick(await crowd.ann.press(card, "Push"), "2", "7 3")
    card.says("5 damage to Rat", "Broken Bone", "3 damage to Ox", "3 damage to Fox")
    assert await vitalities(crowd, "Rat", "Ox", "Fox") == [4, 6, 6]
    await crowd.gm.do("gm undo", entry=card.number + 1)
    assert pushed.public and await vitalities(crowd, "Rat", "Ox", "Fox") == [5, 7, 9]
    await crowd.gm.do("gm undo", entry=card.number)
    assert await vitalities(crowd, "Rat", "Ox", "Fox") == [9, 9, 9]


async def test_a_fix_asks_whose_tn_and_its_modifiers_reach_everyone(crowd):
    card = await crowd.ann.do("attack", "6422", target="Fox, Ox, Rat", mods=SWEEP)
    await crowd.gm.press((await crowd.gm.do("gm fix", entry=card.number, tn="6")).asks("Whose TN"), "3. Fox")
    assert await vitalities(crowd, "Rat", "Ox", "Fox") == [5, 7, 5]
    await crowd.gm.do("gm fix", entry=card.number, mods="-2")
    assert await vitalities(crowd, "Rat", "Ox", "Fox") == [6, 9, 6]
    (await crowd.gm.do("gm fix", entry=card.number, mods="none")).refuses("several targets")


async def test_a_targets_condition_is_its_own_and_can_be_left_out(crowd):
    await crowd.gm.do("condition add", name="Prone", character="Fox")
    card = await crowd.ann.do("attack", "6522", target="Fox, Ox", mods=SWEEP)
    card.says("11 vs TN 11 (Prone Melee −2)", "3 damage to Fox", "2 damage to Ox")
    await crowd.gm.do("gm fix", entry=card.number, mods="without Prone")
    card.says("Misses Fox", "2 damage to Ox")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"target": "Rat, Ox"}, "takes one target, not 2"),
        ({"target": "Rat, Ox, Fox, Mara, Caleb", "mods": SWEEP}, "their own target"),
        ({"target": "Rat, Nobody", "mods": SWEEP}, "Nobody"),
        ({"target": ",", "mods": SWEEP}, "names nobody"),
    ],
)
async def test_a_bad_list_is_refused_and_costs_nothing(crowd, options, reason):
    (await crowd.ann.do("attack", **options)).refuses(reason)
    (await crowd.ann.sheet()).says("3/3")


async def test_each_target_answers_for_themselves_and_the_last_answer_rolls(ogre):
    card = await ogre.gm.do("attack", target="Caleb, Mara", mods=SWEEP, character="Ogre")
    card.says("how does Caleb meet it?", "how does Mara meet it?")
    await ogre.bob.press(card, "Dodge")
    card.says("Mara will Dodge").lacks("how does Mara")
    (await ogre.bob.press(card, "Take it")).refuses("another player's")
    await ogre.restart()
    await ogre.ann.press(card, "Take it", "6622")
    card.says("3 damage to Caleb", "Misses Mara", "12 vs TN 13 (Dodge +2)")
    (await ogre.bob.sheet()).says("Mettle", "2/3")


async def test_an_ally_intercepts_one_of_the_hits(ogre):
    cat = ogre.join("cat")
    await cat.do("character create", name="Cole", sheet="IRON 2, GRIT 2, QUICK 2, SAVVY 2, SWAY 2, ECHO 2, Armor 2")
    card = await ogre.gm.do("attack", target="Caleb, Mara", mods=SWEEP, character="Ogre")
    await ogre.gm.press(card, "Take it")
    await ogre.gm.press(card, "Take it", "6622")
    (await ogre.ann.press(card, "Intercept")).refuses("part of this attack")
    await cat.press((await cat.press(card, "Intercept")).asks("Whose hit"), "Mara")
    card.says("3 damage to Caleb", "1 damage to Cole, who Intercepts for Mara")
    assert await vitalities(ogre, "Caleb", "Mara") == [7, 9]


async def test_a_list_is_completed_name_by_name(crowd):
    assert await crowd.ann.suggestions("attack", "target", "Rat, F") == ["Rat, Fox (NPC)"]


@pytest.mark.slow
async def test_the_most_targets_fit_a_card_and_outlast_a_forgotten_attacker(club):
    names = [f"{'Long_' * 11}{letter}" for letter in "abcdefghijklmnopqrstuvwxy"]
    club.game.roller = lambda dice, sides: [7, 6, *[5] * dice][:dice]
    for name in names:
        await club.gm.do("character create", name=name, sheet="Pool 4, Vitality 20, Defense 7", npc=True)
    panel = await club.gm.do("attack", weapon="Gatling", character="Caleb")
    message, menu = panel.controls[0]
    await club.gm.member.select(message, [each["value"] for each in menu["options"]], custom_id=menu["custom_id"])
    card = await club.gm.press(panel.says("at 25 targets"), "Roll")
    card.says("at 25 targets", "7 damage · TN 7", "more")
    await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    assert await vitalities(club, names[0], names[-1]) == [13, 13]
