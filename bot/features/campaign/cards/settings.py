"""A server's settings, and what the bot's install lacks."""

from bot.kit.install import ROLE_LINES, Install, to_mend
from bot.kit.parts import Card, Rule
from bot.kit.text import lines, mention, plain, plural, small, when
from engine.actions.campaign.setup import Setup

NO_REMINDERS = "❌ Until then I can't post reminders here, so the deadline will answer for nobody."


def settings_card(setup: Setup, install: Install) -> Card:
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
    return Card([text, Rule(), lines(access, no_reminders, None if setup.created else ROLE_LINES[install.role])])
