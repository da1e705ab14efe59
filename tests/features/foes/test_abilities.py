"""A foe's abilities as its GM meets them, and as players do not."""

import pytest

from engine.content.abilities import ABILITIES
from engine.content.foes import FOES
from engine.rules.sheets.sheet import Sheet
from engine.text.sheets import parse_sheet
from tests.support.effort import sample
from tests.support.standin import walk


async def its_turn(club, foe):
    club.game.roller = lambda dice, sides: [min(6, sides)] * dice
    await club.gm.do("count start")
    await club.gm.do("count add", npc=foe, mods="+9")
    await club.ann.do("count join")
    await club.gm.press(club.count, "Begin")
    return club.count


async def test_the_sheet_says_what_it_is_and_what_each_ability_does(club):
    for card in (await club.gm.do("npc add", name="Stormcaller"), await club.gm.sheet("Stormcaller")):
        card.says(
            "NPC · Boss · Veil-Born", "Speed 16", "Static Burst · Tempo 6", "TN 13", "Left to the GM: whether melee"
        )
        assert card.private and "Abilities" in card.buttons


@pytest.mark.parametrize("name", sample(sorted(FOES, key=lambda each: -len(FOES[each].ranks)), every=12))
async def test_every_ability_is_on_the_sheet_even_beside_the_longest_notes(club, name):
    (await club.gm.do("npc add", name=name)).says(*FOES[name].ranks)
    (await club.gm.do("character edit", character=name, sheet="Notes: " + "word " * 399)).lacks("⚠️")
    (await club.gm.sheet(name)).says(*FOES[name].ranks, "word word")


async def test_on_its_turn_the_gm_has_a_button_for_each_and_the_reminders(club):
    card = await its_turn(club, "Stormcaller")
    card.lacks("Static Burst", "Flying")
    (await club.ann.press(card, "Abilities")).refuses().lacks("Static Burst")
    own = (await club.gm.press(card, "Abilities")).says("Left to you", "Flying: whether melee can reach it")
    assert own.private and "Static Burst" in own.buttons and "Flying" not in own.buttons
    await club.restart()
    used = await club.gm.pick(await club.gm.press(own, "Static Burst"), "Caleb")
    assert "Stormcaller uses Static Burst on Caleb" in used.public_text
    (await club.ann.sheet()).says("Vitality 7/10")


async def test_a_button_for_an_ability_that_it_has_lost(club):
    own = await club.gm.press(await its_turn(club, "Stormcaller"), "Abilities")
    await club.gm.do("character edit", character="Stormcaller", sheet="Talents: none")
    (await club.gm.press(own, "Static Burst")).refuses("no longer has that ability")


async def test_an_npc_with_none_has_the_button_too(club):
    await club.gm.do("character create", name="Thug", npc=True, sheet="Pool 3")
    (await club.gm.press(await its_turn(club, "Thug"), "Abilities")).says("Thug has no abilities", "/character edit")


async def test_a_roll_that_an_ability_bears_on_reminds_the_gm(club):
    await its_turn(club, "Stormcaller")
    panel = await club.ann.do("attack")
    panel.lacks("Flying")
    hit = await club.gm.do("attack", character="Caleb", target="Stormcaller", weapon="saber", mods="+9")
    hit.says("Left to the GM: whether melee can reach it", "(Flying)")


@pytest.mark.parametrize("name", ABILITIES)
def test_an_ability_is_typed_in_any_case_with_no_quotes(name):
    assert parse_sheet(f"Pool 3\nTalents: {name.lower()}, Dead Eye").laid_over(Sheet()).talents.keys() == {
        name,
        "Dead Eye",
    }


async def test_a_gm_gives_one_to_any_npc_by_name(club):
    made = await club.gm.do("character create", name="Kite", npc=True, sheet="Pool 4, Talents: static burst, Flyng")
    made.says("Static Burst · Tempo 6", "Flyng · Yours to play")
    (await club.gm.do("talent", name="Static Burst", character="Kite", target="Caleb")).says("takes 3 damage")


async def test_they_survive_the_edit_form_and_each_kind_of_file(club):
    await club.gm.do("npc add", name="Rhun", foe="Elder Rhun")
    before = (await club.gm.sheet("Rhun")).says("The Rewind", "Seasoned Caster").text
    form = await club.gm.do("character edit", character="Rhun")
    shown = {
        part["custom_id"]: part.get("value", "")
        for part in walk(form.result.modal["components"])
        if "custom_id" in part
    }
    (await club.gm.fill(form, **shown | {"sheet": shown["sheet"].replace("Defense 12", "Defense 13")})).lacks("⚠️", "❓")
    after = before.replace("Defense 12", "Defense 13")
    assert (await club.gm.sheet("Rhun")).text == after
    for out, back, options in (
        ("character export", "character import", {"character": "Rhun"}),
        ("gm export", "gm import", {}),
    ):
        (there,) = club.elsewhere(club.gm)
        read = await there.upload(back, *await (await club.gm.do(out, **options)).download())
        if "Confirm" in read.buttons:
            await there.press(read, "Confirm")
        assert (await there.sheet("Rhun")).text == after


async def test_a_player_cannot_get_one_or_learn_of_one(club):
    ann = club.ann
    await club.gm.do("track", what="xp", change="+30", character="Caleb")
    for typed in ("Static Burst", "static-burst"):
        (await ann.do("character edit", sheet=f"Talents: {typed}")).refuses("only a GM can give")
        (await ann.do("character create", name="Sly", sheet=f"Talents: {typed}")).refuses("only a GM can give")
        (await ann.do("character advance", buy=typed)).refuses()
        (await ann.do("lookup", name=typed)).refuses("no entry")
    for command, options in (
        ("character advance", {"buy": "Static Burts"}),
        ("lookup", {"name": "Static Burts"}),
        ("talent", {"name": "Static Burts"}),
        ("roll", {"check": "lore", "mods": "Static Burts"}),
        ("character edit", {"sheet": "Talents: Static Burts"}),
    ):
        (await ann.do(command, **options)).lacks("Static Burst")
    for command, option in (("character advance", "buy"), ("lookup", "name"), ("roll", "mods"), ("attack", "mods")):
        assert "Static Burst" not in str(await ann.suggestions(command, option, "static"))


async def test_the_gm_looks_up_a_foe_and_an_ability(club):
    foe = await club.gm.do("lookup", name="stormcaller")
    foe.says("Foe (Boss) · Veil-Born", "Speed 16", "Thunder-Lance (WR 5, Tempo 5)", "Static Burst: Tempo 6")
    ability = await club.gm.pick(foe, "Static Burst")
    ability.says("Ability", "Tempo 6", "TN 13", "Stormcaller has it", "Chapter 10", "not for the whole table")
    (await club.gm.do("lookup", name="Elder Rhun")).says("ECHO 5", "It casts Glimpse", "The Rewind")
