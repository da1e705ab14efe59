"""The GM's buttons on a recap."""

from bot.answering import act, look
from bot.features.advancement.cards.advancing import checklist_card
from bot.features.overview.cards.recap import closed_card
from bot.features.overview.ids import CloseWaiting, OpenAwards
from bot.kit.replies import privately, taking_over
from bot.wiring.router import Press, handles
from engine.actions.advancement import awards
from engine.actions.overview import closing
from engine.text.groups import WHOLE_PARTY


@handles(OpenAwards)
async def open_awards(press: Press, control: OpenAwards) -> None:
    """Open the checklist of awards for the whole party.

    The session was everyone's, whichever scene its recap is posted in.
    """
    await look(press.interaction, lambda table: awards.checklist(table, WHOLE_PARTY), privately(checklist_card))


@handles(CloseWaiting)
async def close_waiting(press: Press, control: CloseWaiting) -> None:
    await act(press.interaction, lambda table: closing.close_waiting(table, control.as_of), taking_over(closed_card))
