"""Naming a last roll, and rolling it again from the panel or by its name."""

import json

import pytest

from engine.actions.campaign import setup
from engine.actions.characters import characters
from engine.actions.rolls import check_suggestions, saved_rolls
from engine.errors import Question, Refusal
from engine.records.campaign import Actor
from tests.support.saving import save_by_taps
from tests.support.talents import grant
from tests.support.world import ANN, BOB, GM


def fives(count, sides):
    return [5] * count


@pytest.fixture
async def table(world):
    world.game.roller = fives
    return world


async def save(world, name, line, user=ANN, who="Caleb", tapping=(), **typed):
    number = (await world.roll(user, line, character=who, **typed)).entry.number
    return await world.act(user, saved_rolls.save, who, number, name, tapping=tapping)


async def rolled(world, line, **typed):
    entry = (await world.roll(ANN, line, **typed)).entry
    terms = entry.roll.declaration.terms
    return entry.roll.check.name, terms.dice, terms.bonus, terms.tn, entry.note


async def test_a_roll_is_named_rolled_replaced_and_removed_by_taps(club):
    ann, club.game.roller = club.ann, fives
    page = await save_by_taps(ann, await ann.roll("stealth, darkness tn 9 # the *back* door"), "*Sneak*")
    assert page.says("Saved rolls 1/25", "*Sneak* · Stealth, TN 9 · Darkness · the *back* door").private
    await club.restart()
    club.game.roller = fives
    panel = await ann.pick(await ann.do("roll"), "★ *Sneak*")
    (await ann.press(panel, "Roll")).says("10 − 2 Darkness = 8 vs TN 9", "the *back* door")
    (await ann.do("odds", check="sneak hard")).says("TN 15", "−2 on the sum")

    replaced = await ann.roll("awareness")
    question = (await save_by_taps(ann, replaced, "sneak")).asks("is Stealth, TN 9. Replace")
    page = (await ann.press(question, "Confirm")).says("1/25", "sneak · Awareness, TN 13")
    stale = await ann.do("roll")
    (await ann.press((await ann.pick(page, "★ sneak")).asks("Remove"), "Confirm")).says("0/25")
    (await ann.pick(stale, "★ sneak")).refuses("no longer has that saved roll")
    (await ann.roll("sneak")).refuses("no skill")
    undone = await club.gm.do("gm undo", entry=replaced.number + 2)
    assert "sneak" not in undone.public_text.lower()
    (await ann.do("odds", check="sneak")).says("Awareness")
    (await club.gm.press(undone, "Redo")).lacks("⚠️")
    (await ann.roll("sneak")).refuses("no skill")


@pytest.mark.parametrize(
    ("line", "typed", "expected"),
    [
        ("Slip Away", {}, (4, -1, 9, "quiet")),
        (" SLIP   away ", {}, (4, -1, 9, "quiet")),
        ("slip-away", {}, (4, -1, 9, "quiet")),
        ("slip away tn 15", {}, (4, -1, 15, "quiet")),
        ("slip away hard # loud", {}, (4, -1, 15, "loud")),
        ("slip away −1", {}, (4, -2, 9, "quiet")),
        ("slip away+2, +1 die, 1 bleed", {}, (6, 1, 9, "quiet")),
        ("slip away darkness", {}, (4, -1, 9, "quiet")),
        ("slip away without darkness", {}, (4, 1, 9, "quiet")),
        ("slip away", {"tn": "11", "mods": "+3", "note": "now"}, (4, 2, 11, "now")),
    ],
)
async def test_a_name_is_typed_alone_or_with_more(table, line, typed, expected):
    await save(table, "Slip", "awareness")
    await save(table, "Slip Away", "stealth, darkness, +1 tn 9 # quiet")
    assert await rolled(table, line, **typed) == ("Stealth", *expected)


async def test_each_suggestion_rolls_what_it_says(table):
    await save(table, "Sneak", "stealth +1 die tn 9")
    await save(table, "Luck", "3")

    async def suggested(typed, user=ANN):
        return await table.look(user, check_suggestions.rolls, typed, "Caleb")

    assert (await suggested(""))[:3] == ["Luck", "Sneak (5 dice)", "Ballistics (6 dice)"]
    assert (await suggested("SNE"))[0] == "Sneak (5 dice)"
    assert (await suggested("sneak tn 15 darkn"))[0] == "Sneak (5 dice), Darkness (−2), TN 15"
    assert await rolled(table, "Sneak (5 dice), Darkness (−2), TN 15") == ("Stealth", 5, -2, 15, "")
    assert await rolled(table, (await suggested("luck +1"))[0]) == ("3 dice", 3, 1, 13, "")
    assert "Sneak" not in str(await suggested("", BOB) + await suggested("sn", BOB))


