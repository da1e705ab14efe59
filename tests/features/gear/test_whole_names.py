"""What spends, gives or drops needs the whole name, or asks. Counts, money and scopes are read as people type them."""

import discord
import pytest

from tests.features.gear.test_gear import carried


async def kitted(club, *items):
    for item in items:
        await club.ann.do("gear add", item=item)
    return club.ann


async def test_giving_a_kind_of_weapon_offers_the_gun_before_its_shells(club):
    ann = await kitted(club, "Shotgun Shells", "Coach Gun", "Saber")
    question = (await ann.do("gear give", item="shotgun", to="Mara")).asks("“shotgun”")
    assert question.buttons == ["Coach Gun", "Shotgun Shells", "Cancel"]
    assert await carried(club, "Mara") == {}
    await ann.press(question, "Coach Gun")
    assert await carried(club, "Mara") == {"Coach Gun": 1}


async def test_part_of_one_name_is_asked_about_too(club):
    ann = await kitted(club, "Lantern Oil")
    await club.gm.do("gm award", scrip=200)
    assert (await ann.do("gear remove", item="Lantern")).asks().buttons == ["Lantern Oil", "Cancel"]
    assert (await ann.do("gear buy", item="Hat")).asks().buttons == ["Hatchet", "Cancel"]
    question = (await ann.do("gear buy", item="Shotgun")).asks()
    assert question.buttons == ["Sawed-Off", "Coach Gun", "Pump-Action", "Shotgun Shells", "Cancel"]
    assert await carried(club) == {"Lantern Oil": 1}
    (await ann.press(question, "Coach Gun")).says("Scrip 50 (was 200)")


@pytest.mark.parametrize(
    ("has", "typed"),
    [
        ("Lantern", "LANTERNS"),
        ("Bowie Knife", "knives"),
        ("Peacemaker", "peacemaker revolver"),
        ("Rope", "Rope (50 ft)"),
        ("Old Betsy (WR 4, Tempo 5)", "old betsy"),
        ("Pocket Watch", "pocket watches"),
        ("Colt 45", "colt 45"),
    ],
)
async def test_a_whole_name_needs_no_question(club, has, typed):
    ann = await kitted(club, has)
    assert await carried(club) == {has: 1}
    (await ann.do("gear remove", item=typed)).says("1 → 0")


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        *((each, {"Dynamite": 3}) for each in ("Dynamite ×3", "dynamite x 3", "3x Dynamite", "Dynamite (3)")),
        ("2 Lanterns", {"Lantern": 2}),
        ("2 superior sabers", {"Superior Saber": 2}),
        ("Candle ×12", {"Candle": 12}),
        ("Old Betsy (WR 4, Tempo 5) x2", {"Old Betsy (WR 4, Tempo 5)": 2}),
        ("Old Betsy WR 4 Tempo 5", {"Old Betsy WR 4 Tempo 5": 1}),
        *((each, {each: 1}) for each in ("1873 Winchester", "50 ft chain", ".45 Colt", "Box 13", "2x4 plank")),
    ],
)
async def test_a_count_beside_the_name(club, typed, gear):
    await kitted(club, typed)
    assert await carried(club) == gear


@pytest.mark.parametrize(
    ("typed", "answer", "gear"),
    [
        ("45 Colt", "One", {"45 Colt": 1}),
        ("12 Candles", "Candles ×12", {"Candles": 12}),
        ("45 Peacemaker", "Peacemaker ×45", {"Peacemaker": 45}),
        ("revolver", "Dragoon", {"Dragoon": 1}),
        ("shotgun", "Plain gear", {"shotgun": 1}),
    ],
)
async def test_what_could_be_read_two_ways(club, typed, answer, gear):
    question = (await club.ann.do("gear add", item=typed)).asks(typed)
    assert await carried(club) == {}
    await club.ann.press(question, answer)
    assert await carried(club) == gear


