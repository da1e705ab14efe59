"""Hold a turn, and take it later."""

from engine import limits
from engine.actions.turns import fights, hiding, owed_rolls, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.changes import TURN
from engine.records.character import Character
from engine.rules.combat.count import HOLD, on_loop
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action, query
from engine.table.table import Report, Table
from engine.text.tidy import free_text

ACT_NOW = "Acts now"


@query(OWNER)
def require_able(table: Table, number: int, tick: int) -> None:
    """Refuse what `hold` would refuse, so that nobody fills in its form for nothing."""
    _fight_to_hold_in(table, turns.acting(table, number, tick))


def _fight_to_hold_in(table: Table, character: Character) -> ActiveFight:
    """Return the character's fight, or refuse if they cannot Hold now."""
    fight = fights.require_fight_of(table, character)
    if fight.fighter(character).held_in:
        raise Refusal(f"{character.name} is holding already. Press Act now to take that turn.")
    if hiding.is_hidden(table, character):
        raise Refusal(f"A Hold is made in sight. Press Stay hidden for a turn, or reveal {character.name} first.")
    turns.check_turn(table, character, HOLD)
    if not fights.takes_turns(character):
        raise Refusal(f"{character.name} is out of the fight, and has no turn to hold.")
    if fight.order[0] is not character and not table.is_gm:
        raise Refusal(f"{character.name} can only Hold on their own turn.")
    if not turns.can_hold(fight, character):
        raise Refusal("Nobody else is left on the Count to wait for. Act, or Wait.")
    return fight


@action(OWNER)
def hold(table: Table, trigger: str = "", named: Named = None, tick: int | None = None) -> Report:
    """Leave the Count until `act_now`, with a note of what the character is waiting for."""
    character = turns.acting(table, named, tick)
    fight = _fight_to_hold_in(table, character)
    note = free_text(trigger, "A trigger", limits.TRIGGER)
    turns.begin_action(fight, character)
    with table.ledger.because(TURN):
        fight.change(character, held_in=table.ledger.entry_number, cuts_in=False)
        fight.set(last_action=table.ledger.entry_number)
    return table.report(table.log(HOLD, character, note=note))


@action(OWNER)
def act_now(table: Table, named: Named = None, held_in: int | None = None) -> Report:
    """Take a held turn, before the next action. `held_in` is the Hold that a button was drawn for."""
    character = access.require_playable(table, named)
    fight = fights.require_fight_of(table, character)
    holds = fight.fighter(character).held_in
    if not holds or held_in not in (None, holds):
        raise Refusal(f"{character.name} is not holding {'that' if holds else 'a'} turn. /count show has the Count.")
    owed_rolls.require_none(table, fight.in_sight)
    with table.ledger.because(TURN):
        fight.put(character, fight.fighter(character).cutting_in(fight.state.clock))
    return table.report(table.log(ACT_NOW, character), [f"On Tick {on_loop(fight.state.clock)}."])
