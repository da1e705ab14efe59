"""Talents that go off at an event, and those that end or bar psionic effects. Every figure is from the book."""

from dataclasses import replace

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.effects import condition_actions, events, resonance, track_actions
from engine.actions.fights import named_actions
from engine.actions.rolls import rerolls
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.effects.rule import Rule
from engine.rules.sheets.tracks import Track
from engine.table import access
from tests.support.duel import Duel
from tests.support.talents import give
from tests.support.world import ANN, BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
HOLDS_ON = (-(3 - 1), 0, 0)  # with IRON 3, and no Mettle left


@pytest.fixture
def duel(database):
    return Duel(database)


async def put_on(duel, name, condition, by=None):
    def put(table):
        caster = access.find(table, by).number if by else None
        table.ledger.set_condition(access.find(table, name), condition.name, replace(condition, by=caster))
        table.log("Condition added")

    await duel.act(GM, put)


async def shoot(duel, dice):
    return (await duel.act(GM, attack_actions.attack, "Thug", named="Ada", dice=dice)).entry.number


async def test_hard_to_kill_follows_the_final_dice_and_works_once(duel):
    await duel.between(ada=["Hard to Kill"])
    await duel.set("Ada", "vitality", -1)
    number = (await duel.struck()).entry.number
    assert (await duel.tracks(), (await duel.sheet("Ada")).stable) == (HOLDS_ON, True)
    for tn, tracks in (("12", (-1, 4, 0)), ("10", HOLDS_ON), ("9", HOLDS_ON)):
        await duel.act(GM, fixing.fix, number, tn)
        assert await duel.tracks() == tracks
    await duel.act(GM, undoing.undo, number)
    assert (await duel.tracks(), (await duel.sheet("Ada")).uses) == ((-1, 4, 0), {})
    await duel.struck()
    await duel.set("Ada", "mettle", 2)
    await duel.struck()
    assert await duel.tracks() == (-5, 2, 0)


async def test_hard_to_kill_needs_mettle_and_can_be_used_by_hand(duel):
    await duel.between(ada=["Hard to Kill"])
    with pytest.raises(Refusal, match="Hard to Kill acts by itself on the point of death"):
        await duel.use(ANN, "Hard to Kill")
    await duel.set("Ada", "mettle", 0)
    await duel.act(GM, track_actions.adjust, Track.VITALITY, "-30", "Ada")
    assert await duel.tracks() == (-5, 0, 0)
    await duel.set("Ada", "mettle", 2)
    await duel.use(ANN, "Hard to Kill")
    assert await duel.tracks() == HOLDS_ON


async def test_hard_to_kill_stops_a_death_by_bleeding(duel):
    await duel.between(ada=["Hard to Kill"])
    await duel.line_up(Thug=0, Ada=1)
    await duel.set("Ada", "vitality", -4)
    await duel.act(GM, named_actions.act, "Aim", "Thug")
    assert await duel.tracks() == HOLDS_ON


async def test_an_answer_is_paid_for_with_the_mettle_that_hard_to_kill_had_spent(duel):
    await duel.between(ada=["Hard to Kill", "Iron Guard"])
    await duel.set("Ada", "vitality", 1)
    hit = await duel.struck(weapon="Maul (WR 6, Tempo 4, melee)", dice="65 1")
    assert await duel.tracks() == HOLDS_ON
    await duel.press(ANN, hit, "Iron Guard")
    assert (await duel.tracks(), (await duel.sheet("Ada")).uses) == ((1 - 6 + 2, 3, 0), {})


async def test_executioners_calm_gives_a_mettle_for_each_of_two_foes_dropped(duel):
    await duel.between(ada=["Executioner's Calm"])
    await duel.set("Ada", "mettle", 0)
    for vitality, mettle in ((7, 0), (3, 1), (0, 1), (3, 2), (3, 2)):
        await duel.set("Thug", "vitality", vitality)
        await shoot(duel, "543")
        assert await duel.tracks() == (12, mettle, 0)


async def test_a_push_does_not_set_an_event_off_twice(duel):
    await duel.between(ada=["Executioner's Calm"])
    await duel.set("Ada", "mettle", 0)
    await duel.set("Thug", "vitality", 3)
    number = await shoot(duel, "543")
    await duel.act(ANN, rerolls.push, number, 2, dice="7")
    assert (await duel.tracks(), (await duel.sheet("Ada")).uses["Executioner's Calm"].count) == ((12, 0, 0), 1)


async def test_workhorse_acts_at_once_in_no_time_and_before_the_wound_tells(duel):
    await duel.between(ada=["Workhorse"])
    await duel.set("Ada", "vitality", 10)
    await duel.line_up(Thug=0, Ben=2, Ada=8)
    await duel.struck()
    with pytest.raises(Refusal, match="Workhorse gives an action of Tempo 4 or less, and that one takes 6"):
        await duel.act(ANN, named_actions.act, "Recover")
    shot = await duel.act(ANN, attack_actions.attack, "Thug", dice="543")
    with pytest.raises(Refusal, match="whether Workhorse made it free"):
        await duel.act(GM, fixing.fix, shot.entry.number, None, "called shot")
    assert ((await duel.fighter()).tick, await duel.conditions(), (await duel.sheet("Thug")).vitality) == (8, [], 4)
    with pytest.raises(Refusal, match="Ben's turn"):
        await duel.act(ANN, attack_actions.attack, "Thug")


