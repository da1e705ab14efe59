"""Paying, the stash, selling and split awards."""

import asyncio
import json

import pytest

from bot.features.characters.ids import OpenGear
from bot.features.gear.ids import TakeItem, TurnStash
from engine import limits
from engine.actions.advancement import advancing
from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.gear import belongings, gear, item_use
from engine.actions.homebrew import editing
from engine.actions.undo import undoing
from engine.errors import Question, Refusal
from engine.records.stash import THE_STASH, Stash
from engine.rules.sheets.tracks import Track
from engine.table import stash
from engine.text.amounts import parse_sum
from engine.text.gear import equipment
from engine.text.homebrew.entries import read_pack
from tests.support.campaign_files import read_campaign
from tests.support.presses import press_control, tap_again
from tests.support.standin import walk
from tests.support.world import ANN, BOB, GM

STRANGER = 103


async def held(world, name):
    """A holder's Scrip, and the count of each item."""
    if name is THE_STASH:
        contents = await world.look(GM, stash.contents)
        return contents.scrip, equipment.carried(contents.sheet)
    character = await world.sheet(name)
    return character.value(Track.SCRIP), equipment.carried(character.sheet)


async def refused(world, words, user, action, *args, **options):
    before = await world.look(GM, exports.export)
    with pytest.raises(Refusal, match=words) as refusal:
        await world.act(user, action, *args, **options)
    assert not isinstance(refusal.value, Question)
    assert await world.look(GM, exports.export) == before


async def number_of(world, *call, **options):
    return (await world.act(*call, **options)).entry.number


TWENTY = ["20 Scrip", "20 scrip", "20SCRIP", "$20", "20$", "§ 20", "Scrip 20", "Scrip: 20", "20x Scrip", "x20 scrip"]
TWENTY += ["Scrip ×20", "Scrip (20)", "Scrip*20", "twenty scrip", "20 scrip.", "$20.00", "20 dollars", "２０ Scrip"]


@pytest.mark.parametrize(
    ("typed", "amount"),
    [*((each, 20) for each in TWENTY), ("1,000 Scrip", 1000), ("$1 000", 1000), ("20 in scrip", 20)],
)
def test_a_sum_as_people_type_it(typed, amount):
    assert parse_sum(typed, None) == (Track.SCRIP, amount)


async def test_a_doubtful_sum_is_refused_and_is_never_an_item(world):
    await world.act(GM, advancing.award, 0, 5000)
    doubtful = ["1.000 Scrip", "1,00 Scrip", "2.5 scrip", "1k Scrip", "0 Scrip", "-5 scrip", "all my scrip", "a Scrip"]
    for typed in (*doubtful, "Scrip", "20 Scrip x2", "2 x 20 Scrip"):
        await refused(world, None, ANN, gear.give, typed, "Mara")
        await refused(world, "whole amount", ANN, gear.add, typed)
    await refused(world, "20 Scrip", ANN, gear.give, "20", "Mara")
    await refused(world, "two amounts", ANN, gear.give, "20 Scrip", "Mara", 2)
    for typed in ("lots", "5 XP", ""):
        await refused(world, "whole", ANN, gear.pay, typed, "Mara")
    await world.act(ANN, gear.give, "Scrip", "Mara", 7)
    await world.act(ANN, gear.pay, "1,000", "Mara")
    assert await held(world, "Mara") == (6007, {})


async def test_what_cannot_be_moved_changes_nothing(world):
    await world.act(ANN, gear.add, "Rope, Lantern and 30 Scrip")
    await refused(world, "has 30 Scrip, which is 1 short", ANN, gear.give, "$31", "stash")
    await refused(world, "The stash has 0 Scrip", ANN, gear.give, "$1", "Caleb", None, "stash")
    await refused(world, "no item in the stash called “Rope”", ANN, gear.give, "Rope", "Caleb", None, "stash")
    await world.act(ANN, gear.give, "Rope", "the stash")
    await refused(world, "holds only 1 Rope", BOB, gear.give, "2 Ropes", "Mara", None, "stash")
    await refused(world, "no character", STRANGER, gear.give, "Rope", "Mara", None, "stash")
    await refused(world, "itself", ANN, gear.give, "Rope", "stash", None, "stash")
    await refused(world, "no XP", ANN, gear.add, "5 XP", None, "stash")
    for full in ("Mara", "stash"):
        await world.act(GM, gear.add, f"{limits.SCRIP} Scrip", None, full)
        await world.act(GM, gear.add, "Lantern", limits.ITEM_COUNT, full)
        await refused(world, "can hold 999999 Scrip", ANN, gear.give, "$1", full)
        await refused(world, "999 of one item", ANN, gear.give, "Lantern", full)
    await refused(world, "The stash can hold", GM, advancing.award, 0, 1, split=True)
    await world.act(GM, gear.add, ", ".join(f"Relic {n:04}" for n in range(98)), None, "stash", tapping=["98 items"])
    await world.act(ANN, gear.add, "Bedroll")
    await refused(world, "100 different items", ANN, gear.give, "Bedroll", "stash")