async def test_it_follows_the_sheet_and_the_edition(table):
    await save(table, "Sneak", "stealth, dim light")
    assert (await table.sheet()).saved_rolls["sneak"].mods == "Dim Light"
    await table.act(GM, characters.edit, "Caleb", "Stealth 3")
    for edition in ("short", "full"):
        await table.act(GM, setup.setup, edition=edition)
        assert await rolled(table, "sneak") == await rolled(table, "stealth, dim light")
    assert (await rolled(table, "sneak"))[1] == 6


async def test_its_talent_is_paid_for_until_it_is_lost(table):
    await table.act(GM, grant, "Caleb", "Saboteur")
    await save(table, "Wreck", "finesse, saboteur")
    assert (await rolled(table, "wreck"))[3] == 11 and (await table.sheet()).mettle == 1
    await table.act(GM, grant, "Caleb")
    before = await table.sheet()
    with pytest.raises(Refusal, match=r"“Wreck” does not fit.*does not have the Talent Saboteur"):
        await table.roll(ANN, "wreck")
    assert await table.sheet() == before
    assert (await rolled(table, "wreck without saboteur"))[3] == 13


async def test_a_lost_item_or_specialization_is_refused_in_private(club):
    ann, club.game.roller = club.ann, fives
    await ann.do("gear add", item="Lockpicks")
    await save_by_taps(ann, await ann.roll("finesse, lockpicks"), "Crack")
    await save_by_taps(ann, await ann.roll("revolvers"), "Plink")
    await ann.do("gear remove", item="Lockpicks")
    await ann.do("character edit", sheet="Ballistics 3 (Rifles), Stealth 1 (Crack)")
    (await ann.pick(await ann.do("roll"), "★ Crack")).refuses("“Crack” does not fit", "Lockpicks")
    assert "Crack (" not in str(await ann.suggestions("roll", "check"))
    (await ann.roll("crack")).says("Stealth 1")
    await ann.do("character edit", sheet="Ballistics 0")
    (await ann.roll("plink")).refuses("no Specialization in Ballistics")


async def test_a_name_that_means_something_else_is_refused(table):
    await save(table, "Sneak", "stealth")
    reasons = {
        "a check of": ("stealth", "BALL", "Quick", "willpower", "Revolvers", "Ride hard", "Stealth approach", "Fear"),
        "a modifier": ("Aim", "hard", "Hard Cover", "Dead Eye", "desperation", "Quick Shot", "unskilled"),
        "own words": ("TN", "Blaze", "secret"),
        "“Sneak” with": ("Sneak hard",),
        "is words": ("", "6", "Shot 2", "a#b", "a, b", "＋＋", "🎲"),
        "32 characters": ("z" * 33,),
    }
    number = (await table.roll(ANN, "awareness")).entry.number
    for reason, names in reasons.items():
        for name in names:
            with pytest.raises(Refusal, match=reason):
                await table.act(ANN, saved_rolls.save, "Caleb", number, name)
    for name in ("Quick draw", "Sneak attack", "Écoute", "聞く"):
        await table.act(ANN, saved_rolls.save, "Caleb", number, name)
        assert (await rolled(table, f"{name.upper()} +1"))[:3] == ("Awareness", 4, 1)


async def test_the_limit_holds_against_saving_and_undo(club):
    ann, club.game.roller = club.ann, fives
    card, names = await ann.roll("stealth"), [f"Zed {letter}x" for letter in "abcdefghijklmnopqrstuvwxyz"]
    page = await save_by_taps(ann, card, names[0])
    await ann.press(await ann.pick(page, "★"), "Confirm")
    actor = Actor(guild_id=club.guild.id, user_id=ann.id)
    for name in names[1:]:
        await club.game.act(actor, lambda table, name=name: saved_rolls.save(table, None, card.number, name))
    (await save_by_taps(ann, card, "Another")).refuses("25 saved rolls")
    (await club.gm.do("gm undo", entry=card.number + 2)).refuses("has over 25")
    panel = await ann.pick(await ann.do("roll"), "Others")
    panel.says(names[-1], f"#{card.number} Stealth")


