"""A fight keeps who is in it, its auras and its fired rules. It ends as it would if each were worked out afresh."""

import itertools
import zlib

import pytest

from engine.actions.characters import characters
from engine.actions.foes import encounter_actions, encounter_lists
from engine.actions.turns import fights
from engine.content.foes import FOES
from engine.rehearsal import playing
from engine.rules.effects import firing
from engine.store.rows import Rows
from tests.support.effort import sample
from tests.support.lairs import Lair
from tests.support.same_dice import outcome, seeded
from tests.support.script import CALEB, MARA
from tests.support.world import ANN, BOB, GM, World

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

PARTY = {
    ANN: ("Caleb", f"{CALEB}\nWeapons: Peacemaker, Saber\nTalents: Dead Eye, Brutal Strike, Bloodied Fury"),
    BOB: ("Mara", f"{MARA}\nWeapon: Derringer\nTalents: Knit Flesh, Boil Blood, Fearmonger, Witch-Fire"),
}
FIGHTS = 3


def keep_nothing(monkeypatch):
    counter = itertools.count()
    monkeypatch.setattr(Rows, "refits", property(lambda _: next(counter), lambda _, value: None))
    monkeypatch.setattr(firing, "_ready_to_fire", firing._ready_to_fire.__wrapped__)


@pytest.mark.parametrize("foe", ["Brood Mother", "Horde of 4 Walking Dead", *sample(FOES, every=10)])
async def test_fights_end_alike_with_nothing_kept(database, monkeypatch, foe):
    world, seed = World(database), zlib.crc32(foe.encode())
    for user, (name, sheet) in PARTY.items():
        await world.act(user, characters.create, name, sheet)
    await world.act(GM, encounter_actions.save, "Trial", f"{foe}, Broodling", 10)
    matchup = await world.look(GM, encounter_lists.matchup, "Trial")

    def played():
        dice = seeded(seed)
        return [outcome(playing.play(matchup, dice)) for _ in range(FIGHTS)], dice(20, 8)

    as_usual = played()
    keep_nothing(monkeypatch)
    assert played() == as_usual


async def test_a_fight_keeps_no_record_that_an_erasure_has_dropped(database):
    def are_the_tables_own(table):
        before = fights.require_fight(table).people
        table.rows.drop_cache()
        return [fights.require_fight(table).people[number] is table.person(number) for number in before]

    lair = await Lair(World(database)).open()
    assert await lair.gm(are_the_tables_own) == [True, True]
