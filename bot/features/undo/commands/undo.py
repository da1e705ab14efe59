"""`/gm undo` and `/gm fix`."""

from bot.answering import Interaction, act
from bot.features.group_rolls.cards.boards import fixed
from bot.features.undo.cards.undo import undo_card
from bot.kit.replies import openly
from bot.wiring.groups import gm_group
from bot.wiring.options import options
from engine.actions.undo import fixing, undoing


@gm_group.command(description="GM: take back the latest command in this channel, or any entry")
@options(entry="The # on its card (default: this channel's latest)")
async def undo(interaction: Interaction, entry: int | None = None) -> None:
    await act(interaction, lambda table: undoing.undo(table, entry), openly(undo_card))


@gm_group.command(description="GM: judge a roll, or all of a request's, by another TN or modifiers")
@options(entry="The # on the card", tn="The right TN", mods="The right modifiers, in place of those typed")
async def fix(interaction: Interaction, entry: int, tn: str | None = None, mods: str | None = None) -> None:
    await act(interaction, lambda table: fixing.fix(table, entry, tn, mods), fixed)
