"""A chronicle and a printed sheet give no secret away, and whatever was typed is text in them."""

import re

import pytest

from engine.actions.advancement import advancing
from engine.actions.attacks import attack_actions
from engine.actions.by_post import speaking
from engine.actions.campaign import campaigns, tension
from engine.actions.characters import characters, memories, portraits
from engine.actions.chronicle import chronicles
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count
from engine.actions.gear import gear
from engine.actions.group_rolls import answering, contests, extended, requests
from engine.actions.journal import playing, writing
from engine.actions.journal.writing import Draft
from engine.actions.rolls import plain_rolls, roll_actions
from engine.actions.rolls.declaring import RollInput
from engine.actions.scenes import rests, scene_actions
from engine.actions.talents import talent_actions
from engine.files.pictures import picture_from
from engine.printing import sheets
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from tests.support.chronicles import Page, chronicle_of
from tests.support.effort import sample
from tests.support.homebrew import brew_in
from tests.support.pictures import BLUE, PORTRAITS, RED, painted
from tests.support.script import CALEB
from tests.support.walls import WORDS, play_in, private_thread, walled_off
from tests.support.world import ANN, BOB, GM, World

MAP, PLOT = (picture_from(painted(each)) for each in (RED, BLUE))


async def printed(world, user, number):
    return Page(sheets.printed(await world.look(user, chronicles.printable, number))[1])


async def type_everywhere(database, marked):
    """Play a campaign with `marked(field)` typed into every field. Returns its pages, and the fields."""
    world, typed = World(database), {}

    def text(field):
        return typed.setdefault(field, marked(field))

    world.game.roller = lambda dice, sides: [6] * dice
    await world.act(GM, campaigns.create, text("campaign"))
    await brew_in(world, f"['{text('homebrew')}']\ngist = '{text('gist')}'\n")
    beginnings = "".join(f"\n{each.title()}: {text(each)}" for each in ("calling", "origin", "tragedy", "notes"))
    await world.act(ANN, characters.create, text("name"), f"{CALEB}, Ride 1 ({text('specialty')}){beginnings}")
    await world.act(GM, characters.edit, 1, f"Talents: {text('homebrew')}\nWeapon: {text('weapon')} WR 3 Tempo 4")
    await world.act(GM, characters.create, text("foe"), "Pool 2, Defense 5, Vitality 2", npc=True)
    await world.act(ANN, portraits.set_portrait, None, PORTRAITS[0])
    await world.act(ANN, memories.write, Pillar.SCAR, text("memory"))
    for each in ("item", "stashed"):
        await world.act(ANN, gear.add, text(each))
    await world.act(ANN, gear.give, text("stashed"), "stash")
    await world.act(ANN, condition_actions.add, text("condition"))
    await world.act(GM, scene_actions.start, text("scene"), text("name"))
    await world.act(ANN, speaking.say, text("speech"))
    await world.act(GM, speaking.say, text("narration"))
    await world.act(GM, speaking.say, text("threat"), text("foe"))
    await world.roll(ANN, "ride", note=text("note"))
    await world.act(ANN, talent_actions.use, text("homebrew"))
    await world.act(ANN, plain_rolls.roll, "1d6", text("dice"))
    asked = await world.act(GM, requests.ask, "ride", who=text("name"), note=text("request"))
    await world.act(ANN, answering.roll_on, answering.Attempt(asked.entry.number))
    await world.act(ANN, contests.start, RollInput(check="ride", note=text("contest")), "3")
    await world.act(GM, extended.start, text("task"), 9, 3, who=text("name"))
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "+1", None, text("reason"))
    await world.act(GM, tension.add, 1, text("tension"))
    await world.act(GM, advancing.award, 1, 0, None, text("award"))
    note = await world.act(GM, writing.write, Draft(text("title"), text("page"), "1/4"), MAP)
    await world.act(GM, playing.show, note.number)
    await world.act(GM, count.start)
    await world.act(ANN, count.join, mods="+9")
    await world.act(GM, count.add, text("foe"))
    await world.act(GM, attack_actions.attack, text("foe"), named=text("name"))
    await world.act(GM, count.end)
    nameless = await World(database).seated()
    return typed, [
        await chronicle_of(world, GM, full=True),
        await chronicle_of(world),
        await printed(world, ANN, 1),
        await chronicle_of(nameless, server=text("server")),
    ]


