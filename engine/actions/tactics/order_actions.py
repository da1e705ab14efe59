"""Give, change and cancel a character's orders, and go Away and come back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from frozendict import frozendict

from engine.actions.fights import count_view, open_choices, self_play
from engine.actions.tactics import orders
from engine.actions.turns import fights, owed_rolls
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.changes import TURN
from engine.records.character import Character
from engine.records.entry import ORDERS
from engine.records.orders import Order, OrderKind
from engine.table import access
from engine.table.permissions import ANYONE, OWNER, action, query
from engine.table.table import Report, Table

WORDS = {
    OrderKind.ATTACK: "Attack",
    OrderKind.WEAKEST: "Attack the weakest",
    OrderKind.RELOAD: "Reload",
    OrderKind.COVER: "Take cover",
    OrderKind.HOLD_ON: "Hold on",
}


@dataclass(frozen=True)
class OrdersPanel:
    """A character's orders, and those that could be given now."""

    character: Character
    fight: int | None = None  # in which they take turns
    standing: str = ""  # their order, in words
    kinds: Sequence[OrderKind] = ()
    foes: Sequence[Character] = ()
    why_no_attack: str = ""
    others: Sequence[Character] = ()  # in that fight, whom its reader may give orders too
    unattended: bool = False
    is_up: bool = False
    is_for_now: bool = False  # The order was given just as its turn had come.
    report: Report | None = None  # of going Away or coming back


@query(OWNER)
def panel(table: Table, number: int) -> OrdersPanel:
    """Look at a character's orders."""
    return _panel(table, _player(table, number))


@query(ANYONE)
def panel_in(table: Table, number: int) -> OrdersPanel:
    """Look at the orders of the actor's character in this fight. A GM with none starts at the next player's."""
    playable = _playable(fights.require_fight(table, number))
    own, active = [each for each in playable if each.owner_id == table.actor.user_id], access.active(table)
    meant = active if any(each is active for each in own) else next(iter(own or playable), None)
    if meant is None and table.is_gm:
        raise Refusal("No player's character takes turns in that fight. Away is under Orders on each one's /sheet.")
    return panel(table, access.required(meant or active).number)


@action(OWNER)
def give(table: Table, number: int, order: Order, fight_number: int | None = None) -> OrdersPanel:
    """Declare a character's next action. If their turn has come, or they are holding it, it is carried out at once."""
    character = _player(table, number)
    fight = _fight_of(table, character, fight_number)
    orders.require_sense(fight, character, order)
    if fight.state.orders.get(number) == order:
        raise Refusal(f"That is {character.name}'s order already.")
    fight.set(orders=fight.state.orders.set(number, order))
    _stop_holding(fight, character)
    is_for_now = _has_its_turn(fight, character)
    if is_for_now and (awaited := open_choices.waited_for(fight)):  # It waits no more than a turn taken by hand does.
        passing = frozendict.fromkeys((each.character for each in awaited), table.ledger.entry_number)
        fight.set(passed=fight.state.passed | passing)
    table.log(ORDERS, character, note=_in_words(fight, order))
    return replace(_panel(table, character), is_for_now=is_for_now)


@action(OWNER)
def cancel(table: Table, number: int, fight_number: int | None = None) -> OrdersPanel:
    """Take back a character's order."""
    character = _player(table, number)
    fight = _fight_of(table, character, fight_number)
    if number not in fight.state.orders:
        raise Refusal(f"{character.name} has no order. It may have been carried out or dropped since.")
    fight.set(orders=fight.state.orders.delete(number))
    table.log(ORDERS, character, note="Cancelled")
    return _panel(table, character)


@action(OWNER)
def set_away(table: Table, number: int, *, away: bool) -> OrdersPanel:
    """Go Away, so that nothing waits for a character, or come back."""
    character = _player(table, number)
    if character.away == away:
        raise Refusal(f"{character.name} is {'Away already' if away else 'not Away'}.")
    table.ledger.set_field(character, "away", away)
    if away and (fight := fights.fight_of(table, character)):
        _stop_holding(fight, character)
    report = table.report(table.log("Away" if away else "Back", character))
    return replace(_panel(table, character), report=report)


def _player(table: Table, number: int) -> Character:
    character = access.require_playable(table, number)
    if character.npc:
        raise Refusal("An NPC takes no orders, and is never Away. Press Play foes on its turn.")
    return character


def _fight_of(table: Table, character: Character, number: int | None) -> ActiveFight:
    """Return the fight in which a character can be given orders. `number` is the one that a panel was drawn for."""
    if number is not None:
        fights.require_fight(table, number)
    fight = fights.require_fight_of(table, character)
    if number not in (None, fight.board.number):
        raise Refusal(f"{character.name} is in another fight now. Press Orders on its card.")
    if not _takes_orders(character):
        raise Refusal(f"{character.name} is {'Hollow, and is played by hand' if character.hollow else 'dead'}.")
    return fight


def _takes_orders(character: Character) -> bool:
    return not (character.npc or character.hollow) and fights.takes_turns(character)


def _playable(fight: ActiveFight) -> list[Character]:
    return [each for each in fight.order if _takes_orders(each) and access.may_play(fight.table, each)]


def _stop_holding(fight: ActiveFight, character: Character) -> None:
    """Take a held turn now, as Act now does. It would never come by itself."""
    fighter = fight.fighter(character)
    if fighter.held_in and not owed_rolls.owed_by(fight.table, fight.in_sight):
        with fight.table.ledger.because(TURN):
            fight.put(character, fighter.cutting_in(fight.state.clock))


def _has_its_turn(fight: ActiveFight, character: Character) -> bool:
    """Whether a character is up, in a fight that can go on."""
    is_stopped = count_view.side_down(fight) or self_play.is_unattended(fight)
    return fight.state.begun and fight.up is character and not is_stopped


def _in_words(fight: ActiveFight, order: Order) -> str:
    if order.kind is not OrderKind.ATTACK:
        return WORDS[order.kind]
    target = fight.in_sight.get(order.target or 0)
    return f"{WORDS[order.kind]} {target.name if target else 'a foe who is not in sight'}"


def _panel(table: Table, character: Character) -> OrdersPanel:
    fight = fights.fight_of(table, character)
    if fight is None or not _takes_orders(character):
        return OrdersPanel(character)
    order = fight.state.orders.get(character.number)
    reasons = {each: orders.why_not(fight, character, Order(each)) for each in WORDS if each is not OrderKind.ATTACK}
    return OrdersPanel(
        character,
        fight.board.number,
        _in_words(fight, order) if order else "",
        [kind for kind, reason in reasons.items() if reason is None],
        [] if reasons[OrderKind.WEAKEST] else sorted(orders.foes(fight), key=lambda each: each.number),
        reasons[OrderKind.WEAKEST] or "",
        [each for each in _playable(fight) if each is not character],
        self_play.is_unattended(fight),
        _has_its_turn(fight, character),
    )
