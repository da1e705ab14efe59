"""Play a saved encounter on a real database by the rehearsal's tactics, and say how a fight stands."""

import random
from dataclasses import replace

from engine.actions.attacks import attack_actions, defending, reaction_prompts
from engine.actions.fights import count
from engine.actions.foes import encounter_actions
from engine.actions.group_rolls import answering
from engine.actions.tactics import choosing, doing, foe_play
from engine.actions.turns import fights, owed_rolls, pending_attacks
from engine.errors import Refusal
from engine.rehearsal import playing
from engine.rehearsal.results import LAST_TICK
from engine.rules.combat.count import LOOP
from engine.rules.sheets.tracks import Track
from tests.support.world import GM


def seeded(seed):
    """With many 1s, for Fumbles and jams."""
    chance = random.Random(seed)
    weights = (3, 1, 1, 1, 1, 2, 2, 2, *[1] * 12)
    return lambda dice, sides: chance.choices(range(1, sides + 1), weights[:sides], k=dice)


def _next_step(table):
    """Who acts next and how, or None once the fight is over. Each player acts for their own, so the rules bind them."""
    fight = fights.require_fight(table)
    for number, _ in pending_attacks.waiting(table):
        asked = reaction_prompts.prompt_for(table, number).asked[0]
        target = replace(table.person(asked.number), stance=playing.WHEN_ASKED)
        return target.owner_id, attack_actions.answer, number, defending.standing_answer(target, dict(asked.guards))
    for owed in owed_rolls.owed_by(table, fight.in_sight):
        return table.person(owed.who[0]).owner_id, answering.roll_on, answering.Attempt(owed.request)
    if playing.is_over(fight):
        return None
    who, _ = choosing.next_up(fight)
    return who.owner_id or GM, _take_a_turn


def _take_a_turn(table):
    fight = fights.require_fight(table)
    doing.carry_out(fight, *choosing.next_up(fight))


def _play_foes(table):
    fight = fights.require_fight(table)
    foe_play.play(table, fight.order[0].number, fight.fighter(fight.order[0]).tick)


def _has_a_loop_to_go(table):
    return fights.require_fight(table).state.clock < LAST_TICK - LOOP


async def play_for_real(world, encounter, players, *, by_play_foes=False):
    await world.act(GM, encounter_actions.start, encounter)
    for user in players:
        await world.act(user, count.join)
    await world.act(GM, count.begin)
    while step := await world.look(GM, _next_step):
        # Play foes knows nothing of the Tick at which a rehearsal gives up, and would play past it.
        if by_play_foes and step == (GM, _take_a_turn) and await world.look(GM, _has_a_loop_to_go):
            try:
                await world.act(GM, _play_foes)
                continue
            except Refusal as refusal:
                assert "by hand" in str(refusal) or "not a foe's turn" in str(refusal)
        await world.act(*step)


def outcome(fight):
    """All but names, entry numbers and what is kept only for taking a turn back."""
    state = {"clock": fight.state.clock, "guns": fight.state.guns, "pool": fight.table.campaign.tension}
    for number, each in fight.people.items():
        state[number] = (
            {track: each.value(track) for track in Track},
            (each.conditions, {name: used.count for name, used in each.uses.items()}, each.sheet),
            (each.reacted, each.stable, each.health, each.resonance),
            replace(fight.fighter(each), last_action=0, last_attack=0, events=None),
        )
    return state
