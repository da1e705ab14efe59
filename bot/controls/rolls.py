"""The buttons on a roll's card."""

from bot.answering import act, look
from bot.cards.kit.verbs import Verb
from bot.cards.rolls import revisions as cards
from bot.cards.rolls.roll import rolled
from bot.cards.sheets import memories as memory_cards
from bot.controls.router import Press, handles
from engine.actions.rolls import benefits, offers, rerolls, rolling
from engine.actions.sheets import memories
from engine.queries import pushes
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.sheets.memories import Pillar


@handles(Verb.AGAIN)
async def again(press: Press) -> None:
    await act(press.interaction, lambda table: rolling.again(table, press.number(0)), rolled)


@handles(Verb.PUSH_MENU)
async def open_push_menu(press: Press) -> None:
    await look(press.interaction, lambda table: pushes.push_menu(table, press.number(0)), cards.push_menu)


@handles(Verb.PUSH)
async def push(press: Press) -> None:
    number, revision, die = press.number(0), press.number(1), int(press.choice)
    await act(press.interaction, lambda table: rerolls.push(table, number, die, revision), cards.revised_from_menu)


@handles(Verb.STEEL)
async def steel(press: Press) -> None:
    await act(press.interaction, lambda table: rerolls.steel(table, press.number(0)), cards.revised_from_card)


@handles(Verb.BENEFIT)
async def take_benefit(press: Press) -> None:
    number, benefit = press.number(0), Benefit(press.args[1])
    await act(press.interaction, lambda table: benefits.take_benefit(table, number, benefit), cards.revised_from_card)


@handles(Verb.OFFER_MENU)
async def open_offer_menu(press: Press) -> None:
    await look(press.interaction, lambda table: offers.offerable(table, press.number(0)), cards.offer_menu)


@handles(Verb.OFFER)
async def offer(press: Press) -> None:
    number, revision, price = press.number(0), press.number(1), Price[press.choice]
    await act(press.interaction, lambda table: offers.offer(table, number, price, revision), cards.revised_from_menu)


@handles(Verb.ANSWER)
async def answer(press: Press) -> None:
    number, revision, accept = press.number(0), press.number(1), bool(press.number(2))
    await act(
        press.interaction, lambda table: offers.answer(table, number, revision, accept=accept), cards.revised_from_card
    )


@handles(Verb.BURN_MENU)
async def open_burn_menu(press: Press) -> None:
    await look(press.interaction, lambda table: memories.debtor(table, press.number(0)), memory_cards.burn_menu)


@handles(Verb.BURN)
async def burn(press: Press) -> None:
    character, intact, pillar = press.number(0), press.number(1), Pillar(press.choice)
    await act(
        press.interaction,
        lambda table: memories.pay(table, character, pillar, intact),
        memory_cards.private_with_notice,
    )
