"""The dice's pictures, for the demo's page."""

from simcord.backend.cdn import CDN_BASE

from bot.answering.host import Host
from bot.kit.face_art import face_png
from bot.kit.faces import FACES


async def dice_assets(bot: Host) -> dict[str, tuple[str, bytes]]:
    """Upload the dice's emojis, and return their pictures by address.

    The simulator keeps no emoji's picture, so its preview needs these as `assets`.
    """
    await bot.dice_emojis.upload_missing()
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.id}.png", face_png(*FACES[face]))
        for face, emoji in bot.dice_emojis.by_face.items()
    }
