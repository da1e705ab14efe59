"""Seeded play: every kind of undoable action, in any order."""

from contextlib import suppress
from dataclasses import replace

from engine.actions.campaign import resting, setup, tension
from engine.actions.combat import attacks, count, intercepts
from engine.actions.group_rolls import answering, contests, extended, requests
from engine.actions.rolls import benefits, channeling, fixing, offers, rerolls, rolling
from engine.actions.sheets import characters, conditions, memories, mettle, tracks
from engine.errors import Refusal
from engine.mechanics.rolls import declaring
from engine.mechanics.rolls.declaring import Stakes
from engine.queries import exports
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.store import history
from tests.support.world import ANN, BOB, GM


def moves(chance, last):
    pick, number = chance.choice, chance.randint
    name, recent = pick(["Caleb", "Mara"]), max(1, last - pick([0, 0, 0, 1, 2, 5]))
    stakes = Stakes(number(0, 3), chance.random() < 0.2, pick([None] * 4 + [Pillar.ROOT]))
    typed = declaring.RollInput(
        check=pick(["2", "focus", "stealth"]), tn=pick(["9", "13"]), stakes=stakes, character=name
    )
    return [
        *[(rolling.roll, typed)] * 5,
        *[(rerolls.push, recent, number(0, 3))] * 5,
        *[(answering.roll_on, answering.Attempt(recent, 1, number(1, 2)))] * 2,
        *[(tracks.adjust, pick(SHEET_TRACKS), f"{pick('++-=')}{number(1, 6)}", name)] * 3,
        (rerolls.steel, recent),
        (benefits.take_benefit, recent, pick(list(Benefit))),
        (offers.offer, recent, Price.STRAIN),
        (lambda table: offers.answer(table, table.people([1])[1].open_roll or 0, accept=True),),
        (fixing.fix, recent, str(number(5, 20))),
        (tension.add, number(1, 4)),
        (tension.remove, 1),
        (tension.set_to, number(0, 3)),
        (tension.roll,),
        (resting.camp,),
        (resting.short_rest,),
        (resting.start_session,),
        (conditions.add, pick(["Suppressed", "Drunk"]), pick([name, "party"])),
        (conditions.remove, "Suppressed", name),
        (mettle.react, pick(list(Reaction)), name),
        (pick([memories.ember, memories.burn, memories.restore]), pick(list(Pillar)), name),
        (memories.write, pick(list(Pillar)), f"Text {last}", name),
        (characters.edit, name, f"GRIT {number(1, 5)}, IRON {number(1, 5)}, ECHO {number(1, 3)}, Lore {number(0, 2)}"),
        (characters.create, f"Extra {last}", "IRON 2"),
        (characters.delete, number(2, 4)),
        (characters.give, name, pick([ANN, BOB])),
        (setup.setup, None, pick(["full", "short"])),
        (lambda table: requests.ask(table, "stealth"),),
        (lambda table: extended.start(table, "Dig", 3, 3, check="labor"),),
        (lambda table: contests.start(table, typed, pick(["3", "Mara"])),),
        (answering.close, recent),
    ]


def fight_moves(chance, last):
    pick, recent = chance.choice, max(1, last - chance.choice([0, 0, 1]))
    one, other = chance.sample(["Caleb", "Mara", "Thug"], 2)
    return 3 * [
        (count.start,),
        (lambda table: characters.create(table, "Thug", "Pool 4, Armor 1, Vitality 20", npc=True),),
        *[(count.add, one)] * 2,
        (count.add, "Thug", 2) if chance.random() < 0.2 else (count.move, one, chance.randrange(20)),
        *[(lambda table: attacks.attack(table, other, weapon=pick(["Gatling", "Saber"]), named=one),)] * 3,
        *[(lambda table: attacks.answer(table, newest(table, "standoff"), pick([None, Reaction.DODGE])),)] * 2,
        (lambda table: intercepts.intercept(table, recent, pick([1, 2])),),
        *[(count.act, pick(["Aim", "Crawl", "Stabilize"]), one)] * 2,
        (channeling.channel, chance.randint(1, 3), declaring.RollInput(character=one)),
        pick([(count.end,), (count.leave, one), *[(tracks.adjust, Track.VITALITY, "=0", one)] * 3]),
    ]


def newest(table, kind):
    return next((board.number for board in history.open_boards(table.rows, [kind], 1)), 0)


async def play(world, chance, length, *, fights=False):
    """Returns the campaign as it stood after each entry that ended an action, by entry number."""
    world.game.roller = lambda dice, sides: chance.choices(
        range(1, sides + 1), (4, 2, 1, 1, 1, 2, 1, 3)[:sides], k=dice
    )
    snapshot = await world.look(GM, exports.snapshot, log=True)
    states = {snapshot.last_entry: snapshot}
    for _ in range(length):
        last = snapshot.last_entry
        with suppress(Refusal):
            await world.act(GM, *chance.choice(moves(chance, last) + fight_moves(chance, last) * fights))
            snapshot = await world.look(GM, exports.snapshot, log=True)
            states[snapshot.last_entry] = snapshot
    return states


def in_play(snapshot):
    """What an undo must restore. A name once heard stays heard, and a track never reset is in generation 0."""
    sheets = [
        replace(each, revealed=False, generations={track: n for track, n in each.generations.items() if n})
        for each in snapshot.characters
        if not each.deleted
    ]
    return (
        sheets,
        snapshot.tension,
        snapshot.tension_generation,
        snapshot.edition,
        [each for each in snapshot.boards if each.open],
    )
