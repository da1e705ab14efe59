"""An attack's controls: its panel, Reactions, Intercept, Jam, the second shot, and shaking off Suppressed."""

from bot.answering import Exchange, act
from bot.features.attacks.cards import attacks as cards
from bot.features.attacks.controls.attack_panel import show_attack_panel
from bot.features.attacks.ids import AttackTarget, CallOff, InterceptFor, React
from bot.features.characters.cards.sheet import sheet_card
from bot.features.characters.ids import OpenTargets, ShakeOff
from bot.features.rolls.ids import Intercept, Jam, SecondShot
from bot.kit.replies import openly, replacing, silently, taking_over
from bot.kit.reports import report_card, reported
from bot.wiring.router import Press, handles
from engine.actions.attacks import attack_actions, intercepts, mettle
from engine.actions.attacks.panel import attack_panel
from engine.actions.characters import sheets


@handles(OpenTargets)
async def open_targets(press: Press, control: OpenTargets) -> None:
    await show_attack_panel(
        press.interaction, lambda table: attack_panel.opened(table, control.character, control.tick)
    )


@handles(AttackTarget)
async def attack(press: Press, control: AttackTarget) -> None:
    target = int(press.choice)
    await act(
        press.interaction,
        lambda table: attack_actions.attack(table, target, named=control.character, tick=control.tick),
        cards.attacked_from_menu,
        once=True,
    )


@handles(React)
async def react(press: Press, control: React) -> None:
    await act(
        press.interaction,
        lambda table: attack_actions.answer(table, control.standoff, control.reaction),
        taking_over(cards.attack_card),
    )


@handles(CallOff)
async def call_off(press: Press, control: CallOff) -> None:
    await act(press.interaction, lambda table: attack_actions.call_off(table, control.standoff), silently)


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
    await act(press.interaction, lambda table: attack_actions.jam(table, control.entry), silently)


@handles(SecondShot)
async def second_shot(press: Press, control: SecondShot) -> None:
    await act(
        press.interaction, lambda table: attack_actions.second_shot(table, control.entry), openly(cards.attack_card)
    )


@handles(ShakeOff)
async def shake_off(press: Press, control: ShakeOff) -> None:
    """Shake off Suppressed and tell the table. If the button was on a sheet, that is drawn afresh."""
    async with Exchange(press.interaction) as exchange:
        done = await exchange.act(lambda table: mettle.shake_off(table, control.character))
        if press.interaction.message and press.interaction.message.flags.ephemeral:
            sheet = await exchange.look(lambda table: sheets.sheet(table, control.character))
            notices = [report_card(done.by_table)] if done.is_public else []
            await exchange.send(replacing(sheet_card(sheet.by_actor), *notices))
        else:
            await exchange.present(reported, done)
