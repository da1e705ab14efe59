"""The command groups that several features add to."""

from discord import app_commands

gm_group = app_commands.Group(name="gm", description="Run the game")


character_group = app_commands.Group(name="character", description="Make and manage characters")
