"""The turn card's buttons for foes that play themselves. What the foes then do is posted as news."""

from bot.answering import act
from bot.features.fights.ids import LeaveFoesOn, PassUp, PlayFoes
from bot.kit.replies import silently
from bot.wiring.router import Press, handles
from engine.actions.tactics import foe_play


@handles(PlayFoes)
async def play(press: Press, control: PlayFoes) -> None:
    await act(press.interaction, lambda table: foe_play.play(table, control.character, control.tick), silently)


@handles(LeaveFoesOn)
async def leave_on(press: Press, control: LeaveFoesOn) -> None:
    await act(press.interaction, lambda table: foe_play.leave_on(table, control.fight, on=control.on), silently)


@handles(PassUp)
async def pass_up(press: Press, control: PassUp) -> None:
    await act(press.interaction, lambda table: foe_play.pass_up(table, control.character, control.tick), silently)
