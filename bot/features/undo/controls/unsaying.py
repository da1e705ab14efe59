"""Taking back one's own speech."""

from bot.answering import Exchange
from bot.features.by_post.cards.speech import given_back
from bot.features.by_post.ids import TakeBack
from bot.kit.parts import Card
from bot.kit.replies import replacing
from bot.wiring.router import Press, handles
from engine.actions.undo import unsaying


async def own_speech_on(exchange: Exchange, message_id: int) -> int | None:
    """The number of the entry whose card this message is, if it is something that this person said."""
    await exchange.save_postings()
    return (await exchange.look(lambda table: unsaying.own_speech_on(table, message_id))).by_actor


async def unsay(exchange: Exchange, entry: int) -> None:
    """Take words back, and offer them for editing. The table sees only their card change."""
    unsaid = (await exchange.act(lambda table: unsaying.take_back(table, entry))).by_actor
    await exchange.send(replacing(Card([f"You took back #{entry}.", *given_back(unsaid.text, unsaid.speaker)])))


@handles(TakeBack)
async def take_back(press: Press, control: TakeBack) -> None:
    async with Exchange(press.interaction) as exchange:
        await unsay(exchange, control.entry)
