"""The final dice decide, and a fight can be undone back to any entry."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from engine.actions.attacks import defending
from engine.actions.campaign import campaign_data, exports
from engine.actions.fights import count
from engine.actions.rolls import making
from engine.actions.turns import reactions, track_effects, turn_starts
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.records.changes import REWIND, ConditionChange, TrackChange
from engine.records.purposes import Attack
from engine.records.revisions import RevisionKind
from engine.rules.editions import Benefit
from engine.rules.sheets.mettle import SPEND_COST, SURGE_METTLE, Reaction
from engine.rules.sheets.tracks import Track
from engine.table import take_back
from tests.support.campaign_files import read_campaign
from tests.support.effort import effort
from tests.support.random_fights import RandomFight, snapshot, without_entry_numbers
from tests.support.random_play import in_play, log_length, undo_agreeing
from tests.support.world import GM, World

TURNS = 30
TWIN_SEEDS = range(8)
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def take_at_once(twin, turn, final):
    """The oracle: the same action, with the final dice and choices in place before anything follows from it."""
    record = making.record

    def record_with_the_choices(table, who, made, **options):
        table.ledger.shift(who, Track.METTLE, -SPEND_COST * len(final.pushed))
        if final.benefit is Benefit.ADRENALINE:
            table.ledger.shift(who, Track.METTLE, SURGE_METTLE)
        if final.accepted:
            track_effects.add(table, who, Track.STRAIN, 1)
        purpose = made.purpose
        if isinstance(purpose, Attack):
            kept = {name: getattr(final.purpose, name) for name in ("jam_called", "jam_face", "wound_face")}
            purpose = replace(purpose, **kept)
            if ally := table.person(final.purpose.interceptor):
                reactions.pay_for_reaction(table, ally, Reaction.INTERCEPT)
                purpose = defending.against_armor_of(table, who, ally, replace(purpose, interceptor=ally.number))
        declaration = replace(made.declaration, tn=final.declaration.tn)
        made = replace(made, declaration=declaration, purpose=purpose, benefit=final.benefit, accepted=final.accepted)
        return record(table, who, replace(made, effect_dice=final.effect_dice), **options)

    faces = [die[0] for die in final.dice] + [face for die in final.dice for face in die[1:]]
    twin.dice.load(map(str, faces))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(making, "record", record_with_the_choices)
        patch.setattr(take_back, "one_by_one", nothing_to_take_back)
        await replace(turn, mods="quick shot" if is_a_quick_shot(final) else turn.mods).take(twin)


def nothing_to_take_back(changes):
    assert not changes, "the oracle must not rest on the code under test"
    return ()


def is_a_quick_shot(roll):
    return any(each.source == "quick shot" for each in roll.declaration.modifiers)


def what_happened(revised):
    entry = revised.report.entry
    before, after = entry.detail.before, entry.detail.after
    if entry.title == RevisionKind.FIX:
        yield "fix of the TN" if before.declaration.tn != after.declaration.tn else "fix of the Tempo"
    else:
        yield after.benefit if entry.title == RevisionKind.BENEFIT else entry.title
    for change in (each for each in entry.changes if each.cause == REWIND):
        match change:
            case TrackChange(track=Track.TENSION):
                yield "tenth Tick taken back"
            case TrackChange(track=Track.VITALITY):
                is_dead = change.before <= revised.report.people[change.character].sheet.dead_at
                yield "death taken back" if is_dead else "bleeding taken back"
            case ConditionChange(name="Stunned"):
                yield "stun taken back"


async def play_beside_a_twin(database, seed):
    fight, seen = RandomFight(database, seed), Counter()
    world, twin = await fight.seated(), await fight.seated()
    for each in (world, twin):
        async for _ in fight.open(each):
            pass
    twin.game.roller = twin.dice
    for _ in range(TURNS):
        if not (turn := await fight.next_turn(world)):
            break
        try:
            result = await turn.take(world)
        except Refusal:
            continue
        final = result.entry.detail
        async for revised in fight.revise(world, result):
            final = revised.roll.entry.roll
            seen.update(what_happened(revised))
        await (take_at_once(twin, turn, final) if final else turn.take(twin))
        got, wanted = [without_entry_numbers(await snapshot(each)) for each in (world, twin)]
        assert got == wanted, f"the campaigns differ: seed {seed}, #{result.entry.number}, {turn}"
    return seen


@on_sqlite
async def test_revisions_leave_what_the_final_dice_and_choices_would_have_given_at_once(database):
    seen = Counter()
    for seed in TWIN_SEEDS[: effort(quick=1, full=None)]:
        seen += await play_beside_a_twin(database, seed)
    revisions = {"Push", "fix of the TN", "fix of the Tempo", "Jam", "Intercept", "Cost accepted", *Benefit}
    starts = {f"{each} taken back" for each in ("bleeding", "death", "stun", "tenth Tick")}
    assert effort(quick={"Push"}, full=revisions | starts) - seen.keys() == set()


@on_sqlite
async def test_the_twin_notices_a_turn_start_that_is_left_standing(database, monkeypatch):
    monkeypatch.setattr(turn_starts, "rewind", lambda table, entry: None)
    with pytest.raises(AssertionError, match="the campaigns differ"):
        for seed in TWIN_SEEDS:
            await play_beside_a_twin(database, seed)


async def played(database, seed):
    """A whole fight: its campaign, the state after each command by its last entry, and the actions' entries."""
    fight, states, actions = RandomFight(database, seed), {}, []
    world = await fight.seated()

    async def note():
        campaign = await snapshot(world)
        states[await world.look(GM, log_length)] = campaign

    await note()
    async for _ in fight.open(world):
        await note()
    for _ in range(TURNS):
        if not (turn := await fight.next_turn(world)):
            break
        with suppress(Refusal):
            result = await turn.take(world)
            actions.append(result.entry.number)
            await note()
            async for _ in fight.revise(world, result):
                await note()
    return fight, world, states, actions


async def exported(world):
    return read_campaign((await world.look(GM, exports.export))[1])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_undoing_a_fight_newest_first_restores_every_state_back_to_its_start(database, seed):
    _, world, states, _ = await played(database, seed)
    await world.act(GM, count.end)
    unvisited = set(states)
    log = (await exported(world)).log
    for place in reversed(range(min(states), len(log))):
        await world.act(GM, undoing.undo, log[place].number)
        if place in states:
            assert in_play(await snapshot(world)) == in_play(states[place]), f"after undoing #{log[place].number}"
            unvisited.remove(place)
    assert not unvisited


@on_sqlite
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
async def test_undo_back_to_any_command_leaves_the_fight_as_it_was_before_it(database, seed):
    _, world, states, _ = await played(database, seed)
    now, log = await snapshot(world), (await exported(world)).log
    for before in sorted(states)[-2::-1]:
        undone = await undo_agreeing(world, number := log[before].number)
        assert in_play(await snapshot(world)) == in_play(states[before]), f"after undoing back to #{number}"
        await world.act(GM, undoing.redo, undone.report.entry.number)
        assert in_play(await snapshot(world)) == in_play(now), f"after putting #{number} back"
    elsewhere = World(database)
    await elsewhere.act(GM, campaign_data.restore, await exported(world))
    assert in_play(await snapshot(elsewhere)) == in_play(now)
