"""The Count's controls, Reactions and Intercept."""

from bot.answering import act, look
from bot.cards.combat import attacks as cards
from bot.cards.combat.fights import acted
from bot.cards.kit.parts import Reply
from bot.cards.kit.verbs import Verb
from bot.cards.rolls.roll import rolled
from bot.controls.router import Press, handles
from engine.actions.combat import attacks, count, intercepts
from engine.rules.sheets.mettle import Reaction


@handles(Verb.JOIN)
async def join(press: Press) -> None:
    await act(press.interaction, lambda table: count.join(table, number=press.number(0)), rolled)


@handles(Verb.ACT)
async def take_action(press: Press) -> None:
    action, _, patient = press.choice.partition(":")
    target = int(patient) if patient else None
    await act(
        press.interaction,
        lambda table: count.act(table, action, press.number(0), target=target, tick=press.number(1)),
        acted,
    )


@handles(Verb.TARGETS)
async def open_targets(press: Press) -> None:
    await look(
        press.interaction, lambda table: attacks.targets(table, press.number(0), press.number(1)), cards.target_menu
    )


@handles(Verb.ATTACK)
async def attack(press: Press) -> None:
    target, attacker, tick = int(press.choice), press.number(0), press.number(1)
    await act(
        press.interaction,
        lambda table: attacks.attack(table, target, named=attacker, tick=tick),
        cards.attacked_from_menu,
        once=True,
    )


@handles(Verb.REACT)
async def react(press: Press) -> None:
    reaction = Reaction(press.args[1]) if press.args[1] else None
    await act(press.interaction, lambda table: attacks.answer(table, press.number(0), reaction), rolled)


@handles(Verb.CALL_OFF)
async def call_off(press: Press) -> None:
    await act(press.interaction, lambda table: attacks.call_off(table, press.number(0)), lambda _: Reply())


@handles(Verb.INTERCEPT)
async def intercept(press: Press) -> None:
    await act(press.interaction, lambda table: intercepts.intercept(table, press.number(0)), cards.intercepted)


@handles(Verb.INTERCEPT_FOR)
async def intercept_for(press: Press) -> None:
    await act(
        press.interaction,
        lambda table: intercepts.intercept(table, press.number(0), int(press.choice)),
        cards.intercepted,
    )
