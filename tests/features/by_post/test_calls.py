"""Whoever the game waits on is pinged, once."""

import re

import pytest

from bot.answering.delivery import Delivery
from tests.support.casting import WITCH
from tests.support.fighting import first_card, line_up
from tests.support.phones import LONG_ENOUGH, Phones
from tests.support.talents import give

FAILS, NEAR_MISS, SUCCEEDS, CRITICAL = 3, 5, 6, 8  # faces, against TN 11


def throw(club, face):
    club.game.roller = lambda count, sides: [min(face, sides)] * count


@pytest.fixture
async def phones(club):
    await club.gm.do("character create", name="Crowe", npc=True, sheet="Pool 4, Vitality 20")
    throw(club, SUCCEEDS)
    return Phones(club)


async def fight(club, phones, *order):
    roller, club.game.roller = club.game.roller, club.dice
    card = await line_up(club, *order)
    club.game.roller = roller
    phones.later()
    return card


def passes(player):
    return player.do("count act", action="interact")


async def go_away(club, player):
    await player.press(await player.press(await player.sheet(), "Orders"), "Away")


async def test_starting_a_fight_calls_its_players_and_the_last_to_join_calls_the_gm(club, phones):
    assert len((await club.gm.do("count start")).messages) == 1
    assert "Join to roll initiative" in phones.rang(club.ann, club.bob)
    phones.later()
    await club.ann.press(club.count, "Join")
    await club.ann.roll("3", tn="5")
    await club.gm.do("count show")
    phones.rang()
    await club.bob.press(club.count, "Join")
    assert f"press **Begin**. <@{club.gm.id}>" in phones.rang(club.gm)
    await club.bob.do("track", what="strain", change="+1")
    phones.rang()


async def test_an_encounter_calls_only_those_who_are_here(club, phones):
    await club.gm.do("encounter save", name="Ambush", foes="Crowe")
    await club.gm.do("scene start", name="The bank", who="Mara")
    phones.later()
    await club.gm.do("encounter start", name="Ambush")
    phones.rang(club.bob)


async def test_an_undone_join_calls_its_player_again(club, phones):
    await club.gm.do("count start")
    await club.ann.press(club.count, "Join")
    phones.later()
    await club.gm.do("gm undo")
    phones.rang(club.ann)


@pytest.mark.parametrize(("seconds", "is_pinged"), [(LONG_ENOUGH - 1, False), (LONG_ENOUGH, True)])
async def test_an_npcs_turn_pings_a_gm_who_has_left_the_table(club, phones, seconds, is_pinged):
    await fight(club, phones, ("Caleb", 0), ("Bandit", 1), ("Mara", 2))
    await club.gm.roll("3", secret=True)
    club.clock.now += seconds
    assert len((await passes(club.ann)).public) == 1
    assert ("Bandit** acts now" in phones.rang(*[club.gm] * is_pinged)) == is_pinged


async def test_a_card_that_is_moved_or_redrawn_rings_nobody_and_keeps_the_gms_badge(club, phones):
    card = await fight(club, phones, ("Caleb", 0), ("Bandit", 1), ("Mara", 2))
    await passes(club.ann)
    phones.rang(club.gm)
    await club.bob.do("track", what="vitality", change="-1")
    await club.restart()
    throw(club, SUCCEEDS)
    await club.bob.do("count show")
    await club.bob.roll("3", tn="5")
    phones.rang()
    assert list(club.messages(club.channel)[card.messages[0].id].ping_user_ids) == [club.gm.id]


async def test_a_card_that_could_not_be_posted_pings_with_the_next(club, phones, monkeypatch):
    async def refused(*_):
        return False

    await fight(club, phones, ("Caleb", 0), ("Bandit", 1))
    with monkeypatch.context() as patch:
        patch.setattr(Delivery, "announce_in", refused)
        await passes(club.ann)
    phones.rang()
    await club.bob.roll("3", tn="5")
    phones.rang(club.gm)


async def test_the_gms_own_action_never_pings_them(club, phones):
    await fight(club, phones, ("Bandit", 0), ("Thug", 1), ("Caleb", 2))
    await passes(club.gm)
    throw(club, NEAR_MISS)
    await club.gm.roll("stealth", tn="11", character="Mara")
    phones.rang()


async def test_a_hidden_fighters_turn_pings_as_an_npcs_does(club, phones):
    await fight(club, phones, ("Caleb", 0), ("Mara", 2), ("Bandit", 3))
    await club.gm.do("count add", npc="Ashborn", hidden=True)
    await club.gm.do("count move", character="Ashborn", tick=1)
    phones.rang()
    phones.later()
    await passes(club.ann)
    words = phones.rang(club.gm)
    assert "The GM's turn" in words and "Ashborn" not in words


