"""Why?, on rolls whose figures were worked out by hand."""

import pytest

from bot.features.why.cards.wording import terms
from engine.actions.attacks import attack_actions
from engine.actions.campaign import campaign_data, setup
from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.fights import count, treatment_actions
from engine.actions.group_rolls import answering, contests, extended, requests, reveals
from engine.actions.rolls import benefits, offers, rerolls
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling
from engine.actions.undo import fixing
from engine.errors import Refusal
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from tests.support.club import Seen
from tests.support.fighting import HIT, MISS, first_card, line_up
from tests.support.talents import grant
from tests.support.whys import sums_in, why
from tests.support.world import ANN, BOB, GM, World


def says(text, *phrases):
    """Assert that the text has these phrases in this order, and that its sums add up."""
    sums_in(text)
    rest = text
    for phrase in phrases:
        assert phrase in rest, f"no {phrase!r} in its place in\n{text}"
        rest = rest.partition(phrase)[2]
    return text


async def told(world, rolled, reader=BOB):
    return await why(world, reader, rolled.entry.number)


def labels(seen):
    return [part["label"] for _, part in seen.controls if "label" in part]


async def test_anyone_may_ask_in_private_and_no_card_is_touched(club):
    card = await club.ann.roll("ballistics", "7642", tn="11", mods="suppressed, aim, light cover")
    assert labels(card) == ["Push: reroll a die · 1 Mettle", "Again", "Why?"]
    assert len([each for each in card.messages[0].components[0]["components"] if "components" in each]) == 1
    await club.restart()
    answer = await club.bob.press(card, "Why?")
    assert answer.private and not club.env.backend.get_message(club.channel.id, card.messages[0].id).edited_timestamp
    assert answer.text.splitlines() == [
        "### Why? ✅ Success · bare",
        "#3 · Caleb · Ballistics",
        "1 · Build the pool",
        "`3` QUICK, the attribute",
        "`+3` Ballistics, the skill",
        "`−2` Suppressed",
        "= 4 dice, with 8 sides",
        "2 · Find the Target Number",
        "`11` Moderate difficulty",
        "`+2` Light Cover",
        "= TN 13, the sum to reach",
        "3 · Roll and sum",
        "[7]  [6]  4  2",
        "The 2 highest count.",
        "7 + 6 = Base Sum 13",
        "4 · Add roll modifiers",
        "`13` the Base Sum",
        "`+2` Aim",
        "= Final Sum 15",
        "5 · Compare to the TN",
        "15 − TN 13 = Margin +2",
        "0 or more is a success.",
        "Each full 3 of it is a Step: 0 Steps.",
    ]


async def test_caps_the_unskilled_die_and_what_does_not_stack(world):
    mods = "blinded, suppressed, superior, masterwork, +9, massive"
    rolled = await world.roll(ANN, "lore", "754", tn="7", mods=mods, bleed=2)
    says(
        await told(world, rolled),
        *("`2` SAVVY", "`+1` for a roll with no skill", "`+2` as penalties take 4 dice at most"),
        *("`+2` as a pool always keeps 1 die", "`+2` Bleed", "= 3 dice", "`+2` as a TN is never below 5"),
        *("the highest die is lost: the 7", "5 + 4 = Base Sum 9", "`−1` as bonuses add 10 at most", "Final Sum 19"),
        *("so not Superior", "Margin +14", "4 Steps", "no Backlash"),
    )


async def test_explosions_a_curse_and_a_tear(world):
    rolled = await world.roll(ANN, "stealth", "8832 1 1 84", bleed=1, desperation=True)
    says(
        await told(world, rolled),
        *("8+1 is 9, 8+8+4 is 20", "Cursed, for exploding into a 1: 8+1", "20 + 9 = Base Sum 29", "Critical: two"),
        *("1 Bleed Die shows 1 and 1 die is Cursed", "make a Tear, which costs 1 Erosion"),
        *("Paid: Mettle 1/3 (was 3)", "Erosion 1/7"),
    )


async def test_a_push_steel_and_a_push_are_told_in_order(world):
    rolled = await world.roll(BOB, "focus", "4321")
    await world.act(BOB, rerolls.push, rolled.entry.number, 3, dice="5")
    await world.act(BOB, rerolls.steel, rolled.entry.number, dice="6611")
    await world.act(BOB, rerolls.push, rolled.entry.number, 2, dice="7")
    says(
        await told(world, rolled, ANN),
        *("First thrown: 4, 3, 2, 1", "1 → 5", "threw them all again: 6, 6, 1, 1", "1 → 7", "7 + 6 = Base Sum 13"),
    )


