"""The choices worth making that players would lose if anyone acted now. Fighters who play themselves wait for them."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.actions.attacks import intercepts, positions
from engine.actions.rolls import roll_state
from engine.actions.turns import reactions, street
from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character
from engine.records.entry import SELF_PLAY, Entry
from engine.records.purposes import Initiative
from engine.records.roll import Roll
from engine.rules.dice import SIDES
from engine.rules.resolve import resolve
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.tracks import FALLEN
from engine.store.mapping import ENTRIES

INTERCEPT, BENEFIT = "Intercept", "pick a benefit"


class OpenChoice(NamedTuple):
    """Something that a player's character could still do."""

    character: int
    what: str  # It follows the word "may".
    since: int  # the entry that opened it


def waited_for(fight: ActiveFight) -> list[OpenChoice]:
    """List the open choices that their players have not passed up. Of one who is Away, only what costs nothing."""
    found = list(_besides_rolls(fight))
    for who in fight.in_sight.values():
        entry = fight.table.rows.get(ENTRIES, who.open_roll)
        is_old_initiative = entry and isinstance(entry.roll.purpose, Initiative) and not fight.state.last_action
        if entry and entry.audience == "all" and not is_old_initiative:
            since = entry.roll.revision or entry.number
            found += (OpenChoice(number, what, since) for number, what in _on_a_roll(fight, who, entry))
    away = {number for number, each in fight.in_sight.items() if each.away}
    found = [each for each in found if each.character not in away or each.what == BENEFIT]
    found = [each for each in found if fight.state.passed.get(each.character, 0) < each.since]
    return [each for each in found if each.what == BENEFIT or not _was_played_for(fight, each.character)]


def _was_played_for(fight: ActiveFight, number: int) -> bool:
    """Whether an order or a deadline took a character's last turn, and their player has not rolled or held since."""
    rows, fighter, who = fight.table.rows, fight.state.fighters.get(number), fight.table.person(number)
    turn = rows.get(ENTRIES, fighter.last_action or None) if fighter and not fighter.held_in else None
    head = rows.get(ENTRIES, turn.part_of) if turn else None
    if not (who and turn and head and (head.title in SELF_PLAY or head.unpressed)):
        return False
    roll = rows.get(ENTRIES, who.open_roll)
    return not (roll and roll.number > turn.number and roll.actor_id)


def _besides_rolls(fight: ActiveFight) -> Iterator[OpenChoice]:
    state, free, openings = fight.state, positions.free_attack(fight.table.book), street.openings(fight)
    for who in (each for each in fight.in_sight.values() if not each.npc):
        if held_in := fight.fighter(who).held_in:
            yield OpenChoice(who.number, "act now", max(held_in, state.last_action))
        if free and who.number in openings and who.mettle >= free.mettle:
            yield OpenChoice(who.number, "make a free attack", state.last_action)


def _on_a_roll(fight: ActiveFight, roller: Character, entry: Entry) -> Iterator[tuple[int, str]]:
    """Yield who could do what about a roll. A reroll is worth waiting for only if the roll went against their side."""
    view, roll = roll_state.view(fight.table, entry), entry.roll
    for offer in view.answers:
        if offer.victim or roll.success == roller.is_a_foe:
            yield offer.character, f"use {offer.talent}"
    if view.intercept:
        yield from ((each.number, INTERCEPT) for each in _interceptors(fight, roller, roll))
    if roller.npc:
        return
    own = {
        BENEFIT: view.benefits,
        "accept the cost": view.answer,
        "Push": view.push and not roll.success and _could_be_saved(roll),
        "Steel": view.steel,
        "shoot again": view.second_shot,
    }
    yield from ((roller.number, what) for what, is_open in own.items() if is_open)


def _could_be_saved(roll: Roll) -> bool:
    """Whether Pushing one more die could turn a failure into a success. An exploding one always could."""
    unpushed = (position for position in range(len(roll.dice)) if position not in roll.pushed)
    luckiest = ((*roll.dice[:position], (SIDES,), *roll.dice[position + 1 :]) for position in unpushed)
    is_unknown = roll.declaration.desperation or roll.hidden is not None
    return is_unknown or any(resolve(roll.declaration, dice).success for dice in luckiest)


def _interceptors(fight: ActiveFight, attacker: Character, roll: Roll) -> Iterator[Character]:
    """Yield the allies who could take a hit. One with a standing answer is waited for only if it felled someone."""
    table = fight.table
    hit = table.people(each.target for each in roll_state.hits_to_intercept(roll)).values()
    for ally in fight.in_sight.values():
        if ally.npc or ally is attacker or ally.number in roll.others:
            continue
        shielded = [each for each in hit if not each.npc and intercepts.is_near_enough(table, ally, each)]
        is_ready = ally.reaction == Reaction.INTERCEPT
        is_asked = is_ready or ally.stance == "ask me" or any(each.health in FALLEN for each in shielded)
        if shielded and is_asked and (is_ready or reactions.can_react(table, ally)):
            yield ally
