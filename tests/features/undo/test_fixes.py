import pytest

from engine.actions.group_rolls import answering, requests
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from tests.support.world import ANN, BOB, GM


async def test_a_fix_is_not_undone_from_under_a_later_roll(world):
    request = (await world.act(GM, requests.ask, "2", tn="15")).entry.number
    await world.act(ANN, answering.roll_on, answering.Attempt(request), dice="55")
    fix = (await world.act(GM, fixing.fix, request, "9")).report.entry.number
    await world.act(BOB, answering.roll_on, answering.Attempt(request), dice="55")
    with pytest.raises(Refusal, match="rolled after that fix"):
        await world.act(GM, undoing.undo, fix)
    assert [each.roll.success for each in (await world.act(GM, fixing.fix, request, "15")).tally.rolls] == [
        False,
        False,
    ]