def skeleton(page):
    """Every element with the names of its attributes, and the stylesheet."""
    return [(each.name, sorted(each.attrs)) for each in page.soup.find_all()], page.soup.style.string


@pytest.mark.parametrize("markup", sample(['"><img {}>', "</title></style><script>{}", "<!--{}{{{{x}}}}"], every=3))
async def test_markup_typed_into_any_field_is_text(database, markup):
    _, plain = await type_everywhere(database, lambda field: re.sub(r"\W", "x", f"Xq{markup.format(field)}"))
    typed, marked = await type_everywhere(database, lambda field: f"Xq{markup.format(field)}")
    assert list(map(skeleton, marked)) == list(map(skeleton, plain))
    shown = " ".join(page.text for page in marked)
    assert [field for field, text in typed.items() if text not in shown] == []
    assert marked[0].soup.select_one(".note img")["alt"] == typed["title"]
    assert marked[0].soup.title.string.startswith(typed["campaign"])


async def an_evening(database, *, with_secrets):
    world = World(database)
    world.game.roller = lambda dice, sides: [6] * dice

    async def secretly(user, action, *args, **options):
        world.clock.now += 86400 * with_secrets  # A secret must not show in the dates either.
        if with_secrets:
            await world.act(user, action, *args, **options)
        world.clock.now -= 86400 * with_secrets

    await secretly(GM, characters.create, "Zorblax", "Pool 4, Vitality 77\nNotes: SHEETNOTES", npc=True)
    await secretly(GM, portraits.set_portrait, "Zorblax", PORTRAITS[1])
    await secretly(GM, writing.write, Draft("GMTITLE", "GMNOTE", "2/6"), PLOT)
    await world.seated()
    await world.act(ANN, portraits.set_portrait, None, PORTRAITS[0])
    await world.act(GM, rests.start_session)
    await world.act(ANN, writing.write, Draft("Debts", "Forty Scrip"))
    await secretly(BOB, characters.edit, None, "Notes: PLAYERNOTES")
    await secretly(BOB, memories.write, Pillar.SECRET, "MEMORYTEXT")
    await world.act(GM, count.start)
    await world.act(ANN, count.join, mods="+9")
    await secretly(GM, count.add, "Hollow Man", 2, hidden=True)
    await world.act(GM, count.add, "Ashborn")
    await world.act(GM, attack_actions.attack, "Ashborn", named="Caleb", weapon="Peacemaker", mods="+5")
    await world.act(GM, count.end, tapping=["End the fight"] * with_secrets)
    await world.act(GM, requests.ask, "insight", who="Mara", hide="tn", tn="88" if with_secrets else "9")
    await world.act(BOB, answering.roll_on, answering.Attempt(await world.look(GM, _last_entry)))
    for user, note in ((BOB, "PLAYERROLL"), (GM, "GMROLL")):
        await secretly(user, roll_actions.roll, RollInput(check="3", note=note, secret=True))
    return world


def _last_entry(table):
    return table.campaign.last_entry


async def test_two_campaigns_that_differ_only_in_secrets_have_the_very_same_chronicle(database):
    plain, secretive = [await an_evening(database, with_secrets=each) for each in (False, True)]
    expected = (await chronicle_of(plain)).says("Caleb against Ashborn", "vs a hidden TN", "Forty Scrip").source
    assert [(await chronicle_of(secretive, user)).source == expected for user in (ANN, BOB, GM)] == [True] * 3
    full = await chronicle_of(secretive, GM, full=True)
    full.says("Zorblax", "77/77", "SHEETNOTES", "GMTITLE Private 2/6 GMNOTE", "PLAYERNOTES", "MEMORYTEXT")
    full.says("Hollow Man", "TN 88", "PLAYERROLL Secret", "GMROLL Secret")
    assert PLOT in full.source and PORTRAITS[1] in full.source


