"""Which fighters play themselves: foes that are left on, and characters who have orders or are Away."""

from engine.actions.turns.fights import ActiveFight
from engine.records.character import Character


def plays_itself(fight: ActiveFight, character: Character) -> bool:
    """Whether a fighter's turn needs no person. A Hollow character's is the GM's, whatever its player left."""
    if character.npc:
        return fight.state.foes_play
    return (character.away or character.number in fight.state.orders) and not character.hollow


def is_unattended(fight: ActiveFight) -> bool:
    """Whether all the players who still take turns are Away. Then nothing plays itself until the GM says so."""
    players = [each for each in fight.order if not (each.npc or each.hollow)]
    return bool(players) and all(each.away for each in players)
