"""Record a release's fixtures: `python -m tests.released.record 0.3.0`. Never run it again for one that is out."""

import asyncio
import itertools
import json
import random
import sys
from dataclasses import replace
from pathlib import Path

from bot.client import VeilLead  # noqa: F401  (it declares every control)
from bot.kit.control import CONTROLS
from engine.actions.campaign import campaigns, exports
from engine.actions.characters import character_files, characters
from engine.actions.effects import track_actions
from engine.rules.sheets.tracks import Track
from engine.store.connect import connect
from tests.support import world as worlds
from tests.support.random_play import KINDS, play
from tests.support.surface import slash_surface
from tests.support.world import ANN, GM, World

MOVES_A_ROUND, ROUNDS = 90, 4
RELEASED = "IRON 2, GRIT 3, Calling: Gunhand\nTalents: Dead Eye\nWeapons: Peacemaker, Saber\nXP 4\nScar: The mill"


async def record(folder):
    worlds._serial = itertools.count(10**9)  # so that a test's interactions are new to this database
    world = await World(await connect(f"sqlite:///{folder / 'veil-lead.db'}")).seated()
    succeeded = set()
    for seed in range(ROUNDS):
        game = await play(world, random.Random(seed), MOVES_A_ROUND, fights=seed % 2, favoured=slice(None))
        succeeded.update(game.succeeded)
    await world.act(ANN, characters.create, "Released", RELEASED)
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