async def chronicle_from(person, card):
    return Page((await (await person.press(card, "Chronicle")).download())[1])


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["channel", "private thread"])
async def test_what_was_done_behind_a_wall_is_only_in_the_full_one_wherever_it_is_asked_for(club, kind):
    club.game.roller = lambda dice, sides: [5] * dice
    place = walled_off(club, kind)
    inside = club.gm.at(place)
    await inside.do("gm session")
    await play_in(club, place)
    for _ in range(15):
        await club.ann.do("say", text="In the open")
    card = await inside.press(await inside.do("journal"), "Chronicle")
    page = Page((await card.download())[1]).says("In the open", "Session 1").lacks(*WORDS)
    assert (await chronicle_from(club.ann, await club.ann.do("journal"))).source == page.source
    Page((await (await inside.press(card, "Full chronicle")).download())[1]).says("WALLSAID", "WALLNOTE", "Zorblax")


@pytest.mark.slow
async def test_a_group_that_plays_in_a_private_thread_has_its_chronicle_there(club):
    bob = club.bob.at(private_thread(club, club.bob))
    for _ in range(3):
        await bob.do("say", text="WALLSAID")
    (await chronicle_from(bob, await bob.do("journal"))).says("WALLSAID")
    (await chronicle_from(club.ann, await club.ann.do("journal"))).lacks("WALLSAID")


@pytest.mark.slow
async def test_a_back_room_stays_out_of_the_tables_chronicle_however_busy_it_is(club):
    backstage = club.gm.at(walled_off(club, "channel"))
    for _ in range(3):
        await backstage.do("say", text="WALLSAID")
    (await chronicle_from(club.gm, await club.gm.do("journal"))).says("Caleb joined").lacks("WALLSAID")


async def test_print_gives_one_sheet_in_private_with_its_own_memories(club):
    await club.ann.do("character edit", sheet="Weapon: Peacemaker\nTalents: Dead Eye\nGear: 2 Rope\nNotes: HERNOTES")
    await club.ann.do("memory set", pillar="scar", text="The barn door")
    await club.ann.do("track", what="vitality", change="-6")
    sent = await club.ann.pick(await club.ann.sheet(), "Print")
    (file,) = sent.messages[-1].attachments
    assert sent.private and file.filename == "caleb-sheet.html"
    page = Page(await file.read()).says(
        "Scar The barn door", "HERNOTES", "Vitality 4/10 Wounded", "Defense 11", "QUICK 3"
    )
    page.says("Ballistics 3", "Ballistics (Revolvers)", "Peacemaker 3 4 6", "Dead Eye Call", "Rope ×2").lacks("Mara")


async def test_the_more_a_sheet_holds_the_smaller_it_is_printed_and_nothing_is_left_off(world):
    def points(page):
        return float(page.soup.article["style"].split()[1].removesuffix("pt"))

    usual = await printed(world, ANN, 1)
    items = [f"Curio of the {each}th kind" for each in range(4, 104)]
    await world.act(ANN, characters.edit, None, f"Gear: {', '.join(items)}\nNotes: {'dust and ash ' * 150}")
    laden = await printed(world, ANN, 1)
    assert laden.all(".gear li") == items and 6 <= points(laden) < 9 < points(usual)


async def test_a_track_below_zero_is_printed_with_a_minus_sign(world):
    await world.act(ANN, track_actions.adjust, Track.VITALITY, "-11")
    (await printed(world, ANN, 1)).says("Vitality −1/10 Downed")