async def test_a_side_down_pings_the_gm_once_and_the_turns_go_on(club, phones):
    await fight(club, phones, ("Caleb", 0), ("Mara", 1), ("Bandit", 2))
    await club.gm.do("track", what="vitality", change="=1", character="Bandit")
    phones.later()
    await club.ann.do("attack", target="Bandit", weapon="Peacemaker")
    assert phones.rang(club.gm, club.bob).startswith(f"**Every foe is down.** <@{club.gm.id}>")
    await passes(club.bob)
    assert "acts now" in phones.rang({"Mara": club.bob, "Caleb": club.ann}[club.count.acting[0]])


async def test_foes_who_play_themselves_do_not_ping_the_gm_nor_count_as_one(club, phones):
    await club.ann.pick(await club.ann.sheet(), "When attacked: take it")
    card = await fight(club, phones, ("Bandit", 0), ("Caleb", 1))
    throw(club, FAILS)
    await club.gm.press(card, "Leave it on")
    phones.later()
    for _ in range(3):
        await passes(club.ann)
        phones.rang(club.ann)
    (await club.ann.do("log")).says("Bandit")
    throw(club, NEAR_MISS)
    await club.bob.roll("stealth", tn="11")
    phones.rang(club.gm)


async def test_foes_who_are_stuck_ping_the_gm(club, phones):
    await club.gm.do("character edit", character="Caleb", sheet="Armor 30")
    card = await fight(club, phones, ("Bandit", 0), ("Caleb", 1))
    await club.gm.press(card, "Leave it on")
    await passes(club.gm)
    phones.later()
    while card.acting[0] == "Caleb":
        phones.later()
        await passes(club.ann)
    assert "Bandit** acts now" in phones.rang(club.gm)


async def test_a_turn_that_comes_back_pings_its_player(club, phones):
    await fight(club, phones, ("Caleb", 0), ("Mara", 1))
    await passes(club.ann)
    phones.rang(club.bob)
    await club.gm.do("gm undo")
    phones.rang(club.ann)


async def test_an_attack_pings_its_target_and_again_if_their_answer_is_undone(club, phones):
    await fight(club, phones, ("Bandit", 0), ("Thug", 1), ("Caleb", 2))
    prompt = first_card(await club.gm.do("attack", target="Caleb"))
    phones.rang(club.ann)
    phones.later()
    throw(club, FAILS)
    await club.ann.press(prompt, "Take it")
    phones.rang(club.gm)
    await club.gm.do("gm undo")
    assert "answer on" in phones.rang(club.ann)


async def test_a_turn_held_up_by_a_roll_to_resist_is_called_when_it_is_free(club, phones):
    await club.gm.do("character create", name="Witch", npc=True, sheet=WITCH)
    await give(club, "Witch", "Paralytic Touch")
    await fight(club, phones, ("Witch", 0), ("Mara", 1), ("Caleb", 2))
    throw(club, 7)
    cast = await club.gm.do("talent", name="Paralytic Touch", character="Witch", target="Caleb")
    assert "must resist" in club.count.text
    phones.rang(club.ann)
    phones.later()
    await club.ann.press(cast, "Roll")
    assert "Mara** acts now" in phones.rang(club.bob)


@pytest.mark.parametrize("last", [SUCCEEDS, NEAR_MISS])
async def test_a_finished_request_pings_the_gm_once_even_with_a_near_miss(club, phones, last):
    card = await club.gm.do("gm ask", check="stealth", tn="11")
    phones.rang(club.ann, club.bob)
    phones.later()
    await club.bob.press(card, "Roll")
    phones.rang()
    throw(club, last)
    rolled = await club.ann.press(card, "Roll")
    assert len(rolled.public) == 2 and "Stealth" in phones.rang(club.gm)
    throw(club, 7)
    await club.ann.pick(await club.ann.press(rolled, "Push"), str(last))
    phones.rang()


async def test_a_live_table_hears_nothing_new(club, phones):
    card = await club.gm.do("gm ask", check="stealth", tn="11")
    phones.rang(club.ann, club.bob)
    throw(club, NEAR_MISS)
    assert len((await club.ann.press(card, "Roll")).public) == 1
    await club.bob.press(card, "Roll")
    phones.rang()


async def test_an_undone_roll_calls_its_player_back_to_the_request(club, phones):
    card = await club.gm.do("gm ask", check="stealth", tn="11")
    await club.ann.press(card, "Roll")
    phones.later()
    await club.gm.do("gm undo")
    assert f"#{card.number} waits on a roll for **Caleb**" in phones.rang(club.ann)


