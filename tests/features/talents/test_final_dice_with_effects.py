"""With Talents in play too, the final dice decide, and a fight can be undone back to any command and put back."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from engine.actions.attacks import defending
from engine.actions.campaign import campaign_data, exports
from engine.actions.effects import events, talent_costs
from engine.actions.group_rolls import resistance
from engine.actions.rolls import answers, making, rerolls, revising, roll_state
from engine.actions.turns import fights, reactions, track_effects, turns
from engine.actions.undo import undoing
from engine.records.purposes import Attack
from engine.records.revisions import RevisionKind
from engine.rules import resolve
from engine.rules.dice import roll_dice
from engine.rules.editions import Benefit
from engine.rules.sheets.mettle import SPEND_COST, SURGE_METTLE, Reaction
from engine.rules.sheets.talents import Timing
from engine.rules.sheets.tracks import Track
from engine.rules.stakes import Stakes
from engine.store.log import history
from tests.support.campaign_files import read_campaign
from tests.support.effort import effort
from tests.support.random_fights import snapshot, without_entry_numbers
from tests.support.random_play import in_play, log_length, undo_agreeing
from tests.support.talent_fights import PLAYING, TalentFight, first_that_works, resist_all, rolls_since
from tests.support.world import GM, World

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
TURNS = 15
SEEDS = range(2 * len(PLAYING) // TURNS + 1)  # which try each Talent twice


def as_they_ended(table, first):
    """Each roll of a turn, with its character and the Mettle that its Pushes and Steels cost."""
    found = []
    for entry in rolls_since(table, first):
        kinds = [each.detail.kind for each in history.revisions_of(table.rows, entry.number)]
        rerolled = sum(each in (RevisionKind.PUSH, RevisionKind.STEEL) for each in kinds)
        for answer in (each for each in entry.roll.answers if each.cast):  # The twin takes these as they ended.
            cast = roll_state.stored_roll(table, answer.cast).roll
            assert (answer.works, answer.steps) == (cast.success, cast.steps), "the twin was given a stale answer"
        found.append((entry.character, entry.roll, SPEND_COST * rerolled))
    return found


class AtOnce:
    """The oracle: the same turn, in which each roll has its final dice and choices before anything follows from it."""

    def __init__(self, finals):
        self.casts = [each for each in finals if each[1].answered]
        self.rolls = [each for each in finals if not each[1].answered and not each[1].is_moot]
        self.moot = [each for each in finals if each[1].is_moot]
        self._record = making.record

    async def take(self, twin, turn):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(making, "record", self.record)
            for module in (revising, resistance):
                patch.setattr(module, "revise", None)  # The oracle must not rest on the code under test.
            await turn.take(twin)
            async for _ in resist_all(twin):
                pass
            await twin.act(GM, self.pay_for_the_rest)
        assert not self.rolls, "the twin never made a roll that stands at the table"

    def record(self, table, who, made, **options):
        sources = {each.source for each in made.fired if each.how == "stake"}
        fits = (
            each for each in self.rolls if each[0] == who.number and bool(each[1].resisting) == bool(made.resisting)
        )
        found = next((each for each in fits if {rule.source for rule in each[1].fired} >= sources), None)
        assert found, f"only the twin has {who.name} roll {made.check.name}"
        self.rolls.remove(found)
        _, final, mettle = found
        self.pay(table, who, final, mettle)
        finished = self.finished(table, who, made, final)
        self.spend_its_final_tempo(table, who, made, finished)
        return self._record(table, who, finished, **options)

    def spend_its_final_tempo(self, table, who, made, finished):
        """An attack's time is spent before it is recorded, and its Steps may change that time."""
        fight = fights.fight_of(table, who) if isinstance(made.purpose, Attack) else None
        if fight and fight.fighter(who).last_action == table.ledger.entry_number:
            fight.change(who, tick=fight.fighter(who).tick + turns.tempo_of(finished) - turns.tempo_of(made))

    def pay(self, table, who, final, mettle):
        table.ledger.shift(who, Track.METTLE, -mettle + SURGE_METTLE * (final.benefit is Benefit.ADRENALINE))
        if final.accepted:
            track_effects.add(table, who, Track.STRAIN, 1)
        for answer in final.answers:
            user, talent = table.person(answer.by), table.book.talent(answer.talent)
            if talent.timing is Timing.REACTION:
                reactions.spend_reaction(table, user)
            talent_costs.pay(table, user, talent)

    def finished(self, table, who, made, final):
        """The roll with its final dice and TN. Its stakes, and the rules that it fired, are the twin's own."""
        fired = (*made.fired, *(each for each in final.fired if each.how == "answer"))
        made = replace(made, dice=final.dice, benefit=final.benefit, accepted=final.accepted, fired=fired)
        for strike in final.strikes if isinstance(made.purpose, Attack) else ():
            own = next(each.attack for each in made.strikes if each.attack.target == strike.attack.target)
            attack = replace(own, jam_called=strike.attack.jam_called)
            if ally := table.person(strike.attack.interceptor):
                attack = defending.against_armor_of(table, who, ally, replace(attack, interceptor=ally.number))
            if ally and ally is not who:
                reactions.pay_for_reaction(table, ally, Reaction.INTERCEPT)
                made = replace(
                    made,
                    fired=(*made.fired, *defending.rules_of_one_hit_instead(table, made, who, ally, "intercepting")),
                )
            made = made.with_attack(attack)
        # A roll to resist keeps the pool that it was thrown with, though the blow before it may since have Wounded.
        declaration = final.declaration if made.resisting else replace(made.declaration, tn=final.declaration.tn)
        if final.further or (final.shot and not final.shot.least_tn):  # A fix gave each its TN outright.
            declaration = final.declaration
            tns = {each.attack.target: each for each in final.further}
            attacks = {each.attack.target: each.attack for each in made.strikes}
            further = tuple(replace(each, attack=attacks[number]) for number, each in tns.items())
            made = replace(made, purpose=attacks[final.attack.target], further=further)
        return replace(made, declaration=declaration, answers=final.answers)

    def pay_for_the_rest(self, table):
        for number, final, mettle in self.moot:
            self.pay(table, table.person(number), final, mettle)
            making.pay_for(table, table.person(number), final, Stakes(), reacting=True)
        table.log("Paid", audience="gm")
        for number, final, mettle in self.casts:
            who = table.person(number)
            self.pay(table, who, final, mettle)
            made = making.pay_for(table, who, replace(final, standing=()), Stakes(), reacting=True)
            talent_costs.pay_rank(table, who, final.channeling)
            self._record(table, who, made)


