"""A server's settings, and what the bot's install lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.cards.kit.parts import Card, Rule, Tone
from bot.cards.kit.text import lines, mention, plain, small, when
from engine.actions.campaign.setup import Setup
from engine.errors import listed

RoleState = Literal["pingable", "silent", "deleted", "unknown"]
_INSTEAD = "Until then, a full pool pings whoever last acted as a GM."
_ROLE_LINES: dict[RoleState | None, str] = {
    "pingable": "✅ I can ping the GM role.",
    "silent": "❌ I can't ping the GM role. In Server Settings → Roles, allow anyone to mention it. " + _INSTEAD,
    "deleted": "❌ The GM role has been deleted. Name another with `/gm setup`. " + _INSTEAD,
    "unknown": "❌ I can't tell whether the GM role can be pinged. " + _INSTEAD,
    None: small("With no GM role, a full pool pings whoever last acted as a GM."),
}


@dataclass(frozen=True)
class Install:
    invite: str | None  # given if the bot user is not in the server
    lacking: Sequence[str]  # permissions in this channel, as Discord names them
    outside_thread: bool
    role: RoleState | None


def settings_card(setup: Setup, install: Install) -> Card:
    named = [f"<@&{setup.gm_role_id}>"] if setup.gm_role_id else list(map(mention, setup.gms))
    role = f"{', '.join(named)}, and anyone with Manage Server" if named else "anyone with Manage Server"
    text = lines(
        "### Settings changed" if setup.changed else "### Settings",
        f"Campaign: **{plain(setup.created)}**" if setup.created else None,
        f"Edition: **{setup.edition}**",
        f"Gritty: **{'on' if setup.gritty else 'off'}** (rounds, jams and Suppression in the Count)",
        f"GMs: {role}",
        small("To remove the GM role, choose the everyone role.") if setup.gm_role_id and not setup.changed else None,
    )
    access = _to_mend(install) or "✅ I am in this server, with every permission that I need in this channel."
    return Card([text, Rule(), lines(access, None if setup.created else _ROLE_LINES[install.role])])


def out_of_reach_card(install: Install) -> Card:
    text = lines(
        "### I can't keep cards up to date here",
        "Play is saved. After a quarter of an hour I can't edit a card, so I post it again when it changes.",
        _to_mend(install) or "❌ Discord refused me this channel. Give me **View Channel** in its permissions.",
        small("`/gm setup` checks again."),
    )
    return Card([text], Tone.BAD)


def _to_mend(install: Install) -> str:
    if install.invite:
        return (
            "❌ This server has my commands but not my bot user, so I can't update older cards. "
            f"Someone with Manage Server can [add it](<{install.invite}>); the campaign is kept."
        )
    lacking = listed((f"**{each}**" for each in install.lacking), "and")
    return lines(
        when(lacking, f"❌ I lack {lacking} here. Grant that to me in Edit Channel → Permissions."),
        when(install.outside_thread, "❌ I am not in this private thread. Mention me in it to add me."),
    )
