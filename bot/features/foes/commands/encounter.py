"""`/encounter`."""

from discord import app_commands

from bot.answering import Interaction, act, look
from bot.features.foes.cards import encounters as cards
from bot.features.foes.controls.rehearsal import show_rehearsal
from bot.kit.replies import privately
from bot.wiring.options import Suggester, options
from engine.actions.foes import encounter_actions, encounter_lists
from engine.actions.foes.foe_lists import EXAMPLE

group = app_commands.Group(name="encounter", description="GM: keep foes ready, and try them against the party")
SAVED: tuple[str, Suggester] = "A saved encounter", lambda table, typed, _: encounter_lists.names(table, typed)


@group.command(description="GM: keep some foes ready, in secret, and see their budget")
@options(
    name="What to call it",
    foes=(f"Your NPCs or the bestiary's: {EXAMPLE}", lambda table, typed, _: encounter_lists.foe_names(table, typed)),
    distance="Metres between the party and the foes, to play it on a line",
)
async def save(interaction: Interaction, name: str, foes: str, distance: int | None = None) -> None:
    await act(
        interaction, lambda table: encounter_actions.save(table, name, foes, distance), privately(cards.encounter_card)
    )


@group.command(description="GM: put its foes in this channel's Count, starting one if need be")
@options(name=SAVED, hidden="An ambush: keep them from the players until they act or are revealed")
async def start(interaction: Interaction, name: str, hidden: bool = False) -> None:
    await act(interaction, lambda table: encounter_actions.start(table, name, hidden=hidden), cards.started)


@group.command(description="GM: play it 1,000 times against the party as it stands, in private")
@options(name=SAVED)
async def rehearse(interaction: Interaction, name: str) -> None:
    await show_rehearsal(interaction, name)


@group.command(name="list", description="GM: the saved encounters, with their budgets")
async def show_list(interaction: Interaction) -> None:
    await look(interaction, encounter_lists.every, privately(cards.list_card))


@group.command(description="GM: delete a saved encounter")
@options(name=SAVED)
async def delete(interaction: Interaction, name: str) -> None:
    await look(interaction, lambda table: encounter_lists.one(table, name), privately(cards.confirm_deletion))
