"""`/say`."""

from discord import app_commands

from bot.answering import Interaction
from bot.features.by_post.controls.speech import speak
from bot.wiring.options import options
from engine import limits
from engine.actions.by_post import speaking
from engine.text.speech import with_line_breaks


@app_commands.command(description="Speak in character; a GM speaks as any NPC, or as the narrator")
@options(
    text=rf"Up to {limits.SPEECH:,} characters. Type \n to start a new line",
    character=("Who speaks, if not your active character", lambda table, typed, _: speaking.speakers(table, typed)),
)
async def say(interaction: Interaction, text: str, character: str | None = None) -> None:
    await speak(interaction, with_line_breaks(text), character)
