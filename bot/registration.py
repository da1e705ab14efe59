"""Register the commands with Discord, and learn the ids that make their names tappable."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands

from bot.answering.delivery import SEND_FAULTS
from bot.answering.host import Host

SOONEST_RETRY, LATEST_RETRY = 2, 3600  # seconds
_SET_BY_DISCORD = {"id", "application_id", "version", "dm_permission", "default_permission"}

log = logging.getLogger(__name__)


async def register_commands(host: Host, *, sends: bool) -> None:
    """Try until Discord has every command. Without `sends`, wait for another process to send them.

    Meanwhile play goes on with the commands that Discord already has.
    """
    wait = SOONEST_RETRY
    while True:
        try:
            await _send_if_changed(host, sends=sends)
        except SEND_FAULTS as fault:
            log.warning("Could not register the commands, and will try again in %d seconds: %s", wait, fault)
        else:
            commands = (each for each in host.tree.walk_commands() if isinstance(each, app_commands.Command))
            if all(each.qualified_name in host.wording.command_ids for each in commands):
                return
        await asyncio.sleep(wait)
        wait = min(2 * wait, LATEST_RETRY)


async def _send_if_changed(host: Host, *, sends: bool) -> None:
    assert host.application_id
    # This takes Discord's own JSON, because discord.py's parsed commands lose some of the fields that are compared.
    registered = await host.http.get_global_commands(host.application_id)
    host.wording.learn_commands(app_commands.AppCommand(data=each, state=host._connection) for each in registered)
    if sends and _by_name(registered) != _by_name(each.to_dict(host.tree) for each in host.tree.get_commands()):
        host.wording.learn_commands(await host.tree.sync())


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {each["name"]: _comparable(each) for each in commands}


def _comparable(value: Any) -> Any:
    """Undo what Discord does to a command: it adds fields, drops empty ones, and returns some numbers as text."""
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    if not isinstance(value, dict):
        return str(value)
    return {
        name: _comparable(each)
        for name, each in value.items()
        if name not in _SET_BY_DISCORD and each is not False and each not in (None, "", [], {})
    }