async def test_an_npcs_roll_that_the_gm_left_pings_them_once(club, phones):
    card = await club.gm.do("gm ask", check="stealth", tn="11", who="Caleb, Mara, Crowe")
    phones.later()
    await club.ann.press(card, "Roll")
    await club.bob.press(card, "Roll")
    assert "waits on a roll for **Crowe**" in phones.rang(club.gm)


async def test_a_contest_pings_its_defender_and_then_the_gm(club, phones):
    phones.later()
    card = await club.ann.do("contest", opponent="Mara", check="stealth", against="awareness")
    phones.rang(club.bob)
    await club.bob.press(card, "Roll")
    phones.rang(club.gm)


async def test_a_contest_with_an_npc_pings_the_gm_whether_it_waits_or_is_finished(club, phones):
    await club.gm.roll("2", character="Crowe")
    phones.later()
    await club.ann.do("contest", opponent="Crowe", check="stealth", against="lore")
    assert "waits on a roll for **Crowe**" in phones.rang(club.gm)
    await club.bob.do("contest", opponent="4", check="stealth")
    assert re.search(r"Contest #\d+ is finished", phones.rang(club.gm))


async def test_each_interval_pings_its_players_and_the_end_pings_the_gm(club, phones):
    card = await club.gm.do("gm extended", name="The vault", threshold=4, limit=3, tn="11", check="stealth")
    phones.rang(club.ann, club.bob)
    phones.later()
    for expected in ([club.ann, club.bob], [club.gm]):
        await club.ann.press(card, "Roll")
        phones.rang()
        await club.bob.press(card, "Roll")
        phones.rang(*expected)


@pytest.mark.parametrize("hide", ["tn", "result"])
@pytest.mark.parametrize("face", [FAILS, NEAR_MISS, CRITICAL])
async def test_hidden_rolls_ping_alike_whatever_the_dice(club, phones, hide, face):
    throw(club, face)
    card = await club.gm.do("gm ask", check="stealth", tn="11", hide=hide)
    phones.later()
    await club.ann.roll("stealth", tn="11", secret=True)
    await club.ann.press(card, "Roll")
    phones.rang()
    await club.bob.press(card, "Roll")
    assert "2 rolled, not yet revealed" in phones.rang(club.gm)


async def test_a_near_miss_pings_the_gm_and_a_cost_its_player(club, phones):
    phones.later()
    throw(club, NEAR_MISS)
    card = first_card(await club.ann.roll("stealth", tn="11"))
    assert f"#{card.number} is a near miss for **Caleb**" in phones.rang(club.gm)
    await club.gm.pick(await club.gm.press(card, "Offer a cost"), "Time")
    phones.rang(club.ann)
    await club.ann.press(card, "Accept")
    phones.rang()
    await club.gm.do("gm undo")
    assert "success at a cost" in phones.rang(club.ann)


async def test_a_near_miss_pings_nobody_where_nobody_runs_a_game(club):
    phones = Phones(club)
    throw(club, NEAR_MISS)
    (await club.ann.roll("stealth", tn="11")).says("near miss")
    phones.rang()


async def test_a_benefit_pings_its_player_only_if_another_rolled(club, phones):
    throw(club, CRITICAL)
    await club.ann.roll("stealth", tn="11")
    phones.rang()
    await club.gm.roll("stealth", tn="11", character="Caleb")
    assert "Pick a benefit" in phones.rang(club.ann)


async def test_a_characters_new_player_is_told_of_its_turn(club, phones):
    await fight(club, phones, ("Caleb", 0), ("Bandit", 1))
    cat = club.join("cat")
    await club.gm.do("character give", character="Caleb", player=cat.member)
    phones.rang(cat)


async def test_nobody_who_is_away_is_pinged(club, phones):
    await go_away(club, club.ann)
    await club.gm.do("gm ask", check="stealth", tn="11")
    phones.rang(club.bob)
    await club.gm.do("count start")
    phones.rang(club.bob)
    throw(club, NEAR_MISS)
    card = await club.gm.roll("stealth", tn="11", character="Caleb")
    await club.gm.pick(await club.gm.press(card, "Offer a cost"), "Time")
    phones.rang()


async def test_a_benefit_that_waits_for_someone_away_is_not_nudged(club, phones):
    await go_away(club, club.ann)
    throw(club, CRITICAL)
    await club.gm.roll("stealth", tn="11", character="Caleb")
    assert "Nudge" not in (await club.gm.do("gm screen")).buttons
    await club.gm.do("gm ask", check="stealth", who="Mara")
    await club.gm.press(await club.gm.do("gm screen"), "Nudge")
    phones.rang(club.bob, club.bob)
