"""Play foes, by its buttons."""

from bot.answering import turn_cards
from engine.actions.tactics import doing
from engine.errors import Refusal
from engine.rules.sheets.tracks import Track
from tests.support.club import Seen
from tests.support.fighting import HIT, MISS, first_card, line_up, set_vitality
from tests.support.homebrew import brew

TWO_BANDITS = ("Bandit", 0), ("Thug", 1), ("Caleb", 3)


async def takes_it(club, *players):
    for each in players:
        await each.pick(await each.sheet(), "When attacked: take it")


async def kept(*_):
    """In place of deleting an old turn card, which a slow phone may still show."""


def told(seen):
    (message,) = [each for each in seen.public if "The foes play" in Seen(seen.club, None, [each]).text]
    return Seen(seen.club, None, [message])


async def test_one_tap_plays_until_a_players_turn_in_one_message_and_one_undo(club):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS)
    (await club.ann.press(card, "Play foes")).refuses("Only a GM")
    seen = await club.gm.press(card, "Play foes", HIT + MISS)
    assert len(seen.public) == 2, "the turns, and the turn card"
    # A Peacemaker is WR 3, and 13 against Defense 11 makes no Step.
    played = told(seen).says("Bandit: hits Caleb for 💥 3 damage", "13 vs TN 11", "Vitality 7/10", "Thug: misses Caleb")
    assert card.acting == ("Caleb", 3) and "Play foes" not in card.buttons
    undone = await club.gm.do("gm undo")
    assert card.acting == ("Bandit", 0)
    played.says("Undone").lacks("damage")
    (await club.ann.sheet()).says("Vitality 10/10")
    await club.gm.press(first_card(undone), "Redo")
    assert card.acting == ("Caleb", 3)
    played.says("3 damage").lacks("Undone")


async def test_an_old_turns_button_is_refused(club, monkeypatch):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS)
    monkeypatch.setattr(turn_cards, "delete_card", kept)
    old = Seen(club, None, card.messages)
    await club.gm.do("count act", action="interact")
    (await club.gm.press(old, "Play foes")).refuses("That turn of Bandit's is over")


async def test_it_stops_for_a_reaction(club):
    card = await line_up(club, *TWO_BANDITS)
    prompt = first_card(await club.gm.press(card, "Play foes")).says("Bandit attacks Caleb")
    assert "Play foes" not in card.buttons
    await club.ann.press(prompt, "Take it", MISS)
    assert card.acting == ("Thug", 1)


async def test_it_stops_at_a_hit_that_an_ally_could_intercept(club):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS, ("Mara", 9))
    await club.gm.do("character edit", character="Mara", sheet="Armor 30")
    played = told(await club.gm.press(card, "Play foes", HIT)).says("hits Caleb", "a player could answer")
    assert card.acting == ("Thug", 1)
    await club.bob.press(played, "Intercept")
    played.says("hits Mara for 💥 0 damage")
    assert "Intercept: take the hit · 1 Mettle" not in played.buttons
    (await club.ann.sheet()).says("Vitality 10/10")


async def test_the_intercept_button_goes_when_play_moves_on(club):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS, ("Mara", 9))
    await club.gm.do("character edit", character="Mara", sheet="Armor 30")
    played = told(await club.gm.press(card, "Play foes", HIT))
    assert played.buttons == ["Intercept: take the hit · 1 Mettle"]
    await club.gm.do("count act", action="interact")
    assert not played.buttons


async def test_it_stops_at_a_hidden_fighter_and_says_nothing_of_it(club):
    await takes_it(club, club.ann)
    card = await line_up(club, ("Bandit", 0), ("Thug", 2), ("Caleb", 3))
    await club.gm.do("count add", "66666", npc="Ashborn", hidden=True)
    await club.gm.do("count move", character="Ashborn", tick=1)
    seen = await club.gm.press(card, "Play foes", MISS)
    assert "Ashborn" not in seen.public_text and "Thug" not in told(seen).text
    assert "Play foes" not in card.says("The GM's turn").buttons


async def test_a_foe_that_can_do_no_harm_is_left_to_the_gm(club):
    await club.gm.do("character edit", character="Caleb", sheet="Armor 30")
    card = await line_up(club, *TWO_BANDITS)
    (await club.gm.press(card, "Play foes")).refuses("Bandit has no way to do anyone harm", "by hand")
    assert card.acting == ("Bandit", 0)


