"""Drive the real bot through simcord, as people at a table would."""

import re
from contextlib import ExitStack, asynccontextmanager, contextmanager
from functools import partial
from unittest.mock import patch

import discord
import simcord
from simcord.backend.serializers import message_payload

from bot.client import VeilLead
from engine.game import Game
from tests.support.migrated import connect_migrated
from tests.support.script import CALEB, MARA, Clock, ScriptedDice
from tests.support.standin import walk
from tests.support.timekeeping import beat_until, next_due

SETTLE_SECONDS = 60


def raw_text(message):
    """All the words in a message, markup included."""
    words = [message.content]
    for part in walk(message.components):
        words += [part.get("content"), part.get("label")]
        words += [f"{option['label']} {option.get('description', '')}" for option in part.get("options", ())]
    # A question's link holds packed bytes, in which any short phrase could turn up by chance.
    return re.sub(r"(https://discord.com/channels/\d+/\d+)#[^>]+", r"\1", "\n".join(filter(None, words)))


def shown_text(message):
    """The words as a reader sees them: bold marks gone, escapes resolved, and commands by their names."""
    text = re.sub(r"(?<!\\)<(/[a-z -]+):\d+>", r"\1", raw_text(message)).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", text)


class Seen:
    """What one action put on the screen. Messages are read afresh, so later edits show."""

    def __init__(self, club, result, messages):
        self.club, self.result, self.messages = club, result, messages
        assert result is None or result.acknowledged
        self.first_controls = self.controls

    @property
    def public(self):
        return [each for each in self.messages if not each.ephemeral]

    @property
    def private(self):
        return bool(self.messages) and not self.public

    @property
    def text(self):
        return "\n".join(map(shown_text, self.messages))

    @property
    def public_text(self):
        return "\n".join(map(shown_text, self.public))

    @property
    def controls(self):
        channels = self.club.env.backend.messages.values()
        standing = (each for each in self.messages if any(each.id in channel for channel in channels))
        return [(each, part) for each in standing for part in walk(each.components) if "custom_id" in part]

    @property
    def buttons(self):
        """The labels of those that can be pressed, but for Why?, which never leaves a card that tells of a roll."""
        labels = (part.get("label") for _, part in self.controls if not part.get("disabled"))
        return [each for each in labels if each not in (None, "Why?")]

    @property
    def number(self):
        return int(re.search(r"-# #(\d+)", self.text)[1])

    async def download(self):
        (attachment,) = self.messages[0].attachments
        return attachment.filename, await attachment.read()

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.text
        return self

    def lacks(self, *phrases):
        for phrase in phrases:
            assert phrase not in self.text
        return self

    def refuses(self, *phrases):
        assert self.private, self.text
        return self.says("⚠️", *phrases)

    def asks(self, *phrases):
        assert self.private and self.buttons[-1] == "Cancel", self.text
        return self.says("❓", *phrases)


class Count(Seen):
    """A channel's one card of a fight, whichever message that is by now."""

    def __init__(self, club, channel):
        self.club, self.channel, self.result = club, channel, None

    @property
    def messages(self):
        stored = self.club.messages(self.channel).values()
        *ended, card = (each for each in stored if re.search("^(### |-# )The Count", each.content or "", re.MULTILINE))
        assert all("is over" in each.content for each in ended), "an older turn card was left behind"
        return [simcord.ResponseMessage(self.club.env, card)]

    @property
    def acting(self):
        tick, name = re.search(r"Tick (\d+): (.+) acts now", self.text).groups()
        return name, int(tick)


class Person:
    def __init__(self, club, member, channel):
        self.club, self.member, self.channel, self.id = club, member, channel, member.id

    def at(self, channel):
        return Person(self.club, self.member, channel)

    async def _watch(self, doing, faces):
        if faces is not None:
            self.club.dice.load(faces)
        before = set(self.club.messages(self.channel))
        result = await doing
        assert not self.club.dice.faces, "the action left scripted dice unrolled"
        ids = [each for each in self.club.messages(self.channel) if each not in before]
        if result.response and result.response.id in before & self.club.messages(self.channel).keys():
            ids.insert(0, result.response.id)
        backend = self.club.env.backend
        return Seen(
            self.club,
            result,
            [simcord.ResponseMessage(self.club.env, backend.get_message(self.channel.id, i)) for i in ids],
        )

    async def do(self, command, /, faces=None, **options):
        return await self._watch(self.member.slash(self.channel, command, **options), faces)

    async def confirm(self, command, /, **options):
        """A command that must ask first, and a tap on Confirm."""
        return await self.press((await self.do(command, **options)).asks(), "Confirm")

    async def apps(self, name, target):
        """A user or message menu, on a person or on what was seen."""
        chosen = target.member if isinstance(target, Person) else target.messages[-1]
        return await self._watch(self.member.context_menu(self.channel, name, chosen), None)

    async def roll(self, check, faces=None, **options):
        return await self.do("roll", faces, check=check, **options)

    async def press(self, seen, label, faces=None):
        message, part = next(each for each in seen.controls if each[1].get("label", "").startswith(label))
        return await self._watch(self.member.click(message, custom_id=part["custom_id"]), faces)

    async def press_late(self, seen, label, faces=None):
        """Press a button that a redraw has taken off its card, as a slow phone still could."""
        assert not [each for each in seen.buttons if each.startswith(label)]
        message, part = next(each for each in seen.first_controls if each[1].get("label", "").startswith(label))
        backend = self.club.env.backend
        pressing = self.member._dispatch_interaction(
            discord.InteractionType.component.value,
            self.channel,
            {"custom_id": part["custom_id"], "component_type": part["type"]},
            extra={"message": message_payload(backend, backend.get_message(self.channel.id, message.id))},
            source_message_id=message.id,
        )
        return await self._watch(pressing, faces)

    async def pick(self, seen, label, faces=None):
        options = [(message, part, option) for message, part in seen.controls for option in part.get("options", ())]
        message, part, option = next(each for each in options if each[2]["label"].startswith(label))
        return await self._watch(self.member.select(message, [option["value"]], custom_id=part["custom_id"]), faces)

    async def fill(self, seen, faces=None, **values):
        return await self._watch(self.member.submit_modal(seen.result, values), faces)

    async def suggestions(self, command, option, typed="", **others):
        return [each["name"] for each in await self.member.autocomplete(self.channel, command, option, typed, **others)]

    async def upload(self, command, filename, data, **options):
        return await self.do(command, file=(filename, data), **options)

    async def sheet(self, character=None):
        return await self.do("sheet", **({"character": character} if character else {}))


