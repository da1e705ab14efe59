"""Imports, erasure and people leaving never strand the rest of the table."""

import shutil

import pytest

from tests.support.club import Seen


async def dig(club, **options):
    return await club.gm.do("gm extended", name="Dig", threshold=2, limit=3, check="2", tn="9", **options)


async def test_show_brings_back_every_open_card_after_an_import(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    check, request = await dig(club), await gm.do("gm ask", check="2")
    contest = await ann.do("contest", "55", opponent="Mara", check="2", against="2")
    near_miss = await ann.roll("2", "66")
    await gm.pick(await gm.press(near_miss, "Offer"), "Time")
    critical = await bob.roll("2", "88")
    numbers = [each.number for each in (check, request, contest, near_miss, critical)]
    backup = await (await gm.do("gm export")).download()
    await gm.press(await gm.do("gm erase"), "Confirm")
    await gm.upload("gm import", *backup)

    listed = (await ann.do("show")).says(*(f"#{number}" for number in numbers))
    assert listed.private
    check, request, contest, near_miss, critical = [await ann.do("show", entry=number) for number in numbers]
    (await ann.press(near_miss, "Accept")).says("accepts the cost")
    (await bob.press(critical, "Narrative")).says("Narrative advantage")
    (await bob.press(contest, "Roll", "66")).says("Mara wins by 2")
    await gm.press(request, "Close")
    await ann.press(check, "Roll", "55")
    (await bob.press(await bob.pick(await bob.do("show"), f"#{numbers[0]}"), "Roll", "55")).says("Complete")
    assert not check.says("Complete").buttons
    (await gm.do("party")).lacks("Waiting")


async def test_show_keeps_secrets_and_fights_where_they_are(club):
    secret = await club.ann.roll("2", "55", secret=True)
    unseen = await club.gm.roll("2", "55", secret=True)
    for number in (secret.number, unseen.number, 1, 999, -1):
        (await club.bob.do("show", entry=number)).refuses("no card")
    assert (await club.ann.do("show", entry=secret.number)).says("10 vs TN 13").private
    fight = await club.gm.do("count start")
    (await club.ann.at(club.thread()).do("show", entry=fight.number)).refuses("another channel")


async def test_a_gm_by_role_who_erases_can_still_import(club):
    role = club.guild.create_role("Storyteller")
    deputy = club.join("deputy", role)
    await club.gm.do("gm setup", role=role)
    backup = await (await deputy.do("gm export")).download()
    await deputy.press(await deputy.do("gm erase"), "Confirm")
    (await deputy.upload("gm import", *backup)).says("Restored 2 characters")


async def test_a_stale_confirm_asks_again(empty_club):
    club = empty_club
    asked = await club.gm.do("gm erase")
    await club.seated()
    again = (await club.gm.press(asked, "Confirm")).says("Play has gone on", "2 characters")
    backup = await (await club.gm.do("gm export")).download()
    importing = await club.gm.upload("gm import", *backup)
    await club.gm.do("tension add")
    (await club.gm.press(importing, "Confirm")).says("3 log entries")
    await club.tension("1/6")
    (await club.gm.press(await club.gm.press(again, "Confirm"), "Confirm")).says("Erased")


async def delete(person):
    return await person.press(await person.do("character delete"), "Confirm")


async def test_a_check_moves_on_without_a_deleted_character(club):
    check = await dig(club)
    await club.ann.press(check, "Roll", "33")
    (await delete(club.bob)).says("Interval 2/3")
    await club.gm.press(check, "End interval")
    check.says("Interval 3/3")
    await delete(club.ann)
    assert check.says("have left").buttons == ["Close"]
    await club.gm.do("gm undo")
    (await club.ann.press(check, "Roll", "33")).says("Out of time")


async def test_a_request_and_an_attack_stop_waiting_on_a_deleted_character(club):
    request = await club.gm.do("gm ask", check="2")
    await club.ann.press(request, "Roll", "77")
    attack = await club.ann.do("attack", target="Mara", weapon="saber")
    await delete(club.bob)
    assert (request.buttons, attack.buttons) == (["Close"], [])
    (await club.gm.do("party")).lacks("Waiting")
    await club.gm.do("gm undo")
    (await club.gm.do("party")).says("Roll requested", "A Reaction")


async def test_results_and_the_pools_history_outlive_a_player(club):
    check = await dig(club)
    await club.ann.press(check, "Roll", "55")
    await club.bob.press(check, "Roll", "55")
    flicker = await club.ann.roll("2", "551", bleed=1, note="My own words")
    alone = await club.ann.roll("2", "55")
    left = await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    assert "Caleb has left the table" in left.public_text
    check.says("Complete", "Progress 2/2").lacks("Caleb")
    assert flicker.lacks("Caleb", "My own words").buttons == alone.says("has left").buttons == []
    (await club.gm.do("log", tension=True)).says("Someone", "Tension 1/6").lacks("Caleb", "My own words", "Strain")
    (await club.gm.do("gm undo", entry=flicker.number)).says("Tension 0/6")


async def test_the_count_moves_on_from_a_forgotten_player(club):
    fight = await club.gm.do("count start")
    await club.ann.press(fight, "Join", "88222")
    await club.bob.press(fight, "Join", "622")
    await club.ann.do("count act", action="wait")
    (await club.ann.press(await club.ann.do("forget-me"), "Confirm")).says("Mara acts now")
    club.count.lacks("Caleb")


async def test_a_card_newer_than_a_restored_backup_is_refused(club, tmp_path):
    await club.restart()
    shutil.copy(club.path, tmp_path / "backup")
    lost = await club.ann.roll("2", "55")
    await club.game.close()
    shutil.copy(tmp_path / "backup", club.path)
    await club.env.restart_bot(await club.new_bot())
    newer = await club.ann.roll("3", "666")
    assert newer.number == lost.number
    (await club.ann.press(lost, "Again")).refuses("restored backup")
    (await club.ann.pick(await club.ann.press(newer, "Push"), "6", "8")).says("Success")
    Seen(club, None, lost.messages).says("10 vs TN 13")


async def test_a_campaign_saved_again_in_a_code_page_is_shown_first(club):
    await club.ann.do("character create", name="José", sheet="IRON 2")
    name, data = await (await club.gm.do("gm export")).download()
    (far_gm,) = club.elsewhere(club.gm)
    asked = (await far_gm.upload("gm import", name, data.decode().encode("cp1252"))).says("not UTF-8", "José")
    (await far_gm.sheet("José")).refuses("no character")
    await far_gm.press(asked, "Confirm")
    (await far_gm.sheet("José")).says("IRON 2")


@pytest.mark.parametrize("leave", ["character delete", "forget-me"])
async def test_a_hit_on_someone_who_left_offers_no_intercept(club, leave):
    await club.gm.do("character create", name="Crowe", sheet="Pool 2, Weapon: Peacemaker", npc=True)
    hit = await club.bob.press(await club.gm.do("attack", target="Mara", character="Crowe"), "Take it", "65")
    assert any("Intercept" in label for label in hit.buttons)
    await club.bob.press(await club.bob.do(leave), "Confirm")
    assert not any("Intercept" in label for label in hit.buttons)


async def test_erasing_counts_only_the_entries_that_are_left(club):
    await club.ann.roll("2", "65")
    await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    asked = (await club.gm.do("gm erase")).says("1 character and 1 log entry")
    (await club.gm.press(asked, "Confirm")).says("Erased")
