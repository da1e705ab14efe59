"""What a chronicle tells, and how it is bound."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from engine.actions.advancement import advancing
from engine.actions.attacks import attack_actions
from engine.actions.by_post import speaking
from engine.actions.campaign import campaign_data, tension
from engine.actions.characters import characters, memories, portraits
from engine.actions.chronicle import fight_accounts
from engine.actions.effects import track_actions
from engine.actions.fights import count
from engine.actions.foes import encounter_actions
from engine.actions.group_rolls import answering, contests, extended, requests
from engine.actions.journal import playing, writing
from engine.actions.journal.writing import Draft
from engine.actions.rolls import rerolls
from engine.actions.rolls.declaring import RollInput
from engine.actions.scenes import rests, scene_actions
from engine.actions.undo import undoing
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from tests.support import random_play
from tests.support.campaign_files import read_campaign
from tests.support.chronicles import Page, chronicle_of, files_of
from tests.support.effort import effort
from tests.support.pictures import PORTRAITS
from tests.support.same_dice import play_for_real, seeded
from tests.support.talents import give
from tests.support.world import ANN, BOB, GM, World


class Elsewhere(World):
    """The same campaign, in a second channel."""

    def __init__(self, world):
        vars(self).update(vars(world))

    def actor(self, user):
        return replace(super().actor(user), channel_id=8)


async def test_sessions_hold_scenes_and_scenes_played_side_by_side_are_told_apart(world):
    aside = Elsewhere(world)
    await world.act(GM, rests.start_session)
    await world.act(GM, scene_actions.start, "The depot", "Caleb")
    await aside.act(GM, scene_actions.start, "The chapel", "Mara")
    for place, user, text in ((world, GM, "Dusk."), (aside, BOB, "Amen."), (world, ANN, "All\naboard.")):
        await place.act(user, speaking.say, text)
    world.clock.now += 7 * 86400
    await world.act(GM, rests.start_session)
    await aside.act(BOB, speaking.say, "Still here.")
    page = await chronicle_of(world)
    assert page.all("main > header :is(h2, h3), .told, .said p") == [
        *("Prologue", "Session 1", "The depot", "Dusk.", "All aboard.", "The chapel", "Amen."),
        *("Session 2", "The chapel continued", "Still here.", "The party"),
    ]
    assert page.says("Caleb joined the party", "15 – 22 January 2027").all("h1") == ["Perdition"]
    targets = [page.soup.select_one(link["href"]) for link in page.soup.select("nav a")]
    assert len(targets) == 9 and all(targets)


async def test_a_roll_is_told_if_it_has_a_note_was_called_for_or_left_a_mark(world):
    await world.roll(ANN, "awareness", "7622")
    await world.roll(ANN, "awareness", "7532", note="the tracks")
    await world.roll(ANN, "melee", "8822")
    await world.roll(ANN, "stealth", "2111")
    asked = await world.act(GM, requests.ask, "insight", who="Mara", note="Is he lying?", tn="9")
    await world.act(BOB, answering.roll_on, answering.Attempt(asked.entry.number), dice="54222")
    assert (await chronicle_of(world)).all(".roll") == [
        "Caleb · Awareness the tracks 7 5 3 2 12 vs TN 13 Failure",
        "Caleb · Melee 8 8 2 2 16 vs TN 13 Critical",
        "Caleb · Stealth 2 1 1 1 3 vs TN 13 Fumble",
        "Mara · Insight Is he lying? 5 4 2 2 2 9 vs TN 9 Success",
    ]


async def test_what_was_undone_is_left_out_and_a_pushed_roll_is_told_once_as_it_ended(world):
    rolled = await world.roll(ANN, "awareness", "7532", note="the tracks")
    await world.act(ANN, rerolls.push, rolled.entry.number, 3, dice="8")
    said = await world.act(BOB, speaking.say, "Forget I said it")
    await world.act(GM, undoing.undo, said.report.entry.number)
    page = (await chronicle_of(world)).lacks("Forget I said it")
    assert page.all(".roll") == ["Caleb · Awareness the tracks 8 7 5 3 15 vs TN 13 Success"]
    (await chronicle_of(world, GM, full=True)).lacks("Forget I said it")
    await world.act(GM, undoing.redo, await world.look(GM, lambda table: table.campaign.last_entry))
    assert (await chronicle_of(world)).all(".said p") == ["Forget I said it"]


async def test_the_turns_of_the_story_are_told_and_its_bookkeeping_is_not(world):
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "+1")
    await world.act(ANN, track_actions.adjust, Track.VITALITY, "-10", None, "Thrown from the train")
    await world.act(BOB, track_actions.adjust, Track.EROSION, "+8")
    await world.act(BOB, memories.burn, Pillar.ROOT)
    await world.act(GM, tension.set_to, 6)
    await world.act(GM, tension.roll, dice="134563")
    await world.act(GM, advancing.award, 3, 20, None, "The train job")
    assert (await chronicle_of(world)).all(".event")[2:] == [
        "Thrown from the train Caleb: Vitality −10. Caleb went down.",
        "Erosion brought Mara to a Break.",
        "Mara burnt a Memory: the Root.",
        "Rupture: Shiver A chill takes hold, and clouds every mind.",
        "Award The train job Caleb and Mara: XP +3, Scrip +20.",
    ]


async def test_a_contest_and_a_long_task_are_told_by_their_results(world):
    await world.act(GM, characters.create, "Crowe", "Pool 3", npc=True)
    world.game.roller = lambda dice, sides: [7 if dice == 4 else 4] * dice
    await world.act(GM, contests.start, RollInput(check="stealth", character="Caleb"), "Crowe", against="awareness")
    task = await world.act(GM, extended.start, "Shore up the shaft", 1, 3, check="melee", who="Caleb")
    await world.act(ANN, answering.roll_on, answering.Attempt(task.entry.number, turn=1))
    page = await chronicle_of(world)
    assert page.all(".roll") == []
    page.says("Caleb (Stealth) beat Crowe (Awareness) by 6", "Shore up the shaft Caleb saw it through")


async def test_a_handout_and_a_full_clock_are_told_where_they_happened(world):
    letter, flood, plot, slip = [
        await world.act(GM, writing.write, Draft(title, "Words", "1/2"))
        for title in ("Letter", "Flood", "Plot", "Slip")
    ]
    for note in (flood, slip):
        await world.act(GM, playing.show, note.number)
    await world.act(GM, writing.delete, slip.number, tapping=["Confirm"])
    await world.act(ANN, speaking.say, "What's this?")
    await world.act(GM, playing.show, letter.number)
    for note in (plot, flood):
        await world.act(GM, playing.tick, note.number, 1, note.as_of)
    told = ["Handout Flood", "What's this?", "Handout Letter", "Clock full Plot Secret", "Clock full Flood"]
    assert (await chronicle_of(world, GM, full=True)).all(".event, .said p")[2:] == told
    assert (await chronicle_of(world, GM)).lacks("Plot", "Slip").all(".event, .said p")[2:] == told[:3] + told[4:]


async def test_a_channeling_is_named_with_its_target(club):
    await give(club, "Mara", "Surface Read")
    club.game.roller = lambda dice, sides: [8, 8, *[3] * dice][:dice] if dice > 1 else [3]
    await club.bob.do("talent", name="Surface Read", target="Caleb")
    _, data = await (await club.ann.press(await club.ann.do("journal"), "Chronicle")).download()
    Page(data).says("Mara · Surface Read, on Caleb")


async def test_a_campaign_of_0_2_0_is_told_with_no_blank_name_and_no_entrys_number(world):
    released = Path(__file__).parents[2] / "released/0.2.0/campaign.json"
    await world.act(GM, campaign_data.restore, read_campaign(released.read_bytes()), confirmed=True)
    page = (await chronicle_of(world)).says("Mara · Channel 8 8", "Glimpse Caleb: Strain +1.")
    assert [each for each in page.all(".event") if "#" in each] == []


async def a_gunfight(world):
    """Caleb against two bandits, who are too slow to act."""
    await world.act(ANN, characters.edit, "Caleb", "Weapon: Peacemaker")
    await world.act(GM, characters.create, "Bandit", "Pool 2, Defense 12, Vitality 3", npc=True)
    await world.act(GM, count.start)
    await world.act(ANN, count.join, mods="+9", dice="77777")
    world.game.roller = lambda dice, sides: [2] * dice
    await world.act(GM, count.add, "Bandit", 2)
    await world.act(GM, count.begin)


async def shoot(world, target, face):
    world.game.roller = lambda dice, sides: [face] * dice
    await world.act(GM, attack_actions.attack, target, named="Caleb")


async def test_a_fight_is_a_short_account_with_its_outcome(world):
    await a_gunfight(world)
    await shoot(world, "Bandit 1", 3)
    await shoot(world, "Bandit 1", 6)
    await world.act(ANN, speaking.say, "Who's next?")
    (await chronicle_of(world)).says("The fight is still on")
    await shoot(world, "Bandit 2", 6)
    await world.act(GM, count.end)
    page = await chronicle_of(world)
    assert page.all(".sides, .blows, .said p, .roll, .ending") == [
        "Caleb against Bandit ×2",
        "First blood: Caleb brought down Bandit 1 with the Peacemaker.",
        "Who's next?",
        "Caleb brought down Bandit 2 with the Peacemaker.",
        "The party won Down Bandit ×2 Caleb hit 2 of 3, 6 damage",
    ]
    await world.act(GM, undoing.undo)
    (await chronicle_of(world)).says("The fight is still on").lacks("The party won")


async def test_a_foe_whom_the_gm_fells_in_private_is_down_as_the_table_saw(world):
    await a_gunfight(world)
    await world.act(GM, track_actions.adjust, Track.VITALITY, "=0", "Bandit 1, Bandit 2", "NPCREASON")
    await world.act(GM, count.end)
    assert (await chronicle_of(world)).lacks("NPCREASON").all(".ending") == ["The party won Down Bandit ×2"]


async def test_a_long_fight_keeps_its_weightiest_turning_points(world, monkeypatch):
    monkeypatch.setattr(fight_accounts, "MOST_BLOWS", 2)
    await a_gunfight(world)
    await shoot(world, "Bandit 1", 1)
    (await chronicle_of(world)).says("Caleb fumbled")
    await shoot(world, "Bandit 1", 6)
    await shoot(world, "Bandit 2", 6)
    (await chronicle_of(world)).says("brought down Bandit 1", "brought down Bandit 2").lacks("fumbled")


async def test_a_lost_fight_says_so(world):
    world.game.roller = seeded(3)
    await world.act(GM, characters.create, "Crowe", "Pool 12, Defense 30, Vitality 60, Weapon: Gatling", npc=True)
    await world.act(GM, encounter_actions.save, "Doom", "Crowe")
    await play_for_real(world, "Doom", [ANN, BOB])
    await world.act(GM, count.end)
    assert (await chronicle_of(world)).all(".outcome") == ["The party was beaten"]


async def test_a_portrait_is_embedded_once_and_the_file_needs_nothing_else(world):
    await world.act(ANN, portraits.set_portrait, None, PORTRAITS[0])
    for _ in range(3):
        await world.act(ANN, speaking.say, "https://example.org/x.png")
    page = await chronicle_of(world)
    assert page.source.count(PORTRAITS[0]) == 1 and len(page.soup.select(".face.p0")) == 5
    assert page.soup.select_one("meta[http-equiv=Content-Security-Policy]")["content"].startswith("default-src 'none'")
    assert not page.soup.select("script, link, iframe, form, [src], [href]:not([href^='#'])")
    assert page.soup.style.string.count("url(") == page.soup.style.string.count('url("data:') == 1


async def test_one_that_is_too_large_comes_in_parts_that_each_open_alone(world):
    await world.act(BOB, portraits.set_portrait, None, PORTRAITS[0])
    await world.act(GM, characters.create, "Crowe", "Pool 3", npc=True)
    await world.act(GM, portraits.set_portrait, "Crowe", PORTRAITS[1])
    lines = [f"{number} {'“dust” & ash ' * 100}".strip() for number in range(24)]
    for number, line in enumerate(lines):
        if number % 8 == 0:
            await world.act(GM, scene_actions.start, f"Mile {number} <&>")
        await world.act(GM, speaking.say, line, "Crowe")
    whole = len((await files_of(world))[0].data)
    for most in (whole - 1, whole * 2 // 3, whole // 2):
        files = await files_of(world, most_bytes=most)
        pages = [Page(each.data) for each in files]
        assert len(files) > 1 and max(len(each.data) for each in files) <= most
        assert [each.name for each in files[:2]] == [f"perdition-chronicle-part-{each}.html" for each in (1, 2)]
        assert [line for page in pages for line in page.all(".said p")] == lines
        assert ["Continued in part" in page.text for page in pages] == [not each.is_last for each in files]
        for page in pages:
            assert page.source.count(PORTRAITS[1]) == bool(page.all(".said"))
            assert all(page.soup.select_one(link["href"]) for link in page.soup.select("a"))
    pages[1].says("Part 2", "The story so far continued")


@pytest.mark.parametrize("seed", range(effort(quick=1, full=3)))
async def test_whatever_was_played_has_the_same_chronicle_whoever_asks(world, seed):
    await random_play.play(world, random.Random(seed), effort(quick=60, full=300), fights=True)
    assert (await chronicle_of(world, GM)).source == (await chronicle_of(world, BOB)).source
    (await chronicle_of(world, GM, full=True)).says("GM only")
    await world.act(BOB, campaign_data.forget)
    assert (await chronicle_of(world, GM)).source == (await chronicle_of(world, ANN)).source
    (await chronicle_of(world, GM, full=True)).says("GM only")


async def test_someone_who_is_forgotten_leaves_no_name_or_word_in_it(world):
    await a_gunfight(world)
    await world.act(ANN, speaking.say, "Remember me")
    await shoot(world, "Bandit 1", 6)
    await world.act(GM, track_actions.adjust, Track.VITALITY, "-6", "Caleb, Mara", "The roof falls")
    await world.act(ANN, campaign_data.forget)
    for full in (False, True):
        (await chronicle_of(world, GM, full=full)).says("Mara was wounded").lacks("Caleb", "Remember me")
