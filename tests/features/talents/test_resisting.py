"""A roll to resist follows the final dice of both sides."""

import random
from contextlib import suppress

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.effects import track_actions
from engine.actions.fights import named_actions
from engine.actions.group_rolls import answering, tallies
from engine.actions.group_rolls.answering import Attempt
from engine.actions.rolls import rerolls, roll_state
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rules.effects.conditions import Condition
from engine.rules.effects.rule import Rule
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.table import access
from tests.support import fighting
from tests.support.casting import (
    BRUTE,
    CY,
    FAILS,
    RESISTS,
    THIRTEEN,
    WITCH,
    answer,
    cast,
    conditions,
    gather,
    line_up,
    request_of,
    tick_of,
)
from tests.support.club import Seen
from tests.support.effort import sample
from tests.support.talents import give, grant
from tests.support.world import BOB, GM


@pytest.fixture
async def coven(world):
    return await gather(world)


async def harm(world, name="Brute"):
    who = await world.sheet(name)
    return who.sheet.vitality - who.vitality, await conditions(world, name)


async def undo(world, number):
    return (await world.act(GM, undoing.undo, number)).report.entry.number


async def test_the_users_push_judges_an_npcs_dice_again_and_is_undone_and_redone(coven):
    boil = await cast(coven, "Boil Blood", "Brute", THIRTEEN + RESISTS)
    assert await harm(coven) == (2, set())
    push = await coven.act(CY, rerolls.push, boil, 2, dice="8")  # 15, against the Brute's 14
    assert await harm(coven) == (4, {"Blinded"})
    undone = await undo(coven, push.report.entry.number)
    assert await harm(coven) == (2, set())
    await coven.act(GM, undoing.redo, undone)
    assert await harm(coven) == (4, {"Blinded"})
    undone = await undo(coven, boil)
    assert await harm(coven) == (0, set())
    await coven.act(GM, undoing.redo, undone)
    assert await harm(coven) == (4, {"Blinded"})


async def test_a_cast_that_comes_to_fail_needs_no_resisting_and_keeps_the_dice_for_later(coven):
    boil = await cast(coven, "Boil Blood", "Brute", THIRTEEN + "1111")
    assert (await harm(coven), await coven.tension()) == ((4, {"Blinded"}), 2)  # The Brute Fumbled.
    await coven.act(CY, rerolls.push, boil, 0, dice="5")
    assert (await harm(coven), await coven.tension()) == ((0, set()), 1)
    await coven.act(CY, rerolls.push, boil, 2, dice="7")
    assert (await harm(coven), await coven.tension()) == ((4, {"Blinded"}), 2)


async def test_a_failed_cast_asks_nobody_until_a_push_makes_it_succeed(coven):
    boil = await cast(coven, "Boil Blood", "Brute", "655555")
    await coven.act(CY, rerolls.push, boil, 1, dice="7" + FAILS)
    assert await harm(coven) == (4, {"Blinded"})


async def test_a_player_is_asked_and_may_steel_push_and_be_fixed(coven):
    boil = await cast(coven, "Boil Blood", "Mara", THIRTEEN)
    assert await harm(coven, "Mara") == (0, set())
    roll = await answer(coven, BOB, await request_of(coven, boil), "555")  # GRIT 2, unskilled
    assert await harm(coven, "Mara") == (4, {"Blinded"})
    await coven.act(BOB, rerolls.steel, roll.number, dice="875")
    assert await harm(coven, "Mara") == (4, {"Blinded"})
    await coven.act(BOB, rerolls.push, roll.number, 2, dice="6")
    assert await harm(coven, "Mara") == (2, set())
    await coven.act(GM, fixing.fix, boil, mods="+3")  # 16, and a Step
    assert await harm(coven, "Mara") == (5, {"Blinded"})
    await undo(coven, boil)
    assert (await harm(coven, "Mara"), (await coven.sheet("Mara")).mettle) == ((0, set()), 3)


async def test_undoing_a_push_takes_back_the_roll_that_was_made_against_it(coven):
    boil = await cast(coven, "Boil Blood", "Mara", THIRTEEN)
    request, push = await request_of(coven, boil), await coven.act(CY, rerolls.push, boil, 2, dice="8")
    await answer(coven, BOB, request, "777")
    assert await harm(coven, "Mara") == (4, {"Blinded"})
    await undo(coven, push.report.entry.number)
    assert await harm(coven, "Mara") == (0, set())
    await answer(coven, BOB, request, "777")
    assert await harm(coven, "Mara") == (2, set())


async def test_a_standing_answer_rolls_at_once(coven):
    await coven.act(BOB, attack_actions.set_stance, "take it")
    await cast(coven, "Boil Blood", "Mara", THIRTEEN + "555")
    assert await harm(coven, "Mara") == (4, {"Blinded"})


