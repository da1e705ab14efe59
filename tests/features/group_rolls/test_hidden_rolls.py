"""What a hidden request does. `test_nothing_shows.py` checks what it keeps from players."""

import pytest

from bot.features.group_rolls.ids import RollOnBoard
from bot.features.rolls.ids import Again, OpenPushMenu, Reveal, Steel
from engine.actions.group_rolls import answering, requests
from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.rules.stakes import Stakes
from tests.support.club import Seen
from tests.support.presses import press_control
from tests.support.world import ANN, GM


async def ask(club, hide, faces=None, check="focus", **options):
    """The GM's tally, and the table's card."""
    seen = await club.gm.do("gm ask", faces, check=check, hide=hide, **options)
    assert seen.messages[0].ephemeral, "a public reply would show the options"
    return Seen(club, None, seen.messages[:1]), Seen(club, None, seen.public[:1])


async def test_a_hidden_tn(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    tally, request = await ask(club, "tn", tn="14", mods="light cover")
    request.says("Focus · TN hidden").lacks("TN 14")
    fumble = (await ann.press(request, "Roll", "211")).says("Rolls 2", "2 vs a hidden TN", "Hidden TN, Light Cover +2")
    assert fumble.buttons == ["Push: reroll a die · 1 Mettle"]
    critical = await bob.fill(await bob.press(request, "Options"), "8832 1", reach=["1,0"])
    critical.says("The Flicker", "Strain 1/5", "2 rolled, not yet revealed").lacks("Critical")
    await club.tension("1/6")
    await club.restart()
    for label in ("GM's tally", "Reveal"):
        (await ann.press(request, label)).refuses("Only a GM")
    await gm.press(tally, "Refresh")
    assert tally.says("TN 14", "Caleb 💀 Fumble", "16 vs TN 16", "1 of 2 succeeded", "Reveal adds 1 Tension").private

    shown = await gm.press(tally, "Reveal")
    assert "Tension 2/6" in shown.public_text and "is open for Steel" in shown.public_text and not tally.buttons
    request.says("TN 14", "1 of 2 succeeded")
    assert "Steel: reroll all · 1 Mettle" in fumble.says("Fumble", "2 vs TN 16", "Tension 2/6").buttons
    (await bob.press(critical, "Narrative")).says("takes Narrative advantage")
    (await ann.press(fumble, "Steel", "888")).says("Tension 1/6", "2 of 2 succeeded")
    (await gm.press_late(request, "Reveal")).refuses("already been revealed")


async def test_a_push_under_a_hidden_tn_has_no_odds_and_the_final_dice_are_judged(club):
    _, request = await ask(club, "tn", check="2", tn="13", who="Caleb")
    rolled = await club.ann.press(request, "Roll", "61")
    menu = (await club.ann.press(rolled, "Push")).says("no odds").lacks("%")
    push = (await club.ann.pick(menu, "1", "7")).says("1 → 7", "Rolls 13").lacks("Success")
    for control in (Steel(rolled.number), Again(rolled.number)):
        (await press_control(club.ann, control)).refuses("Reveal")
    await club.gm.press(request, "Reveal")
    rolled.says("Success", "13 vs TN 13")
    await club.tension("0/6")
    (await club.ann.do("log")).says("Push on #4 · ✅ Success").lacks("hidden")
    (await club.gm.do("gm undo", entry=push.number)).refuses("before the Reveal", "Undo #4")
    (await club.gm.do("gm undo", entry=rolled.number)).says("Mettle 3/3")


async def test_reveal_reopens_a_roll_beside_a_later_one_but_not_for_a_push(club):
    ann = club.ann
    _, request = await ask(club, "tn", tn="13", who="Caleb")
    near_miss = await ann.press(request, "Roll", "866")
    later = await ann.roll("2", "55")
    assert near_miss.buttons == []
    await club.gm.press(request, "Reveal")
    assert (
        near_miss.buttons == ["Steel: reroll all · 1 Mettle", "Offer a cost"]
        and "Push: reroll a die · 1 Mettle" in later.buttons
    )
    (await press_control(ann, OpenPushMenu(near_miss.number))).refuses("not for a Push")
    await club.gm.pick(await club.gm.press(near_miss, "Offer"), "Time")
    (await ann.do("party")).says(f"A cost is offered #{near_miss.number}")
    await ann.roll("2", "55")
    assert near_miss.buttons == []


async def test_a_blind_roll(club):
    gm, ann = club.gm, club.ann
    own = await ann.roll("2", "55")
    await ann.do("mettle", action="dodge")
    _, request = await ask(club, "result", tn="14")
    form = await ann.press(request, "Options")
    assert not {"reach", "blaze"} & {each["component"]["custom_id"] for each in form.result.modal["components"]}
    assert (await ann.fill(form, "211", mods="+1")).says("Caleb has rolled").lacks("Fumble").private
    request.says("Caleb 🔒 has rolled", "Waiting on Mara")
    assert "Push: reroll a die · 1 Mettle" in own.buttons
    (await ann.do("mettle", action="dodge")).refuses("already used a Reaction")
    (await club.bob.press(request, "Roll", "7654")).says("2 rolled, not yet revealed")
    (await gm.press(request, "GM's tally")).says("Fumble", "3 vs TN 14", "13 vs TN 14")
    await club.tension("0/6")
    shown = (await gm.press(request, "Reveal")).says("3 vs TN 14", "Tension 1/6")
    assert shown.buttons == ["Steel: reroll all · 1 Mettle", "Steel: reroll all · 1 Mettle", "Offer a cost"]
    assert "Push: reroll a die · 1 Mettle" in own.buttons
    (await ann.press(shown, "Steel", "888")).says("Tension 0/6")


@pytest.mark.parametrize("stakes", [Stakes(bleed=1), Stakes(desperation=True), Stakes(blaze=Pillar.SCAR)])
async def test_a_blind_roll_takes_no_stakes(world, stakes):
    """A form that opens while the database is slow still offers them."""
    request = await world.act(GM, requests.ask, "focus", hide="result")
    with pytest.raises(Refusal, match="blind"):
        await world.act(ANN, answering.roll_on, answering.Attempt(request.entry.number, stakes=stakes))


async def test_a_blind_roller_is_not_taken_for_the_gm(club):
    _, request = await ask(club, "result", check="2")
    await club.gm.do("tension set", dice=5)
    await club.ann.press(request, "Roll", "55")
    (await club.bob.roll("2", "11")).says(f"<@{club.gm.id}>").lacks(f"<@{club.ann.id}>")


async def test_a_roll_that_nobody_knows_of(club):
    gm, ann = club.gm, club.ann
    await gm.do("character create", name="Zorblax", sheet="Pool 2", npc=True)
    tally, table = await ask(club, "all", "7654 1111 88", check="awareness", tn="12", who="Caleb, Mara, Zorblax")
    assert not table.messages
    tally.says("Caleb ✅ Success", "Mara 💀 Fumble", "Zorblax 🌟", "2 of 3 succeeded")
    for command in ("log", "party", "show", "character list"):
        (await ann.do(command)).lacks("Awareness", "reveal", "Zorblax", "Roll")
    (await press_control(ann, RollOnBoard(4, 0))).refuses().lacks("Everyone")
    for number in (4, 5):
        (await press_control(ann, Reveal(number))).refuses("Only a GM")
    await club.restart()
    (await gm.do("gm screen")).says("Awareness roll to reveal #4", "(secret)")
    again = await gm.pick(await gm.do("show"), "#4 To reveal")
    assert again.says("2 of 3 succeeded").private
    assert "Zorblax 🌟" in (await gm.press(again, "Reveal")).public_text
    await club.tension("1/6")
    (await gm.do("gm screen")).lacks("to reveal")
    (await ann.do("log")).says("Awareness, TN 12 · 2 of 3 succeeded")
    (await gm.do("gm undo", entry=8)).refuses("can't be undone")
    (await gm.do("gm undo", entry=4)).says("3 rolls", "Tension 0/6")


async def test_what_is_never_to_be_revealed_is_closed_or_undone_in_private(club):
    tally, _ = await ask(club, "all", "11 11", check="2")
    assert (await club.gm.press(tally, "Close")).private and tally.buttons == ["Reveal"]
    (await club.gm.do("show")).says("No card is waiting")
    assert (await club.gm.do("gm undo", entry=3)).says("2 rolls").private
    (await club.gm.press(tally, "Reveal")).refuses("nothing to reveal")
    (await club.ann.do("log")).lacks("#3", "#6", "#7")


async def test_reveal_after_close_reopens_the_rolls_and_asks_nobody_again(club):
    _, request = await ask(club, "tn", tn="13")
    failed = await club.ann.press(request, "Roll", "555")
    await club.gm.press(request, "Close")
    assert (request.buttons, failed.buttons) == (["GM's tally", "Reveal"], [])
    await club.gm.pick(await club.gm.do("log"), "#3")
    assert (request.buttons, failed.buttons) == (["Close"], ["Steel: reroll all · 1 Mettle"])
    await club.gm.press(request, "Close")
    assert failed.buttons == []


async def test_whoever_rolls_after_the_reveal_rolls_in_the_open(club):
    _, request = await ask(club, "result", check="2", tn="9")
    await club.gm.press(request, "Reveal")
    assert "10 vs TN 9" in (await club.ann.press(request, "Roll", "55")).public_text


@pytest.mark.parametrize("hide", ["tn", "result"])
async def test_a_fix_is_private_until_the_reveal(club, hide):
    gm = club.gm
    _, request = await ask(club, hide, check="2", tn="19", who="Caleb")
    await club.ann.press(request, "Roll", "55")
    fix = (await gm.do("gm fix", entry=3, tn="11", mods="+1")).says("TN 11", "Success")
    assert fix.private
    (await club.ann.do("log")).lacks("TN 11", "TN 19", "Success")
    (await gm.press(request, "Reveal")).says("11 vs TN 11")
    (await gm.do("gm undo", entry=fix.number)).refuses("before the Reveal", "/gm fix")
    assert "Failure" in (await gm.do("gm fix", entry=3, tn="19")).public_text
    await gm.do("gm undo")
    request.says("TN 11", "1 of 1 succeeded")


async def test_one_roll_under_a_hidden_tn_takes_other_mods_and_no_other_tn(club):
    _, request = await ask(club, "tn", check="2", tn="11", who="Caleb")
    await club.ann.press(request, "Roll", "55")
    (await club.gm.do("gm fix", entry=4, tn="9")).refuses("/gm fix on #3")
    (await club.gm.do("gm fix", entry=4, mods="+1")).says("11 vs a hidden TN").lacks("Success")


@pytest.mark.parametrize("hide", ["tn", "result"])
async def test_modifiers_cannot_probe_the_tn_by_passing_its_limit(club, hide):
    _, request = await ask(club, hide, check="2", tn="98", who="Caleb")
    (await club.ann.fill(await club.ann.press(request, "Options"), "55", mods="hard cover")).lacks("⚠️")
    (await club.gm.press(request, "Reveal")).says("10 vs TN 99")


@pytest.mark.parametrize("hide", ["tn", "result"])
async def test_reveal_outlasts_a_deletion_a_forgetting_and_an_import(club, hide):
    gm = club.gm
    _, request = await ask(club, hide, check="2", tn="14")
    await club.ann.press(request, "Roll", "11")
    await club.bob.press(request, "Roll", "88")
    await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    await club.bob.press(await club.bob.do("character delete", character="Mara"), "Confirm")
    for revealed in (False, True):
        backup = await (await gm.do("gm export")).download()
        await gm.press(await gm.upload("gm import", *backup), "Confirm")
        card = await club.bob.do("show", entry=3)
        assert ("TN 14" in card.text, "Fumble" in (await club.bob.do("log")).text) == (revealed, revealed)
        if not revealed:
            (await gm.do("show")).says("#3 To reveal")
            (await gm.press(card, "Reveal")).says("Someone 💀 Fumble", "Mara 🌟", "Tension 1/6").lacks("Caleb")


async def test_a_full_card_of_rollers_fits_the_tally(club):
    club.game.roller = lambda count, sides: [5] * count
    names = [f"Hand of the Consortium number {each}" for each in range(25)]
    for name in names:
        await club.gm.do("character create", name=name, sheet="Pool 9", npc=True)
    tally, _ = await ask(club, "all", check="awareness", tn="9", who=", ".join(names))
    revealed = await club.gm.press(tally.says(*names), "Reveal")
    assert all(name in revealed.public_text for name in names)


@pytest.mark.parametrize("word", ["blind", "Hidden", "secret"])
async def test_asking_for_secrecy_in_the_check_posts_nothing(club, word):
    (await club.gm.do("gm ask", check=f"focus tn 14 {word}")).refuses(word, "hide option")
    (await club.gm.do("gm ask", check=f"focus # the {word} door")).says(f"the {word} door")


async def test_a_secret_contest_charges_no_player(club):
    contest = {"opponent": "3", "check": "stealth", "character": "Caleb", "secret": True}
    (await club.gm.do("contest", "5555", desperation=True, **contest)).refuses("would show what that costs")
    (await club.ann.sheet()).says("Mettle 3/3")


async def test_undo_straight_after_a_reveal_asks_which_entry(club):
    _, request = await ask(club, "tn", check="2", who="Caleb")
    rolled = await club.ann.press(request, "Roll", "11")
    await club.gm.press(request, "Reveal")
    (await club.gm.do("gm undo")).refuses("A Reveal can't be undone")
    (await club.gm.do("gm undo", entry=rolled.number)).says("Tension 0/6")


async def test_the_screen_reveals_a_hidden_request_and_then_offers_no_undo(club):
    _, request = await ask(club, "tn", check="2", who="Caleb")
    await club.ann.press(request, "Roll", "11")
    revealed = await club.gm.press(await club.gm.do("gm screen"), f"Reveal #{request.number}")
    assert "Tension 1/6" in revealed.public_text
    (await club.gm.do("gm screen")).lacks("Undo", "Reveal")


async def test_the_results_card_follows_an_undo(club):
    _, request = await ask(club, "tn", check="2")
    fumbled = await club.ann.press(request, "Roll", "11")
    await club.bob.press(request, "Roll", "76")
    results = Seen(club, None, (await club.gm.press(request, "Reveal")).public[:1]).says("Caleb 💀", "Tension 1/6")
    await club.gm.do("gm undo", entry=fumbled.number)
    results.says("Mara ✅").lacks("Caleb", "Tension")


async def test_an_undone_roll_that_nobody_was_asked_for_is_not_waited_on(club):
    club.game.roller = lambda dice, sides: [6] * dice
    tally = await club.gm.do("gm ask", check="2", hide="all")
    await club.gm.do("gm undo", entry=tally.number + 1)
    (await club.gm.press(tally, "Refresh")).lacks("Waiting on")
    assert "Caleb" not in (await club.gm.press(tally, "Reveal")).public_text


async def test_steel_stays_on_a_revealed_roll_when_a_later_roll_is_undone(club):
    _, request = await ask(club, "tn", check="focus", who="Caleb")
    club.game.roller = lambda dice, sides: [2] * dice
    failed = await club.ann.press(request, "Roll")
    later = await club.ann.roll("2")
    await club.gm.press(request, "Reveal")
    await club.gm.do("gm undo", entry=later.number)
    (await club.ann.press(failed, "Steel")).says("Steels")
