"""Every command that the bot registers, and every control that it handles."""

import importlib
import pkgutil
from typing import Any

from discord import app_commands

from bot import features
from bot.features.attacks.commands import attack, mettle
from bot.features.by_post.commands import say
from bot.features.campaign.commands import campaigns, forget, tension
from bot.features.characters.commands import memory, sheet
from bot.features.characters.commands import menus as character_menus
from bot.features.effects.commands import condition, track
from bot.features.fights.commands import count, treat
from bot.features.foes.commands import encounter, npc
from bot.features.gear.commands import gear
from bot.features.group_rolls.commands import contest
from bot.features.homebrew.commands import homebrew
from bot.features.journal.commands import journal
from bot.features.lookup.commands import lookup
from bot.features.overview.commands import help, records
from bot.features.rolls.commands import dice, odds, roll
from bot.features.scenes.commands import downtime, scene
from bot.features.talents.commands import channel, talent
from bot.features.undo.commands import menus as undo_menus
from bot.wiring import groups

# A module adds its commands to their group, and its handlers to the router, as it is imported.
for _module in pkgutil.walk_packages(features.__path__, "bot.features."):
    importlib.import_module(_module.name)
importlib.import_module("bot.wiring.answers")

MENUS = [character_menus.sheet, undo_menus.undo, undo_menus.fix]
COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [
    roll.roll,
    odds.odds,
    dice.dice,
    say.say,
    contest.contest,
    attack.attack,
    channel.channel,
    count.group,
    encounter.group,
    treat.treat,
    mettle.mettle,
    memory.group,
    sheet.sheet,
    groups.character_group,
    npc.group,
    talent.talent,
    gear.group,
    downtime.downtime,
    track.track,
    condition.group,
    tension.group,
    groups.gm_group,
    scene.group,
    campaigns.group,
    homebrew.homebrew,
    records.show_log,
    records.show_party,
    records.show_card,
    records.show_stats,
    forget.forget_me,
    journal.journal,
    lookup.lookup,
    help.show,
]