async def test_two_people_taking_the_last_one(world):
    await world.act(GM, gear.add, "Rope", 1, "stash")
    takers = (world.act(user, gear.give, "Rope", who, 1, THE_STASH, held=0) for user, who in ((ANN, 1), (BOB, 2)))
    (loser,) = [each for each in await asyncio.gather(*takers, return_exceptions=True) if isinstance(each, Exception)]
    assert "The stash holds no Rope now" in str(loser)
    assert sorted([len((await held(world, each))[1]) for each in ("Caleb", "Mara", THE_STASH)]) == [0, 0, 1]


async def test_a_character_called_stash_is_asked_about(world):
    await world.act(ANN, gear.add, "30 Scrip")
    await world.act(GM, characters.create, "Stash", "Pool 3", npc=True)
    await world.act(ANN, gear.give, "$1", "stash")  # She has not heard of that NPC, and is not told of it.
    await world.act(STRANGER, characters.create, "The Stash", "IRON 2")
    await world.act(ANN, gear.give, "$2", "the stash", tapping=["The party's stash"])
    await world.act(ANN, gear.give, "$8", "the stash", tapping=["The Stash, the character"])
    (offered,) = await world.look(ANN, belongings.holder_names, "party", to_receive=True)
    await world.act(ANN, gear.give, "$4", offered)
    assert [(await held(world, each))[0] for each in (THE_STASH, "The Stash", "Caleb")] == [7, 8, 15]


async def test_items_keep_their_figures_and_uses_through_the_stash(world):
    await world.act(ANN, gear.add, "Old Betsy (WR 4, Tempo 5), Duster, 2 Rations")
    await world.act(ANN, item_use.use, "Rations")
    had = (await world.sheet()).sheet.items
    for name, item in had.items():
        await world.act(ANN, gear.give, name, "stash", item.count)
    assert (await world.look(BOB, stash.contents)).items == had and await held(world, "Caleb") == (0, {})
    for name in ("old betsy", "duster", "rations", "rations"):
        await world.act(BOB, gear.give, name, "Mara", None, "stash")
    assert (await world.sheet("Mara")).sheet.items == had and had["Rations"].opened.used == 1


async def test_homebrew_reaches_the_stash_and_its_secrets_stay_the_gms(world):
    await world.act(GM, gear.add, "Duster", 1, "stash")
    saved = await number_of(world, GM, editing.save, read_pack("[Duster]\narmor = 3"))
    assert (await world.look(GM, stash.contents)).items["Duster"].armor.rating == 3
    await world.act(GM, undoing.undo, saved)
    assert (await world.look(GM, stash.contents)).items["Duster"].armor.rating == 1
    await world.act(GM, editing.save, read_pack('[Idol]\nkind = "item"\nprice = 90\npublic = false'))
    await refused(world, "only a GM can give", ANN, gear.add, "Idol", 1, "stash")
    await world.act(GM, gear.add, "Idol", 1, "stash")
    await world.act(ANN, gear.give, "Idol", "Caleb", 1, "stash")
    await world.act(ANN, gear.sell, "Idol")
    assert await held(world, "Caleb") == (45, {})


async def test_a_sale_pays_half_rounded_down(world):
    for item, count, paid in [("Lantern", 1, 7), ("Lantern", 2, 15), ("Superior Saber", 1, 60), ("Salt Rounds", 1, 30)]:
        await world.act(ANN, gear.add, item, count)
        sold = await number_of(world, ANN, gear.sell, item, count)
        assert await held(world, "Caleb") == (paid, {})
        await world.act(GM, undoing.undo, sold)
        await world.act(ANN, gear.remove, item, count)
    await world.act(ANN, gear.add, "2 Salt Pouches")  # Each is 40 Scrip, and has 10 uses.
    await world.act(ANN, item_use.use, "Salt Pouch")
    for total in (20, 38):
        await world.act(ANN, gear.sell, "Salt Pouch")
        assert (await held(world, "Caleb"))[0] == total
    await world.act(ANN, characters.edit, "Caleb", "Weapon: knife\nGear: Duster")
    assert "Armor 0 (was 1)" in (await world.act(ANN, gear.sell, "Duster")).remarks
    assert not (await world.act(ANN, gear.sell, "knife")).character.sheet.held


async def test_what_cannot_be_sold(world):
    await world.act(ANN, gear.add, "Badge, Hatchet (WR 9, Tempo 1), Rations, 5 Scrip")
    for _ in range(6):
        await world.act(ANN, item_use.use, "Rations")
    for item, words in [("Badge", "no listed"), ("Hatchet", "no listed"), ("Rations", "less than 1"), ("$5", "sold")]:
        await refused(world, words, ANN, gear.sell, item, tapping=["Hatchet (WR 9, Tempo 1)"] * (item == "Hatchet"))


async def test_discounts_stop_where_a_sale_would_gain(world):
    cut = 'kind = "condition"\nrules = [{{ on = "always", do = {{ prices_times = {} }} }}]\n'
    with pytest.raises(Refusal, match=r"0\.5"):
        read_pack("[Kin]\n" + cut.format(0.4))
    await world.act(GM, editing.save, read_pack(f"[Kin]\n{cut.format(0.5)}[Famous]\n{cut.format(0.5)}"))
    for name in ("Kin", "Famous"):
        await world.act(GM, condition_actions.add, name, "Caleb")
    await world.act(ANN, gear.add, "100 Scrip")
    await world.act(ANN, gear.buy, "Lantern", 2)
    await world.act(ANN, gear.sell, "Lantern", 2)
    assert await held(world, "Caleb") == (99, {})


async def test_undo_is_whole_or_refused(world):
    await world.act(ANN, gear.add, "2 Ropes, 30 Scrip")
    rope, scrip = [await number_of(world, ANN, gear.give, each, "stash") for each in ("2 Ropes", "$20")]
    taken = [await number_of(world, BOB, gear.give, each, "Mara", None, "stash") for each in ("Rope", "$5")]
    await refused(world, "2 Rope in the stash, which now holds 1", GM, undoing.undo, rope)
    await refused(world, "gave the stash 20 Scrip, and 15 is left", GM, undoing.undo, scrip)
    for number in (*taken, rope, scrip):
        await world.act(GM, undoing.undo, number)
    assert (await held(world, "Caleb"), await world.look(GM, stash.contents)) == ((30, {"Rope": 2}), Stash())
    paid = await number_of(world, ANN, gear.give, "$10", "Mara")
    reset = await number_of(world, GM, track_actions.adjust, Track.SCRIP, "=3", "Mara")
    await refused(world, f"#{reset} has since set Mara's Scrip", GM, undoing.undo, paid)
    await world.act(GM, undoing.undo, reset)
    await world.act(GM, gear.add, f"{limits.SCRIP - 20} Scrip", None, "Caleb")
    await refused(world, "Caleb can hold 999999 Scrip", GM, advancing.award, 0, 1)
    await world.act(GM, undoing.undo, paid)
    assert (await world.sheet("Caleb")).value(Track.SCRIP) == 1_000_009


@pytest.mark.parametrize("item", ["Rope", "30 Scrip"])
@pytest.mark.parametrize("giver", ["Caleb", "stash"])
async def test_two_undone_gifts_of_one_thing_cannot_both_come_back(world, item, giver):
    await world.act(ANN, gear.add, item, None, giver)
    undos = []
    for _ in range(2):
        given = await number_of(world, ANN, gear.give, item, "Mara", None, giver)
        undos.append((await world.act(GM, undoing.undo, given)).report.entry.number)
    await world.act(GM, undoing.redo, undos[0])
    await refused(world, "has changed since that undo", GM, undoing.redo, undos[1])


