"""Moving on a line. The figures are from Chapter 5, for QUICK 3 and Athletics 2, which is Speed 8."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import named_actions
from engine.errors import Refusal
from engine.rules.combat.moves import Way
from engine.rules.sheets.tracks import Track
from tests.support.streets import Street
from tests.support.world import ANN, BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
async def street(world):
    return Street(world)


def facing(metres):
    return ("Hero", 0, 0), ("Bandit", 19, metres)


@pytest.mark.parametrize(
    ("action", "place", "tick", "exposed", "aim"),
    [
        ("Shift", 4, 0, False, 1),
        ("Scramble", 12, 3, True, 0),
        ("Rush", 16, 4, False, 0),
        ("Sprint", 24, 4, True, 0),
        ("Disengage", -8, 4, False, 0),
        ("Crawl", -2, 6, False, 0),
    ],
)
async def test_each_move_has_its_distance_tempo_and_cost(street, action, place, tick, exposed, aim):
    await street.lay(("Hero", 0, 0), ("Bandit", 2, 50), ("Thug", 3, 60))
    await street.act(ANN, named_actions.act, "Aim")
    await street.act(GM, condition_actions.add, "Hard Cover", "Hero")
    await street.act(ANN, named_actions.act, action)
    hero = await street.fighter()
    assert (hero.place, hero.tick - 2, hero.exposed, hero.aim) == (place, tick, exposed, aim)
    assert "Hard Cover" not in await street.conditions()


@pytest.mark.parametrize(
    ("bandit", "options", "place"),
    [
        (10, {}, 8),
        (-10, {}, -8),
        (10, {"way": Way.PAST}, 12),
        (15, {"way": Way.PAST}, 16),
        (10, {"way": Way.AWAY}, -16),
        (10, {"metres": 10}, 10),
        (10, {"metres": 3, "way": Way.AWAY}, -3),
        (0, {"way": Way.AWAY}, -16),
        (0, {"way": Way.PAST}, 2),
    ],
)
async def test_a_move_stops_at_arms_length_unless_told_otherwise(street, bandit, options, place):
    await street.lay(*facing(bandit))
    await street.act(ANN, named_actions.act, "Rush", target="Bandit", **options)
    assert (await street.fighter()).place == place


async def test_a_move_that_cannot_be_made_says_why_and_changes_nothing(street):
    await street.lay(*facing(30), ("Pal", 18, 1))
    before = await street.fight()
    for user, action, options, reason in [
        (ANN, "Rush", {"metres": 17}, "At Speed 8, Hero can Rush 1 to 16 m"),
        (ANN, "Shift", {"metres": 0}, "can Shift 1 to 4 m"),
        (ANN, "Sprint", {"way": Way.PAST}, "takes 31 m, and that Sprint is 24 m"),
        (ANN, "Charge", {}, "would end 14 m from Bandit"),
        (ANN, "Charge", {"way": Way.AWAY}, "toward someone"),
        (ANN, "Rush", {"target": "Pal"}, "arm's length of Pal already"),
        (ANN, "Rush", {"target": "Hero"}, "someone else"),
        (ANN, "Rush", {"mods": "+1"}, "no mods"),
        (ANN, "Rush", {"tick": 3}, "turn of Hero's is over"),
        (ANN, "Aim", {"metres": 3}, "those are for a move"),
        (BOB, "Shift", {}, "It is Hero's turn"),
    ]:
        with pytest.raises(Refusal, match=reason):
            await street.act(user, named_actions.act, action, **options)
    assert await street.fight() == before


async def test_nobody_runs_off_the_end_of_the_line(street):
    await street.lay(("Hero", 0, -995), ("Bandit", 19, 0))
    await street.act(ANN, named_actions.act, "Sprint", way=Way.AWAY)
    assert (await street.fighter()).place == -999
    with pytest.raises(Refusal, match="end of the line"):
        await street.act(ANN, named_actions.act, "Sprint", way=Way.AWAY)


async def test_a_shift_comes_once_a_turn_and_the_turn_goes_on(street):
    await street.lay(*facing(6))
    await street.act(ANN, named_actions.act, "Shift")
    with pytest.raises(Refusal, match="has had this turn's Shift"):
        await street.act(ANN, named_actions.act, "Shift", way=Way.AWAY)
    assert (await street.act(ANN, attack_actions.attack, "Bandit", dice="7622")).entry.roll.success
    await street.act(ANN, named_actions.act, "Shift", way=Way.PAST)
    hero = await street.fighter()
    assert (hero.place, hero.tick) == (8, 5)


async def test_a_scrambler_is_exposed_but_harder_to_hit_until_their_next_turn(street):
    await street.lay(("Hero", 0, 0), ("Bandit", 1, 30))
    await street.act(ANN, named_actions.act, "Scramble")
    terms = (await street.act(GM, attack_actions.attack, "Hero", dice="2222")).entry.roll.declaration.terms
    assert {each.name: each.value for each in terms.modifiers} == {"Scrambling": 1, "Exposed": -1}
    assert await street.conditions() == []


@pytest.mark.parametrize(("weapon", "gap", "place"), [("Bowie Knife", 18, 16), ("Sledgehammer", 9, 7)])
async def test_a_charge_and_its_blow_take_five_ticks_whatever_the_weapon(street, weapon, gap, place):
    await street.lay(*facing(gap))
    await street.act(GM, characters.edit, "Hero", f"Weapon: {weapon}")
    roll = (await street.act(ANN, named_actions.act, "Charge", dice="4422")).entry.roll
    hero = await street.fighter()
    assert (roll.attack.weapon.name, roll.success) == (weapon, True)
    assert (hero.place, hero.tick, hero.exposed, await street.conditions()) == (place, 5, False, [])


async def test_a_charge_that_is_called_off_still_pays_for_its_rush(street):
    await street.lay(("Hero", 0, 0), ("Pal", 19, 10))
    await street.act(BOB, attack_actions.set_stance, "ask me")
    prompt = await street.act(ANN, named_actions.act, "Charge", target="Pal")
    await street.act(ANN, attack_actions.call_off, prompt.entry.number)
    with pytest.raises(Refusal, match="Charging, and can only attack or Wait"):
        await street.act(ANN, named_actions.act, "Aim")
    await street.act(ANN, named_actions.act, "Wait")
    hero = await street.fighter()
    assert (hero.place, hero.tick) == (8, 5)


@pytest.mark.parametrize(
    ("action", "way", "is_open"),
    [("Rush", Way.AWAY, True), ("Shift", Way.AWAY, True), ("Rush", Way.PAST, False), ("Disengage", None, False)],
)
async def test_leaving_an_enemy_gives_them_a_free_attack_unless_it_is_a_disengage(street, action, way, is_open):
    await street.lay(*facing(2))
    await street.act(ANN, named_actions.act, action, way=way)
    assert bool((await street.fight()).openings) is is_open


@pytest.mark.parametrize(("held", "rush"), [(["Prone"], 4), (["Encumbered"], 14), (["Encumbered", "Prone"], 4)])
async def test_conditions_change_speed(street, held, rush):
    await street.lay(*facing(50))
    for each in held:
        await street.act(GM, condition_actions.add, each, "Hero")
    await street.act(ANN, named_actions.act, "Rush")
    assert (await street.fighter()).place == rush


@pytest.mark.parametrize("condition", ["Grappled", "Immobilized"])
async def test_not_even_a_gm_walks_the_immobile(street, condition):
    await street.lay(*facing(50))
    await street.act(GM, condition_actions.add, condition, "Hero")
    with pytest.raises(Refusal, match=f"Speed 0 under {condition}, and cannot move.*/count move"):
        await street.act(GM, named_actions.act, "Shift", "Hero")


async def test_the_downed_only_crawl(street):
    await street.lay(*facing(5))
    await street.act(GM, track_actions.adjust, Track.VITALITY, "=0", "Hero")
    with pytest.raises(Refusal, match="can only Crawl or Wait"):
        await street.act(ANN, named_actions.act, "Shift")
    await street.act(ANN, named_actions.act, "Crawl")
    hero = await street.fighter()
    assert (hero.place, hero.tick) == (-2, 6)


async def test_with_no_line_a_move_only_takes_its_time(street):
    await street.lay(*facing(0), distance=None)
    for action, options in [("Shift", {}), ("Charge", {}), ("Rush", {"metres": 3}), ("Rush", {"target": "Bandit"})]:
        with pytest.raises(Refusal, match="has no line"):
            await street.act(ANN, named_actions.act, action, **options)
    await street.act(ANN, named_actions.act, "Rush")
    await street.act(ANN, named_actions.act, "Scramble")
    hero = await street.fighter()
    assert (hero.place, hero.tick, await street.conditions()) == (0, 7, [])
