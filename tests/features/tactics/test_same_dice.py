"""With the same dice, a rehearsed fight and a real one end alike, whoever the foe."""

import os
import zlib

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.foes import encounter_actions, encounter_lists
from engine.actions.turns import fights
from engine.content.foes import FOES
from engine.rehearsal import playing
from tests.support.effort import sample
from tests.support.same_dice import outcome, play_for_real, seeded
from tests.support.script import CALEB, MARA
from tests.support.world import ANN, BOB, GM, World

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

PARTY = {
    ANN: ("Caleb", f"{CALEB}\nWeapon: Peacemaker\nTalents: Dead Eye, Fan the Hammer, Second Wind", "always react"),
    BOB: ("Mara", f"{MARA}\nWeapon: Derringer\nTalents: Knit Flesh, Boil Blood, Fearmonger, Witch-Fire", "take it"),
    103: ("Silas", f"{CALEB}\nWeapons: Saber, Coach Gun\nArmor: Duster\nTalents: Brutal Strike", "react when Wounded"),
}
SEED = int(os.environ.get("SEED", 0))


@pytest.mark.parametrize("distance", [None, 25])
@pytest.mark.parametrize("foe", [*sample(FOES, every=7), "Horde of 6 Walking Dead"])
async def test_a_rehearsed_fight_and_a_real_one_end_alike(database, foe, distance):
    world, seed = World(database), zlib.crc32(f"{foe}{distance}".encode()) + SEED
    for user, (name, sheet, stance) in PARTY.items():
        await world.act(user, characters.create, name, sheet)
        await world.act(user, attack_actions.set_stance, stance)
    is_alone = foe not in FOES or FOES[foe].tier == "Boss"
    await world.act(GM, encounter_actions.save, "Trial", f"{'' if is_alone else '2 '}{foe}, Broodling", distance)
    matchup = await world.look(GM, encounter_lists.matchup, "Trial")
    dice, world.game.roller = seeded(seed), seeded(seed)
    rehearsed = playing.play(matchup, dice)
    await play_for_real(world, "Trial", PARTY, by_play_foes=True)
    assert outcome(rehearsed) == await world.look(GM, lambda table: outcome(fights.require_fight(table)))
    assert dice(20, 8) == world.game.roller(20, 8), "one of them rolled more dice"
    assert rehearsed.state.distance == distance and rehearsed.state.last_action
