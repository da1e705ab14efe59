"""Use a Talent."""

from typing import Any

from discord import app_commands

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = []
