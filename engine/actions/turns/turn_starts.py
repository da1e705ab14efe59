"""Start each turn of a fight, and take a start back when the roll that led to it changes."""

from collections.abc import Sequence
from contextlib import nullcontext

from engine.actions.characters import conditions
from engine.actions.turns import arrivals, fights, pending_attacks, reactions, room, track_effects
from engine.actions.turns.fights import ActiveFight
from engine.records.board import GM_IS_UP, Fight
from engine.records.changes import (
    PUT_OFF,
    REWIND,
    START,
    BoardChange,
    Change,
    ConditionChange,
    FieldChange,
    SheetChange,
    TrackChange,
)
from engine.records.character import Character
from engine.records.entry import Entry
from engine.rules.combat.count import BLEEDING_OUT_LOSS, STUNNED_TICKS, tension_between
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Track
from engine.store.mapping import ENTRIES
from engine.table.table import Table
from engine.table.take_back import take_back
from engine.values import replace


def advance_fights(table: Table) -> None:
    """Upkeep: start and call the next turn of each fight in which a fighter was moved, hurt or removed."""
    ledger = table.ledger
    if not any(map(_could_change_a_fight, ledger.changes)):
        return
    for fight in fights.running(table):
        number, touched = fight.board.number, {each.character for each in ledger.changes if _could_change_a_fight(each)}
        has_changed = any(isinstance(each, BoardChange) and each.board == number for each in ledger.changes)
        if has_changed or touched & fight.state.fighters.keys():
            with ledger.because(START):
                advance(fight)
                fight.set(called=_turn_to_call(fight))
            table.redraw[number] = None  # The card also shows wounds, conditions, names and Reactions.


def _could_change_a_fight(change: Change) -> bool:
    match change:
        case TrackChange(track=Track.VITALITY) | FieldChange(field="deleted" | "reacted" | "name" | "stable" | "npc"):
            return True
        case ConditionChange() | SheetChange() | FieldChange(field="away"):
            return True
    return isinstance(change, BoardChange) and isinstance(change.after, Fight | bool)


def _turn_to_call(fight: ActiveFight) -> tuple[int, int] | None:
    """Return the character and Tick of the current turn, or `GM_IS_UP` if that fighter is hidden."""
    if not (order := fight.order):
        return None
    fighter = fight.fighter(order[0])
    return GM_IS_UP if fighter.hidden else (order[0].number, fighter.tick)


def advance(fight: ActiveFight) -> None:
    """Move the clock on, starting turns until one has started that its fighter is able to take.

    A hidden fighter's turn starts only once it is seen, or the clock would give its Tick away.
    """
    _end_broken_holds(fight)
    while fight.state.begun and (up := fight.up):
        fighter = fight.fighter(up)
        if fighter.held_in:  # Nobody is left to wait for.
            fight.put(up, fighter.cutting_in(fight.state.clock))
            fight.set(turn_started_in=fight.table.ledger.entry_number)
            return
        if fighter.on_its_way:
            arrivals.arrive(fight, fighter.tick)
            continue
        if fighter.hidden and not fighter.turn_started and loses_its_turn(up):
            start_turn(fight, up)
            continue
        if fighter.turn_started and fight.state.called not in (None, GM_IS_UP, (up.number, fighter.tick)):
            # Someone has cut in. This lets a revision of their roll judge the interrupted turn afresh.
            fight.set(turn_started_in=fight.table.ledger.entry_number)
            if _lose_the_turn_if_stunned(fight, up, fighter.tick):
                pending_attacks.call_off_attacks_by(fight.table, up)
                continue
        if fighter.turn_started or fighter.hidden:
            return
        if fighter.tick < fight.state.clock:  # The clock passed them while they were Downed.
            fight.change(up, tick=fight.state.clock)
            # This lets the move be taken back as the start of a turn is.
            fight.set(turn_started_in=fight.table.ledger.entry_number)
            continue
        tension = tension_between(fight.state.clock, fighter.tick)
        if tension and not fights.raise_no_tension(each for each in fight.order if not each.npc):
            fight.table.ledger.shift(None, Track.TENSION, tension)
        fight.set(clock=fighter.tick)
        _end_the_turns_of_the_fallen(fight)
        _end_what_has_run_out(fight)
        room.clear_away_the_fallen(fight)
        start_turn(fight, up)


def _end_broken_holds(fight: ActiveFight) -> None:
    """Put back on the Count, for a turn that starts afresh, whoever was Downed or Stunned, or fled, as they held."""
    holding = [number for number, each in fight.state.fighters.items() if each.held_in]
    for character in fight.table.people(holding).values() if holding else ():
        if not fights.is_standing(character) or loses_its_turn(character):
            fight.change(character, tick=fight.state.clock, held_in=0, turn_started=False)
            fight.set(turn_started_in=fight.table.ledger.entry_number)


def _end_what_has_run_out(fight: ActiveFight) -> None:
    """End each condition whose Ticks the clock has reached."""
    for character in fight.people.values():
        for condition in character.conditions:
            if condition.until_tick is not None and condition.until_tick <= fight.state.clock:
                with fight.table.ledger.secretly() if fight.fighter(character).hidden else nullcontext():
                    conditions.run_out(fight.table, character, condition)


