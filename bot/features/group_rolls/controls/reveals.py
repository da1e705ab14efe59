"""View and Reveal, for a secret roll or a hidden request."""

from bot.answering import act, look
from bot.features.group_rolls.cards.hidden import revealed
from bot.features.group_rolls.ids import RevealPicked
from bot.features.rolls.cards.secrets import any_roll_card
from bot.features.rolls.ids import Reveal, ViewRevised, ViewSecret
from bot.kit.replies import privately
from bot.wiring.router import Press, handles
from engine.actions.group_rolls import reveals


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
