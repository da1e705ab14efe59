import asyncio

from tests.support.big_files import long_campaign
from tests.support.campaign_files import read_campaign
from tests.support.process import words


async def test_a_large_campaign_is_restored_exported_four_times_at_once_and_forgotten(wire):
    data = long_campaign(2000, int(wire.ann["user"]["id"]))

    async def confirm(who, command, answer, **values):
        asked = await wire.slash(who, command, values)
        await wire.until(lambda: "undone" in words(asked.message), 60)
        await wire.click(who, asked.message, "Confirm")
        await wire.until(lambda: answer in words(asked.message), 60)

    async def exported_log():
        export = await wire.slash(wire.gm, "gm export")
        await wire.until(lambda: export.message["attachments"], 60)
        return read_campaign(wire.cdn[export.message["attachments"][0]["id"]]).log

    async with wire.bot():
        await wire.ready()
        await wire.ask(wire.gm, "tension add", dice=1)
        await confirm(wire.gm, "gm import", "Restored", file=("campaign.json.gz", data))
        notes = [each.note for each in read_campaign(data).log]
        for log in await asyncio.gather(*(exported_log() for _ in range(4))):
            assert [each.note for each in log] == notes
        await confirm(wire.ann, "forget-me", "forgotten")
        assert await exported_log() == []
        assert not [path for path in (wire.folder / "data").iterdir() if b"Shot " in path.read_bytes()]