async def test_what_went_to_someone_erased_does_not_come_back(world):
    await world.act(ANN, gear.add, "Rope, Lantern")
    given, stashed = (
        await number_of(world, ANN, gear.give, "Rope", "Mara"),
        await number_of(world, ANN, gear.give, "Lantern", "stash"),
    )
    await world.act(BOB, gear.add, "Bedroll")
    await world.act(BOB, gear.give, "Bedroll", "stash")
    await world.act(BOB, campaign_data.forget)
    await refused(world, "erased", GM, undoing.undo, given)
    await world.act(GM, undoing.undo, stashed)
    assert (await held(world, "Caleb"), await held(world, THE_STASH)) == ((0, {"Lantern": 1}), (0, {"Bedroll": 1}))


async def test_a_file_keeps_the_stash_within_its_limits(world):
    await world.act(GM, gear.add, "Saber, 9 Scrip", None, "stash")
    _, data = await world.look(GM, exports.export, log=False)
    await world.act(GM, campaign_data.erase)
    assert await held(world, THE_STASH) == (0, {})
    await world.act(GM, campaign_data.restore, read_campaign(data), confirmed=True)
    assert await held(world, THE_STASH) == (9, {"Saber": 1})
    for spoilt in ({"scrip": -1}, {"items": {"Rope": {"count": 1000}}}):
        with pytest.raises(Refusal, match="Field stash"):
            read_campaign(json.dumps(json.loads(data) | {"stash": spoilt}).encode())


async def test_an_award_is_split_by_command_and_by_the_panel(club):
    gm = club.gm
    split = await gm.do("gm award", scrip=101, xp=2, split=True)
    split.says("101 Scrip, split 2 ways", "Caleb · Scrip 50", "Mara · XP 2", "The stash · Scrip 1 (was 0)")
    (await gm.do("gm award", xp=2, split=True)).refuses("Only Scrip")
    (await gm.do("gm award", scrip=9, who="stash")).says("The stash · Scrip 10 (was 1)")
    panel = await gm.do("gm award", reason="The bounty")
    (await gm.fill(await gm.press(panel, "Add Scrip"), scrip="2.5")).refuses("whole")
    await gm.fill(await gm.press(panel, "Add Scrip"), scrip="$25")
    panel.says("25 Scrip, split: 12 each, and 1 to the stash")
    await gm.press(panel, "Give it to each")
    await gm.press(panel.says("25 Scrip for each"), "Split it")
    await club.restart()
    awarded = await gm.press(panel, "Award 25 Scrip")
    assert all(each in awarded.public_text for each in ("The bounty", "Scrip 62 (was 50)", "Scrip 11 (was 10)"))
    (await club.ann.do("party")).says("The stash · Scrip 11")


async def test_it_can_all_be_done_by_taps_and_once(club):
    ann, bob = club.ann, club.bob
    await ann.do("gear add", item="5 Lanterns, Duster and 40 Scrip")
    card = await ann.press(await ann.sheet(), "Gear")
    paid = await ann.fill(await ann.press(card, "Pay"), to=["2"], amount="15")
    assert "Caleb · Scrip 25 (was 40)\nMara · Scrip 15 (was 0)" in paid.public_text
    item = await ann.pick(card, "Lantern")
    assert "Lantern 5 → 4\nScrip 32 (was 25)" in (await ann.press(card, "Sell one · 7 Scrip")).public_text
    (await tap_again(ann, item, "Sell one")).refuses("now carries 4")
    for _ in range(3):
        await ann.pick(card, "Lantern")
        stashed = await ann.pick(card, "The party's stash")
    assert "The stash · Lantern 2 → 3\nCaleb · Lantern 2 → 1" in stashed.public_text
    await ann.press(card, "Stash")
    await ann.fill(await ann.press(card, "Put Scrip in"), amount="12 scrip")
    card.says("Scrip 12", "Lantern ×3")

    theirs = await press_control(bob, OpenGear(2))
    await bob.press(theirs, "Stash")
    item = await bob.pick(theirs, "Lantern")
    await ann.pick(card, "Lantern")
    await club.restart()
    assert "Mara · Taken from the stash" in (await bob.press(theirs, "Take one")).public_text
    (await tap_again(bob, item, "Take one")).refuses("now carries 1")
    (await ann.press(card, "Take all")).refuses("holds only 2")
    await ann.press(card, "Take one")
    await bob.pick(theirs, "Lantern")
    assert "Mara · Gear sold" in (await bob.press(theirs, "Sell · 7 Scrip")).public_text
    (await bob.fill(await bob.press(theirs, "Take Scrip"), amount="20")).refuses("has 19 Scrip")
    assert "The stash · Scrip 0 (was 19)" in (await bob.fill(await bob.press(theirs, "Take Scrip"), amount="19")).text
    (await press_control(bob, TurnStash(1))).refuses("another player's")
    (await press_control(bob, TakeItem(2, 1, 1, "Lantern"))).refuses("holds no Lantern")


