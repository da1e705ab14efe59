import json

import pytest

from engine.actions.foes import encounter_actions
from engine.records.campaign import Actor
from tests.support.fighting import BANDIT, line_up, set_vitality

AMBUSH = "3 Consortium Enforcer, Kid Jessup"


@pytest.fixture
async def gm(club):
    club.game.roller = lambda count, sides: [min(6, sides)] * count
    await club.gm.do("character create", name="Kid Jessup", sheet=BANDIT, npc=True)
    return club.gm


async def save(gm, foes=AMBUSH, name="Ambush"):
    return await gm.do("encounter save", name=name, foes=foes)


async def test_saving_and_listing_show_the_budget_against_the_party(gm):
    bands = "For a party of 2:\n-# Easy 2–3 · Standard 4–5\n-# Hard 6–8 · Deadly 9+"
    assert (await save(gm)).says("3 Consortium Enforcer\nKid Jessup", "Budget 5 · Standard", bands).private
    await gm.do("npc add", name="Old Craine", foe="Rail Baron Thaddeus Craine")
    await save(gm, "2 Old Craine", "Board meeting")
    listed = (await gm.do("encounter list")).says(AMBUSH, "Budget 5 · Standard", "Budget 10 · Deadly", bands)
    assert listed.private
    assert (await gm.pick(listed, "Board")).says("2 Old Craine").buttons == ["Start", "Start hidden", "Rehearse"]


async def test_a_gm_can_prepare_before_there_is_a_party(empty_club):
    gm = empty_club.gm
    (await gm.do("encounter list")).says("No encounter is saved yet")
    assert "Rehearse" not in (await save(gm, "Hollow Man")).says("no party yet").buttons
    (await gm.do("encounter rehearse", name="Ambush")).refuses("There is no party yet")


async def test_players_learn_nothing_of_it(club, gm):
    entry = (await save(gm)).number
    for command, options in (("save", {"foes": "Ashborn"}), ("start", {}), ("rehearse", {}), ("delete", {})):
        (await club.ann.do(f"encounter {command}", name="Ambush", **options)).refuses("Only a GM")
    (await club.ann.do("encounter list")).refuses("Only a GM")
    assert await club.ann.suggestions("encounter start", "name") == []
    assert await club.ann.suggestions("encounter save", "foes") == []
    (await club.ann.do("show", entry=entry)).refuses("no card")
    for command in ("log", "party", "show"):
        (await club.ann.do(command)).lacks("Ambush", "Encounter")
    (await gm.do("log")).says("Encounter saved", "Ambush")
    assert (await gm.do("gm undo")).private
    (await gm.do("encounter list")).says("No encounter")


async def test_autocomplete(gm):
    await save(gm)
    assert await gm.suggestions("encounter rehearse", "name", "amb") == ["Ambush"]
    assert await gm.suggestions("encounter save", "foes", "Ashborn x2, 2 kid") == ["Ashborn x2, 2 Kid Jessup"]


@pytest.mark.parametrize(
    ("name", "foes", "words"),
    [
        ("AMBUSH", "Ashborn", "already an encounter called Ambush"),
        (" ", "Ashborn", "needs a name"),
        ("x" * 61, "Ashborn", "60 characters"),
        ("New", "2 Ashbron", "Did you mean Ashborn?"),
        ("New", "Caleb", "no foe called “Caleb”"),
        ("New", "20 Ashborn, 11 Hollow Men", "31 foes, and a fight holds 30"),
    ],
)
async def test_bad_input_saves_nothing(gm, name, foes, words):
    await save(gm)
    before = (await gm.do("log")).text
    (await save(gm, foes, name)).refuses(words)
    assert (await gm.do("log")).text == before


async def test_a_hundred_are_kept_and_paged(club, gm):
    def fill(table):
        for number in range(100):
            encounter_actions.save(
                table, f"{'*' * 55} {number:02}", "Consortium Enforcer, Rail Baron, Grand Inquisitor, Khan"
            )

    await club.game.act(Actor(guild_id=club.guild.id, user_id=gm.id, manages_server=True), fill)
    (await save(gm)).refuses("100 encounters")
    listed = (await gm.do("encounter list")).says("* 00", "* 07\n-# Budget", "1 of 13").lacks("* 08")
    (await gm.press(listed, "Next")).says("* 08", "2 of 13").lacks("* 07")


