"""How far Talents, items and treatments reach on a line, and whom their areas catch."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.fights import treatment_actions, turn_menus
from engine.actions.gear import gear, item_use
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling, talent_lists
from engine.actions.undo import undoing
from engine.errors import Question, Refusal
from engine.rules.effects.areas import metres_of
from tests.support.field import Field, modifiers
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

FOES = ("Abe", "Bo", "Cy", "Di")


@pytest.fixture
async def field(database):
    """Every roll is 7 and 7, for a sum of 14. Each foe has Defense 8 and Vitality 30."""
    field = await Field(database).between(echo=5)
    for name in FOES:
        await field.act(GM, characters.create, name, "Pool 2, Defense 8, Vitality 30", npc=True)
    field.game.roller = lambda dice, sides: [7, 7, *[2] * dice][:dice] if sides == 8 else [1] * dice
    return field


async def knowing(field, talent, places, **options):
    await field.act(GM, grant, "Ada", talent)
    return await field.meet(places, **options)


async def carrying(field, item, places, **options):
    await field.act(GM, gear.add, item, named="Ada")
    return await field.meet(places, **options)


def aimed_at(view):
    numbers = view.entry.detail.others
    return [view.people[each].name for each in dict.fromkeys(numbers) if each]


async def attack(field, target, weapon, user=ANN, named="Ada", **options):
    return await field.act(user, attack_actions.attack, target, weapon=weapon, named=named, **options)


@pytest.mark.parametrize(
    ("talent", "metres"),
    [("Iron Skin", 2), ("Paralytic Touch", 2), ("Boil Blood", 20), ("Probability Spike", 20), ("Field Commander", 50)],
)
async def test_a_talent_reaches_as_far_as_the_book_says_and_costs_nothing_beyond(field, talent, metres):
    await knowing(field, talent, {"Ada": 0, "Abe": metres + 1})
    before, fighter = await field.sheet("Ada"), await field.fighter()
    with pytest.raises(Refusal, match=f"Abe is {metres + 1} m away, and {talent} reaches {metres} m. Move closer"):
        await field.use(ANN, talent, "Abe")
    assert (await field.sheet("Ada"), await field.fighter()) == (before, fighter)
    await field.put("Abe", metres)
    assert aimed_at(await field.use(ANN, talent, "Abe", tapping=["Focus"] * (metres == 50))) == ["Abe"]


async def test_a_gm_can_confirm_a_target_out_of_reach(field):
    await knowing(field, "Iron Skin", {"Ada": 0, "Ben": 30})
    await field.use(GM, "Iron Skin", "Ben", "Ada", tapping=["Do it anyway"])
    assert await field.conditions("Ben") == ["Iron Skin"]


async def test_the_menu_of_targets_has_those_in_reach_and_for_a_gm_the_others_last(field):
    await knowing(field, "Iron Skin", {"Ada": 0, "Abe": 3, "Ben": 2})
    ada = (await field.sheet("Ada")).number
    mine, gms = [await field.look(user, talent_lists.pick, ada, "Iron Skin") for user in (ANN, GM)]
    assert {each.name for each in mine.targets} == {"Ada", "Ben"}
    assert gms.targets[-1].name == "Abe"


async def test_mass_hysteria_catches_the_foes_within_near_and_no_hidden_one(field):
    await knowing(field, "Mass Hysteria", {"Ada": 0, "Ben": 1, "Abe": 20, "Bo": -4, "Cy": 21, "Di": 5}, hidden=["Di"])
    cast = await field.use(ANN, "Mass Hysteria")
    assert aimed_at(cast) == ["Bo", "Abe"]
    assert await field.conditions("Di") == [f"Under #{cast.entry.number} Mass Hysteria"]
    assert (await field.fighter("Di")).hidden
    await field.act(GM, undoing.undo, cast.entry.number)
    assert await field.conditions("Di") == []


async def test_an_area_with_nobody_in_it_is_refused_and_a_gm_can_name_anyone(field):
    await knowing(field, "Mass Hysteria", {"Ada": 0, "Abe": 21, "Di": 5}, hidden=["Di"])
    with pytest.raises(Refusal, match="would catch nobody: it reaches 20 m"):
        await field.use(ANN, "Mass Hysteria")
    with pytest.raises(Refusal, match="Abe is 21 m away"):
        await field.use(ANN, "Mass Hysteria", "Abe")
    with pytest.raises(Refusal, match=r"Di is (not in this fight|out of reach for now)|no character"):
        await field.use(ANN, "Mass Hysteria", [(await field.sheet("Di")).number])
    assert aimed_at(await field.use(GM, "Mass Hysteria", "Abe", "Ada")) == ["Abe"]


async def test_with_no_line_a_side_is_one_phrase_and_nobody_is_added_unasked(field):
    await knowing(field, "Mass Hysteria", {"Ada": 0, "Ben": 0, "Abe": 0, "Bo": 0, "Di": 0}, line=False, hidden=["Di"])
    with pytest.raises(Refusal, match="needs a target"):
        await field.use(ANN, "Mass Hysteria")
    assert aimed_at(await field.use(ANN, "Mass Hysteria", "All foes")) == ["Abe", "Bo"]
    assert aimed_at(await field.use(GM, "Mass Hysteria", "Bo", "Ada")) == ["Bo"]


async def test_sermon_of_steel_reaches_its_preacher_and_the_allies_who_can_hear(field):
    await knowing(field, "Sermon of Steel", {"Ada": 0, "Ben": 50, "Abe": 1})
    assert aimed_at(await field.use(ANN, "Sermon of Steel", tapping=["Stirring"])) == ["Ada", "Ben"]


async def test_whirlwind_sweeps_the_foes_within_two_metres(field):
    await knowing(field, "Whirlwind", {"Ada": 0, "Ben": 1, "Abe": 2, "Bo": -1, "Cy": 3})
    await field.act(GM, gear.add, "Saber", named="Ada")
    swept = await attack(field, "Abe", "Saber", mods="Whirlwind")
    assert sorted(aimed_at(swept)) == ["Abe", "Bo"]


async def test_thunder_clap_shoots_one_and_booms_at_the_foes_close_to_them(field):
    await knowing(field, "Thunder-Clap", {"Ada": 0, "Ben": 14, "Abe": 10, "Bo": 15, "Cy": 16})
    shot = await field.use(ANN, "Thunder-Clap", "Abe")
    assert sorted(aimed_at(shot)) == ["Abe", "Bo"]
    assert (await field.sheet("Bo")).vitality == 30 > (await field.sheet("Abe")).vitality


@pytest.mark.parametrize(
    ("thrown", "talent", "radius"),
    [
        ("Dynamite", None, 3),
        ("2 Dynamite", None, 4),
        ("Satchel Charge", None, 5),
        ("Dynamite", "Demolition Expert", 20),
    ],
)
async def test_a_blast_catches_all_within_its_radius_even_past_the_throws_range(field, thrown, talent, radius):
    await field.act(GM, grant, "Ada", *filter(None, [talent]))
    await carrying(field, thrown, {"Ada": 0, "Abe": 20, "Bo": 20 + radius, "Cy": 21 + radius})
    blast = await attack(field, "Abe", thrown, tapping=["Go ahead"] * bool(talent))
    assert sorted(aimed_at(blast)) == ["Abe", *["Ada"] * bool(talent), "Bo"]
    assert [metres_of(each.rule.area.within) for each in blast.entry.roll.fired if each.rule.area] == [radius]
    assert (await field.sheet("Cy")).vitality == 30 > (await field.sheet("Bo")).vitality


async def test_a_player_is_asked_before_a_blast_catches_a_friend_and_cannot_leave_them_out(field):
    await carrying(field, "2 Dynamite", {"Ada": 0, "Ben": 12, "Abe": 10, "Bo": 9, "Cy": 20})
    with pytest.raises(Question, match="Dynamite would also catch Ben"):
        await attack(field, "Abe, Bo", "Dynamite")
    with pytest.raises(Refusal, match="does not catch Cy"):
        await attack(field, "Abe, Cy", "Dynamite")
    assert sorted(aimed_at(await attack(field, "Abe", "Dynamite", tapping=["Go ahead"]))) == ["Abe", "Ben", "Bo"]
    assert sorted(aimed_at(await attack(field, "Abe, Cy", "Dynamite", GM))) == ["Abe", "Cy"]


async def test_a_blast_passes_over_a_hidden_fighter_and_leaves_the_gm_a_note(field):
    await carrying(field, "Dynamite", {"Ada": 0, "Abe": 10, "Di": 11, "Cy": 14}, hidden=["Di", "Cy"])
    blast = await attack(field, "Abe", "Dynamite")
    assert aimed_at(blast) == ["Abe"] and (await field.sheet("Di")).vitality == 30
    assert [await field.conditions(each) for each in ("Di", "Cy")] == [[f"Under #{blast.entry.number} Dynamite"], []]


async def test_scatter_takes_the_nearest_foe_beside_its_target_within_close(field):
    await carrying(field, "Coach Gun", {"Ada": 0, "Abe": 5, "Bo": 7, "Cy": 6, "Di": 30})
    assert sorted(aimed_at(await attack(field, "Abe", "Coach Gun"))) == ["Abe", "Cy"]
    assert aimed_at(await attack(field, "Cy", "Coach Gun", GM)) == ["Cy"]  # At 6 m it is past Close.


async def test_a_player_can_leave_out_a_scatter_but_not_a_blast(field):
    await field.act(GM, gear.add, "Dynamite", named="Ada")
    await carrying(field, "Coach Gun", {"Ada": 0, "Abe": 5, "Bo": 6})
    with pytest.raises(Refusal, match="takes one target"):
        await attack(field, "Abe", "Dynamite", mods="without Dynamite")
    assert aimed_at(await attack(field, "Abe", "Coach Gun", mods="without Scatter")) == ["Abe"]


async def test_a_hand_flamers_cone_catches_all_toward_its_target_within_close(field):
    await field.meet({"Redeemer Purifier": 10, "Ada": 7, "Ben": 5, "Abe": 9, "Bo": 11, "Cy": 4})
    burn = {"user": GM, "named": field.names["Redeemer Purifier"]}
    assert sorted(aimed_at(await attack(field, "Ada", "Hand Flamer", tapping=["Go ahead"], **burn))) == [
        "Abe",
        "Ada",
        "Ben",
    ]
    await field.put("Ben", 4)
    with pytest.raises(Refusal, match="Ben is 6 m away, and Hand Flamer reaches 5 m"):
        await attack(field, "Ben", "Hand Flamer", **burn)


async def test_a_nail_bomb_catches_all_close_to_whoever_sprang_it(field):
    await carrying(field, "Nail Bomb", {"Ada": 0, "Abe": 30, "Bo": 35, "Cy": 36})
    sprung = await field.act(ANN, item_use.use, "Nail Bomb", on=(await field.sheet("Abe")).number)
    assert aimed_at(sprung) == ["Abe", "Bo"]


async def test_a_dose_and_a_treatment_take_arms_length(field):
    await field.set("Ben", "vitality", 3)
    await carrying(field, "Laudanum", {"Ada": 0, "Ben": 3, "Abe": 30})
    ada, ben = await field.sheet("Ada"), await field.sheet("Ben")
    with pytest.raises(Refusal, match="Ben is 3 m away, and Laudanum reaches 2 m"):
        await field.act(ANN, item_use.use, "Laudanum", on=ben.number)
    with pytest.raises(Refusal, match="Ben is 3 m away, and treatment reaches 2 m"):
        await field.act(ANN, treatment_actions.treat, "Ben")
    with pytest.raises(Refusal, match="Nobody in reach needs treatment"):
        await field.look(ANN, turn_menus.ward, ada.number, (await field.fighter()).tick)
    await field.put("Ben", 2)
    await field.act(ANN, treatment_actions.treat, "Ben", mods="+5")
    assert (await field.sheet("Ben")).vitality == 4


@pytest.mark.parametrize(("place", "offered"), [(2, ["Kinetic Dampener"]), (3, [])])
async def test_kinetic_dampener_is_offered_only_beside_the_one_who_is_hit(field, place, offered):
    await knowing(field, "Kinetic Dampener", {"Ada": 0, "Ben": place, "Thug": 10})
    hit = await attack(field, "Ben", "Peacemaker", GM, "Thug")
    assert [each.talent for each in hit.answers] == offered


async def cast(field, talent, tn, user=ANN, **options):
    return await field.act(user, channeling.channel, None, RollInput(note=talent, tn=str(tn)), **options)


async def test_shield_of_the_anchor_is_an_aura_that_grows_with_steps(field):
    await knowing(field, "Shield of the Anchor", {"Ada": 0, "Ben": 10, "Thug": 20})
    await field.act(GM, grant, "Thug", "The Nudge")
    await cast(field, "Shield of the Anchor", 11)  # One Step: +3, out to 10 m.

    async def resisted():
        nudge = await field.use(GM, "The Nudge", "Ben", "Thug")
        return await field.latest_roll("Ben", after=nudge.entry.number)

    assert await resisted() == {"Anchored": 3, "Bulwark": 2, "The Nudge": -1}
    await field.put("Ada", -1)
    assert await resisted() == {"Bulwark": 2, "The Nudge": -1}


async def test_the_null_zone_follows_its_user_and_weakens_the_veil_born(field):
    await field.act(GM, grant, "Ben", "Iron Skin")
    await knowing(field, "The Null Zone", {"Ada": 0, "Ben": 10, "Hollow Man": -10})
    await cast(field, "The Null Zone", 14)
    with pytest.raises(Refusal, match="Ben cannot channel Iron Skin under Null Zone"):
        await field.use(BOB, "Iron Skin")
    assert modifiers(await field.roll(GM, "Brawl", character=field.names["Hollow Man"])) == {"Null Zone": -2}
    await field.put("Ben", 11)
    await field.use(BOB, "Iron Skin")
    assert await field.conditions("Ben") == ["Iron Skin"]
