"""The buttons for fighters who play themselves: Play foes, Leave it on and Go on."""

from frozendict import frozendict

from engine.actions.fights import open_choices, self_play
from engine.actions.tactics import playing
from engine.actions.turns import fights, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.character import Character
from engine.table import access
from engine.table.permissions import GM, OWNER, action
from engine.table.table import Table


@action(GM, "play the foes")
def play(table: Table, number: int | None = None, tick: int | None = None) -> None:
    """Play turns until a player is needed. A GM's button names the fighter who is up, and their Tick."""
    character = turns.acting(table, number, tick)
    fight = fights.require_fight_of(table, character)
    if fight.order[:1] != [character]:
        raise Refusal(f"It is no longer {character.name}'s turn. /count show has the current one.")
    playing.play(fight, by_a_tap=True)


@action(GM, "say who plays the foes")
def leave_on(table: Table, number: int | None, *, on: bool) -> None:
    """Have a fight's foes play themselves from now on, or take them over again."""
    fight = fights.require_fight(table, number)
    if fight.state.foes_play == on:
        raise Refusal("The foes play themselves already." if on else "The foes are the GM's to play already.")
    fight.set(foes_play=on)
    table.log("Foes play themselves" if on else "The GM takes the foes over")


@action(OWNER)
def pass_up(table: Table, number: int, tick: int) -> None:
    """Give up what play is waiting for, before this fighter's turn. A GM answers for everyone.

    An Intercept is passed up for all who could make it, so that a hit never needs a tap from each.
    """
    up = access.numbered(table, number)
    fight = fights.fight_of(table, up)
    if not (fight and _is_up_in_sight(fight, up, tick) and self_play.plays_itself(fight, up)):
        raise Refusal("Play is no longer waiting for that. /count show has the current turn.")
    awaited = open_choices.waited_for(fight)
    asked = table.people(each.character for each in awaited) or (fight.in_sight if up.npc else {up.number: up})
    own = access.require_any_playable(table, asked.values(), "Play is waiting for someone else, or for the GM.")
    deciding = {each.character for each in awaited if each.what != open_choices.INTERCEPT}
    passing = {each.number for each in own} | {each.character for each in awaited} - deciding
    fight.set(passed=fight.state.passed | frozendict.fromkeys(passing, table.ledger.entry_number))
    table.log("Lets the foes go on" if up.npc else "Lets play go on", None if table.is_gm else own[0])


def _is_up_in_sight(fight: ActiveFight, character: Character, tick: int) -> bool:
    fighter = fight.fighter(character)
    return fight.order[:1] == [character] and fighter.tick == tick and not fighter.hidden