async def test_starting_opens_the_count_and_one_undo_takes_it_back(club, gm):
    await save(gm)
    started = await gm.do("encounter start", name="ambush")
    assert started.result.response.ephemeral and len(started.public) == 1
    assert "Ambush" not in started.public_text
    assert "Join" in club.count.says("Consortium Enforcer 1", "Consortium Enforcer 3", "Kid Jessup").buttons
    await club.tension("1/6")
    await gm.do("gm undo")
    await club.tension("0/6")
    (await gm.do("count show")).refuses("No Count")
    (await gm.do("character list")).says("Kid Jessup").lacks("Enforcer")
    await gm.do("encounter start", name="Ambush")
    await club.ann.press(club.count, "Join")
    await gm.press(club.count, "Begin")
    assert club.count.acting[0] == "Caleb"


async def test_reinforcements_join_the_running_count(club, gm):
    await line_up(club, ("Caleb", 0), ("Bandit", 5))
    await save(gm, "12 Ashborn")
    started = await gm.do("encounter start", name="Ambush")
    assert started.result.response.ephemeral and "Ashborn 12" in started.public_text
    club.count.says("Ashborn 12")
    await club.tension("1/6")
    await gm.do("encounter start", name="Ambush")
    (await gm.do("encounter start", name="Ambush")).refuses("12 foes", "room for 4 more")
    await gm.do("gm undo")
    club.count.says("Ashborn 12").lacks("Ashborn 13")


async def test_an_ambush_is_hidden_and_a_second_tap_adds_nobody(club, gm):
    card = await save(gm)
    started = await gm.press(card, "Start hidden")
    started.says("Initiative · hidden", "Kid Jessup")
    club.count.says("The Count").lacks("Enforcer", "Jessup")
    assert "Enforcer" not in started.public_text
    (await gm.press_late(card, "Start hidden")).refuses("done already")
    (await club.ann.do("log")).lacks("Enforcer", "Jessup")
    (await gm.do("gm undo")).says("The Count starts").lacks("rolls", "Enforcer", "Jessup")


async def test_a_copy_left_from_a_fight_does_not_stand_in_for_its_foe(club, gm):
    await save(gm, "Ashborn")
    await gm.do("encounter start", name="Ambush")
    await set_vitality(club, "Ashborn", -3)
    await gm.do("count end")
    await gm.do("encounter start", name="Ambush")
    club.count.says("Tick 4 · Ashborn").lacks("Dead")


@pytest.mark.parametrize("fate", ["renamed", "deleted", "dead"])
async def test_an_npc_who_is_gone_holds_it_up_until_that_is_put_right(club, gm, fate):
    await save(gm)
    if fate == "renamed":
        await gm.do("character edit", character="Kid Jessup", sheet="Name: Old Jessup")
    elif fate == "deleted":
        await gm.press(await gm.do("character delete", character="Kid Jessup"), "Confirm")
    else:
        await set_vitality(club, "Kid Jessup", -3)
    words = "Kid Jessup is dead" if fate == "dead" else "Kid Jessup is no longer the name of an NPC"
    for command in ("start", "rehearse"):
        (await gm.do(f"encounter {command}", name="Ambush")).refuses(words)
    assert (await gm.pick((await gm.do("encounter list")).says(words), "Ambush")).buttons == []
    await club.tension("0/6")
    await gm.do("gm undo")
    await gm.do("encounter start", name="Ambush")
    club.count.says("Kid Jessup")


async def test_an_npc_in_another_fight_stops_the_whole_start(club, gm):
    await save(gm)
    await gm.do("encounter start", name="Ambush")
    aside = gm.at(club.thread())
    (await aside.do("encounter start", name="Ambush")).refuses("Kid Jessup is already in another Count")
    (await aside.do("count show")).refuses("No Count")