def loses_its_turn(character: Character) -> bool:
    """Whether a condition, such as Stunned, costs the character their next turn."""
    return character.has(Special.LOSES_A_TURN)


def _end_the_turns_of_the_fallen(fight: ActiveFight) -> None:
    """End the turn of each fallen fighter whom the clock has passed.

    Otherwise, once healed, they would resume it on an old Tick.
    """
    fighters = fight.state.fighters
    for character in fight.people.values():
        if (
            (fighter := fighters[character.number]).turn_started
            and not fights.takes_turns(character)
            and fighter.tick < fight.state.clock
        ):
            fight.change(character, turn_started=False)


def start_turn(fight: ActiveFight, character: Character) -> None:
    """Start a fighter's turn, unless it has started.

    Their Reaction comes back, what lasts until a turn ends, their rules act, and Stunned costs them the turn.
    """
    table, fighter = fight.table, fight.fighter(character)
    if fighter.turn_started:
        return
    started = replace(fighter, turn_started=True, surprised=False, exposed=False)
    fight.set(fighters=fight.state.fighters.set(character.number, started), turn_started_in=table.ledger.entry_number)
    reactions.renew_reaction(table, character)
    conditions.end_at(table, Until.TURN, [character])
    bleeds_out = fights.bleeds_out(character, fighter)
    if fights.takes_turns(character):
        table.hooks.as_a_turn_starts(table, character)
    if bleeds_out:
        track_effects.hurt(table, character, BLEEDING_OUT_LOSS)
    table.hooks.after_harm(table)
    _lose_the_turn_if_stunned(fight, character, fighter.tick)


def _lose_the_turn_if_stunned(fight: ActiveFight, character: Character, tick: int) -> bool:
    """End a condition such as Stunned, at the cost of the turn on this Tick. Returns whether there was one."""
    stun = next((each for each in character.conditions if each.has(Special.LOSES_A_TURN)), None)
    if stun:
        fight.table.ledger.set_condition(character, stun.name, None)
        fight.change(character, tick=tick + STUNNED_TICKS, turn_started=False, shifted=False, cuts_in=False)
    return stun is not None


def rewind(table: Table, entry: Entry) -> None:
    """Take back the turn that this roll started, if it is still the latest. Logging then starts it afresh.

    Every revision does this. One with a cost that depends on the start calls it sooner.
    """
    resisting = entry.roll.resisting
    if resisting or entry.roll.may_be_resisted:  # Several entries share such a start, so it is no one roll's to drop.
        if (after := resisting.comes_after if resisting else entry.number) is not None:
            put_off(table, after)
        return
    starts = [each for each in entry.roll.standing if each.cause == START]
    is_done = any(each.cause == REWIND for each in table.ledger.changes)
    fight = _fight_whose_turn_it_started(table, entry) if starts and not is_done else None
    if fight:
        _take_back_start(fight, starts, REWIND)


def put_off(table: Table, after: int) -> None:
    """Take back the turn that has started since this entry, if nobody has acted in it. Logging starts it afresh.

    So what follows from a roll to resist, such as being Stunned, lands before the next turn, as a hit's damage does.
    """
    if any(each.cause == PUT_OFF for each in table.ledger.changes):
        return
    for fight in fights.running(table):
        is_since = fight.state.last_action == after <= fight.state.turn_started_in
        if is_since and (starter := table.rows.get(ENTRIES, fight.state.turn_started_in)) and starter.kind != "undo":
            _take_back_start(fight, [each for each in starter.changes if each.cause == START], PUT_OFF)


def _take_back_start(fight: ActiveFight, starts: list[Change], cause: str) -> None:
    """Take back the changes that started a turn, unless later play rests on them."""
    if _is_built_on(fight, starts):
        return
    table, clock = fight.table, fight.state.clock
    with table.ledger.because(cause):
        missed = take_back(table.ledger, starts)
        if any(isinstance(each, TrackChange) and each.track is Track.TENSION for each in missed):
            # The die that a tenth Tick added has left the pool, so the clock stays, or it would add another.
            fight.set(clock=clock)


def _fight_whose_turn_it_started(table: Table, entry: Entry) -> ActiveFight | None:
    """Return the fight whose current turn this roll started, if nobody has acted since."""
    for fight in fights.running(table):
        is_latest = fight.state.last_action <= entry.number
        if is_latest and fight.state.turn_started_in in (entry.number, entry.roll.revision):
            return fight
    return None


def _is_built_on(fight: ActiveFight, starts: list[Change]) -> bool:
    """Whether later play rests on this start of a turn, so that it must not be taken back.

    Starting afresh would bleed a Vitality that has been set since, or end what has been gained since.
    """
    ledger = fight.table.ledger
    for change in starts:
        who = ledger.subject(change)
        if who and isinstance(change, TrackChange) and ledger.generation(who, change.track) > change.at:
            return True
    return any(
        each.reacted
        or reactions.SPARE in each.uses
        or any(condition.ends is Until.TURN for condition in each.conditions)
        for each in fight.order[:1]
        if fight.fighter(each).turn_started
    )


def without_rewound(standing: Sequence[Change], made: Sequence[Change]) -> list[Change]:
    """Join a roll's standing changes to those that a revision `made`, less any turn start that it rewound."""
    gone = (START, REWIND) if any(each.cause == REWIND for each in made) else ()
    return [each for each in (*standing, *made) if each.cause not in gone]
