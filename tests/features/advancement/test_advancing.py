"""Awards, advancing, Downtime and the XP history."""

import pytest

from bot.features.characters.ids import OpenAdvance
from tests.support.presses import press_control, tap_again


async def buy(person, what):
    return await person.do("character advance", buy=what)


async def undo(club, seen):
    return await club.gm.do("gm undo", entry=seen.number)


@pytest.fixture
async def rich(club):
    await club.gm.do("gm award", xp=100)
    return club


async def test_prices(rich):
    ann = rich.ann
    await ann.do("track", what="mettle", change="-1")
    await ann.do("track", what="erosion", change="+1")
    await ann.confirm("memory burn", pillar="scar")
    for what, *told in [
        ("iron", "IRON 2 → 3", "XP 85", "Vitality 11/11"),
        ("Lore", "Lore 0 → 1", "XP 81"),
        ("Awareness 3 · 9 XP", "Awareness 2 → 3", "XP 72"),
        ("awareness (Tracks)", "none → Tracks", "XP 67"),
        ("Mettle", "Mettle 3/4", "XP 59"),
        ("Erosion", "Erosion 0/7", "XP 57"),
        ("Scar", "Scar is restored", "XP 49"),
        ("dead eye", "Talent Dead Eye", "XP 45"),
        ("Whittler (Talent)", "Talent Whittler", "XP 41"),
        ("Channel", "XP 37"),
        ("Ghost Bullet", "XP 33"),
        ("Grave Whisper (Rank 2)", "Grave Whisper (Rank 2)", "XP 29"),
    ]:
        assert (await buy(ann, what)).says(*told).public


async def test_refusals_charge_nothing(club):
    await club.gm.do("gm award", xp=9)
    for what, words in {
        "QUICK": "costs 20 XP, and Caleb has 9",
        "Lore 2": "next is Lore 1",
        "Ballistics (Rifles)": "one specialization",
        "Melee (Sabers)": "needs Melee 3",
        "The Stare": "Force 3",
        "Ricochet": "Channel 1 and a Rank 1 Psy-Slinger Talent",
        "Erosion": "no Erosion",
        "Harden Root": "not burnt",
        "Ded Eye": "Did you mean Dead Eye",
        "Hex (Rank 9)": "1 to 5",
    }.items():
        (await buy(club.ann, what)).refuses(words)
    (await club.ann.do("character advance")).says("XP 9")


async def test_the_menu_buys_once(club):
    ann = club.ann
    await ann.do("track", what="erosion", change="+3")
    (await ann.do("character advance")).says("Prices start at 2 XP")
    await club.gm.do("gm award", xp=13)
    card = (await press_control(ann, OpenAdvance(1))).says("SWAY 2", "Lore 1").lacks("IRON 3", "The Stare")
    assert "Erosion 2/7" in (await ann.pick(card, "Erosion")).public_text
    (await tap_again(ann, card, "Erosion")).refuses("nothing more was bought")
    await club.restart()
    await ann.fill(await ann.press(card, "Type one"), buy="Whittler (Talent)")
    card.says("XP 7").lacks("SWAY 2")
    assert await ann.suggestions("character advance", "buy", "lore") == ["Lore 1 · 4 XP"]
    (await press_control(club.bob, OpenAdvance(1))).refuses("another player's")


async def test_an_undo_never_refunds_what_is_kept(rich):
    first, second = await buy(rich.ann, "Lore"), await buy(rich.ann, "Lore")
    (await undo(rich, first)).refuses("raised or changed since")
    await buy(rich.ann, "Ride")
    (await undo(rich, second)).says("Lore 2 → 1", "XP 92")
    (await undo(rich, first)).says("Lore 1 → 0", "XP 96")
    for needed, later in [("Awareness", "Awareness (Tracks)"), ("Channel", "Ghost Bullet")]:
        bought = await buy(rich.ann, needed)
        await buy(rich.ann, later)
        (await undo(rich, bought)).refuses(later, "needs it")
    await rich.ann.confirm("memory burn", pillar="root")
    hardened = await buy(rich.ann, "Root")
    await rich.ann.confirm("memory burn", pillar="root")
    (await undo(rich, hardened)).refuses("burnt again")


async def test_an_award_that_was_spent_stays_until_it_can_be_repaid(club):
    award = await club.gm.do("gm award", xp=4, scrip=10, reason="The train")
    award.says("The train", "Caleb · XP 4", "Mara · Scrip 10")
    await buy(club.ann, "Lore")
    (await undo(club, award)).refuses("Caleb 4 XP, and 0 is left")
    await club.gm.do("gm award", xp=5, who="Caleb")
    (await undo(club, award)).says("Caleb · XP 1", "Mara · XP 0").lacks("Not taken back")
    for options in ({"xp": 0}, {"xp": -1, "scrip": 5}, {"xp": 10_000}):
        (await club.gm.do("gm award", **options)).refuses()
    (await club.ann.do("gm award")).refuses("Only a GM")


async def test_the_checklist(club):
    gm = club.gm
    card = await gm.do("gm award", reason="Session 3")
    assert card.says("Caleb, Mara").private
    for label in ("Survival", "Nemesis", "The Flaw", "✓ The Flaw"):
        await gm.press(card, label)
    ready = await gm.pick(card, "Mara")
    given = (await gm.press(card, "Award 4 XP")).public_text
    assert "Survival, Nemesis Defeated · Session 3" in given and "XP 4" in given and "Caleb" not in given
    (await tap_again(gm, ready, "Award 4 XP")).refuses("done already")


async def test_downtime(club):
    ann = club.ann
    (await ann.do("downtime", action="vice")).refuses("no Erosion")
    for track, change in (("erosion", "+4"), ("strain", "+2"), ("vitality", "-5")):
        await ann.do("track", what=track, change=change)
    (await ann.do("downtime", action="vice")).says("Erosion 3/7")
    (await ann.do("downtime", action="anchoring")).says("Erosion 1/7")
    (await ann.do("downtime", action="recover")).says("Strain 0/6", "Vitality 7/10")
    await ann.confirm("memory burn", pillar="anchor")
    (await ann.do("downtime", action="anchoring")).refuses("intact Anchor")
    card = await ann.press(await ann.do("character advance"), "Downtime")
    assert card.buttons == ["Recover", "Vice", "Work"]
    assert "Scrip 7 (was 0)" in (await ann.press(card, "Work", "7")).public_text
    (await tap_again(ann, card, "Work")).refuses("done already")


async def test_the_xp_history(club):
    (await club.ann.do("log", xp=True)).says("No XP")
    for session in range(9):
        await club.gm.do("gm award", xp=1, reason=f"Session {session}")
        await club.ann.do("gear add", item="xp")
    await buy(club.ann, "Lore")
    await buy(club.bob, "Ride")
    page = await club.ann.do("log", xp=True, character="Caleb")
    page.says("XP history", "Lore 0 → 1", "XP 5 (was 9)").lacks("Gear", "Mara", "Session 0")
    (await club.ann.press(page, "Older")).says("XP history", "Session 0").lacks("Gear", "joins")


async def test_there_is_no_downtime_in_a_fight(club):
    await club.ann.press(await club.gm.do("count start"), "Join", "87222")
    (await club.ann.do("downtime", action="recover")).refuses("in a fight")