async def test_an_npcs_purse_and_name_stay_behind_the_screen(club):
    gm, ann = club.gm, club.ann
    for name in ("Crowe", "Zorblax"):
        await gm.do("character create", name=name, npc=True, sheet="Pool 4, Scrip 4300")
    await gm.roll("2", "55", character="Crowe")
    await ann.do("gear add", item="50 Scrip")
    paid = (await ann.do("gear give", item="$21", to="Crowe")).says("Scrip 29 (was 50)", "To Crowe")
    shown = [paid.text, (await ann.do("gear give", item="$9", to="stash")).text]
    shown.append((await ann.do("gear give", item="$4", to="Crowe", character="stash")).says("Caleb", "To Crowe").text)
    for giver, to in (("Zorblax", "stash"), ("stash", "Zorblax")):
        moved = await gm.do("gear give", item="$3", to=to, character=giver)
        assert moved.messages[0].ephemeral and "The stash · Scrip" in moved.public_text
        shown.append(moved.public_text)
    shown += [(await gm.do("gm undo", entry=paid.number)).public_text, (await ann.do("log")).says("To Crowe").text]
    assert [each for each in ("Zorblax", "Scrip 43", "Scrip 42", "was 43") if each in "\n".join(shown)] == []


async def test_in_a_fight_nothing_is_sold_and_the_stash_reloads_no_gun(club):
    ann, gm = club.ann, club.gm
    await ann.do("gear add", item="Derringer")
    club.game.roller = lambda count, sides: [5] * count
    await gm.do("character create", name="Thug", npc=True, sheet="Pool 4, Vitality 30")
    await gm.do("count start")
    await ann.do("count join", mods="+10")
    await gm.do("count add", npc="Thug")
    await gm.press(club.count, "Begin")
    await ann.do("attack", target="Thug")
    club.count.says("Derringer 1/2")
    (await ann.do("gear remove", item="Derringer", sell=True)).refuses("in a fight")
    await ann.do("gear give", item="Derringer", to="stash")
    await club.bob.do("gear give", item="Derringer", to="Mara", character="stash")
    await club.bob.do("gear give", item="Derringer", to="Caleb")
    club.count.says("Derringer 1/2")


async def test_goods_and_receivers_as_people_name_them(world):
    await world.act(ANN, gear.add, "3 Lanterns, 2 Ropes, All Spice, My Diary", tapping=["4 items"])
    await world.act(ANN, gear.give, "all my lanterns", "stash")
    await world.act(ANN, gear.give, "my rope", f"<@{BOB}>")
    await world.act(BOB, gear.give, "all the Lanterns", "me", None, "stash")
    await world.act(ANN, gear.give, "all spice", "Mara")
    await world.act(ANN, gear.give, "my diary", "Mara")
    assert await held(world, "Mara") == (0, {"Lantern": 3, "Rope": 1, "All Spice": 1, "My Diary": 1})
    await refused(world, "two counts", BOB, gear.give, "all lanterns", "Caleb", 2)
    await refused(world, "called stash.*no sheet", BOB, gear.give, "Lantern", "the sheriff")
    await refused(world, "character: stash", BOB, gear.give, "Lantern", "me")
    await refused(world, "no character", BOB, gear.give, "Lantern", f"<@{STRANGER}>")
    await world.act(BOB, gear.sell, "all lanterns")
    assert (await held(world, "Mara"))[0] == 22  # Half of 3 × 15, rounded down.


async def test_paying_someone_who_has_no_sheet(club):
    ann = club.ann
    await ann.do("gear add", item="30 Scrip")

    async def pay(amount):
        form = await ann.press(await ann.press(await ann.sheet(), "Gear"), "Pay")
        *_, last = next(each for each in walk(form.result.modal["components"]) if "options" in each)["options"]
        assert last["label"] == "Someone else"
        return await ann.fill(form, to=[last["value"]], amount=amount)

    (await pay("31")).refuses("1 short")
    assert "Scrip 18 (was 30)" in (await pay("12")).public_text
    (await club.gm.do("gm undo")).says("Scrip 30 (was 18)")
