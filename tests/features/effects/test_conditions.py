"""Conditions and wounds apply themselves, and end when they should."""

import pytest


@pytest.fixture
async def club(club):
    await club.gm.do("character create", name="Thug", sheet="Pool 2, Defense 10, Vitality 30", npc=True)
    club.game.roller = lambda dice, sides: [5] * dice
    return club


@pytest.mark.parametrize(
    ("condition", "shot", "blow"),
    [
        ({"name": "light cover"}, 12, 10),
        ({"name": "Hard cover"}, 14, 10),
        ({"name": "fortified"}, 16, 10),
        ({"name": "prone"}, 12, 8),
        ({"name": "prone melee"}, 10, 8),
        ({"name": "grappled"}, 8, 8),
        ({"name": "small"}, 12, 12),
        ({"name": "Blurred", "against": "tn +3"}, 13, 13),
    ],
)
async def test_a_condition_counts_against_attackers_and_not_its_bearer(club, condition, shot, blow):
    await club.gm.do("condition add", character="Thug", **condition)
    (await club.gm.do("attack", target="Thug", weapon="carbine", character="Caleb")).says(f"vs TN {shot}")
    (await club.gm.do("attack", target="Thug", weapon="saber", character="Caleb")).says(f"vs TN {blow}")
    (await club.gm.roll("2", character="Thug")).says("vs TN 13")


async def test_conditions_that_would_refuse_every_attack_are_refused(club):
    await club.ann.do("condition add", name="large")
    (await club.ann.do("condition add", name="small")).refuses("contradict")


@pytest.mark.parametrize(
    ("name", "hindered", "spared"),
    [("flesh wound", "stealth", "awareness"), ("concussion", "awareness", "stealth"), ("shiver", "focus", "melee")],
)
async def test_a_condition_weighs_on_its_own_checks(club, name, hindered, spared):
    await club.ann.do("condition add", name=name)
    (await club.ann.roll(hindered)).says(f"{name.title()} −")
    (await club.ann.roll(spared)).lacks(name.title())


async def test_prone_weighs_on_melee_attacks_alone(club):
    await club.gm.roll("2", character="Thug")
    await club.ann.do("condition add", name="prone")
    (await club.ann.do("attack", target="Thug")).says("Unarmed", "Prone −2")
    (await club.ann.do("attack", target="Thug", weapon="carbine")).lacks("Prone")
    (await club.ann.roll("melee")).lacks("Prone")


@pytest.mark.parametrize(
    ("command", "options", "left"),
    [
        ("scene end", {}, ["fight", "camp"]),
        ("gm session", {}, ["fight", "camp"]),
        ("gm rest", {"kind": "short"}, ["fight", "camp"]),
        ("gm rest", {"kind": "camp"}, []),
        ("count end", {}, ["scene", "camp"]),
    ],
)
async def test_each_ending(club, command, options, left):
    await club.gm.do("count start")
    await club.ann.do("count join")
    for until in ("turn", "fight", "scene", "camp"):
        await club.ann.do("condition add", name=f"Till-{until}", until=until)
    await club.ann.do("condition add", name="Cursed")
    await club.gm.do(command, **options)
    sheet = (await club.ann.sheet()).says("Cursed").text
    assert [each for each in ("turn", "fight", "scene", "camp") if f"Till-{each}" in sheet] == left
    await club.gm.do("gm undo")
    (await club.ann.sheet()).says("Till-turn", "Till-fight", "Till-scene", "Till-camp")


async def test_an_npcs_conditions_end_with_the_partys_scene_and_an_unmet_ones_unseen(club):
    await club.gm.do("condition add", name="suppressed", character="Thug")
    (await club.gm.do("scene end")).lacks("Thug", "Suppressed")
    (await club.gm.sheet("Thug")).lacks("Suppressed")


async def fight(club):
    card = await club.gm.do("count start")
    await club.ann.do("count join", mods="+10")
    await club.bob.do("count join", mods="+1")
    return card


async def test_actions_in_the_count_end_what_they_should(club):
    await fight(club)
    for name in ("prone", "hard cover", "suppressed", "blinded"):
        await club.ann.do("condition add", name=name)
    (await club.ann.do("count act", action="stand-up")).says("no longer Prone", "no longer Hard Cover")
    (await club.gm.do("count act", action="recover", character="Caleb")).says(
        "no longer Suppressed", "no longer Blinded"
    )


async def test_a_turns_start_bleeds_and_stuns(club):
    await fight(club)
    for name in ("stunned", "bleed", "arterial hit"):
        await club.bob.do("condition add", name=name)
    (await club.ann.do("count act", action="interact")).says("Vitality 7/9", "no longer Stunned", "Caleb acts now")
    club.count.says("Tick 7 · Mara")
    (await club.ann.do("count act", action="stabilize", mods="+1")).says("no longer Arterial Hit", "Vitality 6/9")


async def test_a_criticals_weapon_quality(club):
    await club.gm.roll("2", character="Thug")
    club.game.roller = lambda dice, sides: [8] * dice
    assert (await club.ann.roll("stealth")).buttons[0] == "Narrative advantage: ask the GM"
    (await club.ann.do("attack", target="Thug", weapon="derringer")).lacks("Weapon quality")
    cut = await club.ann.do("attack", target="Thug", weapon="bowie")
    (await club.ann.press(cut, "Weapon quality")).says("Thug · now Bleed")
    await club.gm.do("gm undo")
    (await club.gm.sheet("Thug")).lacks("Bleed")


async def test_a_grade_and_a_parry_weapon(club):
    await club.gm.roll("2", character="Thug")
    (await club.ann.do("attack", target="Thug", weapon="masterwork carbine")).says("+ 2 Masterwork")
    await club.ann.do("character edit", sheet="Weapon: Saber")
    (await club.ann.sheet()).says("Defense 12")
    await club.ann.do("character edit", sheet="Defense 9")
    (await club.ann.sheet()).says("Defense 9")


async def test_hardened_armour_cancels_the_first_wound_of_each_scene(club):
    async def shoot():
        await club.gm.do("track", what="vitality", change="max", character="Thug")
        return (await club.ann.do("attack", target="Thug", weapon="gatling", mods="+9")).says("damage")

    await club.gm.do("character edit", character="Thug", sheet="Gear: Boiler Plate\nVitality 12")
    await club.gm.roll("2", character="Thug")
    first = (await shoot()).lacks("Internal Bleeding")
    await club.gm.do("scene end")
    (await shoot()).lacks("Internal Bleeding")
    await club.gm.do("gm undo", entry=first.number)
    (await shoot()).says("Internal Bleeding")
