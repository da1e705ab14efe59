"""A card is redrawn whenever what it offers changes."""

import asyncio

from bot.answering import tidying
from tests.support.club import Seen
from tests.support.fighting import first_card, line_up


async def test_push_appears_once_there_is_mettle_for_it(club):
    await club.ann.do("track", what="mettle", change="=0")
    card = await club.ann.roll("2", "55")
    assert card.buttons == ["Again"]
    await club.ann.do("memory ember", pillar="root")
    assert card.buttons == ["Push: reroll a die · 1 Mettle", "Again"]
    await club.ann.roll("2", "55")
    assert card.buttons == ["Again"]


async def test_a_reaction_prompt_offers_only_what_its_target_can_pay_for(club):
    await line_up(club, ("Bandit", 1), ("Caleb", 5))
    prompt = first_card(await club.gm.do("attack", target="Caleb"))
    offered = prompt.buttons
    assert offered == ["Dive: cover, TN +2 · 1 Mettle", "Take it", "Call it off"]
    await club.gm.do("track", what="mettle", change="=0", character="Caleb")
    assert prompt.buttons == ["Take it", "Call it off"]
    await club.gm.do("track", what="mettle", change="+1", character="Caleb")
    assert prompt.buttons == offered


async def test_closing_a_request_closes_the_cards_of_its_rolls(club):
    request = await club.gm.do("gm ask", check="2")
    card = await club.ann.press(request, "Roll", "66")
    await club.gm.press(request, "Close")
    assert card.buttons == request.buttons == []


async def test_a_closed_extended_check_agrees_with_show_after_someone_leaves(club):
    check = await club.gm.do("gm extended", name="Dig", threshold=3, limit=2, check="2")
    await club.bob.press(check, "Roll", "76")
    await club.gm.press(check, "Close")
    await club.ann.press(await club.ann.do("character delete"), "Confirm")
    assert (await club.gm.do("show", entry=check.number)).text == first_card(check).text
    check.says("Mara")
    await club.bob.press(await club.bob.do("forget-me"), "Confirm")
    check.says("Someone").lacks("Mara")


async def test_an_answered_offer_stops_asking(club):
    card = await club.ann.roll("2", "66")
    offer = Seen(club, None, (await club.gm.pick(await club.gm.press(card, "Offer"), "Time")).public)
    await club.ann.press(card, "Keep")
    assert offer.lacks("what do you say").buttons == []


async def test_a_paid_memory_is_no_longer_asked_for(club):
    broke = await club.ann.do("track", what="erosion", change="+7")
    breach = await club.bob.roll("1", "5111", bleed=3)
    await club.bob.roll("2", "55")
    assert "Burn a Memory" in broke.buttons and "Burn a Memory" in breach.buttons
    for player in (club.ann, club.bob):
        await player.do("memory burn", pillar="scar")
    assert (broke.buttons, breach.buttons) == ([], ["Again"])


async def test_a_rolled_pool_stops_calling_and_its_shiver_is_offered_once(club):
    full, shown = await club.gm.do("tension set", dice=6), await club.ann.do("tension show")
    await club.restart()
    rupture = await club.gm.press(full, "Roll the pool", "123456")
    assert full.lacks("roll it").buttons == shown.lacks("must roll").buttons == []
    await club.gm.press(rupture, "Put the Shiver")
    (await club.gm.press_late(rupture, "Put the Shiver")).refuses("already has")
    await club.gm.do("gm undo")
    assert rupture.buttons == ["Put the Shiver on everyone here"]


async def test_a_player_is_told_what_a_gm_did_to_their_secret_roll(club):
    secret = await club.ann.roll("2", "66", secret=True)
    seen = await club.gm.press(Seen(club, None, secret.public), "View")
    offered = await club.gm.pick(await club.gm.press(seen, "Offer"), "Time")
    told = Seen(club, None, offered.public).lacks("Time", "cost", "12")
    assert [each.id for each in told.messages[0].message.mentions] == [club.ann.id]
    (await club.bob.press(told, "View")).refuses("secret")
    await club.ann.press(await club.ann.press(told, "View"), "Keep")
    assert f"<@{club.ann.id}>" in (await club.gm.do("gm fix", entry=secret.number, tn="12")).public_text


async def test_a_gms_secret_roll_leaves_the_players_own_open(club):
    own = await club.ann.roll("2", "55")
    unseen = await club.gm.roll("2", "44", character="Caleb", secret=True)
    assert "Push: reroll a die · 1 Mettle" in unseen.buttons
    (await club.ann.pick(await club.ann.press(own, "Push"), "5", "8")).says("Success")
    await club.ann.roll("2", "55")
    (await club.gm.press(unseen, "Push")).refuses("closed")


async def test_a_player_cannot_make_an_npc_roll_outside_the_pairings(club):
    await club.gm.do("character create", name="Crowe", sheet="IRON 4, Insight 1", npc=True)
    await club.gm.roll("2", "55", character="Crowe")
    probe = (await club.ann.do("contest", "55", opponent="Crowe", check="2", against="iron")).says("the GM rolls")
    (await club.ann.press(probe, "Roll")).refuses()
    (await club.gm.press(probe, "Roll", "66666")).says("Crowe wins")
    (await club.ann.do("contest", "55 66", opponent="Crowe", kind="deception")).says("Crowe wins")


async def test_past_a_burst_old_cards_are_tidied_at_a_pace(monkeypatch):
    monkeypatch.setattr(tidying, "BURST", 2)
    monkeypatch.setattr(tidying, "PER_SECOND", 1024)
    monkeypatch.setattr(tidying, "MOST_WAITING", 2)
    tidier, edited = tidying.Tidier(lambda: 0.0), asyncio.Queue()
    for server, card in [(1, "a"), (1, "b"), (1, "let go"), (1, "c"), (1, "d"), (1, "d"), (2, "elsewhere")]:
        await tidier.tidy(server, card, lambda card=card: edited.put(card))
    assert edited.qsize() == 3
    assert [await edited.get() for _ in range(5)] == ["a", "b", "elsewhere", "d", "c"]
