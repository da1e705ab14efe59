"""Chronicle and Print through the real bot, with the child process that writes a chronicle."""

import asyncio
from dataclasses import replace

import pytest

from bot.features.chronicle.controls import files
from engine.actions.by_post import speaking
from engine.actions.campaign import campaign_data
from engine.actions.chronicle import chronicles
from engine.errors import Refusal
from engine.printing import running
from tests.support.chronicles import Page, chronicle_of
from tests.support.world import ANN, GM


@pytest.mark.slow
async def test_anyone_gets_the_tables_chronicle_in_private_and_a_gm_a_full_one(club):
    await club.ann.do("say", text="Saddle up")
    await club.bob.do("memory set", pillar="secret", text="MEMORYTEXT")
    recap = await club.gm.do("gm recap")
    await club.restart()
    hers = (await club.ann.press(recap, "Chronicle")).says("only what the whole table may know")
    name, data = await hers.download()
    assert hers.private and hers.buttons == [] and name.endswith("-chronicle.html")
    Page(data).says("Saddle up").lacks("MEMORYTEXT", "GM only")
    theirs = await club.gm.press(recap, "Chronicle")
    assert (await theirs.download())[1] == data
    full = (await club.gm.press(theirs, "Full chronicle")).says("For GMs only")
    name, data = await full.download()
    assert full.private and name.endswith("-chronicle-gm-only.html")
    Page(data).says("Saddle up", "MEMORYTEXT", "GM only The full chronicle")


async def test_each_part_is_a_private_message_of_its_own(club, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 26_000)
    for _ in range(8):
        await club.ann.do("say", text="dust " * 290)
    sent = await club.gm.press(await club.gm.do("gm recap"), "Chronicle")
    sizes = [each.size for message in sent.messages for each in message.attachments]
    assert sent.private and len(sizes) == len(sent.messages) > 1 and max(sizes) <= 26_000
    assert sent.says("part 1", f"part {len(sizes)}, the last").buttons == ["Full chronicle (GM only)"]


async def test_one_that_outlasts_its_interaction_is_given_up_and_a_second_tap_starts_no_other(club, monkeypatch):
    recap, started = await club.gm.do("gm recap"), []

    async def never_ending(*args):
        started.append(args)
        with pytest.raises(Refusal, match="already"), files._one_at_a_time(club.guild.id, club.ann.id):
            pass
        await asyncio.sleep(30)

    monkeypatch.setattr(running, "write", never_ending)
    monkeypatch.setattr(files, "MOST_MINUTES", 0.001)
    for _ in range(2):
        (await club.ann.press(recap, "Chronicle")).refuses("as long as Discord waits").lacks("Writing")
    assert len(started) == 2


@pytest.mark.slow
async def test_a_child_reads_either_database_and_refuses_a_campaign_that_has_gone(world):
    await world.act(ANN, speaking.say, "Saddle up")
    scope, found = await world.look(ANN, chronicles.scope_of), []
    actor = replace(world.actor(ANN), pressed_in=await world.look(ANN, lambda table: table.campaign.id))

    async def keep(volume):
        found.append(volume.data.decode())

    await running.write(world.game, actor, scope, "Perdition", 10**7, keep)
    assert found == [(await chronicle_of(world)).says("Saddle up").source]
    await world.act(GM, campaign_data.erase)
    with pytest.raises(Refusal, match="erased or replaced"):
        await running.write(world.game, actor, scope, "Perdition", 10**7, keep)
