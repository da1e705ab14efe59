from typing import Literal

import discord
from discord import app_commands

from bot.answering import Interaction, act, look
from bot.cards.campaign import data as data_cards
from bot.cards.campaign.undo import undo_card
from bot.cards.group_rolls.boards import fixed, opened
from bot.cards.group_rolls.hidden import asked
from bot.cards.kit.replies import openly, privately
from bot.cards.kit.reports import reported
from bot.commands.options import any_check, any_line, options
from bot.controls.campaign.campaign_data import export_campaign, import_campaign
from bot.controls.campaign.screen import show_screen
from bot.controls.campaign.settings import set_up
from engine.actions.campaign import campaign_data
from engine.actions.group_rolls import extended, requests
from engine.actions.scenes import rests
from engine.actions.undo import fixing, undoing
from engine.records.board import Hide
from engine.rules.editions import EditionName

group = app_commands.Group(name="gm", description="Run the game")


@group.command(description="Manage Server: choose the GM role, the edition and gritty fights, or see them")
@options(
    role="Members with this role are GMs",
    edition="Which text of Chapter 4 to play by",
    gritty="In the Count, count rounds, jams and Suppression",
)
async def setup(
    interaction: Interaction,
    role: discord.Role | None = None,
    edition: EditionName | None = None,
    gritty: bool | None = None,
) -> None:
    await set_up(interaction, role.id if role else None, edition, gritty)


@group.command(description="GM: the pool, everyone's Vitality and what is waiting, on one private card")
async def screen(interaction: Interaction) -> None:
    await show_screen(interaction)


@group.command(description="GM: start a session, refilling Mettle and renewing Sparks")
async def session(interaction: Interaction) -> None:
    await act(interaction, rests.start_session, reported)


@group.command(description="GM: a short rest, or camp")
@options(
    kind="short: −1 Strain and +1 Tension. camp: +1 Mettle, no Strain, and healing",
    character="One character, if not the party",
)
async def rest(interaction: Interaction, kind: Literal["short", "camp"], character: str | None = None) -> None:
    take = rests.camp if kind == "camp" else rests.short_rest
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


@group.command(description="GM: ask for a roll; each player answers with one tap")
@options(
    check=("What to roll", any_line),
    hide="Until you Reveal. tn: the TN and verdict. result: the dice too. all: that anyone rolled",
)
async def ask(
    interaction: Interaction,
    check: str,
    tn: str | None = None,
    mods: str | None = None,
    who: str | None = None,
    note: str | None = None,
    hide: Hide | None = None,
) -> None:
    await act(
        interaction, lambda table: requests.ask(table, check, tn=tn, mods=mods, who=who, note=note, hide=hide), asked
    )


@group.command(description="GM: take back the latest command in this channel, or any entry")
@options(entry="The # on its card (default: this channel's latest)")
async def undo(interaction: Interaction, entry: int | None = None) -> None:
    await act(interaction, lambda table: undoing.undo(table, entry), openly(undo_card))


@group.command(description="GM: judge a roll, or all of a request's, by another TN or modifiers")
@options(entry="The # on the card", tn="The right TN", mods="The right modifiers, in place of those typed")
async def fix(interaction: Interaction, entry: int, tn: str | None = None, mods: str | None = None) -> None:
    await act(interaction, lambda table: fixing.fix(table, entry, tn, mods), fixed)


@group.command(description="GM: download the whole campaign")
@options(log="Include the log (default: yes)")
async def export(interaction: Interaction, log: bool = True) -> None:
    await export_campaign(interaction, log=log)


@group.command(name="import", description="GM: restore a campaign from its export")
@options(file="A file from /gm export")
async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    await import_campaign(interaction, file.url, file.size)


@group.command(description="GM: delete everything in the campaign that is played here; asks first")
async def erase(interaction: Interaction) -> None:
    await look(
        interaction,
        lambda table: campaign_data.size(table),
        privately(data_cards.confirm_erasure),
    )
