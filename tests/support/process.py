"""Run a real bot process against the loopback stand-in."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.standin import StandIn, walk

LAUNCHER = Path(__file__).with_name("launch.py")
TOKEN = "made-up-token"
MANAGE_SERVER = 1 << 5


def words(message):
    parts = [message.get("content"), *(part.get("content") for part in walk(message.get("components")))]
    return "\n".join(filter(None, parts)).replace("**", "").replace("\N{NO-BREAK SPACE}", " ")


class Wire(StandIn):
    """The stand-in with a GM and two players, and the means to start bots against it."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.log = folder, folder / "bot.log"
        self.gm = self.add_member("gm", self.add_role("Admin", MANAGE_SERVER))
        self.ann, self.bob = self.add_member("ann"), self.add_member("bob")

    async def spawn(self, python=sys.executable, target=("veil-lead", "run"), **settings):
        inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        with self.log.open("a") as log:
            return await asyncio.create_subprocess_exec(
                *(python, str(LAUNCHER), self.url, *target),
                cwd=self.folder,
                env=inherited | {"DISCORD_TOKEN": TOKEN} | settings,
                stdout=log,
                stderr=log,
            )

    @asynccontextmanager
    async def bot(self, *args, **settings):
        others, process = len(self.sessions), await self.spawn(*args, **settings)
        try:
            await self.until(lambda: len(self.sessions) > others, 60)
            yield process
        finally:
            if process.returncode is None:
                process.terminate()
            await asyncio.wait_for(process.wait(), 60)
            await self.until(lambda: len(self.sessions) <= others)

    async def answer(self, pending):
        """The words of the final answer, even one that came after a deferral."""
        interaction = await pending
        assert interaction.latency is not None, "not acknowledged in time"

        def said():
            text = "\n".join(map(words, [interaction.message, *interaction.followups]))
            return text.replace("Done. The result follows.", "").strip()

        await self.until(said, 60)
        return said()

    async def ask(self, who, command, **values):
        return await self.answer(self.slash(who, command, values))