class Club:
    def __init__(self, path):
        self.path, self.dice, self.clock = path, ScriptedDice(), Clock()

    async def new_bot(self):
        url = self.path if "://" in str(self.path) else f"sqlite:///{self.path}"
        self.game = Game(await connect_migrated(url), self.dice, self.clock)
        return VeilLead(self.game, shard_count=1, tends_emojis=False)  # dice stay text, for tests to read

    def open_server(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm = self.join("gm", self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True)))
        self.ann, self.bob = self.join("ann"), self.join("bob")

    @property
    def count(self):
        return Count(self, self.channel)

    def messages(self, channel):
        return self.env.backend.messages.get(channel.id, {})

    def join(self, name, *roles):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def elsewhere(self, *people):
        """The same users in a second server, with the same standing."""
        guild = self.env.create_guild("Elsewhere")
        channel, admin = (
            guild.create_text_channel("table"),
            guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True)),
        )
        return [
            Person(self, guild.add_member(each.member.user, roles=[admin] * (each is self.gm)), channel)
            for each in people
        ]

    def thread(self, channel=None):
        """In a forum, a post."""
        channel = channel or self.channel
        made = self.env.backend.create_thread(channel.id, "aside", self.gm.id)
        return next(each for each in channel.threads if each.id == made.id)

    async def seated(self):
        await self.ann.do("character create", name="Caleb", sheet=CALEB)
        await self.bob.do("character create", name="Mara", sheet=MARA)
        return self

    async def restart(self, days=0):
        await self.game.close()
        self.clock.now += days * 86400 + 60
        await self.env.restart_bot(await self.new_bot())

    async def check(self):
        """Run the minute's check. Returns what it posted in the club's channel."""
        before = set(self.messages(self.channel))
        await self.env.bot.timer.check()
        return self.posted_since(before)

    async def wait(self, hours=0, *, minutes=0):
        """Let time pass with the bot running. Returns what the timer posted in the club's channel, and left there."""
        before, until = set(self.messages(self.channel)), self.clock.now + 3600 * hours + 60 * minutes
        await self.check()
        while self.clock.now < until:
            due = await self.game.database.read(next_due)
            self.clock.now = min(max(due or until, self.clock.now + 60), until)
            await self.game.database.write(partial(beat_until, now=self.clock.now))
            await self.check()
        return self.posted_since(before)

    def posted_since(self, before):
        """The messages in the club's channel whose ids are not in `before`."""
        new = (message for number, message in self.messages(self.channel).items() if number not in before)
        return Seen(self, None, [simcord.ResponseMessage(self.env, each) for each in new])

    async def tension(self, expected):
        (await self.gm.do("tension show")).says(f"Tension {expected}")


class PromptEnv(simcord.Env):
    async def _settle_internal(self, **options):
        """Look again sooner whether the bot has finished. simcord can otherwise idle 50 ms after an interaction."""
        await super()._settle_internal(**options | {"idle": 0.005})


@contextmanager
def never_in_a_hurry():
    """On a busy machine the bot would defer its answers and open blank forms. `tests/wire/` tests those deadlines."""
    with ExitStack() as stack:
        for module in ("bot.answering.delivery", "bot.answering.exchange", "bot.wiring.options"):
            stack.enter_context(patch(f"{module}.PATIENCE_SECONDS", SETTLE_SECONDS - 1))
        yield


@asynccontextmanager
async def open_club(path, seconds_later=0):
    """`seconds_later` starts Discord's clock later, so that it repeats no id from a recorded game."""
    club = Club(path)
    with never_in_a_hurry():
        env = PromptEnv(await club.new_bot(), settle_timeout=SETTLE_SECONDS)
        env.backend.advance_clock(seconds_later)
        await env.start()
        try:
            club.open_server(env)
            yield club
            env.raise_errors()
        finally:
            await env.shutdown()
            await club.game.close()
