"""Buttons, menus and forms. None holds state in the process, so each works after a restart, a week later."""

import importlib
import pkgutil

from bot.controls.router import route

__all__ = ["route"]

# Each module registers its handlers as it is imported.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
