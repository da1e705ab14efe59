"""Carry, buy and hand over gear."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.features.gear.cards.gear import gear_changed
from bot.wiring.options import Suggester, options
from engine.actions.gear import belongings, gear

group = app_commands.Group(name="gear", description="Weapons, armour and anything else")

COUNT = "How many (default 1)"
CARRIED: tuple[str, Suggester] = (
    "Something that is carried",
    lambda table, typed, others: belongings.carried_names(table, typed, others.character),
)
HOLDER: tuple[str, Suggester] = (
    "Whose, if not your active character's; stash for the party's",
    lambda table, typed, _: belongings.holder_names(table, typed),
)


@group.command(description="Add something to a character's gear, at no cost")
@options(
    item=(
        "From the tables, or your own: Pocket Watch, or Old Betsy (WR 4, Tempo 5)",
        lambda table, typed, _: belongings.item_names(table.open_book, typed),
    ),
    count=COUNT,
    character=HOLDER,
)
async def add(interaction: Interaction, item: str, count: int | None = None, character: str | None = None) -> None:
    await act(interaction, lambda table: gear.add(table, item, count, character), gear_changed)


@group.command(description="Buy something at its listed price in Scrip")
@options(
    item=(
        "A weapon may be Poor, Superior or Masterwork",
        lambda table, typed, others: belongings.priced_names(table, typed, others.character),
    ),
    count=COUNT,
)
async def buy(interaction: Interaction, item: str, count: int | None = None, character: str | None = None) -> None:
    await act(interaction, lambda table: gear.buy(table, item, count, character), gear_changed)


@group.command(description="Drop, sell or use up something")
@options(item=CARRIED, count=COUNT, character=HOLDER, sell="Sell it for half its listed price")
async def remove(
    interaction: Interaction, item: str, count: int | None = None, character: str | None = None, sell: bool = False
) -> None:
    part_with = gear.sell if sell else gear.remove
    await act(interaction, lambda table: part_with(table, item, count, character), gear_changed)


@group.command(description="Hand over an item or Scrip, to a character or the party's stash")
@options(
    item=("Something that is carried, or a sum: 20 Scrip", CARRIED[1]),
    to=(
        "Who gets it: a character, or stash",
        lambda table, typed, _: belongings.holder_names(table, typed, to_receive=True),
    ),
    count=COUNT,
    character=HOLDER,
)
async def give(
    interaction: Interaction, item: str, to: str, count: int | None = None, character: str | None = None
) -> None:
    await act(interaction, lambda table: gear.give(table, item, to, count, character), gear_changed)


@group.command(description="Take a weapon in hand; in the Count, that is Draw")
@options(
    item=(
        "A weapon that is carried, or Unarmed",
        lambda table, typed, others: belongings.carried_names(table, typed, others.character, to_equip=True),
    )
)
async def equip(interaction: Interaction, item: str, character: str | None = None) -> None:
    await act(interaction, lambda table: gear.equip(table, item, character), gear_changed)
