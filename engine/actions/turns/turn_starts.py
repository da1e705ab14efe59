"""The start of a turn follows from the action before it, so it is taken back when that action's dice change."""

from collections.abc import Sequence
from dataclasses import replace

from engine.actions.characters import conditions
from engine.actions.turns import fights, reactions
from engine.actions.turns.fights import ActiveFight
from engine.records.board import GM_IS_UP, Fight
from engine.records.changes import (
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
from engine.rules.combat.count import STUNNED_TICKS, tension_between
from engine.rules.sheets.effects import EachTurn, Until
from engine.rules.sheets.tracks import Track
from engine.table.table import Table
from engine.table.take_back import take_back


def advance_fights(table: Table) -> None:
    """The upkeep that `Table.log` runs: start and call the next turn, if a fighter was moved, hurt or removed."""
    ledger = table.ledger
    if not any(map(_matters, ledger.changes)):
        return
    for fight in fights.running(table):
        number, touched = fight.board.number, {each.character for each in ledger.changes if _matters(each)}
        has_changed = any(isinstance(each, BoardChange) and each.board == number for each in ledger.changes)
        if has_changed or touched & fight.state.fighters.keys():
            with ledger.because(START):
                advance(fight)
                fight.set(called=_up(fight))
            table.redraw[number] = None  # its card also shows wounds, conditions, names and Reactions


def _matters(change: Change) -> bool:
    match change:
        case TrackChange(track=Track.VITALITY) | FieldChange(field="deleted" | "reacted" | "name" | "stable" | "npc"):
            return True
        case ConditionChange() | SheetChange():
            return True
    return isinstance(change, BoardChange) and isinstance(change.after, Fight | bool)


def _up(fight: ActiveFight) -> tuple[int, int] | None:
    if not (order := fight.order):
        return None
    fighter = fight.fighter(order[0])
    return GM_IS_UP if fighter.hidden else (order[0].number, fighter.tick)


def advance(fight: ActiveFight) -> None:
    """Runs until a turn has started that its fighter lives to take.

    A hidden fighter's starts only once it is seen, or the clock would give its Tick away.
    """
    while fight.state.begun and (order := fight.order):
        fighter = fight.fighter(order[0])
        if fighter.hidden and not fighter.turn_started and loses_its_turn(order[0]):
            start_turn(fight, order[0])
            continue
        if fighter.turn_started or fighter.hidden:
            return
        if fighter.tick < fight.state.clock:  # it passed them while they were Downed
            fight.change(order[0], tick=fight.state.clock)
            fight.set(turn_started_in=fight.table.ledger.entry_number)  # so that this is taken back as a start is
            continue
        fight.table.ledger.shift(None, Track.TENSION, tension_between(fight.state.clock, fighter.tick))
        fight.set(clock=fighter.tick)
        _end_the_turns_of_the_fallen(fight)
        start_turn(fight, order[0])


def loses_its_turn(character: Character) -> bool:
    return any(each.each_turn is EachTurn.LOSE_IT for each in character.conditions)


def _end_the_turns_of_the_fallen(fight: ActiveFight) -> None:
    """Or one who is healed would take up a turn on a Tick that has passed."""
    for character in fight.people.values():
        if not fights.takes_turns(character) and fight.fighter(character).tick < fight.state.clock:
            fight.change(character, turn_started=False)


def start_turn(fight: ActiveFight, character: Character) -> None:
    table, fighter = fight.table, fight.fighter(character)
    if fighter.turn_started:
        return
    started = replace(fighter, turn_started=True, surprised=False, exposed=False)
    fight.set(fighters=fight.state.fighters.set(character.number, started), turn_started_in=table.ledger.entry_number)
    reactions.renew_reaction(table, character)
    conditions.end_at(table, Until.TURN, [character])
    each_turn = {each.each_turn: each for each in character.conditions}
    bleeds = [fights.bleeds_out(character, fighter), EachTurn.BLEED in each_turn and fights.takes_turns(character)]
    if any(bleeds):
        table.ledger.shift(character, Track.VITALITY, -sum(bleeds))
        fights.on_damage(table, character)
    if stun := each_turn.get(EachTurn.LOSE_IT):
        table.ledger.set_condition(character, stun.name, None)
        fight.change(character, tick=fighter.tick + STUNNED_TICKS, turn_started=False)


def rewind(table: Table, entry: Entry) -> None:
    """Take back the turn that this roll started, if it is still the latest. Logging then starts it afresh.

    Every revision does this. One with a cost that depends on the start calls it sooner.
    """
    starts = [each for each in entry.roll.standing if each.cause == START]
    is_done = any(each.cause == REWIND for each in table.ledger.changes)
    fight = _started_by(table, entry) if starts and not is_done else None
    if fight is None or _is_built_on(fight, starts):
        return
    clock = fight.state.clock
    with table.ledger.because(REWIND):
        missed = take_back(table.ledger, starts)
        if any(isinstance(each, TrackChange) and each.track is Track.TENSION for each in missed):
            fight.set(clock=clock)  # its tenth Tick's die has been rolled, and must not come twice


def _started_by(table: Table, entry: Entry) -> ActiveFight | None:
    for fight in fights.running(table):
        is_latest = fight.state.last_action <= entry.number
        if is_latest and fight.state.turn_started_in in (entry.number, entry.roll.revision):
            return fight
    return None


def _is_built_on(fight: ActiveFight, starts: list[Change]) -> bool:
    """Starting afresh would bleed a Vitality that has been set since, or end what has been gained since."""
    ledger = fight.table.ledger
    for change in starts:
        who = ledger.subject(change)
        if who and isinstance(change, TrackChange) and ledger.generation(who, change.track) > change.at:
            return True
    return any(
        each.reacted or any(condition.ends is Until.TURN for condition in each.conditions)
        for each in fight.order[:1]
        if fight.fighter(each).turn_started
    )


def without_rewound(standing: Sequence[Change], made: Sequence[Change]) -> list[Change]:
    """What stands because of a roll, once a revision has `made` these changes."""
    gone = (START, REWIND) if any(each.cause == REWIND for each in made) else ()
    return [each for each in (*standing, *made) if each.cause not in gone]