def what_happened(revised):
    before, after = revised.report.entry.detail.before, revised.report.entry.detail.after
    kind = "a roll to resist" if after.resisting else "an answer's roll" if after.answered else "an effect"
    if after.resisting or after.answered or before.happenings != after.happenings:
        yield f"{revised.report.entry.title} of {kind}"
    for answer in after.answers[len(before.answers) :]:
        yield "reroll" if answer.positions else "reduction"
    if before.demands(None) != after.demands(None):
        yield "demand changed"
    if {each.source for each in before.standing} != {each.source for each in after.standing}:
        yield "event changed"


def pools_only(patch, roller):
    """Give this roller the dice of checks. Every other die is the table's, and so can be alike at two tables."""
    for module in (resolve, rerolls, answers, resistance):
        patch.setattr(module, "roll_dice", lambda _, count, explode: roll_dice(roller, count, explode=explode))


async def play_beside_a_twin(database, seed):
    fight, seen = TalentFight(database, seed, TURNS), Counter()
    world = await fight.seated()
    tables = world, await fight.seated()
    for each in tables:
        async for _ in fight.open(each):
            pass
    with pytest.MonkeyPatch.context() as patch:
        pools_only(patch, fight.loaded_dice())
        for step in range(TURNS):
            deal = await fight.next_deal(world)
            for each in tables:
                each.game.roller = lambda dice, sides, step=step: [step % sides + 1] * dice
            await compared(tables, [deal], None, seen, f"seed {seed}, the deal of step {step}")
            await compared(tables, await fight.next_turn(world), fight, seen, f"seed {seed}, step {step}")
    return seen


