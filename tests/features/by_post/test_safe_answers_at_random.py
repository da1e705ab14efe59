"""Whatever random play leaves waiting, its answer costs the player nothing, and one undo takes it back."""

import random
from collections import Counter

import pytest

from engine.actions.by_post import safe_answers, waits
from engine.actions.by_post.waits import Need
from engine.actions.undo import undoing
from engine.records.changes import COST, TrackChange, UsesChange
from engine.store.mapping import ENTRIES
from tests.support.campaign_files import snapshot_of
from tests.support.effort import effort
from tests.support.random_moves import FIGHT_MOVES, MOVES
from tests.support.random_play import RandomPlay, in_play
from tests.support.safe_answers import nobody_in
from tests.support.world import GM

STEPS = effort(quick=80, full=200)


def awaited(table):
    return [each for each in waits.everything(table) if each.player and each.need in safe_answers.ANSWERABLE]


def holdings(character):
    """All that a player could be sorry to find spent, apart from tracks."""
    return character.sheet, character.memories, character.prepaid


async def check_the_answer(world, wait):
    """Answer one wait and undo it. Returns whether it had an answer."""
    before = await world.look(GM, snapshot_of)
    done = await world.game.act(nobody_in(world.guild, 7), lambda table: safe_answers.give(table, [wait], "deadline"))
    after = await world.look(GM, snapshot_of)
    if done.result:
        assert after == before and not done.news
        return False
    was, now = (next(each for each in state.characters if each.number == wait.character) for state in (before, after))
    logged = await world.look(GM, lambda table: [table.rows.get(ENTRIES, each) for each in done.logged])
    assert logged and all(each.unpressed and not (each.actor_id or each.for_another) for each in logged)
    own = [change for each in logged for change in each.changes if change.character == wait.character]
    has_ordered_it = wait.need is Need.REACTION and was.stance not in ("ask me", "take it")
    if not has_ordered_it:
        assert not [each for each in own if isinstance(each, TrackChange | UsesChange) and each.cause == COST], wait
        assert now.mettle >= was.mettle and holdings(now) == holdings(was), wait
    assert not await world.look(GM, waits.still_waits, wait), wait
    await world.act(GM, undoing.undo, done.logged[0])
    assert in_play(await world.look(GM, snapshot_of)) == in_play(before), wait
    assert await world.look(GM, waits.still_waits, wait), wait
    return True


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(effort(quick=2, full=8)))
async def test_no_answer_spends_anything_and_one_undo_restores_the_game(world, seed):
    game, tried, answered = RandomPlay(world, random.Random(seed), (*MOVES, *FIGHT_MOVES)), set(), Counter()
    await game.look()
    for _ in range(STEPS):
        await game.step()
        for wait in await world.look(GM, awaited):
            key = wait.card.number, *wait[1:]
            # An earlier answer may have left its fight about to go on by itself, which nothing here carries out.
            if key not in tried and await world.look(GM, waits.still_waits, wait):
                tried.add(key)
                answered[wait.need] += await check_the_answer(world, wait)
    assert answered.total() >= 3