async def test_counts_when_buying_and_dropping(club):
    await club.gm.do("gm award", scrip=100)
    (await club.ann.do("gear buy", item="3 Lanterns")).says("Scrip 55", "Lantern 0 → 3")
    (await club.ann.do("gear remove", item="Lantern ×2")).says("Lantern 3 → 1")
    for command in ("gear add", "gear buy", "gear remove"):
        (await club.ann.do(command, item="3 Lanterns", count=2)).refuses("two counts")


@pytest.mark.parametrize(
    ("options", "reading"),
    [
        ({"item": "200 Scrip"}, "Scrip 200 (was 0)"),
        ({"item": "5 XP"}, "XP 5 (was 0)"),
        ({"item": "§50"}, "Scrip 50 (was 0)"),
        ({"item": "scrip: 1,200"}, "Scrip 1200 (was 0)"),
        ({"item": "Scrip", "count": 2000}, "Scrip 2000 (was 0)"),
    ],
)
async def test_money_moves_its_track(club, options, reading):
    assert reading in (await club.ann.do("gear add", **options)).public_text
    assert await carried(club) == {}


async def test_money_is_dropped_and_given_whole_or_not_at_all(club):
    ann = await kitted(club, "30 Scrip", "5 XP")
    (await ann.do("track", what="scrip", change="-50")).refuses("has 30 Scrip", "20 short")
    (await ann.do("track", what="mettle", change="-4")).refuses("1 short")
    (await ann.do("gear remove", item="6 xp")).refuses("1 short")
    (await ann.do("gear give", item="§31", to="Mara")).refuses("1 short")
    (await ann.do("gear give", item="2 XP", to="Mara")).refuses("/gm award")
    for item, cause in [("2 Mettle", "/track"), ("1.50 Scrip", "whole"), ("-5 Scrip", "whole"), ("Scrip", "amount")]:
        (await ann.do("gear add", item=item)).refuses(cause)
    (await ann.do("gear add", item="999,999 Scrip")).refuses("too much")
    given = (await ann.do("gear give", item="20 Scrip", to="Mara")).says("Scrip 10 (was 30)", "Mara · Scrip 20")
    (await club.gm.do("gm undo", entry=given.number)).says("Scrip 30", "Scrip 0")


async def test_talents_advances_and_conditions_need_their_whole_names(club):
    ann = club.ann
    await ann.do("character edit", sheet="Talents: Second Wind\nXP 20")
    await ann.do("track", what="vitality", change="-1")
    (await ann.press((await ann.do("talent", name="second")).asks(), "Second Wind")).says("Mettle 1/3")
    (await ann.press((await ann.do("character advance", buy="ste")).asks(), "Stealth")).says("Stealth 1 → 2")
    (await ann.do("character advance", buy="ball (Rifles)")).asks("“ball”")
    await ann.do("condition add", name="Internal Bleeding")
    assert (await ann.do("condition remove", name="Bleed")).asks().buttons == ["Internal Bleeding", "Cancel"]
    (await ann.press((await ann.do("condition add", name="Light")).asks(), "My own")).says("now Light").lacks("TN")
    (await ann.press((await ann.do("condition add", name="blindness")).asks(), "Blinded")).says("−4 dice")


@pytest.mark.parametrize("mods", ["-1 die on Stealth", "stealth -1 die", "-1 die to all Stealth checks"])
async def test_a_condition_on_one_skill_spares_the_others(club, mods):
    (await club.ann.do("condition add", name="Spurs", mods=mods)).says("−1 die on Stealth")
    (await club.ann.roll("stealth", "555")).says("Spurs")
    (await club.ann.roll("ballistics", "555555")).lacks("Spurs")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"mods": "-2 on Stealth, Ride and Lore"}, "on Stealth, Ride or Lore"),
        ({"mods": "-1 die on QUICK + Ride"}, "on QUICK + Ride"),
        ({"mods": "-1 die on attacks"}, "on attacks"),
        ({"mods": "+1 on ranged attacks, +1 die on ranged attacks"}, "on Ballistics attacks"),
        ({"mods": "-1 on every roll"}, "(−1)"),
        ({"against": "tn +2 against ranged attacks"}, "for shots at them"),
    ],
)
async def test_other_scopes(club, options, shown):
    (await club.ann.do("condition add", name="Hexed", **options)).says(shown)