async def compared(tables, choices, fight, seen, where):
    """Take a turn at the first table, with revisions if `fight` is given, and at once at the second."""
    world, twin = tables
    first = await world.look(GM, lambda table: table.ledger.entry_number)
    turn, result = await first_that_works(world, choices)
    if turn is None:
        return
    async for revised in fight.revise(world, result) if fight else resist_all(world):
        seen.update(what_happened(revised) if revised else ())
    finals = await world.look(GM, as_they_ended, first)
    is_quick = finals and any(each.source == "quick shot" for each in finals[0][1].declaration.modifiers)
    await AtOnce(finals).take(twin, replace(turn, mods="quick shot") if is_quick else turn)
    got, wanted = [without_entry_numbers(await snapshot(each)) for each in tables]
    differing = {key: (got[key], wanted[key]) for key in got if got[key] != wanted[key]}
    assert not differing, f"the campaigns differ: {where}, {turn}"


async def test_revisions_and_answers_leave_what_the_final_dice_would_have_given_at_once(database):
    seen = Counter()
    for seed in SEEDS[: effort(quick=1, full=None)]:
        seen += await play_beside_a_twin(database, seed)
    kinds = {
        f"{how} of {what}" for how in ("Push", "Fix") for what in ("an effect", "a roll to resist", "an answer's roll")
    }
    kinds |= {"Steel of a roll to resist", "reroll", "reduction", "demand changed", "event changed"}
    assert effort(quick={"reroll", "reduction"}, full=kinds) - seen.keys() == set()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "name", "broken"),
    [
        (revising, "follow_with_what_it_answers", lambda *_: None),
        (events, "take_back", lambda *_: []),
        (resistance, "_update", lambda *_: None),
    ],
)
async def test_the_twin_notices_what_does_not_follow_a_revision(database, monkeypatch, module, name, broken):
    monkeypatch.setattr(module, name, broken)
    with pytest.raises(AssertionError, match=r"the campaigns differ|the twin"):
        for seed in SEEDS:
            await play_beside_a_twin(database, seed)


async def played(database, seed):
    """A fight's campaign, and its state after each command, by the length of its log."""
    fight, states = TalentFight(database, seed, TURNS), {}
    world = await fight.seated()

    async def note():
        campaign = await snapshot(world)
        states[await world.look(GM, log_length)] = campaign

    async for _ in fight.open(world):
        pass
    for _ in range(TURNS):
        await note()
        await (await fight.next_deal(world)).take(world)
        await note()
        async for _ in resist_all(world):
            await note()
        turn, result = await first_that_works(world, await fight.next_turn(world))
        if turn:
            await note()
            async for _ in fight.revise(world, result):
                await note()
    return world, states


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2 + 1])
async def test_each_command_is_undone_put_back_and_undone_and_the_whole_is_exported(database, seed):
    world, states = await played(database, seed)
    campaign, elsewhere, lengths = await exported(world), World(database), sorted(states)
    await elsewhere.act(GM, campaign_data.restore, campaign)
    assert in_play(await snapshot(elsewhere)) == in_play(states[lengths[-1]])
    assert [each.detail for each in (await exported(elsewhere)).log] == [each.detail for each in campaign.log]
    for before, after in reversed(list(pairwise(lengths))):
        number = campaign.log[before].number
        undone = await undo_agreeing(elsewhere, number)
        assert in_play(await snapshot(elsewhere)) == in_play(states[before]), f"after undoing #{number}"
        await elsewhere.act(GM, undoing.redo, undone.report.entry.number)
        assert in_play(await snapshot(elsewhere)) == in_play(states[after]), f"after putting #{number} back"
        await undo_agreeing(elsewhere, number)


async def exported(world):
    return read_campaign((await world.look(GM, exports.export))[1])
