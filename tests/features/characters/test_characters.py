import json

import pytest

from tests.support.club import raw_text
from tests.support.script import CALEB


async def test_the_form_keeps_what_was_typed(empty_club):
    ann, typed = empty_club.ann, "IRON 2\nSailing 2\nScar: a ```fence``` and *stars*"
    refused = (await ann.fill(await ann.do("character create", name="Doc: M.D."), sheet=typed)).refuses(
        "Line 2", "Sailing 2"
    )
    await empty_club.restart()
    form = await ann.press(refused, "Fix it")
    assert form.result.modal["components"][0]["component"]["value"] == typed
    made = await ann.fill(form, sheet=typed.replace("Sailing", "Ride"))
    made.says("Left out, so set to 1: GRIT, QUICK, SAVVY, SWAY and ECHO")
    assert "Doc: M.D." in made.public_text and "Ride 2" in made.public_text and "fence" not in made.public_text
    (await ann.sheet()).says("a ```fence``` and *stars*")


async def test_an_edit_is_posted_with_before_and_after(club):
    form = await club.ann.do("character edit")
    text = form.result.modal["components"][0]["component"]["value"]
    edited = await club.ann.fill(
        form, sheet=text.replace("QUICK 3", "QUICK 4").replace(", Stealth 1", "") + "\nSecret: Gold"
    )
    assert "QUICK 3 → 4" in edited.public_text and "Stealth 1 → 0" in edited.public_text
    assert "Gold" not in edited.public_text
    (await club.bob.sheet("Caleb")).says("QUICK 4").lacks("Gold")
    assert not (await club.ann.do("sheet", public=True)).lacks("Gold").private


async def test_deleting_asks_first(club):
    (await club.bob.do("character delete", character="Caleb")).refuses("another player")
    (await club.ann.press(await club.ann.do("character delete"), "Cancel")).says("Nothing changed")
    asked = await club.ann.do("character delete")
    await club.restart()
    assert "Caleb" in (await club.ann.press(asked, "Confirm")).public_text
    (await club.ann.sheet()).refuses("no character")


async def test_use_and_list(club):
    for number in range(21):
        await club.gm.do("character create", name=f"Thug {number:02}", sheet="Pool 4", npc=True)
    (await club.ann.do("character list")).says("Caleb", "Mara").lacks("Thug")
    (await club.gm.press(await club.gm.do("character list"), "Next")).says("Thug 20")
    (await club.gm.do("character use", character="Thug 07")).says("Thug 07")
    (await club.gm.roll("ballistics", "7765")).says("Thug 07")


async def test_an_npc_keeps_its_ranks_and_tracks_to_itself(club):
    assert (await club.gm.do("character create", name="Crowe", sheet=CALEB, npc=True)).private
    assert (await club.gm.do("track", what="erosion", change="=3", character="Crowe")).says("Erosion 3/7").private
    card = await club.gm.roll("awareness", "77 1", character="Crowe", bleed=1)
    card.says("Crowe · Awareness", "The Flicker", "Tension 1/6").lacks("SAVVY", "Strain", "Erosion")
    (await club.ann.sheet("Crowe")).refuses("Only a GM")


async def test_a_gm_role_and_acting_for_a_player(club):
    role = club.guild.create_role("Marshal")
    marshal = club.join("marshal", role)
    (await marshal.do("tension add")).refuses("Only a GM")
    await club.gm.do("gm setup", role=role, edition="short")
    (await marshal.do("gm setup", role=role)).refuses("Manage Server")
    (await club.gm.do("gm setup")).says("short", str(role.id))
    (await marshal.roll("2", "88", character="Caleb", tn="17")).says("by the GM", "Failure · near miss · Critical")


async def test_users_text_stays_text(club):
    await club.ann.do("character create", name="*Doc* @everyone", sheet="IRON 2")
    note = f"`code` [link](http://example.com) <@{club.bob.id}> ||spoiler||"
    card = (await club.ann.roll("2", "55", note=note)).says("*Doc* @everyone", note)
    assert r"\*Doc\* \@everyone" in raw_text(card.messages[0]) and r"\[link\](http\://" in raw_text(card.messages[0])
    assert not card.messages[0].message.mentions and not card.messages[0].message.mention_everyone


async def test_the_largest_cards_fit(club):
    pillars = "\n".join(f'{pillar}: "{"*" * 300}"' for pillar in ("Scar", "Root", "Drive", "Anchor", "Secret"))
    await club.ann.do("character create", name="_" * 60, sheet=f"{CALEB}\n{pillars}")
    for number in range(10):
        await club.ann.do("condition add", name=f"{'*' * 59}{number}", mods="+1," * 25)
    (await club.ann.sheet()).says("Vitality 10/10")
    card = await club.ann.roll("40", "8" * 40 + "8888888882" * 40, desperation=True, note="*" * 300)
    card.says("Critical", "vs TN 13", "Roll bonuses capped at +10", "Mettle 1/3")
    assert len(json.dumps(card.messages[0].components)) > 3000


@pytest.mark.slow
async def test_a_full_server_still_fits_every_card(empty_club):
    club, gm = empty_club, empty_club.gm
    for player in range(20):
        rows = "Name,IRON\n" + "".join(f"{'*' * 54}{player:03}{n:03},2\n" for n in range(25))
        await club.join(f"player{player}").upload("character import", "a.csv", rows.encode())
    (await club.ann.do("character create", name="One more", sheet="IRON 2")).refuses("500")
    assert "1 of 25" in (await gm.do("character list")).text and len(await gm.suggestions("roll", "character")) == 25
    (await gm.do("condition add", name="Shiver", character="party")).says("more", "#21")
    (await gm.do("gm ask", check="lore")).says("Waiting on", "#22")
    (await gm.do("party")).says("1 of 63")
    (await gm.do("log")).says("#21")
    (await gm.do("gm undo", entry=21)).says("no longer Shiver", "#23")