@pytest.mark.parametrize(
    "mods",
    ["-1 die on climbing", "-1 die on Stelth", "-1 die, -2 on Lore", "-1 on QUICK or Lore", "Stealth", "-1 if mounted"],
)
async def test_a_scope_that_is_not_understood_is_refused(club, mods):
    (await club.ann.do("condition add", name="Hexed", mods=mods)).refuses("rolls")


async def test_the_best_armour_counts_and_a_fixed_figure_says_so(club):
    ann = club.ann
    await ann.do("character edit", sheet="Armor 1, Defense 12, Vitality 11, Scrip 500, XP 15")
    (await ann.do("gear buy", item="Consortium Vest")).says("Armor 2 (was 1)")
    shield = (await ann.do("gear buy", item="Shield")).asks("fixes Defense at 12")
    (await ann.press(shield, "Confirm")).says("Scrip 70", "fixes Defense at 12")
    (await ann.do("character advance", buy="IRON")).asks("fixes Vitality at 11")


async def test_a_second_gm_is_asked_before_the_same_xp_is_paid_again(club):
    other = club.join("other", club.guild.create_role("Second", permissions=discord.Permissions(manage_guild=True)))
    recap = await club.gm.do("gm recap")
    lists = [await each.press(recap, "Award XP") for each in (club.gm, other)]
    for each, checklist in zip((club.gm, other), lists, strict=True):
        await each.press(checklist, checklist.buttons[0])
    first = await club.gm.press(lists[0], "Award")
    question = (await other.press(lists[1], "Award")).asks("Another GM gave Caleb and Mara", f"#{first.number}")
    assert (await club.gm.do("log")).text.count("Award") == 1
    await other.press(question, "Confirm")
    (await other.press(lists[1], "Award")).refuses("done already")
    await club.gm.do("gm session")
    assert (await club.gm.do("gm award", xp=1)).public


async def test_marked_man_is_paid_for_once_in_a_scene(club):
    await club.ann.do("character edit", sheet="Talents: Marked Man")
    (await club.ann.do("talent", name="Marked Man")).says("Mettle 2/3")
    await club.ann.do("talent", name="Marked Man")
    (await club.ann.sheet()).says("Mettle 2/3")
    await club.gm.do("scene end")
    (await club.ann.do("talent", name="Marked Man")).says("Mettle 1/3")


async def test_a_camp_that_changes_nothing_claims_no_change(club):
    await club.ann.do("track", what="strain", change="+3")
    await club.gm.do("gm rest", kind="camp", character="Caleb")
    (await club.gm.do("gm rest", kind="camp", character="Caleb")).lacks("(was 0)")


async def test_apps_fix_refuses_what_is_no_roll_before_its_form_opens(club):
    (await club.gm.apps("Fix", await club.ann.do("gear add", item="Rope"))).refuses("no roll")
    (await club.gm.apps("Fix", await club.ann.do("party", public=True))).refuses("no card from the log")


async def test_a_last_rolls_note_and_cover_do_not_follow_to_another_check(club):
    ann = club.ann
    await ann.roll("ballistics", "555555", mods="hard cover, +1", note="the lantern")
    panel = await ann.do("roll")
    (await ann.pick(panel, "#")).says("the lantern", "Hard Cover (")
    await ann.pick(panel, "Hard (")
    (await ann.pick(panel, "Awareness")).lacks("Note", "Modifiers:")
    (await ann.press(panel, "Roll", "5555")).says("10 vs TN 15").lacks("the lantern", "Cover")


async def test_cover_that_was_picked_for_a_shot_goes_with_it_and_a_typed_note_stays(club):
    ann = club.ann
    panel = await ann.do("roll", note="the lantern")
    await ann.press(await ann.pick(panel, "Ballistics"), "More")
    for label in ("Hard Cover", "Assist"):
        await ann.pick(panel, label)
    await ann.pick(await ann.press(panel, "Back"), "Awareness")
    (await ann.press(panel, "Roll", "55555")).says("the lantern", "Assist").lacks("Cover")
