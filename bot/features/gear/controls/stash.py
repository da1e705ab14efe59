"""The controls on the stash's cards, and the forms that move Scrip."""

from functools import partial

from bot.answering import look, open_form
from bot.features.gear import ids
from bot.features.gear.cards import stash as cards
from bot.features.gear.controls.gear import change_gear
from bot.kit.replies import in_place
from bot.wiring.card_actions import act_from_card
from bot.wiring.router import Press, handles
from engine.actions.gear import belongings, gear
from engine.game import Action
from engine.records.stash import THE_STASH
from engine.table.table import Report


async def _change_stash(press: Press, character: int, action: Action[Report]) -> None:
    await act_from_card(
        press.interaction,
        action,
        lambda table: belongings.at_the_stash(table, character),
        lambda view, done: cards.stash_card(view, done=done),
    )


@handles(ids.TurnStash)
async def turn_stash(press: Press, control: ids.TurnStash) -> None:
    await look(
        press.interaction,
        lambda table: belongings.at_the_stash(table, control.character),
        in_place(lambda view: cards.stash_card(view, control.page)),
    )


@handles(ids.PickStashed)
async def pick_stashed(press: Press, control: ids.PickStashed) -> None:
    await look(
        press.interaction,
        lambda table: belongings.at_the_stash(table, control.character),
        in_place(lambda view: cards.stashed_item_card(view, press.choice)),
    )


@handles(ids.TakeItem)
async def take_item(press: Press, control: ids.TakeItem) -> None:
    who, item, count = control.character, control.item, control.count
    await _change_stash(press, who, lambda table: gear.give(table, item, who, count, THE_STASH, held=control.held))


@handles(ids.SellStashed)
async def sell_stashed(press: Press, control: ids.SellStashed) -> None:
    who, item, count = control.character, control.item, control.count
    await _change_stash(press, who, lambda table: gear.sell(table, item, count, THE_STASH, held=control.held))


@handles(ids.OpenPayForm)
async def open_pay_form(press: Press, control: ids.OpenPayForm) -> None:
    await open_form(
        press.interaction,
        lambda table: belongings.kit(table, control.character),
        partial(cards.pay_form, control.character, control.way),
    )


@handles(ids.SubmitPayment)
async def submit_payment(press: Press, control: ids.SubmitPayment) -> None:
    who, filled = control.character, press.filled
    if control.way == "pay":
        picked = filled.get("to")
        to = None if picked == cards.SOMEONE_ELSE else int(picked) if picked else filled["name"]
        await change_gear(press, who, lambda table: gear.pay(table, filled["amount"], to, who))
    else:
        giver, receiver = (who, THE_STASH) if control.way == "put" else (THE_STASH, who)
        await _change_stash(press, who, lambda table: gear.pay(table, filled["amount"], receiver, giver))
