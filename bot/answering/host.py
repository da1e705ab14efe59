"""The base of the Discord client, with all that answering an interaction needs."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import discord
from cachetools import LRUCache, TTLCache

from bot.answering.channel_check import ChannelCheck
from bot.answering.dice_emojis import DiceEmojis
from bot.answering.flood import BURST, PER_SECOND, FloodGate
from bot.answering.places import CachedServer, place_of
from bot.answering.reach import Reach
from bot.answering.requests import Request, request_of
from bot.answering.tidying import Tidier
from bot.answering.wording import Wording
from bot.kit.control import read_custom_id
from bot.kit.shared_cards import SharedCards
from engine.errors import Restarting
from engine.fair_queue import FairQueue
from engine.files.characters import CharacterFile
from engine.game import Game
from engine.records.campaign import Actor, PressedCard

T = TypeVar("T")
MOST_IN_FLIGHT = 2000
SECONDS_TO_FINISH, SECONDS_TO_TELL = 16, 2  # When the bot stops, the first outlasts a wait for a database lock.
CARDS_REMEMBERED = 5000
FILES_REMEMBERED, SECONDS_TO_CONFIRM = 4, 300
CRUNCHERS = 2  # They share the interpreter, but with two, one server's sums never hold up another's.
SUMS_WAITING = 30
LONG_JOBS, LONG_JOBS_WAITING = 2, 3  # imports, exports, rehearsals and chronicles
_TOO_MANY_SUMS = (
    "This server has too many odds, statistics and files waiting, so nothing changed. Try again in a moment."
)
_TOO_MANY_LONG_JOBS = (
    "This server has too many imports, exports, rehearsals and chronicles waiting, so nothing changed. "
    "Try again when they end."
)


class Host(discord.AutoShardedClient):
    """A client that holds the game, and the queues, limits and caches that all interactions share."""

    tree: discord.app_commands.CommandTree[Any]

    def __init__(self, game: Game, cards: SharedCards, **options: Any) -> None:
        super().__init__(**options)
        self.game, self.cards = game, cards
        self.stopping = False
        self.in_flight: dict[object, asyncio.Task[Any] | None] = {}  # each exchange, and the task that runs it
        self.flood_gate, self.typing_gate = FloodGate(game.clock), FloodGate(game.clock)
        self.dice_emojis, self.channel_check = DiceEmojis(self), ChannelCheck(self, game.clock)
        self.tidier, self.reach, self.wording = Tidier(game.clock), Reach(game.clock), Wording(self.dice_emojis)
        self.last_drawn: LRUCache[int, int] = LRUCache(CARDS_REMEMBERED)  # by message: a hash of what it shows
        self.fights_shown: dict[int, tuple[int, int]] = {}  # the campaign and fight whose card each channel holds
        # What was read from each file that waits for a Confirm, which would otherwise read it again.
        self.unconfirmed: TTLCache[object, CharacterFile] = TTLCache(FILES_REMEMBERED, SECONDS_TO_CONFIRM)
        self._cruncher = ThreadPoolExecutor(CRUNCHERS, thread_name_prefix="cruncher")
        self._sums = FairQueue(slots=CRUNCHERS, each=1, most_waiting=SUMS_WAITING, refusal=_TOO_MANY_SUMS)
        self.long_jobs = FairQueue(slots=LONG_JOBS, each=1, most_waiting=LONG_JOBS_WAITING, refusal=_TOO_MANY_LONG_JOBS)

    def shard_of(self, guild_id: int) -> discord.ShardInfo | None:
        """The server's shard, or None if that is another process's."""
        return self.get_shard((guild_id >> 22) % (self.shard_count or 1))

    def serves(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards."""
        return self.shard_of(guild_id) is not None

    async def crunch(self, guild_id: int, work: Callable[[], T]) -> T:
        """Compute off the event loop, in that server's turn."""
        async with self._sums.take(guild_id):
            return await asyncio.get_running_loop().run_in_executor(self._cruncher, work)

    def why_not_now(self, user_id: int) -> str | None:
        """The reason to turn this user's interaction away, if there is one. Each call counts toward their limit."""
        if self.stopping:
            return str(Restarting())
        if not self.flood_gate.admits(user_id):
            return (
                f"Easy, now. Each person gets {BURST} commands in a burst, then {PER_SECOND} a second. Nothing changed."
            )
        if len(self.in_flight) > MOST_IN_FLIGHT:
            return "I have more than I can answer just now, so nothing changed. Try again in a moment."
        return None

    async def drain(self) -> None:
        """Turn new interactions away, and let those in flight finish. Any that take too long are cut short."""
        self.stopping = True
        await self._wait_until_idle(SECONDS_TO_FINISH)
        for task in set(filter(None, self.in_flight.values())):
            task.cancel()  # Its exchange tells the person.
        await self._wait_until_idle(SECONDS_TO_TELL)

    async def _wait_until_idle(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.in_flight and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


Interaction = discord.Interaction[Host]


def actor_of(interaction: Interaction, pressed_in: int | None = None) -> Actor:
    """Describe for the engine who made an interaction, and where.

    `pressed_in` is the campaign that a pressed control names.
    """
    user, place, request = interaction.user, place_of(interaction, interaction.channel), request_of(interaction)
    return Actor(
        guild_id=interaction.guild_id or 0,
        user_id=user.id,
        # Member.roles drops any role that the cache lacks, as it does just after a start.
        role_ids=frozenset(user._roles) if isinstance(user, discord.Member) else frozenset(),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        channel_id=interaction.channel_id,
        interaction_id=request.id,
        within=place.within,
        is_placed=place.is_placed,
        pressed_in=pressed_in,
        pressed_card=_pressed_card(request),
        pressed_message=request.message,
        answers=request.answers,
        server=CachedServer(interaction.client.get_guild(interaction.guild_id or 0), interaction.channel),
    )


def _pressed_card(request: Request) -> PressedCard | None:
    control = read_custom_id(request.custom_id) if request.custom_id else None
    if control and control.names_entry and request.message:
        return PressedCard(request.message, control.names_entry)
    return None
