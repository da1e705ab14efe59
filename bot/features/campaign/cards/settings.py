"""A server's settings, and what the bot's install lacks."""

from collections.abc import Sequence

from bot.kit.install import ROLE_LINES, Install, to_mend
from bot.kit.parts import Card, Rule
from bot.kit.text import lines, mention, plain, plural, small, when
from engine.actions.campaign.setup import Setup
from engine.errors import listed

NO_REMINDERS = "❌ Until then I can't post reminders here, so the deadline will answer for nobody."


def settings_card(setup: Setup, install: Install, gm_commands: Sequence[str]) -> Card:
    """Show the settings, the check of the install, and how to hide `gm_commands` from players."""
    named = [f"<@&{setup.gm_role_id}>"] if setup.gm_role_id else list(map(mention, setup.gms))
    role = f"{', '.join(named)}, and anyone with Manage Server" if named else "anyone with Manage Server"
    text = lines(
        "### Settings changed" if setup.changed else "### Settings",
        f"Campaign: **{plain(setup.created)}**" if setup.created else None,
        f"Edition: **{setup.edition}**",
        f"Gritty: **{'on' if setup.gritty else 'off'}** (rounds, jams and Suppression in the Count)",
        f"Deadline: **{plural(setup.deadline, 'hour') if setup.deadline else 'none'}** (for play by post)",
        f"GMs: {role}",
        small("To remove the GM role, choose the everyone role.") if setup.gm_role_id and not setup.changed else None,
    )
    access = to_mend(install) or "✅ I am in this server, with every permission that I need in this channel."
    no_reminders = when(setup.deadline and not install.can_post, NO_REMINDERS)
    hiding = small(
        "To hide the GM's commands from players, pick me in Server Settings → Integrations, and let only your GMs use "
        f"{listed((f'`/{each}`' for each in gm_commands), 'and')}. I refuse a player either way."
    )
    role_line = None if setup.created else ROLE_LINES[install.role]
    return Card([text, Rule(), lines(access, no_reminders, role_line, hiding)])