@pytest.mark.parametrize(
    ("talent", "dice", "bonus"),
    [("Fearmonger", "5555", 4), ("The Nudge", "5555", 4), ("Boil Blood", "555", 2), ("Gravity Well", "55", 2)],
)
async def test_iron_will_meets_any_psionics_and_bulwark_only_fear_and_intrusion(coven, talent, dice, bonus):
    await coven.act(GM, grant, "Mara", "Iron Will")
    roll = await answer(coven, BOB, await request_of(coven, await cast(coven, talent, "Mara", THIRTEEN)), dice)
    assert roll.roll.outcome.final_sum == 10 + bonus
    assert (await coven.roll(BOB, "Channel", "555555")).entry.roll.outcome.final_sum == 10


async def test_steps_that_a_push_gains_reach_another_target_and_shrink_a_pool(coven):
    weight = await cast(coven, "Weight of Reality", "Brute, Ogre", THIRTEEN + FAILS, steps=1)
    assert (await conditions(coven, "Brute"), await conditions(coven, "Ogre")) == ({"Weighed Down"}, set())
    await coven.act(GM, fixing.fix, weight, tn="7", dice=FAILS)
    assert await conditions(coven, "Ogre") == {"Weighed Down"}
    nudge = await cast(coven, "The Nudge", "Brute", THIRTEEN + "5577")
    request = await request_of(coven, nudge)
    for tn, more, dice in (("7", "", [5, 5]), ("10", "8", [5, 5, 8])):
        await coven.act(GM, fixing.fix, nudge, tn=tn, dice=more)
        (roll,) = (await coven.look(GM, tallies.tally, request)).rolls
        assert [die for (die,) in roll.roll.dice] == dice


async def test_too_many_targets_are_refused_and_nothing_is_paid(coven):
    with pytest.raises(Refusal, match="Boil Blood takes one target, not 2"):
        await cast(coven, "Boil Blood", "Brute, Ogre", "")
    with pytest.raises(Refusal, match="Siphon Power needs a target"):
        await cast(coven, "Siphon Power", None, "")
    assert (await coven.sheet("Witch")).erosion == 0


async def test_what_is_resisted_lands_before_the_next_turn_through_every_revision(coven):
    await line_up(coven, Witch=0, Brute=1, Ogre=2)
    pain = await cast(coven, "Phantom Pain", "Brute", THIRTEEN + RESISTS)
    assert await tick_of(coven, "Brute") == 1
    push = await coven.act(CY, rerolls.push, pain, 2, dice="8")
    assert (await tick_of(coven, "Brute"), await conditions(coven, "Brute")) == (4, set())  # Stunned for 3 Ticks
    await coven.act(CY, rerolls.push, pain, 0, dice="5")  # 14
    assert await tick_of(coven, "Brute") == 1
    await coven.act(GM, undoing.undo)
    assert await tick_of(coven, "Brute") == 4
    await undo(coven, push.report.entry.number)
    assert await tick_of(coven, "Brute") == 1
    await undo(coven, pain)
    assert (await tick_of(coven, "Witch"), (await coven.sheet("Brute")).strain) == (0, 0)


async def afflict(world, name, rule):
    def put_on(table):
        table.ledger.set_condition(access.find(table, name), "Venom", Condition("Venom", (Rule(**rule),)))
        table.log("Afflicted")

    await world.act(GM, put_on)


async def test_a_push_does_not_throw_the_next_turns_dice_again(coven):
    await line_up(coven, Witch=0, Brute=1)
    await afflict(coven, "Brute", {"on": "turn", "do": {"damage": "1d6"}})
    read = await cast(coven, "Surface Read", "Brute", THIRTEEN + "5")
    await coven.act(CY, rerolls.push, read, 2, dice="8")
    assert (await harm(coven))[0] == 5
    await coven.act(GM, named_actions.act, "Wait", dice="2")
    assert (await harm(coven))[0] == 7
    await coven.act(GM, undoing.undo)
    await undo(coven, read)
    assert (await harm(coven))[0] == 0


async def test_a_turns_start_is_resisted_once_and_not_at_all_if_a_push_takes_that_start_away(coven):
    await line_up(coven, Witch=0, Ogre=1, Brute=2)
    await afflict(coven, "Brute", {"on": "turn", "resist": {"check": "GRIT", "tn": 13}, "do": {"damage": 3}})
    await coven.act(GM, track_actions.adjust, Track.VITALITY, "=4", "Ogre")
    shot = await coven.act(CY, attack_actions.attack, "Ogre", dice="776" + FAILS)  # 13 against 8 deals 3 + 1.
    assert (await harm(coven))[0] == 3
    await coven.act(CY, rerolls.push, shot.entry.number, 0, dice="7")
    assert (await harm(coven))[0] == 3
    await coven.act(CY, rerolls.push, shot.entry.number, 1, dice="3")  # The Ogre stands, and is next.
    assert (await harm(coven))[0] == 0
    await coven.act(GM, named_actions.act, "Aim", dice="")
    assert (await harm(coven))[0] == 3
    assert (await coven.look(GM, lambda table: fights.require_fight(table).order[0].name)) == "Brute"


def cards(seen):
    return [Seen(seen.club, None, [each]) for each in seen.public]


