"""Open Catch up from a sheet or the GM's screen, and turn its pages."""

from bot.answering.exchange import Exchange
from bot.features.characters.ids import CatchUp
from bot.features.overview.cards.catch_up import story_card
from bot.features.overview.ids import TurnStory
from bot.kit.replies import Presenter, in_place, privately
from bot.wiring.router import Press, handles
from engine.actions.overview import catch_up
from engine.actions.overview.catch_up import Story, Way


async def _show(
    press: Press,
    present: Presenter[Story],
    character: int | None,
    since: int | None = None,
    start: int | None = None,
    way: Way = "later",
) -> None:
    async with Exchange(press.interaction) as exchange:
        await exchange.save_postings()
        story = await exchange.look(lambda table: catch_up.catch_up(table, character, since, start, way))
        await exchange.present(present, story)


@handles(CatchUp)
async def open_story(press: Press, control: CatchUp) -> None:
    await _show(press, privately(story_card), control.character)


@handles(TurnStory)
async def turn_story(press: Press, control: TurnStory) -> None:
    await _show(press, in_place(story_card), control.character, control.since, control.start, control.way)
