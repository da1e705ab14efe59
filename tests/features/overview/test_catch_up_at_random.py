"""After any play, Catch up can be read from end to end, fits its card, and agrees with the log."""

import random
import re

import pytest

from bot.answering.render import TEXT_LIMIT
from bot.features.overview.cards.catch_up import story_card
from engine.actions.by_post import waits
from engine.actions.campaign import exports
from engine.actions.overview import catch_up
from engine.store import roster
from engine.table import secrecy
from tests.features.group_rolls.test_hidden_play import HIDDEN_MOVES
from tests.support.campaign_files import read_campaign
from tests.support.effort import effort
from tests.support.random_moves import FIGHT_MOVES, MOVES
from tests.support.random_play import RandomPlay, play
from tests.support.world import ANN, GM


async def pages(world, user, character, label, start=None, way="later"):
    """Each page's text, and its Back button, for as long as there is a button with this label to press."""

    def look(table):
        return secrecy.seen(table, catch_up.catch_up(table, character, since=0, start=start, way=way)).by_actor

    while True:
        blocks = story_card(await world.look(user, look)).blocks
        buttons = {each.label: each.control for each in blocks[-1]}
        assert sum(len(each) for each in blocks if isinstance(each, str)) <= TEXT_LIMIT
        yield "\n".join(each for each in blocks if isinstance(each, str))
        if label not in buttons:
            return
        start, way = buttons[label].start, buttons[label].way


def numbers_in(text):
    return [int(each) for each in re.findall(r"^(?:-#|💬 .* ·) \[?#(-?\d+)", text, re.MULTILINE)]


@pytest.mark.parametrize("seed", range(effort(quick=2, full=8)))
@pytest.mark.slow
async def test_every_roll_that_a_reader_may_see_is_told_once_and_no_other(world, seed):
    await play(world, random.Random(seed), 120, fights=seed % 2, also=HIDDEN_MOVES[: 4 * (seed % 4 < 2)])
    snapshot = read_campaign((await world.look(GM, exports.export))[1])
    own = [each.number for each in snapshot.characters if each.owner_id == ANN and not each.deleted]
    log = {each.number: each for each in snapshot.log}
    for user, character in [(GM, None), *((ANN, each) for each in own[:1])]:
        told = [number async for page in pages(world, user, character, "Next") for number in numbers_in(page)]
        may_see = {
            number
            for number, each in log.items()
            if not each.undone_by
            and (user == GM or each.audience == "all" or (each.audience, each.actor_id) == ("roller", user))
        }
        assert set(told) <= may_see and told == sorted(set(told), key=lambda number: log[number].position)
        if user == GM:
            assert {number for number in may_see if log[number].kind == "roll"} <= set(told)
        backward = pages(world, user, character, "Back", len(log) + 1, "earlier")
        again = {number async for page in backward for number in numbers_in(page)}
        assert {each for each in again if log[each].detail} == {each for each in told if log[each].detail}


@pytest.mark.parametrize("seed", range(effort(quick=1, full=4)))
@pytest.mark.slow
async def test_a_sheets_quick_search_finds_all_that_waits_on_its_player(world, seed):
    def both(table):
        own = [each for each in roster.party(table.rows) if each.owner_id == ANN]
        whole = [each for each in waits.everything(table) if each.player == ANN]
        return [{(each.card.number, *each[1:]) for each in found} for found in (waits.on_characters(table, own), whole)]

    game, seen = RandomPlay(world, random.Random(seed), (*MOVES, *FIGHT_MOVES)), set()
    await game.look()
    for _ in range(120):
        await game.step()
        quick, whole = await world.look(ANN, both)
        assert quick == whole
        seen |= whole
    assert seen