async def test_secrets_stay_secret(table):
    await save(table, "Snoop", "stealth tn 21", secret=True)
    assert (await table.roll(ANN, "snoop")).entry.audience == "roller"
    with pytest.raises(Refusal, match="may be a secret from Caleb's player"):
        await save(table, "Doom", "focus tn 88", GM, secret=True)
    assert "88" not in str([each.tn for each in (await table.look(GM, saved_rolls.listed, "Caleb")).last.values()])
    theirs = (await table.roll(GM, "focus tn 87", character="Caleb", secret=True)).entry.number
    with pytest.raises(Refusal, match="not among"):
        await table.act(ANN, saved_rolls.save, "Caleb", theirs, "Doom")
    with pytest.raises(Question):
        await save(table, "Snoop", "stealth")


async def test_a_roll_under_a_hidden_tn_cannot_be_saved(club):
    club.game.roller = fives
    await club.ann.press(await club.gm.do("gm ask", check="lore", who="Caleb", tn="88", hide="tn"), "Roll")
    page = await club.ann.press(await club.ann.press(await club.ann.do("roll"), "More"), "Saved rolls")
    assert not page.says("Make a roll first").controls


async def test_they_travel_in_files_and_go_with_their_player(club):
    ann, gm, club.game.roller = club.ann, club.gm, fives
    await save_by_taps(ann, roll := await ann.roll("stealth tn 9"), "Tiptoe")
    await gm.press(await gm.do("gm undo", entry=roll.number + 1), "Redo")
    name, data = await (await ann.do("character export")).download()
    (there,) = club.elsewhere(ann)
    await there.upload("character import", name, data)
    (await there.roll("tiptoe")).says("vs TN 9")
    broken = json.loads(data)
    broken["characters"][0]["saved_rolls"]["tiptoe"]["tn"] = 100
    (await there.upload("character import", name, json.dumps(broken).encode())).refuses("saved_rolls.tiptoe.tn")

    name, data = await (await gm.do("gm export")).download()
    await gm.press(await gm.upload("gm import", name, data), "Confirm")
    (await ann.roll("tiptoe")).says("vs TN 9")
    assert b"Tiptoe" in data
    await ann.press(await ann.do("forget-me"), "Confirm")
    assert b"tiptoe" not in (await (await gm.do("gm export")).download())[1].lower()


async def test_saving_stands_in_the_way_of_no_redo(club):
    ann, gm, club.game.roller = club.ann, club.gm, fives
    first = await ann.roll("stealth")
    await ann.roll("awareness")
    undone = await gm.do("gm undo")
    await save_by_taps(ann, first, "Sneak")
    (await gm.press(undone, "Redo")).lacks("⚠️")
    (await ann.roll("sneak")).says("Stealth")


async def test_a_bare_undo_passes_over_what_only_a_player_was_told(club):
    ann, gm, club.game.roller = club.ann, club.gm, fives
    roll = await ann.roll("stealth")
    await save_by_taps(ann, roll, "Sneak")
    page = await save_by_taps(ann, roll, "Creep")
    await ann.press(await ann.pick(page, "★ Creep"), "Confirm")
    (await gm.do("gm undo")).says(f"Undid #{roll.number} ")
    (await ann.roll("sneak")).says("Stealth")

    await gm.do("character create", name="Doc", sheet="IRON 2")
    await save_by_taps(gm, await gm.roll("force"), "Shove")
    (await gm.do("gm undo")).says("Roll saved")


async def test_a_misspelt_name_is_pointed_out_to_its_player_alone(club):
    ann, club.game.roller = club.ann, fives
    await save_by_taps(ann, await ann.roll("awareness"), "Look around")
    (await ann.roll("look arond tn 9")).refuses("the saved roll “Look around”")
    (await ann.roll("juggle")).refuses("no skill").lacks("saved roll")
    (await club.bob.roll("look arond")).refuses("no skill").lacks("saved roll")


async def test_more_says_what_its_stakes_are(club):
    for command in ("roll", "attack"):
        more = await club.ann.press(await club.ann.do(command), "More")
        more.says("Bleed adds dice", "Desperation, for 2 Mettle", "Spark this Memory")
