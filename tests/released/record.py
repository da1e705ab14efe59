"""Record a release's fixtures: `python -m tests.released.record 0.3.0`. Never run it again for one that is out."""

import asyncio
import io
import itertools
import json
import random
import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image

from bot.client import VeilLead  # noqa: F401  (it declares every control)
from bot.kit.control import CONTROLS
from engine.actions.by_post import speaking
from engine.actions.campaign import campaigns, exports, setup
from engine.actions.characters import character_files, characters
from engine.actions.effects import track_actions
from engine.actions.gear import gear
from engine.actions.journal import playing, writing
from engine.actions.journal.writing import Draft
from engine.actions.rolls import saved_rolls
from engine.files.pictures import picture_from
from engine.rules.sheets.tracks import Track
from engine.store.connect import connect
from tests.support import world as worlds
from tests.support.homebrew import brew_in, lucky
from tests.support.random_play import KINDS, play
from tests.support.surface import slash_surface
from tests.support.world import ANN, GM, World

MOVES_A_ROUND, ROUNDS = 90, 4
RELEASED = "IRON 2, GRIT 3, Calling: Gunhand\nTalents: Dead Eye\nWeapons: Peacemaker, Saber\nXP 4\nScar: The mill"


async def store_what_random_play_may_miss(world):
    """Leave one of each in the end state, so that a later release has to open it."""
    await brew_in(world, lucky(1, "Released Boots"))
    await world.act(GM, setup.setup, deadline=48)
    Image.linear_gradient("L").save(picture := io.BytesIO(), "PNG")
    handout = await world.act(GM, writing.write, Draft("Map", "The mine", "2/6"), picture_from(picture.getvalue()))
    await world.act(GM, playing.show, handout.number)
    await world.act(GM, writing.write, Draft("The truth", "The sheriff did it"))
    await world.act(ANN, writing.write, Draft("Debts", "We owe the smith"))
    await world.act(GM, gear.add, "Lantern, 20 Scrip", None, "stash")
    await world.act(ANN, speaking.say, "We ride at dawn.", "Released")
    rolled = await world.roll(ANN, "grit", "543", character="Released")
    await world.act(ANN, saved_rolls.save, "Released", rolled.entry.number, "hang on")


async def record(folder):
    worlds._serial = itertools.count(10**9)  # so that a test's interactions are new to this database
    world = await World(await connect(f"sqlite:///{folder / 'veil-lead.db'}")).seated()
    succeeded = set()
    for seed in range(ROUNDS):
        game = await play(world, random.Random(seed), MOVES_A_ROUND, fights=seed % 2, favoured=slice(None))
        succeeded.update(game.succeeded)
    await world.act(ANN, characters.create, "Released", RELEASED)
    await store_what_random_play_may_miss(world)
    for change in ("+1", "+1"):
        await world.act(ANN, track_actions.adjust, Track.STRAIN, change, "Released")
    await world.game.act(replace(world.actor(GM), channel_id=8), lambda table: campaigns.create(table, "Second"))
    (folder / "campaign.json").write_bytes((await world.look(GM, exports.export))[1])
    (folder / "character.json").write_bytes((await world.act(ANN, character_files.export, "Released"))[1])
    surface = {"slash": list(slash_surface()), "verbs": sorted(CONTROLS)}
    (folder / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")
    await world.game.close()
    print(f"Recorded {len(succeeded)} of the {len(KINDS)} kinds of action in {folder}")


if __name__ == "__main__":
    release = Path(__file__).parent / sys.argv[1]
    release.mkdir()
    asyncio.run(record(release))