@pytest.mark.parametrize(
    ("edition", "faces", "tn", "words"),
    [
        ("full", "3221", "13", "Fumble: it fell short by 6 or more, and over half its dice show 1 or 2 (3 of 4)"),
        ("full", "4321", "13", "It is no Fumble"),
        ("full", "8811", "17", "Two 8s are a Critical only on a success"),
        ("short", "4321", "13", "Fumble: it fell short by 6 or more. That costs 1 Tension"),
        ("short", "8111", "5", "a Fumble fails whatever its sum"),
        ("short", "7722", "5", "Critical: its Margin is 9 or more"),
        ("short", "8811", "17", "Critical: two of the dice that count came up 8"),
    ],
)
async def test_each_edition_gives_its_own_reason(world, edition, faces, tn, words):
    await world.act(GM, setup.setup, None, edition)
    rolled = await world.roll(ANN, "stealth", faces, tn=tn)
    await world.act(GM, setup.setup, None, "revised")
    says(await told(world, rolled), words)


async def test_a_blaze_that_keeps_three_and_a_breach(world):
    await world.act(GM, setup.setup, None, "revised")
    rolled = await world.roll(ANN, "stealth", "4322 111", bleed=3, blaze=Pillar.SCAR)
    text = await told(world, rolled)
    says(text, "The 3 highest count, thanks to the Blaze", "Margin −4", "raises it to Margin +12", "costs a Memory")


async def test_a_cost_and_a_fix(world):
    rolled = await world.roll(ANN, "stealth", "6522")
    await world.act(GM, fixing.fix, rolled.entry.number, "12")
    await world.act(GM, offers.offer, rolled.entry.number, Price.TIME)
    await world.act(ANN, offers.answer, rolled.entry.number, accept=True)
    says(await told(world, rolled), "`12` from the GM's fix", "Margin −1", "near miss", "it was taken: Time")


async def shot_at(database, sheet, benefit=None):
    world = await World(database).seated()
    await world.act(GM, characters.create, "Bandit", sheet, npc=True)
    await world.roll(GM, "2", "55", character="Bandit")
    shot = await world.act(ANN, attack_actions.attack, "Bandit", weapon="Dragoon", dice="884322 5")
    if benefit:
        await world.act(ANN, benefits.take_benefit, shot.entry.number, benefit)
    return await told(world, shot)


async def test_damage_and_its_wound(database):
    text = says(
        await shot_at(database, "Pool 4, Vitality 30, Defense 10, Armor 2"),
        *("`10` the Defense of Bandit", "2 Steps", "`4` Dragoon", "`+2` for 2 Steps", "`−1` for the Armor"),
        *("= 5 damage to Bandit", "Breaker ignores up to 1 Armor", "It shows 5: Internal Bleeding"),
    )
    assert "Vitality" not in text


@pytest.mark.parametrize(("armors", "benefit"), [((0, 1), None), ((0, 2), Benefit.VITAL_STRIKE)])
async def test_armor_that_did_not_count_is_not_given_away(database, armors, benefit):
    sheets = (f"Pool 4, Vitality 30, Defense 10, Armor {each}" for each in armors)
    one, other = [await shot_at(database, each, benefit) for each in sheets]
    assert one == other and "= 6 damage" in one


async def test_npcs_who_throw_the_same_dice_read_the_same_to_a_player(database):
    read = {BOB: [], GM: []}
    for sheet in ("SAVVY 1, Lore 1", "SAVVY 3, Lore 1"):
        world = await World(database).seated()
        await world.act(GM, characters.create, "Crowe", sheet, npc=True)
        rolled = await world.roll(GM, "lore", "6", character="Crowe", mods="blinded")
        for reader, texts in read.items():
            texts.append(await told(world, rolled, reader))
    assert read[BOB][0] == read[BOB][1] and "SAVVY" not in read[BOB][0]
    says(read[GM][1], "`3` SAVVY", "`+1` as a pool always keeps 1 die")


@pytest.mark.parametrize("edition", ["full", "short"])
async def test_a_hidden_tn_leaves_no_trace_until_it_is_revealed(database, edition):
    read = []
    for tn in ("5", "9", "20"):
        world = await World(database).seated()
        await world.act(GM, setup.setup, None, edition)
        asked = await world.act(GM, requests.ask, "stealth", tn=tn, mods="flanking", who="Caleb", hide="tn")
        rolled = await world.act(ANN, answering.roll_on, answering.Attempt(asked.entry.number), dice="8111")
        read.append(await told(world, rolled, ANN))
    assert len(set(read)) == 1 and not any(each in read[0] for each in ("Margin", "Fumble", "success", "below 5"))
    says(await told(world, rolled, GM), "= TN 18", "The table does not know", "Margin −9", "waits for Reveal")
    await world.act(GM, reveals.reveal, asked.entry.number)
    says(await told(world, rolled), "= TN 18", "Fumble", "Tension 1/6")


