"""A rehearsed fight is won, lost or costly by who is left on the field, however they came or went."""

from engine.actions.characters import characters
from engine.actions.foes import encounter_actions, encounter_lists
from engine.rehearsal import playing
from tests.support.same_dice import seeded
from tests.support.script import CALEB, MARA
from tests.support.world import ANN, BOB, GM, World

GUNHAND = f"{CALEB}, Vitality 30\nWeapon: Repeater"


async def fights(database, foes, *party, distance=None):
    """Return a seeded series of fights, each as its ending, its foes and its party."""
    world = World(database)
    for user, name, sheet in zip((ANN, BOB), ("Caleb", "Mara"), party, strict=False):
        await world.act(user, characters.create, name, sheet)
    await world.act(GM, encounter_actions.save, "Ambush", foes, distance)
    matchup = await world.look(GM, encounter_lists.matchup, "Ambush")

    def ended(seed):
        fight = playing.play(matchup, seeded(seed))
        sides = ([each for each in fight.people.values() if each.npc is npc] for npc in (True, False))
        return playing.ending_of(matchup, fight), *sides

    return map(ended, range(200))


def has_run(foe):
    return foe.vitality > 0 and bool(foe.condition("Broken") or foe.condition("Routed"))


async def test_foes_who_run_away_have_lost(database):
    played = await fights(database, "4 Consortium Enforcer", GUNHAND, GUNHAND)
    ending, *_ = next(
        (ending, foes)
        for ending, foes, _ in played
        if any(map(has_run, foes)) and all(has_run(each) or each.vitality <= 0 for each in foes)
    )
    assert (ending.won, ending.lost, ending.is_a_stalemate) == (True, False, False)


async def test_one_who_fell_and_was_healed_counts_as_downed(database):
    healer = f"{MARA}, Vitality 40, Ballistics 3\nWeapon: Repeater\nTalents: Knit Flesh"
    played = await fights(database, "2 Consortium Rail-Guard", f"{CALEB}, Vitality 3\nWeapon: Repeater", healer)
    ending, caleb = next((ending, caleb) for ending, _, (caleb, _) in played if caleb.vitality > 0 and ending.downed)
    assert ending.downed == (caleb.number,) and ending.won


async def test_a_horde_is_not_beaten_while_its_last_members_stand(database):
    seen = set()
    for ending, (horde, *members), _ in await fights(database, "Walking Dead horde 5", f"{CALEB}\nWeapon: Repeater"):
        if members and horde.vitality <= 0:
            assert ending.won == all(each.vitality <= 0 for each in members)
            seen.add(ending.won)
        if len(seen) == 2:
            break
    assert seen == {True, False}


async def test_those_whom_a_foe_brought_in_must_be_beaten_too(database):
    played = await fights(database, "The Brood Mother", f"{CALEB}, Vitality 90\nWeapon: Cannon (WR 15, Tempo 4)")
    ending, foes = next(
        (ending, foes) for ending, foes, (caleb,) in played if caleb.vitality > 0 and "Broodling" in foes[-1].name
    )
    assert ending.won and {each.name[:9] for each in foes if each.vitality > 0} == {"Brood Sac"}
