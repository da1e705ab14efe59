"""What the bot lacks in a channel, and how to mend it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.kit.parts import Card, Tone
from bot.kit.text import lines, small, when
from engine.errors import listed

RoleState = Literal["pingable", "silent", "deleted", "unknown"]


INSTEAD = "Until then, I ping whoever last acted as a GM."


ROLE_LINES: dict[RoleState | None, str] = {
    "pingable": "✅ I can ping the GM role.",
    "silent": "❌ I can't ping the GM role. In Server Settings → Roles, allow anyone to mention it. " + INSTEAD,
    "deleted": "❌ The GM role has been deleted. Name another with `/gm setup`. " + INSTEAD,
    "unknown": "❌ I can't tell whether the GM role can be pinged. " + INSTEAD,
    None: small("With no GM role, I ping whoever last acted as a GM."),
}


@dataclass(frozen=True)
class Install:
    """What is wrong, if anything, with the bot's install in one channel."""

    invite: str | None  # given if the bot user is not in the server
    lacking: Sequence[str]  # permissions in this channel, as Discord names them
    outside_thread: bool
    can_post: bool  # by itself, as a reminder needs
    role: RoleState | None


def out_of_reach_card(install: Install) -> Card:
    """Tell a GM that the bot can't edit its cards in this channel, and how to mend that."""
    text = lines(
        "### I can't keep cards up to date here",
        "Play is saved. After a quarter of an hour I can't edit a card, so I post it again when it changes.",
        to_mend(install) or "❌ Discord refused me this channel. Give me **View Channel** in its permissions.",
        small("`/gm setup` checks again."),
    )
    return Card([text], Tone.BAD)


def to_mend(install: Install) -> str:
    """Say what the install lacks, and how to mend it. It is empty if nothing is lacking."""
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
