"""Start-up, when Discord is failing or the application is set up wrongly."""

import pytest


def syncs(wire):
    return [call.status for call in wire.calls if call.method == "PUT"]


def as_discord_returns(value):
    """Without empty fields, as its documentation shows commands."""
    if isinstance(value, list):
        return [as_discord_returns(each) for each in value]
    if isinstance(value, dict):
        return {key: as_discord_returns(each) for key, each in value.items() if each is not False and each != []}
    return value


def command(wire, name):
    return next(each for each in wire.commands["global"] if each["name"] == name)


async def test_commands_are_sent_only_when_they_differ(wire):
    async with wire.bot():
        wire.commands["global"] = [as_discord_returns(each) | {"version": "1"} for each in wire.commands["global"]]
    async with wire.bot():
        assert f"</sheet:{command(wire, 'sheet')['id']}>" in await wire.ask(wire.ann, "help")
    assert syncs(wire) == [200]
    differences = (
        lambda: command(wire, "roll")["options"][0].update(required=True),
        lambda: command(wire, "gm")["options"][0]["options"].pop(),
        lambda: command(wire, "sheet").update(default_member_permissions="0"),
        lambda: wire.commands["global"].append(command(wire, "roll") | {"name": "retired"}),
    )
    for count, differ in enumerate(differences, 2):
        differ()
        async with wire.bot():
            assert syncs(wire) == [200] * count


async def test_it_plays_on_while_a_sync_fails_and_then_tries_again(wire):
    async with wire.bot():
        command(wire, "roll")["description"] = "From an older release"
    wire.faults += [("PUT", "commands", 503, 0)] * 50
    async with wire.bot():
        assert "TN 13" in await wire.ask(wire.ann, "roll", check="6")
        wire.faults.clear()
        await wire.until(lambda: "older" not in command(wire, "roll")["description"], 60)
    assert "Could not register the commands" in wire.log.read_text()


@pytest.mark.parametrize("path", ["users/@me", "applications/@me", "gateway/bot"])
async def test_a_503_while_logging_in_is_tried_again(wire, path):
    wire.faults.append(("GET", path, 503, 0))
    async with wire.bot():
        assert "TN 13" in await wire.ask(wire.ann, "roll", check="6")
    assert not wire.faults and "ERROR" not in wire.log.read_text()


async def test_the_log_says_when_discord_sends_commands_elsewhere(wire):
    async with wire.bot():
        assert "Endpoint" not in wire.log.read_text()
    wire.endpoint_url = f"{wire.url}/interactions"
    async with wire.bot():
        assert (
            "No command will reach this bot: the application has an Interactions Endpoint URL" in wire.log.read_text()
        )
