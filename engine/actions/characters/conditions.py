"""Give a character a condition, and end the conditions and limits whose time has come."""

from collections.abc import Iterable
from dataclasses import replace

from engine import limits
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.conditions import Condition, require_consistent
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Moment
from engine.table.table import Table
from engine.text.tidy import key

# A fight's end does not end the scene, and a scene can end in the middle of a fight.
_BRIEF = (Until.ROLL, Until.ACTION, Until.TURN)
_SUSTAINED = (Until.UNDISTURBED, Until.STANDING)
_ENDED_BY = {
    Until.ACTION: (Until.ACTION,),
    Until.TURN: (Until.TURN,),
    Until.FIGHT: (*_BRIEF, Until.UNDISTURBED, Until.FIGHT),
    Until.SCENE: (*_BRIEF, *_SUSTAINED, Until.SCENE),
    Until.SESSION: (*_BRIEF, *_SUSTAINED, Until.SCENE, Until.SESSION),
    Until.CAMP: (*_BRIEF, *_SUSTAINED, Until.FIGHT, Until.SCENE, Until.REST, Until.CAMP),
    Until.REST: (Until.REST,),
}


def ends_at(until: Until, moment: Until) -> bool:
    """Whether something that lasts `until` is ended by this moment."""
    return until in _ENDED_BY[moment]


def end_at(table: Table, moment: Until, characters: Iterable[Character]) -> None:
    """End these characters' conditions, counts of uses and prepaid Talents that last until this moment.

    At the end of a scene or a session all changes to NPCs are secret, or the ones left out would show who is hiding.
    """
    for character in characters:
        if character.npc and moment in (Until.SCENE, Until.SESSION):
            with table.ledger.secretly():
                _end_for(table, moment, character)
        else:
            _end_for(table, moment, character)


def run_out(table: Table, character: Character, condition: Condition) -> None:
    """End a condition whose time is up, and apply what it leaves behind."""
    table.ledger.set_condition(character, condition.name, None)
    if condition.acts_at(Moment.END):
        table.hooks.as_a_condition_runs_out(table, character, condition)


def _end_for(table: Table, moment: Until, character: Character) -> None:
    for condition in character.conditions:
        if moment is Until.ACTION and condition.actions > 1:
            table.ledger.set_condition(character, condition.name, replace(condition, actions=condition.actions - 1))
        elif condition.ends in _ENDED_BY[moment]:
            run_out(table, character, condition)
    # What those left behind does not outlast the fight or the scene that it belongs to.
    for condition in character.conditions if moment not in _BRIEF else ():
        if condition.ends in _ENDED_BY[moment]:
            table.ledger.set_condition(character, condition.name, None)
    for name, uses in character.uses.items():
        if uses.until in _ENDED_BY[moment]:
            table.ledger.set_uses(character, name, None)
    for name, paid in character.prepaid.items():
        if paid.until in _ENDED_BY[moment]:
            table.ledger.set_prepaid(character, name, None)
    if moment is Until.CAMP:
        table.ledger.set_field(character, "resonance", None)


def has_any(character: Character, moment: Until) -> bool:
    """Whether this moment would end any of the character's conditions, counts of uses or prepaid Talents."""
    uses = [*character.uses.values(), *character.prepaid.values()]
    ends = [*(each.ends for each in character.conditions), *(each.until for each in uses)]
    return any(each in _ENDED_BY[moment] for each in ends)


def end_by_action(table: Table, character: Character, action: str) -> None:
    """End the character's conditions that this action of the Count ends."""
    for condition in character.conditions:
        if action in condition.ended_by:
            table.ledger.set_condition(character, condition.name, None)


def put_on(table: Table, character: Character, condition: Condition) -> None:
    """Give a character a condition. It replaces one with the same name, however that was spelt."""
    twin = next((each for each in character.conditions if key(each.name) == key(condition.name)), None)
    by_hand = sum(not each.source for each in character.conditions if each is not twin)
    is_one_more = twin is None or bool(twin.source)
    if (is_one_more and by_hand >= limits.CONDITIONS) or (
        not twin and len(character.conditions) >= limits.ALL_CONDITIONS
    ):
        raise Refusal(f"{character.name} already has {limits.CONDITIONS} conditions, which is the most. Remove one.")
    # Contradictory conditions are refused now, or the character could never roll again.
    require_consistent([each for each in (*character.conditions, condition) if each is not twin])
    if twin and twin.name != condition.name:
        table.ledger.set_condition(character, twin.name, None)
    table.ledger.set_condition(character, condition.name, condition)
