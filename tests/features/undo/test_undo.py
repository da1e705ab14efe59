import random
from dataclasses import replace

import pytest

from engine.actions.campaign import exports, tension
from engine.actions.characters import characters, memories
from engine.actions.effects import track_actions
from engine.actions.rolls import rerolls
from engine.actions.scenes import rests
from engine.actions.undo import fixing, undoing
from engine.errors import Refusal
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.declared import name_of
from tests.support.effort import effort
from tests.support.random_moves import MOVES
from tests.support.random_play import KINDS, commands, in_play, play, undo_agreeing
from tests.support.world import ANN, BOB, GM, World

SEEDS, MOST_SEEDS = range(12), 60


async def played(world, seed):
    """Each seed favours a fight's moves, or a third of the others, so that the rare ones come up."""
    favoured = slice(len(MOVES), None) if seed % 2 else slice(seed // 2 % 3, None, 3)
    return await play(world, random.Random(seed), 100, fights=seed % 2, favoured=favoured)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.slow
async def test_the_seeds_play_every_kind_of_action(database):
    """A new action needs a move in random_moves.py, or nothing shows that it can be undone.

    Any new move changes what each seed plays, so more seeds are played, and undone, until the rarest has come up.
    """
    missing = set(KINDS)
    for seed in range(MOST_SEEDS):
        if seed in SEEDS or missing:
            world = await World(database).seated()
            game = await played(world, seed)
            if seed not in SEEDS and missing & game.succeeded.keys():
                await undo_newest_first(world, game.states)
            missing -= game.succeeded.keys()
    assert " ".join(sorted(map(name_of, missing))) == ""


@pytest.mark.parametrize("seed", effort(quick=[1], full=SEEDS))
async def test_undoing_newest_first_restores_every_earlier_state(world, seed):
    await undo_newest_first(world, (await played(world, seed)).states)


async def undo_newest_first(world, history):
    assert len(history) > 30
    log = read_campaign((await world.look(GM, exports.export))[1]).log
    places = {each.number: place for place, each in enumerate(log)}
    for number in commands(log[min(history) :]):
        assert (await world.act(GM, undoing.undo, number)).target.number == number
        before = history.get(places[number]) or history[places[number] - 1]  # The second is from before its Reveal.
        assert in_play(await world.look(GM, snapshot_of)) == in_play(before), log[places[number]]


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", SEEDS[:6])
async def test_undo_and_then_redo_of_any_entry_leaves_everything_as_it_was(world, seed):
    async def everything():
        return read_campaign((await world.look(GM, exports.export))[1])

    def whole_state(campaign):
        return in_play(campaign), [replace(each, redone=False) for each in campaign.log[: len(before.log)]]

    await played(world, seed)
    before, put_back = await everything(), 0
    tried = before.log
    for entry in tried:
        try:
            undone = await undo_agreeing(world, entry.number)
        except Refusal:
            continue
        await world.act(GM, undoing.redo, undone.report.entry.number)
        put_back += 1
        assert whole_state(await everything()) == whole_state(before), entry
    assert put_back > len(tried) / 2


async def test_an_old_roll_goes_with_its_pushes_and_later_entries_stay(world):
    number = (await world.roll(ANN, "2", "55 4", bleed=1, desperation=True)).entry.number
    await world.act(ANN, rerolls.push, number, 2, dice="1")
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "+2")
    await world.act(GM, tension.add, 3)
    assert (await world.act(GM, undoing.undo, number)).missed == []
    caleb = await world.sheet()
    assert (caleb.mettle, caleb.strain, await world.tension()) == (3, 2, 3)
    for again in (number, number + 1):
        with pytest.raises(Refusal, match="already undone"):
            await world.act(GM, undoing.undo, again)


async def test_nothing_is_taken_from_a_newer_generation_until_it_is_undone(world):
    first, second = [(await world.roll(ANN, "2", "55 1", bleed=1)).entry.number for _ in range(2)]
    camp = (await world.act(GM, rests.camp)).entry.number
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "+1")
    assert [each.track for each in (await world.act(GM, undoing.undo, first)).missed if each.type == "track"] == [
        "strain"
    ]
    assert ((await world.sheet()).strain, await world.tension()) == (1, 1)
    await world.act(GM, undoing.undo, camp)
    await world.act(GM, undoing.undo, second)
    assert ((await world.sheet()).strain, await world.tension()) == (2, 0)


async def test_an_edit_is_undone_around_a_later_one(world):
    first = (await world.act(ANN, characters.edit, None, "IRON 4, Lore 2")).entry.number
    await world.act(ANN, characters.edit, None, "SWAY 3")
    await world.act(GM, undoing.undo, first)
    caleb = await world.sheet()
    assert (caleb.sheet.attributes["IRON"], caleb.sheet.attributes["SWAY"], caleb.vitality) == (2, 3, 10)


async def test_a_deleted_character_cannot_return_to_a_taken_name(world):
    deletion = (await world.act(ANN, characters.delete, 1)).entry.number
    await world.act(BOB, characters.create, "Caleb", "IRON 5")
    with pytest.raises(Refusal, match="Rename"):
        await world.act(GM, undoing.undo, deletion)
    assert (await world.sheet()).owner_id == BOB


async def test_a_fix_moves_the_consequences(world):
    number = (await world.roll(ANN, "stealth", "21", mods="suppressed")).entry.number
    assert await world.tension() == 1
    with pytest.raises(Refusal, match="4 dice, not 2"):
        await world.act(GM, fixing.fix, number, None, "aim")
    assert (await world.act(GM, fixing.fix, number, "easy", "suppressed, aim 3")).roll.entry.roll.success
    assert await world.tension() == 0
    await world.act(GM, undoing.undo)
    assert await world.tension() == 1


async def test_a_roll_that_burnt_a_memory_cannot_be_fixed(world):
    number = (await world.roll(ANN, "1", "5 111", bleed=3)).entry.number
    await world.roll(ANN, "1", "8", tn="5")
    await world.act(ANN, memories.burn, Pillar.SCAR)
    with pytest.raises(Refusal, match="already chosen"):
        await world.act(GM, fixing.fix, number, "5")
