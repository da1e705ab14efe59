"""Speech beside the rest of the game: fights, undo, files and erasure."""

from dataclasses import replace

import pytest

from engine import jobs
from engine.actions.by_post import speaking
from engine.actions.campaign import campaign_data, exports, tension
from engine.actions.characters import characters
from engine.actions.fights import count, named_actions, placing
from engine.actions.overview import log
from engine.actions.undo import undoing, unsaying
from engine.errors import Question, Refusal
from engine.records.campaign import Actor
from engine.store import erasure
from engine.table import secrecy
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.club import Seen
from tests.support.world import ANN, BOB, GM, World


async def say(world, user, text="Hm.", named=None):
    return (await world.act(user, speaking.say, text, named)).report.entry.number


async def standing_speech(world):
    page = await world.look(GM, log.log)
    return sorted(each.number for each in page.entries if each.kind == "speech" and not each.undone_by)


async def test_speech_changes_nothing_in_a_fight_and_undo_and_redo_pass_it_by(world):
    world.game.roller = lambda dice, sides: [5] * dice
    await world.act(GM, count.start)
    for user, name, tick in ((ANN, "Caleb", 0), (BOB, "Mara", 1)):
        await world.act(user, count.join)
        await world.act(GM, placing.move, name, tick)
    await world.roll(BOB, "2")
    first = (await world.look(GM, snapshot_of)).last_entry + 1
    await world.act(ANN, named_actions.act, "Interact")
    before = await world.look(GM, snapshot_of)
    said = [await say(world, ANN), await say(world, BOB)]
    assert await world.look(GM, snapshot_of) == replace(before, last_entry=said[-1])

    undone = await world.act(GM, undoing.undo)
    assert undone.target.number == first
    await world.act(ANN, unsaying.take_back, said.pop(0))
    said.append(await say(world, ANN))
    await world.act(GM, undoing.redo, undone.report.entry.number)
    await world.act(BOB, named_actions.act, "Interact")
    assert (await world.act(GM, undoing.undo, first, tapping=[f"Undo back to #{first}"])).later == 1
    assert await standing_speech(world) == said


async def test_speech_does_not_set_off_foes_that_an_undo_has_paused(club):
    gm = club.gm
    club.game.roller = lambda dice, sides: [5] * dice
    await gm.do("character create", name="Thug", npc=True, sheet="Pool 4, Vitality 20")
    await gm.do("count start")
    for name, tick in (("Caleb", 9), ("Thug", 0)):
        await gm.do("count add", npc=name)
        await gm.do("count move", character=name, tick=tick)
    await gm.press(club.count, "Begin")
    actor = Actor(guild_id=club.guild.id, user_id=gm.id, manages_server=True, channel_id=club.channel.id)
    await gm.press(club.count, "Leave it on")
    assert club.count.acting == ("Caleb", 9)
    await gm.do("gm undo")
    assert "GM: take over" in club.count.buttons
    first = (await club.ann.do("say", text="Hm.")).number
    await gm.do("say", text="Draw.", character="Thug")
    assert club.count.acting == ("Thug", 0)
    assert (await club.game.look(actor, snapshot_of)).result.last_entry == first + 1


async def test_a_bare_undo_asks_a_gm_who_was_the_last_to_speak(world):
    await world.act(GM, tension.add, 1)
    said = await say(world, GM)
    with pytest.raises(Question, match=r"what you said in #4, or #3 \(Tension rises\)"):
        await world.act(GM, undoing.undo)
    assert (await world.act(GM, undoing.undo, tapping=["My words, #4"])).target.number == said
    await say(world, GM)
    await world.act(GM, undoing.undo, tapping=["Undo #3"])
    assert await world.tension() == 0


async def test_the_table_cannot_read_what_was_undone(world):
    await world.act(ANN, unsaying.take_back, await say(world, ANN, "A slip"))
    assert "A slip" not in repr(await world.look(BOB, lambda table: secrecy.seen(table, log.log(table))))


async def test_speech_is_exported_and_imported(world, database):
    await say(world, ANN, "One.\n\nTwo 🤠")
    await say(world, GM, "Dust.")
    data, elsewhere = (await world.look(GM, exports.export))[1], World(database)
    await elsewhere.act(GM, campaign_data.restore, read_campaign(data))
    spoken = [each.speech for each in (await elsewhere.look(BOB, log.log)).entries[:2]]
    assert [(each.text, each.voice) for each in spoken] == [("Dust.", "narrator"), ("One.\n\nTwo 🤠", "character")]
    with pytest.raises(Refusal, match="text"):
        read_campaign(data.replace(b"Dust.", b"x" * 1501))


async def test_words_go_with_their_speaker_after_the_character_has_changed_hands(world):
    await say(world, ANN, "ANNWORDS")
    await world.act(ANN, unsaying.take_back, await say(world, ANN, "ANNWORDS"))
    await world.act(GM, characters.give, "Caleb", BOB)
    await say(world, BOB, "BOBWORDS", "Caleb")
    await world.act(ANN, campaign_data.forget)
    data = (await world.look(GM, exports.export))[1]
    assert b"BOBWORDS" in data and b"ANNWORDS" not in data and read_campaign(data)


async def test_a_card_that_discord_will_not_edit_is_tried_for_three_days(world):
    said, campaign = await say(world, ANN), await world.look(GM, lambda table: table.campaign.id)
    world.game.cards.note(world.guild, campaign, said, 7, 2**40, first=True)
    await world.act(ANN, campaign_data.forget)
    for days in (2, 1):
        (card,) = (card for guild, card in await jobs.cards_to_blank(world.game) if guild == world.guild)
        world.clock.now += days * 86400
        await jobs.note_blanking(world.game, world.guild, card, may_work_later=True)
    assert world.guild not in dict(await jobs.cards_to_blank(world.game))


async def test_every_card_of_a_long_log_is_blanked_even_after_a_restart(club, monkeypatch):
    monkeypatch.setattr(erasure, "MOST_CARDS", 1)
    monkeypatch.setattr(erasure, "PORTION", 2)
    cards = Seen(club, None, [(await club.ann.do("say", text="ANNWORDS")).public[0] for _ in range(5)])

    async def stopped_before_its_turn(*_):
        pass

    monkeypatch.setattr(club.env.bot.tidier, "tidy", stopped_before_its_turn)
    await club.ann.press(await club.ann.do("forget-me"), "Confirm")
    await club.gm.do("tension add")
    assert cards.text.count("ANNWORDS") == 5
    await club.restart()
    await club.env.settle()
    cards.lacks("ANNWORDS")
    assert await jobs.cards_to_blank(club.game) == []
