"""Talents that are resisted, or reach several, and those of the story. Every figure is worked out from the book."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import named_actions, placing
from engine.actions.gear import gear
from engine.actions.group_rolls import tallies
from engine.actions.rolls import rerolls
from engine.actions.talents import talent_actions
from engine.actions.undo import undoing
from engine.content.talents import TALENTS
from engine.errors import Refusal
from engine.rules.sheets.tracks import Track
from tests.support.casting import (
    CY,
    FAILS,
    RESISTS,
    THIRTEEN,
    answer,
    cast,
    conditions,
    gather,
    line_up,
    request_of,
)
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM


@pytest.fixture
async def coven(world):
    return await gather(world)


async def use(world, name, target=None, dice="", tapping=()):
    await world.act(GM, grant, "Witch", name)
    return (await world.act(CY, talent_actions.use, name, target, dice=dice, tapping=tapping)).entry


async def terms(world, user, check, **typed):
    """The dice and the bonus of a roll."""
    roller, world.game.roller = world.game.roller, lambda dice, sides: [5] * dice
    made = (await world.roll(user, check, **typed)).entry.roll.declaration.terms
    world.game.roller = roller
    return made.dice, made.bonus


# The Talent, its Steps and the dice after the Channel. Then the damage, Strain, and conditions with their Ticks.
ON_A_FOE = [
    ("Fearmonger", 1, FAILS, 0, 0, {"Frightened": 20}),
    ("Fearmonger", 1, RESISTS, 0, 0, {}),
    ("Mass Hysteria", 0, FAILS, 0, 0, {"Frightened": 10}),
    ("Phantom Pain", 1, FAILS, 0, 4, {"Stunned": 0}),
    ("Phantom Pain", 1, RESISTS, 0, 4, {}),
    ("Prophecy of Doom", 2, FAILS, 0, 0, {"Paralyzed": 11}),
    ("Prophecy of Doom", 2, RESISTS, 0, 0, {"Suppressed": 0}),
    ("Boil Blood", 2, FAILS, 6, 0, {"Blinded": 0}),
    ("Boil Blood", 2, RESISTS, 4, 0, {}),
    ("Paralytic Touch", 1, FAILS, 0, 0, {"Paralyzed": 8}),
    ("Life Leech", 1, "631", 10, 0, {}),
    ("Siphon Power", 1, "64", 2, 8, {}),
    ("Weight of Reality", 0, FAILS, 0, 0, {"Weighed Down": 0}),
    ("Gravity Well", 0, RESISTS, 0, 0, {"Half Speed": 0}),
    ("Puppet Strings", 2, "", 0, 0, {"Puppeted": 20}),
]


@pytest.mark.parametrize(("name", "steps", "dice", "damage", "strain", "lasting"), ON_A_FOE)
async def test_what_a_talent_does_to_a_foe(coven, name, steps, dice, damage, strain, lasting):
    await line_up(coven, Witch=0, Ogre=1, Brute=19)
    await cast(coven, name, "Brute", THIRTEEN + dice, steps)
    brute = await coven.sheet("Brute")
    assert (30 - brute.vitality, brute.strain) == (damage, strain)
    assert {each.name: each.until_tick or 0 for each in brute.conditions} == lasting


@pytest.mark.parametrize("name", ["Fearmonger", "Prophecy of Doom"])
async def test_terror_leaves_its_victim_suppressed(coven, name):
    await line_up(coven, Witch=0, Brute=12)
    await cast(coven, name, "Brute", THIRTEEN + FAILS)
    await coven.act(CY, named_actions.act, "Recover")
    await coven.act(GM, placing.move, "Witch", 15)
    assert await conditions(coven, "Brute") == {"Suppressed"}


async def test_outside_the_count_the_frightened_are_hindered_at_once(coven):
    await cast(coven, "Fearmonger", "Brute", THIRTEEN + FAILS)
    assert await terms(coven, GM, "Stealth", character="Brute") == (2, 0)


async def test_fear_spares_those_who_are_immune_to_it(coven):
    await cast(coven, "Adrenal Spike", "Ogre", THIRTEEN, tapping=["Steps to IRON"])
    await cast(coven, "Mass Hysteria", "Ogre, Brute", THIRTEEN + FAILS)
    await cast(coven, "The Fatal Reading", "Ogre", THIRTEEN)
    assert (await conditions(coven, "Ogre"), await conditions(coven, "Brute")) == ({"Adrenal Spike"}, {"Frightened"})


async def test_the_fatal_reading_takes_dice_and_defense(coven):
    await cast(coven, "The Fatal Reading", "Brute", THIRTEEN, steps=1)
    assert await terms(coven, GM, "Stealth", character="Brute") == (1, 0)
    shot = await coven.act(ANN, attack_actions.attack, "Brute", weapon="Peacemaker", dice="555555")
    assert shot.entry.roll.declaration.terms.tn == 5


async def test_probability_spike_lasts_one_roll_and_reaches_a_second_ally_at_two_steps(coven):
    await cast(coven, "Probability Spike", "Caleb, Mara, Witch", THIRTEEN, steps=2)
    assert [(await terms(coven, ANN, "Ballistics"))[0] for _ in range(2)] == [10, 6]
    assert (await conditions(coven, "Mara"), await conditions(coven, "Witch")) == ({"Probability Spike"}, set())


async def test_a_veil_of_silence_ends_with_an_attack_or_a_greater_talent(coven):
    await cast(coven, "Veil of Silence", "Witch, Caleb", THIRTEEN, steps=2)
    assert await terms(coven, ANN, "Stealth") == (4 + 6, 0)
    await coven.act(ANN, attack_actions.attack, "Brute", weapon="Peacemaker", dice="333333")
    await cast(coven, "Whisper", "Caleb", THIRTEEN)
    assert (await conditions(coven, "Caleb"), await conditions(coven, "Witch")) == (set(), {"Veiled"})
    await cast(coven, "Boil Blood", "Brute", THIRTEEN + FAILS)
    assert await conditions(coven, "Witch") == set()


async def test_empathic_echo_passes_on_half_the_last_hit(coven):
    with pytest.raises(Refusal, match="nobody has been hit"):
        await cast(coven, "Empathic Echo", "Ogre", "")
    await coven.act(ANN, attack_actions.attack, "Brute", weapon="Peacemaker", dice="775555" + "1")  # 3 + 2 Steps
    await cast(coven, "Empathic Echo", "Ogre", THIRTEEN, steps=1)
    assert (await coven.sheet("Ogre")).strain == 2 + 1


async def test_a_puppet_rolls_against_the_original_sum_as_each_turn_ends(coven):
    await line_up(coven, Witch=0, Brute=1)
    await cast(coven, "Puppet Strings", "Brute", THIRTEEN)
    await coven.act(GM, named_actions.act, "Wait", dice="6655")
    assert await conditions(coven, "Brute") == {"Puppeted"}
    await coven.act(GM, named_actions.act, "Wait", dice="7655")
    assert await conditions(coven, "Brute") == set()


async def test_life_leech_heals_half_or_all_if_it_kills(coven):
    await coven.act(GM, track_actions.adjust, Track.VITALITY, "=1", "Witch")
    await coven.act(GM, track_actions.adjust, Track.VITALITY, "=8", "Brute")
    leech = await cast(coven, "Life Leech", "Brute", "875555" + "43")
    assert (await coven.sheet("Witch")).vitality == 1 + 3
    await coven.act(CY, rerolls.push, leech, 2, dice="8" + "11")  # A Critical's 16 against 13 is two Steps.
    assert (await coven.sheet("Witch")).vitality == 1 + 9


async def test_siphon_power_clears_half_the_strain_that_it_deals(coven):
    await coven.act(GM, track_actions.adjust, Track.STRAIN, "=3", "Witch")
    await cast(coven, "Siphon Power", "Brute", THIRTEEN + "5")
    assert (await coven.sheet("Witch")).strain == 1


async def test_a_gravity_well_crushes_each_turn_until_its_user_does_something_else(coven):
    await line_up(coven, Witch=0, Brute=4, Ogre=19)
    await cast(coven, "Gravity Well", "Brute, Ogre", THIRTEEN + FAILS + "32", steps=1)
    assert ((await coven.sheet("Brute")).vitality, await conditions(coven, "Ogre")) == (25, set())
    await coven.act(GM, named_actions.act, "Aim")
    await coven.act(CY, named_actions.act, "Aim")
    assert ((await coven.sheet("Brute")).vitality, await conditions(coven, "Brute")) == (25, set())


async def test_the_shield_of_the_anchor_helps_against_psionics_while_its_user_stands(coven):
    await cast(coven, "Shield of the Anchor", "party", THIRTEEN, steps=1)
    assert await terms(coven, BOB, "Channel") == (6, 0)
    request = await request_of(coven, await cast(coven, "Paralytic Touch", "Mara", THIRTEEN))
    assert (await answer(coven, BOB, request, "555")).roll.outcome.final_sum == 10 + 3
    await coven.act(GM, track_actions.adjust, Track.VITALITY, "=0", "Witch")
    assert await conditions(coven, "Caleb") == set()


async def test_collapsing_the_weave_ends_effects_and_stuns_only_psionics(coven):
    await cast(coven, "Shield of the Anchor", "Witch, Ogre", THIRTEEN)
    picks = ["Psionic", "Not psionic"]
    await cast(coven, "Collapse the Weave", "Brute, Ogre", THIRTEEN + FAILS + "23", steps=2, tapping=picks)
    assert [await conditions(coven, each) for each in ("Witch", "Brute", "Ogre")] == [set(), {"Stunned"}, set()]
    assert (await coven.sheet("Brute")).strain == 5


@pytest.mark.parametrize(("pick", "bonus"), [("Stirring", 2), ("Truly devout", 4)])
async def test_a_sermon_of_steel_adds_to_bulwark(coven, pick, bonus):
    await use(coven, "Sermon of Steel", "Caleb, Mara", tapping=[pick])
    assert ((await terms(coven, BOB, "fear"))[1], (await terms(coven, BOB, "Stealth"))[1]) == (2 + bonus, 0)


async def test_a_field_commander_gives_each_ally_one_order(coven):
    await coven.act(GM, condition_actions.add, "Suppressed", "party")
    await use(coven, "Field Commander", "Caleb, Mara, Witch", tapping=["Focus", "Rally", "Advance"])
    assert [await conditions(coven, each) for each in ("Mara", "Witch")] == [set(), {"Suppressed"}]
    shots = [await coven.act(ANN, attack_actions.attack, "Brute", weapon="Peacemaker", dice="5555") for _ in range(2)]
    assert [each.entry.roll.outcome.final_sum for each in shots] == [11, 10]


async def test_the_stare_is_opposed_and_the_laws_weight_takes_two_dice_from_its_target(coven):
    await use(coven, "The Law's Weight", "Brute")
    await use(coven, "The Stare", "Brute", "665" + "65", tapping=["Freeze"])
    assert await conditions(coven, "Brute") == {"Stunned"}
    await use(coven, "The Stare", "Ogre", "665" + "6655", tapping=["Freeze"])
    assert (await conditions(coven, "Ogre"), (await coven.sheet("Witch")).mettle) == (set(), 0)


async def test_the_paralyzed_and_the_immobilized_are_held(coven):
    await line_up(coven, Caleb=0, Mara=1, Brute=9)
    await coven.act(GM, condition_actions.add, "Paralyzed", "Caleb")
    await coven.act(GM, condition_actions.add, "Immobilized", "Mara")
    with pytest.raises(Refusal, match="Paralyzed, and can only Wait"):
        await coven.act(ANN, attack_actions.attack, "Brute", weapon="Peacemaker")
    for name in ("Caleb", "Mara"):  # Neither can Dive, so neither is asked.
        shot = await coven.act(GM, attack_actions.attack, name, named="Brute", dice="5444")
        assert shot.entry.kind == "roll"
    await coven.act(ANN, named_actions.act, "Wait")
    await coven.act(GM, placing.move, "Caleb", 8)
    with pytest.raises(Refusal, match="Immobilized, and cannot Scramble"):
        await coven.act(BOB, named_actions.act, "Scramble")
    await coven.act(BOB, named_actions.act, "Aim")


@pytest.mark.parametrize(
    ("name", "steps", "check", "dice"),
    [("The Nudge", 2, "Focus", "55"), ("Implant Sensation", 0, "Insight", FAILS), ("Memory Hole", 0, "Focus", FAILS)],
)
async def test_a_story_talent_rolls_its_resistance(coven, name, steps, check, dice):
    source = await cast(coven, name, "Brute", THIRTEEN + dice, steps)
    (roll,) = (await coven.look(GM, tallies.tally, await request_of(coven, source))).rolls
    assert (roll.roll.check.name, roll.roll.declaration.tn) == (check, 13)


async def test_a_story_talent_applies_its_plain_figures(coven):
    await coven.act(GM, track_actions.adjust, Track.STRAIN, "=2", "party")
    await coven.act(CY, gear.add, "Salt Pouch")
    await use(coven, "Last Rites", "Caleb, Mara")
    assert [(await coven.sheet(each)).strain for each in ("Caleb", "Mara", "Witch")] == [1, 1, 2]
    await use(coven, "Old Tongue", tapping=["Read in silence"])
    await use(coven, "Old Tongue", tapping=["Spoken aloud"])
    assert (await coven.tension(), (await coven.sheet("Witch")).strain) == (1, 4)
    await use(coven, "Shadow Work")
    slipping = await use(coven, "Shadow Work", "Brute", FAILS)
    (roll,) = (await coven.look(GM, tallies.tally, await request_of(coven, slipping.number))).rolls
    assert (roll.roll.check.name, roll.roll.declaration.tn) == ("Awareness", 5)  # QUICK 2 + Stealth 1, at the least TN


async def test_the_weighed_down_cannot_thread_walk(coven):
    await coven.act(GM, condition_actions.add, "Weighed Down", "Witch")
    with pytest.raises(Refusal, match="Thread-Walker works only without Weighed Down"):
        await cast(coven, "Thread-Walker", None, "")


async def test_every_story_talent_says_what_is_left_to_the_gm_and_offers_apply(coven):
    """`test_every_talent` checks what each one costs."""
    coven.game.roller = lambda dice, sides: [8, 8, *[5] * dice][:dice]
    story = [each for each in TALENTS.values() if each.story]
    assert len(story) == 36
    for item in ("Salt Pouch", "Rations"):
        await coven.act(CY, gear.add, item)
    for talent in story:
        await coven.act(GM, grant, "Witch", talent.name)
        tapping = ["Spoken aloud"] if talent.name == "Old Tongue" else []
        view = await coven.act(CY, talent_actions.use, talent.name, "Brute", tapping=tapping)
        assert view.apply and view.entry.detail.left not in ("", "what it does"), talent.name
        await coven.act(GM, undoing.undo, view.entry.number)
