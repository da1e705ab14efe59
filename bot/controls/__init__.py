"""Buttons, menus and forms. None holds state in the process, so each works after a restart, a week later."""

from bot.controls import characters, help, tension
from bot.controls.router import route

__all__ = ["characters", "help", "route", "tension"]
