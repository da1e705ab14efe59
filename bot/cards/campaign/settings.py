"""A server's settings."""

from bot.cards.kit.parts import Card
from bot.cards.kit.text import lines, small
from engine.actions.campaign.setup import Setup


def settings_card(setup: Setup) -> Card:
    role = f"<@&{setup.gm_role_id}>, and anyone with Manage Server" if setup.gm_role_id else "anyone with Manage Server"
    text = lines(
        "### Settings changed" if setup.changed else "### Settings",
        f"Edition: **{setup.edition}**",
        f"GMs: {role}",
        small("To remove the GM role, choose the everyone role.") if setup.gm_role_id and not setup.changed else None,
    )
    return Card([text])