async def test_a_blind_roll_is_the_gms_alone(club):
    tally = await club.gm.do("gm ask", check="stealth", who="Caleb", hide="result")
    request = Seen(club, None, tally.public)
    await club.ann.press(request, "Roll", "7632")
    assert "Why?" not in labels(request)
    tally = await club.gm.press(request, "GM's tally")
    (await club.gm.press(tally, "Why?")).says("7 + 6 = Base Sum 13", "All that follows from it waits for Reveal")
    assert "Reveal" in tally.buttons, "the private card that was pressed is left as it was"


async def test_a_request_has_it_once_roll_has_left_its_row(club):
    request = first_card(await club.gm.do("gm ask", check="stealth", who="Caleb, Mara"))
    assert "Why?" in labels(await club.ann.press(request, "Roll", "7632"))
    assert labels(request) == ["Roll", "Options", "Close"]
    await club.bob.press(request, "Roll", "853")
    (await club.bob.press(request, "Why?")).says("Mara · Stealth\n1 · Build", "as the GM asked", "Base Sum 8")


async def test_a_secret_roll_says_what_waits(world):
    rolled = await world.roll(ANN, "stealth", "2211", secret=True)
    says(await told(world, rolled, ANN), "Fumble", "the Fumble's Tension waits")
    with pytest.raises(Refusal, match="secret"):
        await told(world, rolled, BOB)


@pytest.mark.parametrize(("edition", "words"), [("full", "that defends, so Mara"), ("short", "began it, so Caleb")])
async def test_a_contest_opens_with_the_readers_own_side(world, edition, words):
    await world.act(GM, setup.setup, None, edition)
    contest = await world.act(ANN, contests.start, RollInput(check="stealth"), "Mara", against="focus", dice="7532")
    number = contest.tally.entry.number
    says(await why(world, BOB, number), "Caleb · Stealth", "yet to roll")
    await world.act(BOB, answering.roll_on, answering.Attempt(number), dice="6632")
    says(await why(world, BOB, number), "Mara · Focus", "12, against 12 for Caleb", words)


async def test_progress_on_an_extended_check(world):
    dig = await world.act(GM, extended.start, "Dig", 9, 3, tn="9", check="stealth", who="Caleb", steps=True)
    await world.act(ANN, answering.roll_on, answering.Attempt(dig.entry.number, 1), dice="8832")
    says(await told(world, dig), "`2` for a Critical", "`+2` for 2 Steps", "= 4 progress, of the 9 needed")


async def test_channeling_treatment_and_initiative(world):
    cast = await world.act(BOB, channeling.channel, 2, RollInput(), dice="543322")
    says(await told(world, cast), "`11` to channel at Rank 2", "adds 1 Tension", "1 more Strain", "Paid: Strain 2/5")
    await world.act(GM, track_actions.adjust, Track.VITALITY, "=-2", "Caleb")
    care = await world.act(GM, treatment_actions.treat, "Caleb", named="Mara", dice="76332")
    says(await told(world, care), "`13` to stabilize: 11, and 1 for each", "Caleb stops bleeding out")
    await world.act(GM, count.start)
    (joined,) = await world.act(GM, count.add, "Mara", dice="332")
    says(await told(world, joined), "`6` for a failure", "= Tick 6", "Surprised")


async def test_a_horde_loses_members(world):
    await world.act(GM, count.start)
    world.game.roller = lambda dice, sides: [7] * dice
    await world.act(GM, characters.create, "Rat", "Pool 3, Vitality 4, Defense 8", npc=True)
    await world.act(GM, count.add, "Rat", horde=5)
    await world.act(GM, count.add, "Caleb")
    shot = await world.act(GM, attack_actions.attack, "Rat Horde", weapon="Sawed-Off", named="Caleb")
    says(
        await told(world, shot), "`1` for the hit", "`+2` for 2 Steps", "`+1` for a", "`×2` Scatter", "`−3`", "5 kills"
    )


async def test_an_attack_on_several_is_told_for_each(world):
    for name, figures in (("Rat", "Defense 7"), ("Fox", "Defense 13")):
        await world.act(GM, characters.create, name, f"Pool 3, Vitality 9, {figures}", npc=True)
        await world.roll(GM, "2", "55", character=name)
    await world.act(GM, grant, "Caleb", "Whirlwind")
    swing = await world.act(ANN, attack_actions.attack, "Fox, Rat", weapon="Saber", mods="Whirlwind", dice="6422")
    says(await told(world, swing), "as it meets Rat", "= TN 7", "= 4 damage to Rat")
    says(await why(world, BOB, swing.entry.number, swing.entry.number, 4), "= TN 13", "Margin −3", "It misses Fox")


