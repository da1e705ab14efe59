"""Fetch an uploaded file."""

from bot.answering import Interaction
from bot.answering.delivery import SEND_FAULTS
from engine.errors import Refusal


async def download(interaction: Interaction, url: str) -> bytes:
    try:
        return await interaction.client.http.get_from_cdn(url)
    except SEND_FAULTS:
        raise Refusal("Discord would not give me that file; it may have expired. Run the command again.") from None
