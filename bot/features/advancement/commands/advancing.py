"""`/character advance` and `/gm award`."""

from bot.answering import Interaction, act, look
from bot.features.advancement.cards.advancing import advance_card, checklist_card
from bot.kit.replies import privately
from bot.kit.reports import reported
from bot.wiring.groups import character_group, gm_group
from bot.wiring.options import options
from engine.actions.advancement import advancing, awards, prospects


@character_group.command(description="Spend XP; bare, see what can be afforded")
@options(
    buy=(
        "An attribute, skill, Talent, Ballistics (Revolvers), Mettle, Erosion, or a Pillar to harden",
        lambda table, typed, others: prospects.purchase_names(table, typed, others.character),
    )
)
async def advance(interaction: Interaction, buy: str | None = None, character: str | None = None) -> None:
    if buy is None:
        await look(interaction, lambda table: prospects.prospects(table, character), privately(advance_card))
    else:
        await act(interaction, lambda table: advancing.advance(table, buy, character), reported)


@gm_group.command(description="GM: award XP or Scrip; bare, the book's awards as a checklist")
@options(
    xp="XP for each",
    scrip="Scrip for each, or to be split",
    split="Share the Scrip evenly; what is left goes to the stash",
)
async def award(
    interaction: Interaction,
    xp: int | None = None,
    scrip: int | None = None,
    who: str | None = None,
    reason: str | None = None,
    split: bool = False,
) -> None:
    if xp is None and scrip is None:
        await look(interaction, lambda table: awards.checklist(table, who, reason), privately(checklist_card))
    else:
        await act(
            interaction, lambda table: advancing.award(table, xp or 0, scrip or 0, who, reason, split=split), reported
        )