async def test_more_rounds_that_hit(world):
    await world.act(GM, characters.create, "Ox", "Pool 3, Vitality 40, Defense 7, Armor 1", npc=True)
    await world.act(GM, grant, "Caleb", "Fan the Hammer")
    options = {"weapon": "Peacemaker", "mods": "Fan the Hammer", "named": "Caleb"}
    shot = await world.act(GM, attack_actions.attack, "Ox", dice="763322", **options)
    says(
        await told(world, shot),
        "`−2` Fan the Hammer",
        "Margin +4",
        "`+6` for 2 more rounds that hit, at 3",
        "= 9 damage",
    )


async def test_a_shot_that_strays(world):
    await world.act(GM, characters.create, "Ox", "Pool 3, Vitality 40, Defense 11", npc=True)
    await world.act(GM, count.start, 10)
    for name, place, dice in (("Caleb", 0, "88222"), ("Mara", 9, "876"), ("Ox", 10, "762")):
        await world.act(GM, count.add, name, place=place, dice=dice)
    shot = await world.act(GM, attack_actions.attack, "Ox", weapon="Peacemaker", named="Caleb", dice="5522 3")
    says(await told(world, shot), "It misses Ox", "on a d6 of 3 or less", "It shows 3", "= 3 damage to Mara")


async def test_the_longest_roll_still_fits_and_adds_up(world):
    world.game.roller = lambda dice, sides: [8] * dice if dice > 1 else [1]
    mods = ", ".join(f"+1 {'lucky' * 5}{letter}" for letter in "abcdefghi")
    rolled = await world.roll(ANN, "40", mods=mods, desperation=True)
    assert len(says(await told(world, rolled), "= 40 dice", "40 dice are Cursed")) < 3000
    many = terms((1, "a long name" * 5) for _ in range(100))
    assert len(many) < 600 and sums_in(f"`0` none\n{many}\n= 100 dice") == {"dice": 100}


async def test_the_foes_card_lets_its_reader_pick_a_roll(club):
    await club.ann.pick(await club.ann.sheet(), "When attacked: take it")
    card = await line_up(club, ("Bandit", 0), ("Thug", 1), ("Caleb", 3))
    played = await club.gm.press(card, "Play foes", HIT + MISS)
    answer = (await club.ann.press(played, "Why?")).says("Thug · ", "It misses Caleb")
    first = next(part for _, part in answer.controls if "options" in part)["options"][0]["label"]
    assert first.endswith("Bandit · at Caleb")
    await club.ann.pick(answer, first)
    answer.says("Their own dice", "= 3 damage to Caleb", "Vitality 7/10").lacks("It misses")


async def test_more_rolls_than_a_menu_holds_are_paged(club):
    club.game.roller = lambda dice, sides: [5] * dice
    for name in ("Bandit", "Thug", "Rat"):
        await club.gm.do("character create", name=name, sheet="Pool 2, Vitality 4", npc=True)
    await club.gm.do("encounter save", name="Mob", foes="9 Bandit, 9 Thug, 9 Rat")
    await club.gm.do("encounter start", name="Mob")
    answer = await club.gm.press(await club.gm.do("show", entry=club.count.number), "Why?")
    assert answer.says("Bandit 1 · Initiative\n1 · Build", "1 of 2").buttons == ["Next"]
    await club.gm.press(answer, "Next")
    assert len(answer.says("Bandit 1 · Initiative\n1 · Build").controls[0][1]["options"]) == 2
    await club.gm.pick(answer, answer.controls[0][1]["options"][1]["label"])
    answer.says("Rat 9 · Initiative\n1 · Build", "2 of 2")


async def test_an_undone_roll_says_so(club):
    card = first_card(await club.ann.roll("stealth", "2211"))
    await club.gm.do("gm undo")
    (await club.bob.press(card, "Why?")).says("Undone by #4, so none of this stands", "Base Sum 4").lacks("Tension 1/6")


async def test_an_erased_roll_says_so(world):
    alone, shared = await world.roll(ANN, "stealth", "7632"), await world.roll(ANN, "stealth", "2211")
    await world.act(ANN, campaign_data.forget)
    with pytest.raises(Refusal, match="has been erased"):
        await told(world, alone)
    text = says(await told(world, shared), "has been erased", "Base Sum 4", "Fumble")
    assert "Caleb" not in text and "QUICK" not in text


async def test_what_was_typed_stays_text(club):
    await club.ann.do("character create", name="*Bo* `x`", sheet="QUICK 3, Stealth 1")
    card = await club.ann.roll("stealth", "7632", character="*Bo* `x`")
    (await club.bob.press(card, "Why?")).says("*Bo* `x` · Stealth")