async def test_effects_set_off_effects_only_so_far(duel, monkeypatch):
    await duel.between()
    rules = [("wounded", 6), ("downed", 5)]
    await put_on(duel, "Ada", Condition("Frail", tuple(Rule(on=on, do={"damage": more}) for on, more in rules)))
    await duel.set("Ada", "vitality", 10)
    for links, vitality in ((3, -5), (1, 0)):
        monkeypatch.setattr(events, "MOST_LINKS", links)
        hit = await duel.struck()
        assert await duel.tracks() == (vitality, 4, 0)
        await duel.act(GM, undoing.undo, hit.entry.number)


async def test_the_card_names_what_an_event_set_off(club, database_url):
    await give(club, "Caleb", "Hard to Kill")
    card = await club.gm.do("track", what="vitality", change="-20", character="Caleb")
    card.says("⚡ Hard to Kill", "Vitality −1/10", "Mettle 0/3")


HEXES = {"Tracer Round": 1, "The Fatal Reading": 2, "Gravity Well": 3}


async def hexed(duel, **talents):
    """Ada bleeds, has Ben's Iron Skin, and is under three effects of the foe's, which are of Rank 1 to 3."""
    await duel.between(**talents)
    await duel.act(GM, condition_actions.add, "Bleed", "Ada")
    for name, by in (*((each, "Thug") for each in HEXES), ("Iron Skin", "Ben")):
        rules = (Rule(on="roll", do={"roll": -HEXES.get(name, 0)}),)
        await put_on(duel, "Ada", Condition(name, rules, ends=Until.SCENE, source=name), by)
    return {"Bleed", "Iron Skin", *HEXES}


@pytest.mark.parametrize(
    ("talent", "channel", "ended"),
    [
        ("Purge", "6544", {"Bleed"}),
        ("Purge", "7744", {"Bleed", "The Fatal Reading"}),
        ("Purge", "8844", {"Bleed", "The Fatal Reading", "Tracer Round"}),
        ("Grounding", "6544", {"Gravity Well"}),
        ("Grounding", "7744", {"Gravity Well", "The Fatal Reading"}),
        ("Null Touch", "5544", {"Tracer Round"}),
    ],
)
async def test_a_dispel_ends_the_books_number_of_effects(duel, talent, channel, ended):
    had = await hexed(duel, ben=[talent])
    cast = await duel.use(BOB, talent, "Ada", dice=channel)
    assert had - set(await duel.conditions()) == ended
    await duel.act(GM, fixing.fix, cast.entry.number, "17")
    assert set(await duel.conditions()) == had


async def test_grounding_must_beat_the_roll_that_made_the_effect(duel):
    await duel.between(ben=["Grounding"], thug=["Steady Hand"])
    await duel.use(GM, "Steady Hand", named="Thug", dice="7644")
    cast = await duel.use(BOB, "Grounding", "Thug", dice="7644")
    assert await duel.conditions("Thug") == ["Steady Hand"]
    await duel.act(BOB, rerolls.push, cast.entry.number, 3, dice="7")
    assert await duel.conditions("Thug") == []


async def test_null_touch_bars_rank_one_effects_only(duel):
    await duel.between(ada=["Null Touch", "Purge"], ben=["Null Touch"])
    await duel.use(BOB, "Null Touch", dice="5544")
    with pytest.raises(Refusal, match="Null Touch cannot touch Ben"):
        await duel.use(ANN, "Null Touch", "Ben")
    assert await duel.tracks() == (12, 4, 0)
    await duel.use(ANN, "Purge", "Ben", dice="6544")


async def test_a_null_zone_silences_those_in_it_and_holds_their_effects_down(duel):
    await hexed(duel, ada=["Purge"], ben=["The Null Zone", "Kinetic Dampener"])
    assert (await duel.roll(ANN, "stealth", "554")).entry.roll.outcome.final_sum == 10 - 6
    await duel.use(BOB, "The Null Zone", "Ada", dice="7644")
    assert (await duel.roll(ANN, "stealth", "554")).entry.roll.outcome.final_sum == 10
    with pytest.raises(Refusal, match="Ada cannot channel Purge under Null Zone"):
        await duel.use(ANN, "Purge")
    assert not (await duel.struck()).answers


async def test_the_mountain_takes_nothing_does_nothing_and_shelters_an_ally(duel):
    await duel.between(ada=["The Unmoving Mountain"], echo=5)
    await duel.line_up(Ada=0, Thug=1, Ben=9)
    await duel.use(ANN, "The Unmoving Mountain", "Ben", dice="884444")
    assert (await duel.conditions(), await duel.conditions("Ben")) == (
        ["Exhausted", "The Unmoving Mountain"],
        ["Hard Cover"],
    )
    assert (await duel.sheet("Ada")).condition("The Unmoving Mountain").until_tick == 30
    assert (await duel.struck()).entry.roll.damage == 0
    await duel.act(GM, track_actions.adjust, Track.STRAIN, "+9", "Ada")
    assert (await duel.sheet("Ada")).vitality == 12
    with pytest.raises(Refusal, match="can only Wait"):
        await duel.act(ANN, attack_actions.attack, "Thug")


async def test_a_run_of_undos_does_not_leave_an_undone_talent_resonant(duel, monkeypatch):
    monkeypatch.setattr(resonance, "ENTRIES_SEARCHED", 4)
    await duel.between(ada=["Steady Hand"])
    cast = await duel.use(ANN, "Steady Hand", dice="5544")
    for _ in range(4):
        undone = await duel.act(GM, undoing.undo, cast.entry.number)
        assert (await duel.sheet("Ada")).resonance is None
        await duel.act(GM, undoing.redo, undone.report.entry.number)
