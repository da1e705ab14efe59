"""Hold, Act now and the free attack."""

from bot.answering.exchange import act
from bot.features.fights.cards import turn_replies
from bot.features.fights.ids import ActNow, HoldTurn, TakeOpening
from bot.kit.replies import silently
from bot.wiring.router import Press, handles
from engine.actions.attacks import attack_actions
from engine.actions.fights import holding


@handles(HoldTurn)
async def hold(press: Press, control: HoldTurn) -> None:
    trigger = press.filled.get("trigger", "")
    await act(press.interaction, lambda table: holding.hold(table, trigger, control.character, control.tick), silently)


@handles(ActNow)
async def act_now(press: Press, control: ActNow) -> None:
    await act(press.interaction, lambda table: holding.act_now(table, control.character, control.held_in), silently)


@handles(TakeOpening)
async def take_opening(press: Press, control: TakeOpening) -> None:
    await act(
        press.interaction,
        lambda table: attack_actions.take_opening(table, control.character, control.target),
        turn_replies.acted,
    )
