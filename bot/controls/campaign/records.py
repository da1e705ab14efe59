"""Looking back: the log, the party board, open cards and secret rolls."""

from bot.answering import Exchange, act, look
from bot.cards.campaign.log import log_card
from bot.cards.campaign.party import open_cards, party_card
from bot.cards.campaign.undo import undo_card
from bot.cards.group_rolls.boards import fixed
from bot.cards.group_rolls.hidden import revealed
from bot.cards.kit.replies import in_place, openly, privately
from bot.cards.news import shown_again
from bot.cards.rolls.secrets import any_roll_card
from bot.controls.router import Press, handles
from bot.ids.campaign import Redo, ShowPicked, TurnLog, TurnOpenCards, TurnParty
from bot.ids.rolls import FixCard, Reveal, RevealPicked, ViewRevised, ViewSecret
from engine.actions.group_rolls import reveals
from engine.actions.overview import live_cards, log, party
from engine.actions.undo import fixing, undoing


@handles(TurnLog)
async def turn_log(press: Press, control: TurnLog) -> None:
    await look(
        press.interaction,
        lambda table: log.log(table, control.about, control.start, control.way, xp=control.xp),
        in_place(log_card),
    )


@handles(Redo)
async def redo(press: Press, control: Redo) -> None:
    await act(press.interaction, lambda table: undoing.redo(table, control.entry), openly(undo_card))


@handles(TurnParty)
async def turn_party(press: Press, control: TurnParty) -> None:
    await look(press.interaction, party.party, in_place(lambda found: party_card(found, control.page)))


async def view(press: Press, control: ViewSecret | ViewRevised) -> None:
    await look(press.interaction, lambda table: reveals.view(table, control.entry), privately(any_roll_card))


handles(ViewSecret)(view)
handles(ViewRevised)(view)


@handles(Reveal)
async def reveal(press: Press, control: Reveal) -> None:
    await act(press.interaction, lambda table: reveals.reveal(table, control.entry), revealed)


@handles(RevealPicked)
async def reveal_from_log(press: Press, control: RevealPicked) -> None:
    await act(press.interaction, lambda table: reveals.reveal(table, int(press.choice)), revealed)


@handles(ShowPicked)
async def show_picked(press: Press, control: ShowPicked) -> None:
    await look(press.interaction, lambda table: live_cards.show(table, int(press.choice)), openly(shown_again))


@handles(TurnOpenCards)
async def turn_open_cards(press: Press, control: TurnOpenCards) -> None:
    await look(press.interaction, party.still_open, in_place(lambda waits: open_cards(waits, control.page)))


async def entry_on(exchange: Exchange, message_id: int) -> int:
    exchange.admit()
    await exchange.host.game.save_postings(exchange.actor.guild_id)  # it may be the newest card
    return (await exchange.look(lambda table: live_cards.entry_on(table, message_id))).by_actor


@handles(FixCard)
async def fix_card(press: Press, control: FixCard) -> None:
    tn, mods = press.filled.get("tn") or None, press.filled.get("mods") or None
    async with Exchange(press.interaction) as exchange:
        entry = await entry_on(exchange, control.message)
        await exchange.send(fixed(await exchange.act(lambda table: fixing.fix(table, entry, tn, mods))))
