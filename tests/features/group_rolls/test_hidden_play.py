"""Seeded play with hidden boards among every other move."""

import random

import pytest

from engine.actions.campaign import exports
from engine.actions.group_rolls import contests, requests, reveals
from engine.actions.undo import fixing, undoing
from engine.records.board import hide_of
from engine.records.roll import STAND_IN_TN
from tests.support.campaign_files import read_campaign
from tests.support.declared import Call
from tests.support.random_moves import Move, roll_on
from tests.support.random_play import play
from tests.support.world import GM


def hidden(s):
    return s.pick(each.number for each in s.snapshot.boards if hide_of(each.state))


HIDDEN_MOVES = (
    Move(15, lambda s: Call(requests.ask, "focus", tn=s.pick(["9", "15"]), hide=s.pick(["tn", "tn", "result", "all"]))),
    Move(4, lambda s: Call(contests.start, s.typed(secret=True), s.pick(["3", s.name()])), by=GM),
    Move(50, roll_on),
    Move(25, lambda s: Call(reveals.reveal, hidden(s)), by=GM),
    Move(5, lambda s: Call(fixing.fix, hidden(s), str(s.number(7, 17)))),
    Move(8, lambda s: Call(undoing.undo, s.pick(s.entries).number)),
)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
async def test_a_roll_is_hidden_exactly_as_long_as_its_board(world, seed):
    game = await play(world, random.Random(seed), 150, fights=seed % 2, also=HIDDEN_MOVES)
    assert game.succeeded[reveals.reveal]
    file = read_campaign((await world.look(GM, exports.export))[1])
    hides = {each.number: hide_of(each.state) for each in file.boards}
    rolls = [each for each in file.log if each.kind == "roll" and each.board in hides and not each.undone_by]
    assert rolls
    for entry in rolls:
        roll, hide = entry.roll, hides[entry.board]
        assert roll.hidden == {None: None, "tn": "tn"}.get(hide, "dice")
        if hide == "tn":
            assert roll.declaration.tn == STAND_IN_TN and not (roll.benefit or roll.offer or roll.steeled)
        elif hide:
            assert entry.audience == "blind" and all(each.cause == "cost" for each in roll.standing)
