"""The buttons on a roll's card."""

from bot.answering import Exchange, act, look
from bot.features.rolls.cards import revisions as cards
from bot.features.rolls.cards.roll import rolled
from bot.features.rolls.cards.secrets import any_roll_card
from bot.features.rolls.ids import (
    Again,
    AnswerOffer,
    BackToRoll,
    OfferCost,
    OpenOfferMenu,
    OpenPushMenu,
    Push,
    Steel,
    TakeBenefit,
)
from bot.kit.replies import in_place, privately, replacing
from bot.wiring.router import Press, handles
from engine.actions.group_rolls import reveals
from engine.actions.rolls import benefits, offers, pushes, rerolls, roll_actions
from engine.rules.consequences import Price


@handles(Again)
async def again(press: Press, control: Again) -> None:
    await act(press.interaction, lambda table: roll_actions.again(table, control.entry), rolled)


@handles(OpenPushMenu)
async def open_push_menu(press: Press, control: OpenPushMenu) -> None:
    async with Exchange(press.interaction) as exchange:
        found = (await exchange.look(lambda table: pushes.pushable(table, control.entry))).by_actor
        menu, pressed = await exchange.crunch(pushes.weigh, found), press.interaction.message
        await exchange.send(replacing(cards.push_menu(menu, covers_the_roll=bool(pressed and pressed.flags.ephemeral))))


@handles(BackToRoll)
async def back_to_roll(press: Press, control: BackToRoll) -> None:
    await look(press.interaction, lambda table: reveals.view(table, control.entry), in_place(any_roll_card))


@handles(Push)
async def push(press: Press, control: Push) -> None:
    die = int(press.choice)
    await act(
        press.interaction,
        lambda table: rerolls.push(table, control.entry, die, control.revision),
        cards.revised_from_menu,
    )


@handles(Steel)
async def steel(press: Press, control: Steel) -> None:
    await act(press.interaction, lambda table: rerolls.steel(table, control.entry), cards.revised_from_card)


@handles(TakeBenefit)
async def take_benefit(press: Press, control: TakeBenefit) -> None:
    await act(
        press.interaction,
        lambda table: benefits.take_benefit(table, control.entry, control.benefit),
        cards.revised_from_card,
    )


@handles(OpenOfferMenu)
async def open_offer_menu(press: Press, control: OpenOfferMenu) -> None:
    await look(press.interaction, lambda table: offers.offerable(table, control.entry), privately(cards.offer_menu))


@handles(OfferCost)
async def offer(press: Press, control: OfferCost) -> None:
    price = Price[press.choice]
    await act(
        press.interaction,
        lambda table: offers.offer(table, control.entry, price, control.revision),
        cards.revised_from_menu,
    )


@handles(AnswerOffer)
async def answer(press: Press, control: AnswerOffer) -> None:
    await act(
        press.interaction,
        lambda table: offers.answer(table, control.entry, control.revision, accept=control.accept),
        cards.revised_from_card,
    )