async def test_deleting_asks_first_and_an_undo_may_bring_back_a_name_in_use(gm):
    old = await save(gm)
    asked = await gm.do("encounter delete", name="Ambush")
    (await gm.do("encounter list")).says("Ambush")
    deletion = (await gm.press(asked, "Confirm")).says("Ambush is deleted").number
    (await gm.press(old, "Start")).refuses("has been deleted")
    await save(gm, "Ashborn")
    assert (await gm.do("gm undo", entry=deletion)).private
    older = f"Ambush (#{old.number})"
    assert await gm.suggestions("encounter delete", "name") == ["Ambush", older]
    await gm.press(await gm.do("encounter delete", name=older), "Confirm")
    (await gm.do("encounter list")).says("Ashborn").lacks("Jessup")


@pytest.mark.parametrize("log", [True, False])
async def test_an_export_keeps_them(club, gm, log):
    await save(gm)
    await save(gm, "Ashborn", "Dropped")
    await gm.press(await gm.do("encounter delete", name="Dropped"), "Confirm")
    name, data = await (await gm.do("gm export", log=log)).download()
    assert log or [each["note"] for each in json.loads(data)["log"]] == ["Ambush"]
    (there,) = club.elsewhere(gm)
    await there.upload("gm import", name, data)
    (await there.do("encounter list")).says("Ambush", AMBUSH).lacks("Dropped")
    assert "Kid Jessup" in (await there.do("encounter start", name="Ambush")).public_text


@pytest.mark.slow
async def test_a_rehearsal_is_private_and_changes_nothing(club, gm):
    await gm.do("character edit", character="Caleb", sheet="Defense 60\nWeapon: Cannon (WR 19, Tempo 4)")
    await gm.do("character edit", character="Kid Jessup", sheet="Defense 1")
    await set_vitality(club, "Mara", -2)
    card = await save(gm, "Kid Jessup")
    before = await (await gm.do("gm export")).download()
    club.game.roller = club.dice  # which has no faces to give
    rehearsed = await gm.press(card, "Rehearse")
    rehearsed.says("The party wins 100%", "Someone is Downed 0%", "Caleb 0%", "Mara is Downed already")
    rehearsed.says("20 fights", "±21.9 points", "Usual length", "Tension gained", "Tactics")
    assert rehearsed.private and (await rehearsed.download())[1].startswith(b"\x89PNG")
    assert await (await gm.do("gm export")).download() == before


async def test_a_rehearsal_needs_room_for_the_party(gm):
    (await save(gm, "29 Ashborn")).says("31 fighters")
    (await gm.do("encounter rehearse", name="Ambush")).refuses("31 fighters, and a fight holds 30")


async def test_the_downed_cannot_be_started_or_rehearsed(club, gm):
    (await save(gm)).says("No tier, so 2 points each: Kid Jessup")
    await set_vitality(club, "Kid Jessup", 0)
    (await gm.do("encounter start", name="Ambush")).refuses("Kid Jessup is Downed")
    await set_vitality(club, "Kid Jessup", 3)
    for name in ("Caleb", "Mara"):
        await set_vitality(club, name, 0)
    (await gm.do("encounter rehearse", name="Ambush")).refuses("The whole party is Downed")


async def test_the_party_keeps_its_places_and_a_cast_is_the_party(gm):
    assert not (await save(gm, "29 Consortium Enforcer")).says("31 fighters").buttons
    (await gm.do("encounter start", name="Ambush")).refuses("room for 28", "party needs its places")
    await gm.do("scene start", who="Caleb, Kid Jessup")
    assert "Start" in (await gm.pick(await gm.do("encounter list"), "Ambush")).says("For a party of 1").buttons


async def test_undoing_reinforcements_names_each_who_goes(gm):
    await save(gm, "2 Consortium Enforcer")
    await gm.do("count start")
    await gm.do("encounter start", name="Ambush", hidden=True)
    (await gm.do("gm undo")).says(*(f"(hidden {each}) · leaves the table" for each in (1, 2)))
