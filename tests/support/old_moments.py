"""Bring back a moment of a game that 0.2.0 played, just before someone used one of its controls.

`controls.json` holds, for each verb, what Discord `sent` when the control was used, who it was used `by`, and the
`card` that it was on. It also has the `dice` that 0.2.0 then rolled, and how many entries it `logged`. `moments.zip`
holds each moment's database as `VERB.sql`, and its people, messages and uploads as `VERB.json`.
"""

import base64
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from zipfile import ZipFile

import discord
from simcord.backend.serializers import message_payload, user_payload

from tests.support.club import open_club
from tests.support.old_cards import WEEK, OldServer

FOLDER = Path(__file__).parents[1] / "released" / "0.2.0-controls"
CONTROLS = json.loads((FOLDER / "controls.json").read_text("utf-8"))


class OldMoment(OldServer):
    def __init__(self, club, control, recorded):
        club.clock.now = recorded["now"]
        super().__init__(club, recorded)
        self.control, self.person = control, self.people[control["by"]]
        self.channel, self.member = self.person.channel, self.person.member
        self.cards = {each["id"]: self._put_back(each) for each in recorded["messages"]}
        for url, content in recorded["uploads"].items():
            *_, channel_id, attachment_id, filename = url.split("/")
            self.backend.cdn.store_attachment(attachment_id, channel_id, filename, base64.b64decode(content), None)

    async def replay(self):
        """Send what Discord sent then, and return every message that today's bot posted or changed."""
        sent, card = self.control["sent"], self.cards.get(self.control["card"])
        kind = discord.InteractionType.modal_submit if "components" in sent else discord.InteractionType.component
        self.club.dice.faces.extend(self.control["dice"])
        using = self.member._dispatch_interaction(
            kind.value,
            self.channel,
            sent,
            extra=card and {"message": message_payload(self.backend, card)},
            source_message_id=card and card.id,
        )
        return await self._changed_by(using, self.channel)

    def count_entries(self):
        with closing(sqlite3.connect(self.club.path)) as database:
            return database.execute("SELECT count(*) FROM entries").fetchone()[0]

    def _put_back(self, recorded):
        user = user_payload(self.backend.get_user(self.member.id))  # Only they can see a private card.
        opened_by = {"id": "1", "type": 2, "user": user, "authorizing_integration_owners": {}}
        with self._next_id(recorded["id"]):
            message = self.backend.create_message(
                self.channel.id, self.env.bot.user.id, "Old", interaction_metadata=opened_by, broadcast=False
            )
        message.content, message.components, message.flags = (
            recorded[key] for key in ("content", "components", "flags")
        )
        return message


@asynccontextmanager
async def open_old_moment(folder, verb):
    """Today's bot, started on the database as it stood then."""
    with ZipFile(FOLDER / "moments.zip") as moments, closing(sqlite3.connect(folder / "game.db")) as database:
        database.executescript(moments.read(f"{verb}.sql").decode())
        recorded = json.loads(moments.read(f"{verb}.json"))
    async with open_club(folder / "game.db", seconds_later=WEEK) as club:
        yield OldMoment(club, CONTROLS[verb], recorded)
