import asyncio
import re
import signal
import sys
from pathlib import Path

import aiohttp


async def test_the_demo_sets_its_table_and_serves_it(tmp_path):
    command = Path(sys.executable).with_name("veil-lead")
    process = await asyncio.create_subprocess_exec(command, "demo", "--no-browser", cwd=tmp_path, stdout=-1, stderr=-1)
    try:
        url = re.search(r"http://127\.0\.0\.1:\d+/", (await asyncio.wait_for(process.stdout.readline(), 60)).decode())[
            0
        ]
        async with aiohttp.ClientSession() as web, web.get(url) as page:
            assert "Viewing as" in await page.text()
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(process.communicate(), 30)
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])
