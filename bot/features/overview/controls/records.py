"""Turn the pages of the log, the party and the open cards, and post a card again."""

from bot.answering import Exchange, look
from bot.features.by_post.ids import ShowRoll
from bot.features.characters.ids import OpenParty
from bot.features.overview.cards.log import log_card
from bot.features.overview.cards.news import shown_again
from bot.features.overview.cards.party import open_cards, party_card
from bot.features.overview.ids import ShowPicked, TurnLog, TurnOpenCards, TurnParty
from bot.kit.replies import in_place, openly, privately
from bot.wiring.router import Press, handles
from engine.actions.overview import live_cards, log, party


@handles(TurnLog)
async def turn_log(press: Press, control: TurnLog) -> None:
    await look(
        press.interaction,
        lambda table: log.log(table, control.about, control.start, control.way, xp=control.xp),
        in_place(log_card),
    )


@handles(OpenParty)
async def open_party(press: Press, control: OpenParty) -> None:
    async with Exchange(press.interaction) as exchange:
        await exchange.save_postings()
        await exchange.present(privately(party_card), await exchange.look(party.party))


@handles(TurnParty)
async def turn_party(press: Press, control: TurnParty) -> None:
    await look(press.interaction, party.party, in_place(lambda found: party_card(found, control.page)))


@handles(ShowPicked)
async def show_picked(press: Press, control: ShowPicked) -> None:
    await look(press.interaction, lambda table: live_cards.show(table, int(press.choice)), openly(shown_again))


@handles(ShowRoll)
async def show_roll(press: Press, control: ShowRoll) -> None:
    await look(press.interaction, lambda table: live_cards.show(table, control.entry), openly(shown_again))


@handles(TurnOpenCards)
async def turn_open_cards(press: Press, control: TurnOpenCards) -> None:
    await look(press.interaction, party.still_open, in_place(lambda waits: open_cards(waits, control.page)))