@pytest.fixture
async def witch(club):
    cy = club.join("cy")
    await cy.do("character create", name="Witch", sheet=WITCH)
    await club.gm.do("character create", name="Brute", sheet=BRUTE, npc=True)
    await club.gm.roll("Stealth", "5555", character="Brute")
    await give(club, "Witch", "Mass Hysteria", "Gravity Well")
    return cy


async def test_the_menu_picks_several_and_one_card_follows_them_all_through_a_restart(club, witch):
    menu = await witch.pick(await witch.press(await witch.sheet(), "Talents"), "Mass Hysteria")
    message, part = next(each for each in menu.controls if each[1].get("max_values", 1) > 1)
    picks = [each["value"] for each in part["options"] if each["label"] in ("Mara", "Brute (NPC)")]
    used = await witch._watch(witch.member.select(message, picks, custom_id=part["custom_id"]), "875555" + FAILS)
    roll, resisting, ping = cards(used)
    roll.says("on Brute, Mara")
    resisting.says(
        "Resist Mass Hysteria", "ECHO + Resilience · TN 15", "Brute ❌ fails", "11 vs TN 15", "Waiting on Mara"
    )
    ping.says(f"<@{club.bob.id}>")
    await club.restart()
    (await club.ann.press(resisting, "Roll")).refuses("does not ask you")
    (await club.bob.press(resisting, "Roll", "8765")).says("13 + 2 Bulwark = 15", "1 of 2 resisted")
    assert resisting.says("Mara ✅ resists").lacks("GRIT 5", "/30").buttons == []
    await witch.pick(await witch.press(roll, "Push"), "8", "5")
    resisting.says("no longer anything to resist")
    (await club.gm.sheet("Brute")).lacks("Frightened")


async def test_the_turn_card_shows_the_dice_that_a_condition_threw(club, witch):
    await fighting.line_up(club, ("Witch", 0), ("Bandit", 1))
    await witch.do("talent", THIRTEEN + FAILS + "3", name="Gravity Well", target="Bandit")
    club.count.says("Immobilized: Bandit takes 3 damage [3]").lacks("Bleeding")


async def test_a_campaign_with_rolls_to_resist_survives_export_and_forgetting(club, witch):
    roll, resisting, _ = cards(await witch.do("talent", "875555" + FAILS, name="Mass Hysteria", target="Brute, Mara"))
    name, data = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", name, data), "Confirm")
    resisting = await club.gm.do("show", entry=roll.number + 1)
    await witch.press(await witch.do("forget-me"), "Confirm")
    (await club.bob.press(resisting, "Roll", "5555")).says("now Frightened")


async def standing(world):
    people = [await world.sheet(name) for name in ("Witch", "Mara", "Brute", "Ogre")]
    ticks = [
        fighter and (fighter.tick, fighter.turn_started)
        for each in people
        for fighter in [await world.look(GM, fights.fighter_of, each)]
    ]
    return [(each.vitality, each.strain, each.mettle, each.conditions) for each in people], ticks, await world.tension()


@pytest.mark.parametrize("seed", sample(range(40), every=10))
async def test_any_run_of_revisions_ends_as_the_final_dice_say_and_is_undone_whole(coven, seed):
    chance, victim = random.Random(seed), ("Mara", "Brute")[seed % 3 > 0]
    if seed % 4:
        await line_up(coven, Witch=0, **{victim: 1, "Ogre": 2})
    await coven.act(GM, grant, "Witch", "Boil Blood")
    coven.game.roller = lambda dice, sides: [chance.randint(4, 7) for _ in range(dice)]
    start = await standing(coven)
    boil = await cast(coven, "Boil Blood", victim, None, steps=seed % 2)

    def rolls(table):
        requests = [each.number for each in history.children_of(table.rows, boil) if each.board == each.number]
        answers = [each for number in requests for each in history.rolls_on(table.rows, number)]
        return roll_state.stored_roll(table, boil).roll, requests, answers

    for _ in range(12):
        _, requests, answers = await coven.look(GM, rolls)
        number = chance.choice([boil, *(each.number for each in answers)])
        move = chance.choice(
            [
                (rerolls.push, number, chance.randrange(3)),
                (rerolls.steel, number),
                (fixing.fix, boil, None, chance.choice(["+1", "+3", "-2", "none"])),
                *((answering.roll_on, Attempt(each, character=2 if victim == "Mara" else 4)) for each in requests),
            ]
        )
        with suppress(Refusal):
            before = await standing(coven)
            await coven.act(GM, *move)
            if chance.random() < 0.5:
                after, undone = await standing(coven), await coven.act(GM, undoing.undo)
                assert await standing(coven) == before
                if chance.random() < 0.5:
                    await coven.act(GM, undoing.redo, undone.report.entry.number)
                    assert await standing(coven) == after
        channel, _, answers = await coven.look(GM, rolls)
        expected = 0, set()
        if channel.success and answers:
            is_resisted = answers[0].roll.outcome.final_sum >= channel.outcome.final_sum
            expected = (2 + channel.steps, set()) if is_resisted else (4 + channel.steps, {"Blinded"})
        assert await harm(coven, victim) == expected
    await undo(coven, boil)
    assert await standing(coven) == start
