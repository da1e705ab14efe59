"""The GM's private offer of a morale check, and the menu of whom to Intimidate."""

from collections.abc import Iterator
from functools import partial

from bot.features.fights.ids import IntimidateTarget, PassUpMorale, RollMorale, TurnIntimidations
from bot.kit.parts import MENU_SIZE, Button, Card, Menu, Option
from bot.kit.text import fitted, lines, name_of, paged, small, when
from engine.actions.fights.morale import Due
from engine.actions.fights.morale_actions import MoraleOffer
from engine.actions.fights.turn_menus import Marks
from engine.rules.combat.morale import ALLY_FLED, PLIGHTS


def _reasons(due: Due) -> Iterator[str]:
    if due.half_are_down:
        yield "Half of the foes are down or have fled."
    if due.fallen_leader:
        yield f"Their leader, {name_of(due.fallen_leader)}, has fallen."
    if due.desperate:
        yield f"Down to a quarter of their Vitality: {fitted(map(name_of, due.desperate), 400, ', ')}."


def offer_card(offer: MoraleOffer) -> Card:
    """Show why a check is due, if one is, with a button for each of the book's TNs."""
    due, at = offer.due, (offer.fight, offer.times_settled)
    text = lines(
        "### A morale check is due" if due else "### Morale",
        *(_reasons(due) if due else ["No check is due, but you can call for one."]),
        small(f"One roll, in the open, for {fitted(map(name_of, offer.who), 600, ', ')}"),
        small(when(offer.has_one_fled, f"An ally has fled, which adds {ALLY_FLED.value} to the TN.")),
    )
    rolls = [
        Button(f"{plight} · TN {tn}", RollMorale(*at, tn), "primary" if due and due.tn == tn else "secondary")
        for tn, plight in PLIGHTS.items()
    ]
    return Card([text, [*rolls, Button("Let it pass", PassUpMorale(*at))] if due else rolls])


def intimidate_menu(marks: Marks, page: int = 0) -> Card:
    """The private menu of whom to Intimidate."""
    turn = marks.actor.number, marks.tick
    shown, turners = paged(marks.targets, page, MENU_SIZE, partial(TurnIntimidations, *turn))
    menu = Menu("Pick a target", IntimidateTarget(*turn), [Option(each.name, str(each.number)) for each in shown])
    hint = small("IRON or SWAY + Force. A success makes them check morale, and a Critical breaks them.")
    return Card([lines(f"{name_of(marks.actor)} · Intimidate", hint), menu, turners])
