"""Turning the pages of the log and the party board; viewing and revealing secret rolls."""

from bot.answering import act, look
from bot.cards.campaign.log import log_card
from bot.cards.campaign.party import party_card
from bot.cards.kit.parts import private, replacing
from bot.cards.kit.verbs import Verb
from bot.cards.rolls.roll import revealed, roll_card
from bot.controls.router import Press, handles
from engine.actions.rolls import secrets
from engine.queries import log, party


@handles(Verb.LOG)
async def turn_log(press: Press) -> None:
    about, newer, start = press.number(0) if press.args[0] else None, press.args[1] == "newer", press.number(2)
    await look(
        press.interaction,
        lambda table: log.log(table, about, start, "newer" if newer else "older"),
        lambda page: replacing(log_card(page)),
    )


@handles(Verb.PARTY)
async def turn_party(press: Press) -> None:
    await look(press.interaction, party.party, lambda party: replacing(party_card(party, press.number(0))))


@handles(Verb.VIEW)
async def view(press: Press) -> None:
    await look(
        press.interaction, lambda table: secrets.view(table, press.number(0)), lambda seen: private(roll_card(seen))
    )


@handles(Verb.REVEAL)
async def reveal(press: Press) -> None:
    await act(press.interaction, lambda table: secrets.reveal(table, press.number(0)), revealed)


@handles(Verb.REVEAL_PICKED)
async def reveal_from_log(press: Press) -> None:
    await act(press.interaction, lambda table: secrets.reveal(table, int(press.choice)), revealed)
