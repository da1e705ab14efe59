"""A tally from a board's digest equals the plain fold over all its rolls, whatever has been done to them."""

import json
import random

import pytest

from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import characters
from engine.actions.group_rolls import answering, digests, extended, requests, tallies
from engine.actions.overview import party
from engine.actions.undo import fixing, undoing
from engine.records.board import Contest, Extended, Request
from engine.rules.group_rolls.extended import advanced, gain_from
from engine.store import bulk, schema
from engine.store.log import history
from engine.store.mapping import BOARDS
from tests.support.campaign_files import read_campaign
from tests.support.declared import Call
from tests.support.random_moves import MOVES, Move, push, roll_on
from tests.support.random_play import RandomPlay
from tests.support.world import ANN, BOB, GM


def plain_fold(state, rolls, everyone):
    progress, made, won = 0, [], False
    for each in rolls:
        roll, before = each.roll, progress
        gain = gain_from(
            success=roll.success,
            critical=roll.outcome.critical and roll.outcome.success,
            fumble=roll.outcome.fumble,
            bonus_steps=roll.steps if state.steps else 0,
        )
        progress = advanced(progress, gain)
        made.append((each.number, progress - before))
        won = won or progress >= state.threshold
    interval = max([state.intervals_ended + 1, *(each.roll.purpose.interval for each in rolls)])
    done = {each.character for each in rolls if each.roll.purpose.interval == interval}
    waiting = [number for number in everyone if number not in done]
    if done and not waiting and (everyone or interval == state.limit):
        interval, waiting = interval + 1, everyone
    result = "won" if won else "lost" if interval > state.limit else None
    return made[-tallies.RECENT_ROLLS :], progress, interval, result, [] if result else waiting


def check_every_board(table):
    """Returns the most rolls on one."""
    waits, most = {each.card.number: each.names for each in party.still_open(table)}, 0
    for board in bulk.every(table.rows, BOARDS):
        state, rolls = board.state, history.rolls_on(table.rows, board.number)
        if not isinstance(state, Contest | Extended | Request):
            continue
        assert board.digest in (None, digests.of_rolls(state, rolls))
        now, most = tallies.tally(table, board.number), max(most, len(rolls))
        everyone = [number for number, each in table.people(state.characters).items() if not each.deleted]
        if isinstance(state, Extended):
            made = [(each.number, gain) for each, gain in now.rolls]
            assert (made, now.progress, now.interval, now.result, now.waiting) == plain_fold(state, rolls, everyone)
        else:
            assert now.waiting == [each for each in everyone if each not in {roll.character for roll in rolls}]
        names = [now.people[each].name for each in now.waiting] or ["the GM"]  # who closes one that nobody can roll
        assert waits.get(board.number) == (names if now.open and not now.is_finished else None)
    return most


def any_entry(scene):
    return scene.number(3, max(3, scene.last))


def start_a_check(scene):
    threshold, limit, tn = scene.number(4, 40), scene.number(3, 30), str(scene.number(5, 12))
    call = Call(extended.start, "Dig", threshold, limit, tn=tn, check="stealth", steps=scene.maybe())
    return scene.only_if(not any(each.waiting for each in scene.cards if each.state.type == "extended"), call)


ON_BOARDS = (
    Move(400, roll_on, GM),
    Move(100, start_a_check),
    Move(40, push),
    Move(40, lambda s: Call(undoing.undo, any_entry(s))),
    Move(25, lambda s: Call(undoing.undo)),
    Move(50, lambda s: Call(fixing.fix, any_entry(s), str(s.number(5, 20)))),
    Move(4, lambda s: Call(characters.delete, s.pick(s.everyone).number)),
    Move(8, lambda s: Call(characters.create, f"Hand {s.last}", "QUICK 2, Stealth 2, GRIT 3"), ANN),
)


async def reimport(world):
    _, data = await world.look(GM, exports.export)
    await world.act(GM, campaign_data.restore, read_campaign(data), confirmed=True)
    assert (await world.look(GM, exports.export))[1] == data


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
async def test_tallies_equal_the_plain_fold_through_random_play(world, seed):
    game, most = RandomPlay(world, random.Random(seed), (*MOVES, *ON_BOARDS)), 0
    await game.look()
    for step in range(200):
        if step == 100:
            await reimport(world)
        if step == 160:
            await world.act(BOB, campaign_data.forget)
        await game.look() if step in (100, 160) else await game.step()
        most = max(most, await world.look(GM, check_every_board))
    assert most > tallies.RECENT_ROLLS
    assert all(game.succeeded[each] for each in (undoing.undo, fixing.fix))


async def digging(world, rolls):
    """Caleb and Mara each succeed, turn about."""
    board = (await world.act(GM, extended.start, "Dig", 99, 99, tn="5", check="stealth")).entry.number
    world.game.roller = lambda count, sides: [5] * count
    for made in range(rolls):
        await world.act((ANN, BOB)[made % 2], answering.roll_on, answering.Attempt(board, made // 2 + 1))
    return board


async def stored_digest(world, board):
    return await world.look(GM, lambda table: table.rows.get(BOARDS, board).digest)


async def test_a_roll_reads_only_the_rolls_that_the_card_shows(world, monkeypatch):
    board = await digging(world, 30)
    monkeypatch.delattr(history, "rolls_on")
    await world.act(ANN, answering.roll_on, answering.Attempt(board, 16))
    await world.act(GM, undoing.undo, board + 1)
    await world.act(GM, fixing.fix, board + 2, "15")
    assert (await world.look(GM, tallies.tally, board)).progress == 29
    assert [each.names for each in (await world.look(GM, party.party)).waits] == [["Mara"]]


async def test_a_board_from_before_digests_gets_one_when_another_opens(world):
    board = await digging(world, 5)
    before = await stored_digest(world, board)
    await world.act(GM, lambda table: table.rows.execute(schema.boards.update().values(digest=None)).close())
    assert (await world.look(GM, tallies.tally, board)).progress == 5
    await world.act(GM, requests.ask, "stealth")
    assert await stored_digest(world, board) == before and len(before.gains) == 5


async def test_a_file_holds_no_digest_and_cannot_plant_one(world):
    board = await digging(world, 3)
    document = json.loads((await world.look(GM, exports.export))[1])
    assert "digest" not in document["boards"][0]
    document["boards"][0]["digest"] = {"gains": {"4": 50}}
    await world.act(GM, campaign_data.restore, read_campaign(json.dumps(document).encode()), confirmed=True)
    assert (await world.look(GM, tallies.tally, board)).progress == 3


async def test_only_the_first_roll_of_an_interval_touches_the_others_cards(world):
    board = await digging(world, 1)

    async def tidied(user, action, *args):
        return (await world.game.act(world.actor(user), lambda table: action(table, *args))).tidy

    calebs, maras = board + 1, board + 2
    assert await tidied(BOB, answering.roll_on, answering.Attempt(board, 1)) == []
    assert set(await tidied(ANN, answering.roll_on, answering.Attempt(board, 2))) == {calebs, maras}
    assert set(await tidied(GM, undoing.undo)) == {calebs, maras}
