from typing import Literal

import discord
from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.boards import opened
from bot.cards.reports import reported
from bot.cards.settings import settings_shown
from bot.commands.options import any_check, options
from engine.actions import extended, resting
from engine.actions.setup import setup as change_settings
from engine.rules.editions import EditionName

group = app_commands.Group(name="gm", description="Run the game")


@group.command(description="Manage Server: choose the GM role and the edition, or see them")
@options(role="Members with this role are GMs", edition="Which text of Chapter 4 to play by")
async def setup(interaction: Interaction, role: discord.Role | None = None, edition: EditionName | None = None) -> None:
    await act(interaction, lambda table: change_settings(table, role.id if role else None, edition), settings_shown)


@group.command(description="GM: start a session, refilling Mettle and renewing Sparks")
async def session(interaction: Interaction) -> None:
    await act(interaction, resting.start_session, reported)


@group.command(description="GM: a short rest, or camp")
@options(
    kind="short: −1 Strain and +1 Tension. camp: +1 Mettle, no Strain, and healing",
    character="One character, if not the party",
)
async def rest(interaction: Interaction, kind: Literal["short", "camp"], character: str | None = None) -> None:
    take = resting.camp if kind == "camp" else resting.short_rest
    await act(interaction, lambda table: take(table, character), reported)


@group.command(name="extended", description="GM: start an extended check")
@options(
    name="The task",
    threshold="The progress needed",
    limit="How many intervals there are",
    check=("What to roll; leave it out to let each roller pick", any_check),
    interval="How long an interval is, such as an hour",
    steps="Each Step adds progress",
)
async def start_extended(
    interaction: Interaction,
    name: str,
    threshold: int,
    limit: int,
    tn: str | None = None,
    check: str | None = None,
    who: str | None = None,
    interval: str | None = None,
    steps: bool = False,
) -> None:
    await act(
        interaction,
        lambda table: extended.start(
            table, name, threshold, limit, tn=tn, check=check, who=who, interval=interval, steps=steps
        ),
        opened,
    )