async def test_nothing_is_played_with_nobody_standing(club):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS)
    await set_vitality(club, "Caleb", 2)
    told(await club.gm.press(card, "Play foes", HIT)).lacks("Thug")
    assert "Play foes" not in card.says("The whole party is down").buttons


async def test_a_refusal_keeps_the_turns_before_it_and_nothing_of_its_own(club, monkeypatch):
    await takes_it(club, club.ann)
    card, carry_out = await line_up(club, *TWO_BANDITS), doing.carry_out

    def refusing_the_thug(fight, character, choice):
        if character.name == "Thug":
            fight.table.ledger.shift(choice.deed.targets[0], Track.VITALITY, -5)
            raise Refusal("A secret.")
        return carry_out(fight, character, choice)

    monkeypatch.setattr(doing, "carry_out", refusing_the_thug)
    told(await club.gm.press(card, "Play foes", HIT)).says("for the GM to take").lacks("secret")
    assert card.acting == ("Thug", 1)
    (await club.ann.sheet()).says("Vitality 7/10")
    (await club.gm.press(card, "Play foes")).refuses("A secret.")


async def test_a_long_run_fits_one_message(club):
    await takes_it(club, club.ann)
    await club.gm.do("character edit", character="Caleb", sheet="Vitality 99")
    card = await line_up(club, ("Bandit", 0), ("Caleb", 19))
    club.game.roller = lambda dice, sides: [5] * dice
    for _ in range(2):
        await club.gm.do("count add", npc="Bandit", copies=10)
    club.game.roller = lambda dice, sides: [4] * dice
    played = told(await club.gm.press(card, "Play foes")).says("40 turns").lacks("more")
    assert played.text.count("misses Caleb") == 40 and len(played.text) < 4000


async def left_on(club, *places):
    """Caleb is up, after one miss by a bandit."""
    await takes_it(club, club.ann)
    card = await line_up(club, ("Bandit", 0), ("Caleb", 3), *places)
    (await club.ann.press(card, "Leave it on")).refuses("Only a GM")
    told(await club.gm.press(card, "Leave it on", MISS)).says("Bandit: misses")
    assert card.acting == ("Caleb", 3)
    return card


async def test_left_on_the_foes_follow_a_players_action_across_a_restart_until_taken_over(club):
    card = await left_on(club)
    await club.restart()
    seen = await club.ann.do("count act", MISS, action="interact")
    told(seen).says("Bandit: misses Caleb").lacks("Pool", "Vitality")
    assert card.acting == ("Caleb", 7)
    (await club.ann.press(card, "GM: take over")).refuses("Only a GM")
    await club.gm.press(card, "GM: take over")
    (await club.ann.do("count act", action="interact")).lacks("The foes play")
    assert card.acting == ("Bandit", 8)


async def test_left_on_they_wait_for_a_push_that_could_save_a_miss(club):
    card = await left_on(club)
    roll = first_card(await club.ann.do("attack", "433333", target="Bandit", weapon="Peacemaker"))
    card.says("Caleb may Push")
    (await club.bob.press(card, "Go on")).refuses("waiting for someone else")
    menu = await club.ann.press(roll, "Push")
    told(await club.ann.pick(menu, "", "5" + MISS)).says("Bandit: misses")
    roll.says("Success")
    assert card.acting == ("Caleb", 7)


async def test_left_on_they_wait_for_a_criticals_benefit_or_a_tap_on_go_on(club, monkeypatch):
    card = await left_on(club)
    roll = first_card(await club.ann.do("attack", "882222", target="Bandit", weapon="WR 0 Tempo 4"))
    card.says("Caleb may pick a benefit")
    monkeypatch.setattr(turn_cards, "delete_card", kept)
    old = Seen(club, None, card.messages)
    told((await club.ann.press(old, "Go on", MISS)).says("Tick 7: Caleb acts now"))
    assert not roll.buttons
    (await club.ann.press(old, "Go on")).refuses("no longer waiting")


async def test_left_on_they_do_not_wait_after_a_plain_hit_or_a_hopeless_miss(club):
    card = await left_on(club)
    told(await club.ann.do("attack", "542222" + MISS, target="Bandit", weapon="WR 1 Tempo 4"))
    told(await club.ann.do("attack", "333333" + MISS, target="Bandit", weapon="WR 1 Tempo 4", mods="-4"))
    assert card.acting == ("Caleb", 11)


