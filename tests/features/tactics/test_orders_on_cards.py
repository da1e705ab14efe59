"""Orders and Away, by their buttons."""

from engine.errors import Unavailable
from engine.game import Game
from tests.features.tactics.test_play_foes import takes_it
from tests.support.fighting import MISS, line_up
from tests.whole_bot.test_pings import pinged

A_HIT = "542222"  # by Caleb, with his Peacemaker


async def mara_is_up(club):
    await club.gm.do("character edit", character="Caleb", sheet="Weapon: Peacemaker")
    await takes_it(club, club.ann, club.bob)
    return await line_up(club, ("Mara", 0), ("Caleb", 1), ("Bandit", 2), ("Thug", 19))


async def test_two_taps_give_an_order_quietly_and_it_plays_with_no_ping(club):
    card = await mara_is_up(club)
    posted = card.messages[0].id
    panel = await club.ann.press(card, "Orders")
    assert panel.private and panel.buttons == ["Attack the weakest", "Take cover", "Hold on · 6 Ticks", "Away"]
    assert (await club.ann.pick(panel, "Thug")).says("Next: Attack Thug").private
    assert card.says("Caleb · has orders").messages[0].id == posted
    await club.restart()
    seen = await club.bob.do("count act", A_HIT, action="interact")
    seen.says("Play goes on", "Caleb: hits Thug").lacks(f"<@{club.ann.id}>", "by the GM")
    assert card.lacks("has orders").acting == ("Bandit", 2)


async def test_a_dropped_order_is_explained_and_its_player_is_called(club):
    card = await mara_is_up(club)
    await club.ann.pick(await club.ann.press(await club.ann.sheet(), "Orders"), "Thug")
    await club.gm.do("track", what="vitality", change="=0", character="Thug")
    seen = (await club.bob.do("count act", action="interact")).says("Caleb: order dropped · Thug has fallen.")
    assert card.acting == ("Caleb", 1) and pinged(club, seen).keys() == {club.ann.id}


async def test_a_gm_gives_any_players_orders_and_a_player_only_their_own(club):
    card = await mara_is_up(club)
    (await club.bob.press(card, "Orders")).says("Mara").lacks("Caleb")
    panel = await club.gm.pick(await club.gm.press(card, "Orders"), "Caleb")
    await club.gm.press(panel, "Take cover")
    own = (await club.ann.press(card, "Orders")).says("Next: Take cover")
    assert "Cancel the order" not in (await club.ann.press(own, "Cancel the order")).buttons
    card.lacks("has orders")
    (await club.gm.press(panel, "Cancel the order")).refuses("Caleb has no order")


async def test_a_panel_from_an_earlier_fight_gives_no_order(club):
    panel = await club.ann.press(await mara_is_up(club), "Orders")
    await club.gm.do("count end")
    (await club.ann.press(panel, "Take cover")).refuses("That fight is over")


async def test_away_outside_a_fight_is_told_shown_and_undone(club):
    panel = await club.ann.press(await club.ann.sheet(), "Orders")
    assert panel.buttons == ["Away"]
    assert "Away" in (await club.ann.press(panel, "Away")).public_text and panel.buttons == ["I'm back"]
    (await club.ann.sheet()).says("💤 Away")
    await club.gm.do("gm undo")
    (await club.ann.sheet()).lacks("💤")


async def test_an_undo_leaves_an_away_turn_to_the_gms_button(club):
    card = await mara_is_up(club)
    await club.ann.press(await club.ann.press(card, "Orders"), "Away")
    (await club.bob.do("count act", action="interact")).says("Caleb: holds on for 6 Ticks")
    await club.gm.do("gm undo")
    card.says("Caleb acts now · Away, so it waits for the GM").lacks(f"<@{club.ann.id}>")
    await club.restart()
    assert card.acting == ("Caleb", 1)
    (await club.bob.press(card, "GM: go on")).refuses("Only a GM")
    (await club.gm.press(card, "GM: go on")).says("holds on").lacks("misses")
    told = await club.gm.press(card, "Play foes", MISS)
    assert "Bandit: misses" in told.text


