"""The controls of a morale check, and of the menu of whom to Intimidate."""

from functools import partial

from bot.answering.exchange import act, look
from bot.features.fights.cards import turn_replies
from bot.features.fights.cards.morale import intimidate_menu, offer_card
from bot.features.fights.ids import IntimidateTarget, OpenMorale, PassUpMorale, RollMorale, TurnIntimidations
from bot.features.rolls.cards.roll import rolled_from_menu
from bot.kit.replies import in_place, privately
from bot.kit.reports import receipt
from bot.wiring.router import Press, handles
from engine.actions.fights import morale_actions, named_actions, turn_menus
from engine.rules.combat.count import INTIMIDATE


@handles(OpenMorale)
async def open_morale(press: Press, control: OpenMorale) -> None:
    await look(press.interaction, lambda table: morale_actions.offer(table, control.fight), privately(offer_card))


@handles(RollMorale)
async def roll_morale(press: Press, control: RollMorale) -> None:
    await act(
        press.interaction,
        partial(morale_actions.check, tn=str(control.tn), number=control.fight, times_settled=control.times_settled),
        rolled_from_menu,
    )


@handles(PassUpMorale)
async def pass_up_morale(press: Press, control: PassUpMorale) -> None:
    await act(
        press.interaction,
        lambda table: morale_actions.let_pass(table, control.fight, control.times_settled),
        in_place(receipt),
    )


@handles(IntimidateTarget)
async def intimidate(press: Press, control: IntimidateTarget) -> None:
    await act(
        press.interaction,
        lambda table: named_actions.act(
            table, INTIMIDATE, control.character, target=int(press.choice), tick=control.tick
        ),
        turn_replies.acted_from_menu,
    )


@handles(TurnIntimidations)
async def turn_intimidations(press: Press, control: TurnIntimidations) -> None:
    card = partial(intimidate_menu, page=control.page)
    await look(
        press.interaction, lambda table: turn_menus.marks(table, control.character, control.tick), in_place(card)
    )
