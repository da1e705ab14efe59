"""An attack's controls: its target, Reactions, Intercept and Jam."""

from bot.answering import act, look
from bot.cards.combat import attacks as cards
from bot.cards.kit.replies import in_place, privately, silently, taking_over
from bot.cards.rolls.roll import roll_card
from bot.controls.router import Press, handles
from bot.ids.combat import (
    AttackTarget,
    CallOff,
    Intercept,
    InterceptFor,
    Jam,
    OpenTargets,
    React,
    TurnTargets,
)
from engine.actions.combat import attacks, intercepts


@handles(OpenTargets)
async def open_targets(press: Press, control: OpenTargets) -> None:
    await look(
        press.interaction,
        lambda table: attacks.targets(table, control.character, control.tick),
        privately(cards.target_menu),
    )


@handles(TurnTargets)
async def turn_targets(press: Press, control: TurnTargets) -> None:
    await look(
        press.interaction,
        lambda table: attacks.targets(table, control.character, control.tick),
        in_place(lambda found: cards.target_menu(found, control.page)),
    )


@handles(AttackTarget)
async def attack(press: Press, control: AttackTarget) -> None:
    target = int(press.choice)
    await act(
        press.interaction,
        lambda table: attacks.attack(table, target, named=control.character, tick=control.tick),
        cards.attacked_from_menu,
        once=True,
    )


@handles(React)
async def react(press: Press, control: React) -> None:
    await act(
        press.interaction,
        lambda table: attacks.answer(table, control.standoff, control.reaction),
        taking_over(roll_card),
    )


@handles(CallOff)
async def call_off(press: Press, control: CallOff) -> None:
    await act(press.interaction, lambda table: attacks.call_off(table, control.standoff), silently)


@handles(Intercept)
async def intercept(press: Press, control: Intercept) -> None:
    await act(press.interaction, lambda table: intercepts.intercept(table, control.entry), cards.intercepted)


@handles(InterceptFor)
async def intercept_for(press: Press, control: InterceptFor) -> None:
    await act(
        press.interaction,
        lambda table: intercepts.intercept(table, control.entry, int(press.choice)),
        cards.intercepted,
    )


@handles(Jam)
async def jam(press: Press, control: Jam) -> None:
    await act(press.interaction, lambda table: attacks.jam(table, control.entry), silently)