async def test_a_crash_between_the_transactions_is_mended_at_the_next_start(club, monkeypatch):
    card = await mara_is_up(club)
    await club.ann.press(await club.ann.press(card, "Orders"), "Take cover")
    act = Game.act

    async def dying(game, actor, *rest):
        if not actor.user_id:
            raise Unavailable("The process has died.")
        return await act(game, actor, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Game, "act", dying)
        await club.bob.do("count act", action="interact")
    assert card.lacks(f"<@{club.ann.id}>").acting == ("Caleb", 1)
    await club.restart()
    await club.env.settle()
    assert card.acting == ("Bandit", 2)
    card.says("Caleb · Light Cover")


async def test_orders_and_away_survive_an_export_and_wait_for_a_tap(club):
    card = await mara_is_up(club)
    panel = await club.ann.press(card, "Orders")
    await club.ann.pick(panel, "Thug")
    await club.ann.press(panel, "Away")
    name, data = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", name, data), "Confirm")
    (await club.ann.press(await club.ann.sheet(), "Orders")).says("Next: Attack Thug", "💤 Away")


async def test_forgetting_a_player_takes_their_order_and_lets_the_next_one_play(club):
    card = await mara_is_up(club)
    await club.ann.press(await club.ann.press(card, "Orders"), "Take cover")
    await club.bob.press(await club.bob.do("forget-me"), "Confirm")
    assert card.says("Caleb · Light Cover").acting == ("Bandit", 2)
    await club.ann.pick(await club.ann.press(card, "Orders"), "Thug")
    await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    (await club.gm.do("log")).lacks("Attack Thug", "Caleb")
    name, data = await (await club.gm.do("gm export")).download()
    (await club.gm.press(await club.gm.upload("gm import", name, data), "Confirm")).says("Restored")


async def gathered(club, first, second):
    """A fight that has yet to begin, in which every attack misses."""
    club.game.roller = lambda dice, sides: [2] * dice
    await takes_it(club, club.ann)
    await club.gm.do("character create", name="Brute", sheet="Pool 4, Weapon: Saber", npc=True)
    await club.gm.do("count start")
    for name, tick in ((first, 0), (second, 1)):
        await club.gm.do("count add", npc=name)
        await club.gm.do("count move", character=name, tick=tick)
    return club.count


async def test_begin_sets_off_foes_that_were_left_on(club):
    card = await gathered(club, "Brute", "Caleb")
    (await club.gm.press(card, "Leave it on")).lacks("The foes play")
    seen = (await club.gm.press(card, "Begin")).says("Brute: misses Caleb")
    assert card.acting == ("Caleb", 1) and pinged(club, seen).keys() == {club.ann.id}


async def test_begin_carries_out_an_order_that_was_given_before_it(club):
    card = await gathered(club, "Caleb", "Brute")
    await club.ann.press(await club.ann.press(card, "Orders"), "Take cover")
    (await club.gm.press(card, "Begin")).says("Play goes on")
    assert card.lacks("has orders").acting == ("Brute", 1)


async def test_the_panel_warns_whoever_is_up_that_an_order_is_carried_out_at_once(club):
    card = await mara_is_up(club)
    (await club.bob.press(card, "Orders")).says("at once, since it is your turn")
    (await club.ann.press(card, "Orders")).says("when your turn comes").lacks("at once")


async def test_the_panel_points_to_the_standing_answer_until_one_is_picked(club):
    card = await line_up(club, ("Mara", 0), ("Caleb", 1), ("Bandit", 2))
    (await club.ann.press(card, "Orders")).says("Attacks on you still wait for you", "When attacked")
    await takes_it(club, club.ann)
    (await club.ann.press(card, "Orders")).lacks("When attacked")
