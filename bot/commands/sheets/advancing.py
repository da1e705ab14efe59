"""Spend XP and Downtime, and award XP and Scrip."""

from typing import Any

from discord import app_commands

COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = []
