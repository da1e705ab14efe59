"""Put a control that 0.1.0 posted back in front of the person who was about to use it.

`controls.json` holds, for each control, its `id`, who it is used `by`, and in which `channel`. A menu adds the value
to `pick`, and a form the values to `fill`. Its `card` is the message it was on, with any text `kept` there for the
bot to read back; where that text is the address of an upload, `file` is what was uploaded.
"""

import json
import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import discord
import simcord
from discord import ComponentType
from simcord.backend.serializers import message_payload, user_payload

from tests.support.club import Person, Seen, open_club

FOLDER = Path(__file__).parents[1] / "released" / "0.1.0-controls"
RECORDED = json.loads((FOLDER / "controls.json").read_text("utf-8"))
CONTROLS = RECORDED["controls"]
WEEK = 7 * 86400


class OldServer:
    """The server that the database remembers, with the same ids for its people, channels and cards."""

    def __init__(self, club, recorded=RECORDED):
        self.club, self.env, self.backend = club, club.env, club.env.backend
        club.clock.now += WEEK
        self.backend.advance_clock(WEEK)  # or simcord would repeat the ids of interactions already in the log
        self.guild = self.env.create_guild("Home", id=recorded["servers"]["home"])
        self.channels, self.people = {}, {}
        for name, channel_id in recorded["channels"].items():
            with self._next_id(channel_id):
                self.channels[name] = self.guild.create_text_channel(name)
        admin = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        for name, user_id in recorded["people"].items():
            with self._next_id(user_id):
                user = self.env.create_user(name)
            member = self.guild.add_member(user, roles=[admin] * (name == "gm"))
            self.people[name] = Person(club, member, self.channels["table"])

    def elsewhere(self, name):
        """The same user in the database's other server."""
        guild = self.env.create_guild("Elsewhere", id=RECORDED["servers"]["elsewhere"])
        return Person(self.club, guild.add_member(self.people[name].member.user), guild.create_text_channel("table"))

    async def use(self, name, dice=""):
        """Press, pick or submit a recorded control, and return every message that it posted or changed."""
        control = CONTROLS[name]
        member, channel = self.people[control["by"]].member, self.channels[control["channel"]]
        card = self._post_card(control, member, channel) if "card" in control else None
        if "file" in control:
            self._upload(control)
        self.club.dice.load(dice)
        if "fill" in control:
            using = self._submit(control, member, channel, card)
        elif "pick" in control:
            using = member.select(self._shown(card), [control["pick"]], custom_id=control["id"])
        else:
            using = member.click(self._shown(card), custom_id=control["id"])
        return await self._changed_by(using, channel)

    async def _changed_by(self, using, channel):
        before = {each.id: (each.content, str(each.components)) for each in self.club.messages(channel).values()}
        result = await using
        messages = self.club.messages(channel).values()
        changed = [each for each in messages if before.get(each.id) != (each.content, str(each.components))]
        return Seen(self.club, result, list(map(self._shown, changed)))

    def _next_id(self, snowflake):
        return patch.object(self.backend, "snowflake", return_value=snowflake)

    def _shown(self, message):
        return simcord.ResponseMessage(self.env, message)

    def _post_card(self, control, member, channel):
        card = control["card"]
        blocks = [
            {"type": ComponentType.text_display.value, "id": int(slot), "content": text}
            for slot, text in card.get("kept", {}).items()
        ]
        if "pick" in control:
            part = {"type": ComponentType.select.value, "options": [{"label": "Old", "value": control["pick"]}]}
        else:
            part = {"type": ComponentType.button.value, "style": discord.ButtonStyle.secondary.value, "label": "Old"}
        blocks.append({"type": ComponentType.action_row.value, "components": [part | {"custom_id": control["id"]}]})
        user = user_payload(self.backend.get_user(member.id))  # only they can see a private card
        opened_by = {"id": "1", "type": 2, "user": user, "authorizing_integration_owners": {}}
        with self._next_id(card["message"]):
            return self.backend.create_message(
                channel.id,
                self.env.bot.user.id,
                components=[{"type": ComponentType.container.value, "components": blocks}],
                flags=discord.MessageFlags(components_v2=True, ephemeral=card["private"]).value,
                interaction_metadata=opened_by,
                broadcast=False,
            )

    def _upload(self, control):
        (kept,) = control["card"]["kept"].values()
        channel_id, attachment_id, filename = re.search(r"/attachments/(\d+)/(\d+)/(\S+)", kept).groups()
        self.backend.cdn.store_attachment(attachment_id, channel_id, filename, control["file"].encode(), None)

    async def _submit(self, control, member, channel, card):
        """simcord submits only a form that this bot has opened, so send what Discord would for one still on screen."""
        fields = [
            {"type": ComponentType.select.value, "custom_id": name, "values": value}
            if isinstance(value, list)
            else {"type": ComponentType.text_input.value, "custom_id": name, "value": value}
            for name, value in control["fill"].items()
        ]
        labels = [{"type": ComponentType.label.value, "component": field} for field in fields]
        return await member._dispatch_interaction(
            discord.InteractionType.modal_submit.value,
            channel,
            {"custom_id": control["id"], "components": labels},
            extra=card and {"message": message_payload(self.backend, card)},
            source_message_id=card and card.id,
        )


@asynccontextmanager
async def open_old_server(folder):
    """Today's bot, started on a copy of the recorded database."""
    async with open_club(Path(shutil.copy(FOLDER / "veil-lead.db", folder))) as club:
        yield OldServer(club)
