"""Every action and query of the engine, and a call to one that can be written down before it is made."""

import importlib
import pkgutil

from engine import actions
from engine.table.permissions import DECLARED

MODULES = [importlib.import_module(found.name) for found in pkgutil.walk_packages(actions.__path__, "engine.actions.")]
# What a test declares for itself is left out.
EVERYTHING = {function: how for function, how in DECLARED.items() if function.__module__.startswith("engine.")}


def name_of(function):
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


class Call:
    def __init__(self, function, /, *args, **options):
        self.function, self.args, self.options = function, args, options

    def __repr__(self):
        return f"{name_of(self.function)}{self.args} {self.options}"

    async def make(self, world, user, **more):
        run = world.act if EVERYTHING[self.function].writes else world.look
        return await run(user, self.function, *self.args, **self.options, **more)
