"""Slash commands. Each declares its options, calls one action and sends one card."""

from typing import Any

from discord import app_commands

from bot.commands import help
from bot.commands.campaign import campaigns, forget, gm, recap, records, scene, tension
from bot.commands.combat import attack, count, encounter, treat
from bot.commands.rolls import channel, contest, dice, odds, roll, talent
from bot.commands.sheets import (
    advancing,
    build,
    character,
    condition,
    gear,
    memory,
    mettle,
    npc,
    portrait,
    sheet,
    track,
)

__all__ = ["COMMANDS", "build", "portrait", "recap"]  # the last three join their groups as they are imported

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    roll.roll,
    odds.odds,
    dice.dice,
    contest.contest,
    attack.attack,
    channel.channel,
    count.group,
    encounter.group,
    treat.treat,
    mettle.mettle,
    memory.group,
    sheet.sheet,
    character.group,
    npc.group,
    talent.talent,
    gear.group,
    advancing.downtime,
    track.track,
    condition.group,
    tension.group,
    gm.group,
    scene.group,
    campaigns.group,
    records.show_log,
    records.show_party,
    records.show_card,
    records.show_stats,
    forget.forget_me,
    help.show,
]
