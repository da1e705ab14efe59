"""End the conditions whose time has come."""

from collections.abc import Iterable

from engine.records.character import Character
from engine.rules.sheets.effects import Until
from engine.table.table import Table

# A fight's end does not end the scene, and a scene can end in the middle of a fight.
_ENDED_BY = {
    Until.TURN: (Until.TURN,),
    Until.FIGHT: (Until.TURN, Until.FIGHT),
    Until.SCENE: (Until.TURN, Until.SCENE),
    Until.CAMP: (Until.TURN, Until.FIGHT, Until.SCENE, Until.CAMP),
}


def reach(table: Table, moment: Until, characters: Iterable[Character]) -> None:
    for character in characters:
        for condition in character.conditions:
            if condition.ends in _ENDED_BY[moment]:
                table.ledger.set_condition(character, condition.name, None)
