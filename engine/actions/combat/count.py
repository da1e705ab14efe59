"""Start a fight, join it, act in it and end it."""

import itertools
from dataclasses import replace

from engine import limits
from engine.errors import Refusal, listed
from engine.mechanics import boards
from engine.mechanics.combat import fights, reactions, turns
from engine.mechanics.combat.fights import MOST_FIGHTERS, MOST_FIGHTS, ActiveFight
from engine.mechanics.combat.turns import FightView
from engine.mechanics.rolls import roll_state, throwing
from engine.mechanics.rolls.declaring import ParsedRoll, Stakes
from engine.mechanics.rolls.roll_state import RollView
from engine.mechanics.sheets import admission, bearing
from engine.records.board import Fight
from engine.records.character import Character
from engine.records.roll import Initiative, Stabilizing
from engine.rules.checks import INITIATIVE, skill_check
from engine.rules.combat.count import INITIATIVE_TN, LOOP, STABILIZE, STABILIZE_TN, TEMPOS, next_time_at, on_loop
from engine.rules.sheets.effects import Until
from engine.rules.sheets.sheet import Skill
from engine.rules.sheets.tracks import Health, Track
from engine.store import roster
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, GM, OWNER, action, query
from engine.table.table import Report, Table
from engine.text.modifiers import parse_mods

MOST_COPIES = 10


@action(GM, "start the Count")
def start(table: Table) -> FightView:
    if fights.fight_here(table):
        raise Refusal("A Count is already running here. See it with /count show, or finish it with /count end.")
    if len(fights.running(table)) >= MOST_FIGHTS:
        raise Refusal(f"A server can run {MOST_FIGHTS} fights at once. End one first.")
    table.ledger.shift(None, Track.TENSION, 1)
    number = boards.open_board(table, "The Count starts", Fight()).number
    return turns.view(fights.require_fight(table, number))


@query(ANYONE)
def show(table: Table) -> FightView:
    return turns.view(fights.require_fight(table))


@action(OWNER)
def join(
    table: Table, named: Named = None, mods: str | None = None, stakes: Stakes = Stakes(), number: int | None = None
) -> RollView:
    return _roll_initiative(fights.require_fight(table, number), access.require_playable(table, named), mods, stakes)


@action(GM, "add to the Count")
def add(table: Table, name: str, copies: int = 1, mods: str | None = None) -> list[RollView]:
    """Several copies are new NPCs, numbered; the original stays as a pattern."""
    fight, original = fights.require_fight(table), access.find(table, name)
    if not 1 <= copies <= MOST_COPIES:
        raise Refusal(f"Add 1 to {MOST_COPIES} copies at a time.")
    if copies == 1:
        return [_roll_initiative(fight, original, mods)]
    if not original.npc:
        raise Refusal(f"{original.name} is a player's character, and can't be copied.")
    return [_roll_initiative(fight, _copy(table, original), mods) for _ in range(copies)]


def _copy(table: Table, original: Character) -> Character:
    taken, names = roster.listings(table.rows), (f"{original.name[: limits.NAME - 4]} {n}" for n in itertools.count(1))
    name = next(each for each in names if not admission.clashing(taken, each, npc=True))
    return admission.admit(table, name, original.sheet, npc=True)


def _roll_initiative(fight: ActiveFight, character: Character, mods: str | None, stakes: Stakes = Stakes()) -> RollView:
    table = fight.table
    if other := fights.fight_of(table, character):
        raise Refusal(
            f"{character.name} is already in {'the' if other.board is fight.board else 'another'} Count. "
            "/count leave takes them out."
        )
    if character.health is Health.DEAD:
        raise Refusal(f"{character.name} is dead.")
    if len(fight.people) >= MOST_FIGHTERS:
        raise Refusal(f"A fight holds {MOST_FIGHTERS}. Take someone out with /count leave.")
    intent = ParsedRoll(INITIATIVE, INITIATIVE_TN, parse_mods(mods, table.edition), stakes)
    purpose = Initiative(fight.board.number, fight.state.clock)
    return roll_state.view(table, throwing.make(table, character, intent, board=fight.board.number, purpose=purpose))