async def test_left_on_an_undo_takes_the_foes_turns_and_then_the_players_and_replays_nothing(club):
    card = await left_on(club)
    await club.ann.do("count act", HIT, action="interact")
    await club.gm.do("gm undo")
    assert card.acting == ("Bandit", 4) and "Play foes" in card.buttons
    await club.gm.do("condition add", name="Prone", character="Caleb")
    assert card.acting == ("Bandit", 4)
    await club.gm.do("gm undo")
    await club.gm.do("gm undo")
    assert card.acting == ("Caleb", 3)
    (await club.ann.sheet()).says("Vitality 10/10")


async def test_left_on_they_go_on_after_a_reaction(club):
    card = await line_up(club, *TWO_BANDITS)
    prompt = first_card(await club.gm.press(card, "Leave it on"))
    (await club.ann.press(prompt, "Take it", MISS)).says("Thug attacks Caleb")


async def test_left_on_they_wait_before_each_turn_for_someone_who_holds(club):
    card = await left_on(club, ("Thug", 5))
    await club.ann.do("count hold")
    card.says("Caleb may act now")
    told(await club.ann.press(card, "Go on", MISS)).lacks("Thug")
    assert card.says("Caleb may act now").acting == ("Thug", 5)


async def test_it_stops_at_a_hit_that_a_talent_could_answer(club):
    await takes_it(club, club.ann)
    await club.gm.do("character edit", character="Caleb", sheet="Talents: The Flinch")
    card = await line_up(club, *TWO_BANDITS)
    played = told(await club.gm.press(card, "Leave it on", HIT))
    card.says("Caleb may use The Flinch")
    told(await club.ann.press(played, "Caleb: The Flinch", MISS)).says("Thug: misses")
    played.says("hits Caleb for 💥 1 damage")  # It takes off SAVVY, which is 2.
    assert not played.buttons


WHAMMY = """
[Whammy]
gist = "A look."
tempo = 4
rules = [{ on = "use", resist = { check = "GRIT", tn = 13 }, do = { damage = 9 } }]
"""


async def with_a_whammy(club):
    await brew(club.gm, WHAMMY)
    card = await line_up(club, *TWO_BANDITS)
    await club.gm.do("character edit", character="Bandit", sheet="Talents: Whammy")
    return card


async def test_left_on_they_stop_for_a_roll_to_resist_and_go_on_after_it(club):
    card = await with_a_whammy(club)
    seen = await club.gm.press(card, "Leave it on")
    told(seen).says("Bandit: Whammy on Caleb")
    assert "Play foes" not in card.says("Caleb must resist Whammy").buttons
    (await club.ann.press(seen, "Roll", "8777")).says("Thug attacks Caleb")


async def test_a_standing_answers_roll_to_resist_is_told_in_the_one_message(club):
    await takes_it(club, club.ann)
    seen = await club.gm.press(await with_a_whammy(club), "Play foes", "8777" + MISS)
    told(seen).says("Caleb: resists Whammy", "Thug: misses")
    assert len(seen.public) == 2


async def test_a_charge_and_its_attack_share_a_line(club):
    await takes_it(club, club.ann)
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("count start", distance=10)
    await club.gm.do("character create", name="Brute", sheet="Pool 4, Speed 6, Weapon: Saber", npc=True)
    for name, tick in (("Brute", 0), ("Caleb", 3)):
        await club.gm.do("count add", npc=name)
        await club.gm.do("count move", character=name, tick=tick)
    await club.gm.press(club.count, "Begin")
    told(await club.gm.press(club.count, "Play foes")).says("Brute: Charge 8 m, hits Caleb").lacks("Charging")


async def test_a_fight_that_was_left_on_is_exported_and_imported_with_its_log(club):
    await left_on(club)
    name, data = await (await club.gm.do("gm export")).download()
    (there,) = club.elsewhere(club.gm)
    (await there.upload("gm import", name, data)).lacks("⚠️")
    assert "GM: take over" in (await there.do("count show")).buttons
    (await there.do("log")).says("The foes play")


async def test_the_foes_roll_a_morale_check_that_is_due_and_the_fled_take_no_turn(club):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS)
    await set_vitality(club, "Bandit", 0)
    # Half of them are down, so the TN is 11, and 6 fails it by 5.
    told(await club.gm.press(card, "Play foes", "3333")).says("Thug: checks morale", "Broken").lacks("Caleb")
    assert "End" in card.buttons
