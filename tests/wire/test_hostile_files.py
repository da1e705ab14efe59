import asyncio
import sys

import pytest

from engine.files.sizes import CAMPAIGN_FILE_BYTES
from tests.support import big_files
from tests.support.standin import EPHEMERAL

resource = pytest.importorskip("resource")
GIGABYTE = 10**9


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap another process's memory")
async def test_under_a_memory_cap_each_hostile_file_is_refused_and_the_bot_plays_on(wire):
    async with wire.bot() as process:
        resource.prlimit(process.pid, resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))  # its children inherit this
        await wire.ready()
        for build, cause in big_files.HOSTILE.items():
            upload = await wire.slash(wire.gm, "gm import", {"file": ("a.json.gz", await asyncio.to_thread(build))})
            assert cause in await wire.answer(asyncio.sleep(0, upload)), build.__name__
            assert upload.message["flags"] & EPHEMERAL and not upload.followups
            assert "TN" in await wire.ask(wire.ann, "roll", check="4")
        assert process.returncode is None
    assert "Traceback" not in wire.log.read_text()


async def test_a_file_that_is_too_large_is_not_even_downloaded(wire):
    class Forgetful(dict):
        def __setitem__(self, key, content):
            """A download would fail, and be refused in other words."""

    async with wire.bot():
        await wire.ready()
        wire.cdn = Forgetful()
        assert "can be 32 MiB" in await wire.ask(wire.gm, "gm import", file=("a.json", bytes(CAMPAIGN_FILE_BYTES + 1)))