def _fighting(table: Table, character: Character) -> ActiveFight:
    fight = fights.fight_of(table, character)
    if fight is None:
        fights.require_fight(table)
        raise Refusal(f"{character.name} is not in the Count. Press Join, or use /count join.")
    return fight


@action(OWNER)
def act(
    table: Table,
    action: str,
    named: Named = None,
    *,
    target: Named = None,
    mods: str | None = None,
    tick: int | None = None,
) -> Report:
    character = turns.acting(table, named, tick)
    fight = _fighting(table, character)
    turns.check_turn(table, character)
    if action == STABILIZE:
        return _stabilize(fight, character, target, mods)
    if target or mods:
        raise Refusal(f"{action} takes no target and no mods; those are for Stabilize.")
    turns.begin_action(fight, character)
    bearing.end_by_action(table, character, action)
    turns.spend(fight, character, action, TEMPOS[action])
    fighter = fight.fighter(character)
    remark = f"Tempo {TEMPOS[action]}, to Tick {on_loop(fighter.tick)}."
    if fighter.exposed:
        remark += " Exposed until then."
    return table.report(table.log(action, character), [remark])


def _stabilize(fight: ActiveFight, medic: Character, target: Named, mods: str | None) -> RollView:
    table, patients = fight.table, [each for each in turns.bleeding(turns.view(fight)) if each is not medic]
    allies = [each for each in patients if each.npc == medic.npc]
    patient = allies[0] if len(allies) == 1 else None
    if target:
        patient = access.chosen(table, target)
    if patient is None or patient not in patients:
        choices = listed(each.name for each in patients)
        raise Refusal(f"Say who in target: {choices}." if patients else "Nobody else in this fight is bleeding out.")
    intent = ParsedRoll(
        skill_check(Skill.MEDICINE), STABILIZE_TN - min(patient.vitality, 0), parse_mods(mods, table.edition)
    )
    turns.begin_action(fight, medic)
    made = throwing.pay_and_throw(table, medic, intent, Stabilizing(patient.number))
    turns.spend(fight, medic, STABILIZE, TEMPOS[STABILIZE])
    return roll_state.view(table, throwing.record(table, medic, made))


@action(GM, "move someone on the Count")
def move(table: Table, named: Named, tick: int) -> Report:
    character = access.require_editable(table, named)
    fight = _fighting(table, character)
    if not 0 <= tick < LOOP:
        raise Refusal(f"The loop runs from Tick 0 to {LOOP - 1}.")
    fighter, moved_to = fight.fighter(character), next_time_at(tick, fight.state.clock)
    fight.put(
        character, replace(fighter, tick=moved_to, turn_started=fighter.turn_started and moved_to == fighter.tick)
    )
    return table.report(table.log("Moved on the Count", character), [f"Tick {on_loop(fighter.tick)} → Tick {tick}."])


@action(OWNER)
def leave(table: Table, named: Named = None) -> Report:
    character = access.require_editable(table, named)
    _fighting(table, character).put(character, None)
    bearing.end_at(table, Until.FIGHT, [character])
    return table.report(table.log("Leaves the Count", character))


@action(GM, "end the Count")
def end(table: Table) -> Report:
    fight = fights.require_fight(table)
    unstable = [each.name for each in turns.bleeding(turns.view(fight))]
    for character in fight.people.values():
        reactions.renew_reaction(table, character)
    bearing.end_at(table, Until.FIGHT, fight.people.values())
    boards.close_board(table, fight.board.number)
    remarks = [f"Still bleeding: {listed(unstable, 'and')}."] if unstable else []
    return table.report(table.log("The Count ends", board=fight.board.number), remarks)
