"""The Undo of safe answers, Redo, and the form that fixes a card."""

from bot.answering import Exchange, act
from bot.features.by_post.ids import UndoAnswers
from bot.features.group_rolls.cards.boards import fixed
from bot.features.undo.cards.undo import undo_card
from bot.features.undo.ids import FixCard, Redo
from bot.kit.replies import openly
from bot.wiring.router import Press, handles
from engine.actions.overview import live_cards
from engine.actions.undo import fixing, undoing


@handles(UndoAnswers)
async def undo_answers(press: Press, control: UndoAnswers) -> None:
    await act(press.interaction, lambda table: undoing.undo(table, control.entry), openly(undo_card))


@handles(Redo)
async def redo(press: Press, control: Redo) -> None:
    await act(press.interaction, lambda table: undoing.redo(table, control.entry), openly(undo_card))


async def entry_on(exchange: Exchange, message_id: int) -> int:
    """The number of the entry whose card this message is."""
    await exchange.save_postings()
    return (await exchange.look(lambda table: live_cards.entry_on(table, message_id))).by_actor


@handles(FixCard)
async def fix_card(press: Press, control: FixCard) -> None:
    tn, mods = press.filled.get("tn") or None, press.filled.get("mods") or None
    async with Exchange(press.interaction) as exchange:
        entry = await entry_on(exchange, control.message)
        await exchange.send(fixed(await exchange.act(lambda table: fixing.fix(table, entry, tn, mods))))
