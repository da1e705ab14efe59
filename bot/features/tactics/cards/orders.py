"""The private panel from which a player gives orders, or goes Away."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.features.tactics.ids import CancelOrder, GiveOrder, OrderAnAttack, PickWhoseOrders, SetAway
from bot.kit.control import Control
from bot.kit.parts import MENU_SIZE, Block, Button, Card, Menu, Option
from bot.kit.reports import report_card
from bot.kit.text import dotted, lines, name_of, plain, small, state_text, when
from engine.actions.tactics.order_actions import WORDS, OrdersPanel
from engine.actions.tactics.orders import HOLDING_ON
from engine.actions.tactics.playing import UNATTENDED
from engine.records.character import Character
from engine.records.orders import OrderKind


def orders_card(view: OrdersPanel) -> Card:
    """Say what a character will do, and offer the orders that make sense now."""
    character, fight = view.character, view.fight
    number = character.number
    away = Button("I'm back" if character.away else "Away", SetAway(number, not character.away))
    text = lines(dotted(name_of(character), "Orders"), *_state(view), small(_hint(view)), small(_on_attacks(view)))
    if fight is None:
        return Card([text, [away]])
    given = [
        Button(
            dotted(WORDS[each], when(each is OrderKind.HOLD_ON, HOLDING_ON)),
            GiveOrder(number, fight, each),
            "primary" if each is OrderKind.WEAKEST else "secondary",
        )
        for each in view.kinds
    ]
    cancel = [Button("Cancel the order", CancelOrder(number, fight))] if view.standing and not view.is_for_now else []
    return Card(
        [
            text,
            *_menus("Attack this foe…", partial(OrderAnAttack, number, fight), view.foes),
            given,
            [*cancel, away],
            *_menus("Another character's orders…", partial(PickWhoseOrders, fight), view.others),
        ]
    )


def away_card(view: OrdersPanel) -> Card:
    """Tell the table that someone has gone Away, or come back."""
    assert view.report
    return report_card(view.report)


def _state(view: OrdersPanel) -> list[str]:
    order = f"**{plain(view.standing)}**"
    return [
        when(view.character.away, "💤 **Away**: nothing waits for you."),
        when(view.standing, f"Now: {order}" if view.is_for_now else f"📜 Next: {order}"),
        plain(view.why_no_attack),
        when(view.unattended, UNATTENDED),
    ]


def _hint(view: OrdersPanel) -> str:
    if view.fight is None:
        return "While you are Away, the bot answers for you plainly, and spends nothing. Orders are for a fight."
    if view.character.away:
        return f"An order to attack is kept until it makes no sense. With none, you hold on for {HOLDING_ON}."
    if view.is_for_now:
        return "The turn had come, so that is done at once. Pick again for the turn after."
    moment = "at once, since it is your turn" if view.is_up else "once, when your turn comes"
    return f"An order is carried out {moment}. It uses the weapon in hand, and spends no Mettle."


def _on_attacks(view: OrdersPanel) -> str:
    """Point out the standing answer, since without one every attack on them stops the fight, whatever their orders."""
    is_asked = view.fight and view.character.stance == "ask me" and not view.character.away
    return when(is_asked, "Attacks on you still wait for you. To change that, pick **When attacked** in `/sheet`.")


def _menus(placeholder: str, control: Callable[[int], Control], people: Sequence[Character]) -> list[Block]:
    options = [Option(each.name, str(each.number), state_text(each) or "") for each in people]
    starts = range(0, len(options), MENU_SIZE)
    return [Menu(placeholder, control(part), options[start : start + MENU_SIZE]) for part, start in enumerate(starts)]
