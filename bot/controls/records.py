"""Turning the pages of the log and the party board; viewing and revealing secret rolls."""

from bot.answering import act, look
from bot.cards.campaign.log import log_card
from bot.cards.campaign.party import party_card
from bot.cards.kit.replies import in_place, openly, privately
from bot.cards.rolls.roll import revealed_card, roll_card
from bot.controls.router import Press, handles
from bot.ids.campaign import TurnLog, TurnParty
from bot.ids.rolls import Reveal, RevealPicked, ViewSecret
from engine.actions.rolls import secrets
from engine.queries import log, party


@handles(TurnLog)
async def turn_log(press: Press, control: TurnLog) -> None:
    await look(
        press.interaction, lambda table: log.log(table, control.about, control.start, control.way), in_place(log_card)
    )


@handles(TurnParty)
async def turn_party(press: Press, control: TurnParty) -> None:
    await look(press.interaction, party.party, in_place(lambda found: party_card(found, control.page)))


@handles(ViewSecret)
async def view(press: Press, control: ViewSecret) -> None:
    await look(press.interaction, lambda table: secrets.view(table, control.entry), privately(roll_card))


@handles(Reveal)
async def reveal(press: Press, control: Reveal) -> None:
    await act(press.interaction, lambda table: secrets.reveal(table, control.entry), openly(revealed_card))


@handles(RevealPicked)
async def reveal_from_log(press: Press, control: RevealPicked) -> None:
    await act(press.interaction, lambda table: secrets.reveal(table, int(press.choice)), openly(revealed_card))
