"""What is done for a player whose time is up, what the table is told, and its one undo."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.by_post import safe_answers, waits
from engine.actions.campaign import exports
from engine.actions.group_rolls import answering, extended, requests
from engine.actions.turns import fights
from engine.errors import Question, Refusal
from engine.records.orders import Order, OrderKind
from engine.records.revisions import RevisionKind
from engine.store.log import history
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.fighting import HIT, MISS, first_card, line_up
from tests.support.fresh_cards import out_of_date
from tests.support.safe_answers import answer_everyone, demand_a_roll_of_caleb, nobody_in, only, pinged, time_is_up
from tests.support.talents import give
from tests.support.world import ANN, GM

CALEB_STEALTH, MARA_STEALTH = "7622", "322"  # 13, and for Mara, who is unskilled and drops her best die, 4


async def test_a_request_is_rolled_for_everyone_in_one_message_that_one_undo_takes_back(club):
    asked = first_card(await club.gm.do("gm ask", check="stealth", tn="11"))
    seen = await time_is_up(club, faces=CALEB_STEALTH + MARA_STEALTH)
    card = only(seen).says("Time is up for Caleb and Mara", "Caleb: Stealth for #3", "13 vs TN 11", "4 vs TN 11")
    card.lacks("by the GM")
    assert [each for each in pinged(seen) if each != club.gm.id] == sorted([club.ann.id, club.bob.id])
    assert "Roll" not in asked.says("1 of 2").buttons
    await club.restart()
    (await club.ann.press(card, "Undo")).refuses("Only a GM")
    undone = await club.gm.press(card, "Undo")
    undone.says("Time is up", "2 rolls")
    assert not card.says("Undone").lacks("Stealth").buttons and "Roll" in asked.buttons
    await club.gm.press(first_card(undone), "Redo")
    assert "Roll" not in asked.buttons and "Undo (GM)" in card.says("13 vs TN 11").buttons
    assert not await out_of_date(club)


@pytest.mark.parametrize("way", ["bare", "apps"])
async def test_the_other_ways_to_undo_take_the_whole_answer(club, way):
    asked = first_card(await club.gm.do("gm ask", check="stealth"))
    card = only(await time_is_up(club, faces=CALEB_STEALTH + MARA_STEALTH))
    (await (club.gm.do("gm undo") if way == "bare" else club.gm.apps("Undo", card))).says("2 rolls")
    card.says("Undone")
    await club.ann.press(asked, "Roll", "6522")


async def test_a_player_who_comes_back_can_push_and_the_message_follows(club):
    await club.gm.do("gm ask", check="stealth", tn="11", who="Caleb")
    card = only(await time_is_up(club, faces="6322")).says("Tap Show if you want to Push.")
    roll = first_card(await club.ann.press(card, "Show #5")).says("by the bot (time was up)").lacks("GM")
    (await club.ann.do("log")).says("Time is up", "by the bot (time was up)")
    (await club.ann.do("show", entry=4)).says("Time is up for Caleb")
    await club.ann.pick(await club.ann.press(roll, "Push"), "2", "7")
    card.says("13 vs TN 11", "Success")
    await club.ann.roll("stealth", "6522")
    assert card.lacks("Tap Show").buttons == ["Undo (GM)"]


@pytest.mark.parametrize(("hide", "told"), [("tn", "13 vs a hidden TN"), ("result", "Caleb rolls blind for #3")])
async def test_a_hidden_request_gives_nothing_away_until_its_reveal(club, hide, told):
    """A success and a failure look the same."""
    looks = []
    for tn in ("5", "87"):
        await club.gm.do("gm ask", check="stealth", tn=tn, who="Caleb", hide=hide)
        seen = (await time_is_up(club, faces=CALEB_STEALTH)).lacks("Success", "Fail", "TN 5", "TN 87")
        card = only(seen).says(*[told] * (tn == "5"))
        looks.append(["".join(each for each in card.text if not each.isdigit()), len(seen.public)])
    assert looks[0] == looks[1] and ("13" in card.text) == (hide == "tn")
    await club.gm.pick(await club.gm.do("log"), "#6")
    card.says("13 vs TN 87")


async def test_a_contest_is_rolled_and_its_winner_announced(club):
    contest = first_card(await club.ann.do("contest", CALEB_STEALTH, opponent="Mara", check="stealth"))
    seen = await time_is_up(club, faces=MARA_STEALTH)
    only(seen).says("Mara: Stealth for #3", "Rolls 4")
    assert "Caleb wins" in seen.text and "Caleb wins" in contest.text


async def test_an_extended_check_is_rolled_for_one_interval_only(club):
    check = first_card(await club.gm.do("gm extended", name="Dig", threshold=9, limit=5, check="stealth"))
    only(await time_is_up(club, faces=CALEB_STEALTH + MARA_STEALTH)).says("Caleb: Stealth", "Mara: Stealth")
    check.says("nterval 2")


async def test_they_join_the_count(club):
    await club.gm.do("count start")
    club.game.roller = lambda dice, sides: [6] * dice
    card = only(await time_is_up(club)).says("Caleb joins the Count at Tick", "Mara joins the Count at Tick")
    club.count.says("Caleb", "Mara")
    await club.gm.press(card, "Undo")
    (await club.ann.press(club.count, "Join")).lacks("⚠️")


async def test_an_attack_is_taken_and_undo_goes_back_past_the_foes_that_followed(club):
    count = await line_up(club, ("Bandit", 0), ("Thug", 1), ("Caleb", 3))
    prompt = first_card(await club.gm.press(count, "Leave it on"))
    seen = await time_is_up(club, faces=HIT)
    card = only(seen).says("Caleb takes the attack as it comes", "Bandit: hits Caleb for 💥 3 damage", "Vitality 7/10")
    seen.says("Thug attacks Caleb")
    assert "Take it" not in prompt.says("3 damage").buttons
    (await club.ann.sheet()).says("Mettle", "3/3")
    await club.gm.press((await club.gm.press(card, "Undo")).asks("newest first"), "Undo back to")
    (await club.ann.sheet()).says("Vitality 10/10")
    assert "Take it" in prompt.buttons
    count.says("Bandit attacks Caleb")
    assert not await out_of_date(club)


async def test_a_standing_answer_given_since_the_attack_is_used(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 3))
    await club.gm.do("attack", target="Caleb")
    actor = nobody_in(club.guild.id, club.channel.id)
    await club.game.act(actor, lambda table: attack_actions.set_stance(table, "always react", "Caleb"))
    only(await time_is_up(club, faces=MISS)).says("Caleb meets the attack with a Dive", "Mettle 2/3")


async def test_an_attack_on_several_is_answered_for_one_target_alone(club):
    await club.gm.do("character create", name="Ogre", sheet="Pool 4, Vitality 20, Mettle 3, Weapon: Saber", npc=True)
    await give(club, "Ogre", "Whirlwind")
    prompt = first_card(await club.gm.do("attack", target="Caleb, Mara", mods="Whirlwind", character="Ogre"))
    prompt.says("how does Mara")
    seen = await time_is_up(club, "Mara")
    only(seen).says("Time is up for Mara", "Mara takes the attack").lacks("Caleb")
    assert pinged(seen) == [club.bob.id]
    prompt.says("how does Caleb meet it?").lacks("how does Mara")
    only(await time_is_up(club, faces=HIT)).says("Time is up for Caleb", "hits Caleb", "hits Mara")


async def test_an_offered_cost_is_declined(club):
    roll = await club.ann.roll("stealth", "6422", tn="11")
    await club.gm.pick(await club.gm.press(roll, "Offer a cost"), "")
    only(await time_is_up(club)).says("Caleb keeps the failure on #3")
    assert "Accept the cost" not in roll.buttons and "Offer a cost" in roll.buttons


async def left_on(club):
    """Caleb is up, and the foes play themselves."""
    await club.ann.pick(await club.ann.sheet(), "When attacked: take it")
    count = await line_up(club, ("Bandit", 0), ("Caleb", 3))
    await club.gm.press(count, "Leave it on", MISS)
    return count


async def test_a_push_is_passed_up_and_the_foes_go_on(club):
    count = await left_on(club)
    await club.ann.do("attack", "433333", target="Bandit", weapon="Peacemaker")
    count.says("Caleb may Push")
    club.game.roller = lambda dice, sides: [2] * dice
    seen = (await time_is_up(club)).says("Caleb lets play go on", "Bandit: misses")
    assert count.acting == ("Caleb", 7)
    await club.gm.press(await club.gm.press(only(seen), "Undo"), "Undo back to")
    count.says("Caleb may Push")


async def test_a_declined_cost_does_not_hold_the_foes_up_for_a_second_deadline(club):
    count = await left_on(club)
    roll = first_card(await club.ann.do("attack", "433333", target="Bandit", weapon="Peacemaker"))
    await club.gm.pick(await club.gm.press(roll, "Offer a cost"), "")
    club.game.roller = lambda dice, sides: [2] * dice
    only(await time_is_up(club)).says("keeps the failure", "lets play go on")
    assert count.acting == ("Caleb", 7)


async def test_an_order_that_is_carried_out_is_told_with_its_result(club):
    """The order is given in a fix, which sets nothing off, so its turn is still awaited."""
    count = await line_up(club, ("Caleb", 0), ("Bandit", 3))
    await club.gm.do("gear add", item="Peacemaker", character="Caleb")
    order = Order(OrderKind.WEAKEST)

    def ordered(table):
        fight = fights.require_fight(table)
        fight.set(orders=fight.state.orders.set(1, order))
        table.log(RevisionKind.FIX)

    await club.game.act(nobody_in(club.guild.id, club.channel.id), ordered)
    club.game.roller = lambda dice, sides: [5] * dice
    only(await time_is_up(club)).says("Time is up for Caleb", "Caleb: hits Bandit")
    assert count.acting == ("Bandit", 3)


async def test_the_answers_outlast_an_export_and_a_players_leaving(club):
    await club.gm.do("gm ask", check="stealth", tn="11")
    card = only(await time_is_up(club, faces=CALEB_STEALTH + MARA_STEALTH))
    exported = read_campaign((await club.game.look(nobody_in(club.guild.id, None), exports.export)).result[1])
    assert [each.unpressed for each in exported.log[2:]] == [None, "deadline", "deadline", "deadline"]
    await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    card.says("Mara: Stealth").lacks("Caleb")
    (await club.gm.press(card, "Undo")).says("Undid #4")


async def test_a_benefit_that_the_foes_would_cut_off_is_picked_first(club):
    await left_on(club)
    await club.gm.do("character edit", character="Bandit", sheet="Vitality 40")
    roll = first_card(await club.ann.do("attack", "882222", target="Bandit", weapon="WR 0 Tempo 4"))
    only(await time_is_up(club, faces=MISS)).says("Caleb takes", "for the Critical on")
    roll.says("Benefit:")


async def test_a_benefit_that_holds_nobody_up_is_left_for_its_player(club):
    roll = await club.ann.roll("stealth", "8822", tn="11")
    assert not (await time_is_up(club)).messages and "Narrative advantage: ask the GM" in roll.buttons


async def test_a_memory_that_is_owed_neither_burns_nor_stops_the_roll(club):
    await club.gm.do("track", what="erosion", change="+7", character="Caleb")
    await club.gm.do("gm ask", check="stealth", who="Caleb")
    club.game.roller = lambda dice, sides: [6] * dice
    only(await time_is_up(club)).says("Caleb: Stealth")
    caleb = (await club.game.look(nobody_in(club.guild.id, None), lambda table: table.person(1))).result
    assert caleb.owed == 1 and not any(each.burnt for each in caleb.memories.values())


async def answered(world, give=answer_everyone):
    return await world.game.act(nobody_in(world.guild, 7), give)


async def test_a_check_of_the_rollers_choice_is_left_and_nothing_is_logged(world):
    await world.act(GM, extended.start, "Dig", 5, 5)
    before, done = await world.look(GM, snapshot_of), await answered(world)
    assert len(done.result) == 2 and not done.news and not done.logged
    assert await world.look(GM, snapshot_of) == before


@pytest.mark.parametrize("refusal", [Refusal("No."), Question("Which?", ("A", "B"))])
@pytest.mark.parametrize("refused", [1, 2])
async def test_an_answer_that_is_refused_after_it_has_written_spoils_no_other(world, monkeypatch, refusal, refused):
    await world.act(GM, requests.ask, "stealth", tn="30", fail="2 Strain, Prone")
    roll_on, world.game.roller = answering.roll_on, lambda dice, sides: [5] * dice
    before = await world.look(GM, lambda table: table.person(refused))

    def refusing_late(table, attempt):
        made = roll_on(table, attempt)
        table.rows.flush()
        if attempt.character == refused:
            raise refusal
        return made

    monkeypatch.setattr(answering, "roll_on", refusing_late)
    done = await answered(world)
    assert [each.character for each in done.result] == [refused] and done.logged == [4, 5]
    assert await world.look(GM, lambda table: table.person(refused)) == before
    assert await world.look(GM, lambda table: table.person(3 - refused).strain) == 2
    assert await world.look(GM, lambda table: history.count(table.rows)) == 5
    assert [each.character for each in await world.look(GM, waits.everything)] == [refused]


async def test_a_wait_that_an_earlier_answer_settled_is_passed_over(world):
    await world.act(GM, extended.start, "Dig", 1, 5, check="stealth", tn="11")
    world.dice.load(CALEB_STEALTH)
    done = await answered(world)
    assert done.result == [] and done.logged == [4, 5]


async def test_a_wait_that_its_player_has_answered_is_passed_over(world):
    asked = await world.act(GM, requests.ask, "stealth", who="Caleb")
    due = await world.look(GM, waits.everything)
    await world.act(ANN, answering.roll_on, answering.Attempt(asked.entry.number), dice=CALEB_STEALTH)
    done = await answered(world, lambda table: safe_answers.give(table, due, safe_answers.TIME_IS_UP))
    assert done.result == [] and not done.logged


async def test_nothing_is_answered_for_the_gm(club):
    await line_up(club, ("Bandit", 0), ("Caleb", 3))
    await club.gm.do("gm ask", check="stealth", who="Bandit")
    actor = nobody_in(club.guild.id, club.channel.id)
    done = await club.game.act(actor, lambda table: safe_answers.give(table, waits.everything(table), "deadline"))
    assert len(done.result) == 2 and not done.logged


async def test_with_no_order_they_hold_on_for_six_ticks(club):
    count = await line_up(club, ("Caleb", 0), ("Bandit", 3))
    card = only(await time_is_up(club)).says("Time is up for Caleb", "6 Ticks")
    assert count.acting == ("Bandit", 3)
    count.says("Tick 6 · Caleb")
    await club.gm.press(card, "Undo")
    assert count.acting == ("Caleb", 0)


async def test_a_roll_to_resist_is_made_and_frees_the_turn(club):
    count = await line_up(club, ("Bandit", 0), ("Caleb", 3))
    await demand_a_roll_of_caleb(club)
    count.says("resist")
    card = only(await time_is_up(club)).says("Caleb: fails to resist Glare")
    count.lacks("resist")
    await club.gm.press(card, "Undo")
    count.says("resist")
