"""Slash commands. Each declares its options, calls one action and sends one card."""

from typing import Any

from discord import app_commands

from bot.commands import (
    attack,
    channel,
    character,
    condition,
    contest,
    count,
    forget,
    gm,
    help,
    memory,
    mettle,
    odds,
    records,
    roll,
    sheet,
    tension,
    track,
)

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    roll.roll,
    odds.odds,
    contest.contest,
    attack.attack,
    channel.channel,
    count.group,
    mettle.mettle,
    memory.group,
    sheet.sheet,
    character.group,
    track.track,
    condition.group,
    tension.group,
    gm.group,
    records.log,
    records.party,
    records.stats,
    forget.forget_me,
    help.show,
]
