"""Whose turn it is, and what happens as turns start and end."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.mechanics.combat import fights, reactions
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.sheets import bearing
from engine.records.board import Fight
from engine.records.changes import TURN, BoardChange, Change, FieldChange, TrackChange
from engine.records.character import Character, People
from engine.records.entry import Entry
from engine.rules.combat.count import STUNNED_TICKS, Fighter, on_loop, tension_between
from engine.rules.sheets.effects import EachTurn, Until
from engine.rules.sheets.tracks import Health, Track
from engine.table import access
from engine.table.access import Named
from engine.table.table import Table


@dataclass(frozen=True)
class FightView:
    entry: Entry
    open: bool
    state: Fight
    people: People
    order: list[Character]


@dataclass(frozen=True)
class TurnCalled:
    fight: FightView
    changes: list[Change]  # bleeding and Tension on the way to this turn


def view(fight: ActiveFight) -> FightView:
    return FightView(fight.entry, fight.board.open, fight.state, fight.people, fight.order)


def check_turn(table: Table, character: Character) -> ActiveFight | None:
    """The fight that this character acts in, if any. A GM may act out of turn."""
    if character.health is Health.DEAD:
        raise Refusal(f"{character.name} is dead.")
    fight = fights.fight_of(table, character)
    if table.is_gm:
        return fight
    if fight is None and fights.fight_here(table):
        raise Refusal(f"A Count is running here, and {character.name} is not in it. Press Join, or use /count join.")
    if fight and (acting := fight.order[0]) is not character:
        tick = on_loop(fight.fighter(character).tick)
        raise Refusal(f"It is {acting.name}'s turn. {character.name} acts on Tick {tick}.")
    return fight


def begin_action(fight: ActiveFight | None, character: Character) -> None:
    """The first action starts the Count. Any action closes everyone else's rolls."""
    if fight is None:
        return
    ledger = fight.table.ledger
    with ledger.because(TURN):
        fight.set(begun=True)
        _advance(fight)
        _start_turn(fight, character)
        ledger.close_rolls(fight.people.values())


def spend(fight: ActiveFight | None, character: Character, action: str, tempo: int, *, attack: bool = False) -> None:
    if fight:
        with fight.table.ledger.because(TURN):
            fight.put(character, fight.fighter(character).after(action, tempo, attack=attack))


def advance_fights(table: Table) -> None:
    """The upkeep that `Table.log` runs: start and call the next turn, if a fighter was moved, hurt or removed."""
    ledger = table.ledger
    if not any(map(_matters, ledger.changes)):
        return
    for fight in fights.running(table):
        number, hurt = fight.board.number, {each.character for each in ledger.changes if _matters(each)}
        own = [each for each in ledger.changes if isinstance(each, BoardChange) and each.board == number]
        if not own and not hurt & fight.state.fighters.keys():
            continue
        called = next((each.before.called for each in own if isinstance(each.before, Fight)), fight.state.called)
        with ledger.because(TURN):
            _advance(fight)
            order = fight.order
            fight.set(called=(order[0].number, fight.fighter(order[0]).tick) if order else None)
        table.redraw[number] = None  # its card also shows wounds, names and Reactions
        if fight.state.called != called:
            # An action that logs several entries calls only the turn that it ends on.
            table.news = [
                each for each in table.news if not isinstance(each, TurnCalled) or each.fight.entry.number != number
            ]
            if order:
                table.news.append(TurnCalled(view(fight), [each for each in ledger.changes if each.cause == TURN]))


def _matters(change: Change) -> bool:
    match change:
        case TrackChange(track=Track.VITALITY) | FieldChange(field="deleted" | "reacted" | "name"):
            return True
    return isinstance(change, BoardChange) and isinstance(change.after, Fight | bool)


def _advance(fight: ActiveFight) -> None:
    """Runs until a turn has started that its fighter lives to take."""
    while fight.state.begun and (order := fight.order) and not (fighter := fight.fighter(order[0])).turn_started:
        clock = max(fight.state.clock, fighter.tick)
        fight.table.ledger.shift(None, Track.TENSION, tension_between(fight.state.clock, clock))
        fight.set(clock=clock)
        _start_turn(fight, order[0])


def _start_turn(fight: ActiveFight, character: Character) -> None:
    fighter = fight.fighter(character)
    if fighter.turn_started:
        return
    fight.change(character, turn_started=True, surprised=False, exposed=False)
    reactions.renew_reaction(fight.table, character)
    bearing.end_at(fight.table, Until.TURN, [character])
    each_turn = {each.each_turn: each for each in character.conditions}
    bleeds = [_bleeds_out(character, fighter), EachTurn.BLEED in each_turn]
    if any(bleeds):
        fight.table.ledger.shift(character, Track.VITALITY, -sum(bleeds))
        fights.on_damage(fight.table, character)
    if stun := each_turn.get(EachTurn.LOSE_IT):
        fight.table.ledger.set_condition(character, stun.name, None)
        fight.change(character, tick=fighter.tick + STUNNED_TICKS, turn_started=False)


def _bleeds_out(character: Character, fighter: Fighter) -> bool:
    has_an_open_wound = any(each.each_turn is EachTurn.BLEED_OUT for each in character.conditions)
    return has_an_open_wound or (character.health is Health.DOWNED and not fighter.stable)


def acting(table: Table, named: Named, tick: int | None = None) -> Character:
    """Unnamed, a GM acts for whoever is up. `tick` is the turn that a control was drawn for."""
    here = fights.fight_here(table) if table.is_gm and not named else None
    up = here.order[0] if here and here.order else None
    if up and (up.npc or access.active(table) is None):
        named = up.number
    character = access.require_playable(table, named)
    fighter = fights.fighter_of(table, character) if tick is not None else None
    if tick is not None and (fighter is None or fighter.tick != tick):
        raise Refusal(f"That turn of {character.name}'s is over. /count show has the current one.")
    return character


def bleeding(fight: FightView) -> list[Character]:
    """Those whom Stabilize would help."""
    return [each for each in fight.order if _bleeds_out(each, fight.state.fighters[each.number])]
