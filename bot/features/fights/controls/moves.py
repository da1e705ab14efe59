"""The move panel."""

from dataclasses import replace
from functools import partial

from bot.answering import Exchange
from bot.answering.exchange import act, look, open_form
from bot.features.attacks.controls.attack_panel import send_attack_panel
from bot.features.fights.cards.move_panel import metres_form, move_panel_card, moved
from bot.features.fights.ids import AskMetres, ChangeMove, MakeMove, OpenMoves, PickMark, SetMetres
from bot.kit.replies import in_place, privately
from bot.wiring.router import Press, handles
from engine.actions.fights import move_panel
from engine.actions.fights.move_panel import Heading
from engine.rules.combat.count import CHARGE
from engine.text.numbers import parse_metres


@handles(OpenMoves)
async def open_moves(press: Press, control: OpenMoves) -> None:
    heading = Heading(control.character, control.tick)
    await look(press.interaction, lambda table: move_panel.shown(table, heading), privately(move_panel_card))


async def _show(press: Press, heading: Heading, page: int | None = None) -> None:
    card = partial(move_panel_card, page=page)
    await look(press.interaction, lambda table: move_panel.shown(table, heading), in_place(card))


@handles(ChangeMove)
async def change(press: Press, control: ChangeMove) -> None:
    await _show(press, control.heading, control.page)


@handles(PickMark)
async def pick_mark(press: Press, control: PickMark) -> None:
    await _show(press, replace(control.heading, mark=int(press.choice), way=None))


@handles(AskMetres)
async def ask_metres(press: Press, control: AskMetres) -> None:
    heading = control.heading
    await open_form(press.interaction, lambda table: move_panel.shown(table, heading), lambda _: metres_form(heading))


@handles(SetMetres)
async def set_metres(press: Press, control: SetMetres) -> None:
    await _show(press, replace(control.heading, metres=parse_metres(press.filled.get("metres", ""))))


@handles(MakeMove)
async def make_move(press: Press, control: MakeMove) -> None:
    heading = control.heading
    if control.action != CHARGE:
        await act(press.interaction, lambda table: move_panel.go(table, heading, control.action), moved, once=True)
        return
    # The attack panel takes this message over, and its Roll must be the one action that the message is good for.
    async with Exchange(press.interaction) as exchange:
        view = (await exchange.act(lambda table: move_panel.charge(table, heading))).by_actor
        await send_attack_panel(exchange, view, in_place=True)
