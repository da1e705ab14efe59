from discord import app_commands

from bot.features.tree import COMMANDS


def slash_surface():
    """One line for each command, option and choice."""
    for top in COMMANDS:
        for command in top.commands if isinstance(top, app_commands.Group) else [top]:
            yield command.qualified_name
            for option in command.parameters:
                yield f"{command.qualified_name} {option.name}:{option.type.name}"
                yield from (f"{command.qualified_name} {option.name}={choice.value}" for choice in option.choices)
