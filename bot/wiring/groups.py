"""The command groups that several features add to, and the list of all commands."""

from typing import Any

from discord import app_commands

from bot.kit.command_lists import Listed

gm_group = app_commands.Group(name="gm", description="Run the game")


character_group = app_commands.Group(name="character", description="Make and manage characters")


def listing(tree: app_commands.CommandTree[Any]) -> list[Listed]:
    """List every slash command that can be run."""
    commands = (each for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    return [Listed(each.qualified_name, each.description) for each in commands]
