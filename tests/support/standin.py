"""A loopback stand-in for Discord (REST and gateway): one guild, one channel or thread in use, any number of shards.

Written from Discord's documentation and never compared with the real service. Not modelled: rate
limits, RESUME, DMs, permission overwrites, entity selects, MESSAGE_* gateway events.
"""

from __future__ import annotations

import asyncio
import base64
import contextlib
import itertools
import json
import re
import time
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import web

Json = dict[str, Any]
Files = dict[str, bytes]
EPHEMERAL, LOADING, V2, ADMIN = 1 << 6, 1 << 7, 1 << 15, 1 << 3
SILENT = 1 << 12
VIEW, SEND, ATTACH, MENTION_EVERYONE, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 17, 1 << 38
READ_HISTORY, CONNECT = 1 << 16, 1 << 20
VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 2, 11, 12
ACK_SECONDS, TOKEN_SECONDS, FILE_BYTES = 3.0, 900.0, 10 * 2**20
STAMP = "2026-01-01T00:00:00+00:00"
CALLBACKS = {2: {4, 5, 9}, 3: {4, 5, 6, 7, 9}, 4: {8}, 5: {4, 5, 6, 7}}  # by interaction type
SELECT = {"placeholder": (0, 150), "options": (1, 25)}
BOUNDS = {  # component type -> field -> (min, max) length
    1: {"components": (1, 5)}, 2: {"label": (0, 80), "url": (0, 512)}, 3: SELECT,
    4: {"label": (0, 45), "placeholder": (0, 100), "value": (0, 4000)}, 9: {"components": (1, 3)},
    10: {"content": (1, 4000)}, 12: {"items": (1, 10)}, 17: {"components": (1, 40)},
    18: {"label": (1, 45), "description": (0, 100)},
}  # fmt: skip


class ApiError(Exception):
    """A refusal sent to the bot: args are (HTTP status, Discord code, message)."""


def need(ok: object, why: str, code: int = 50035, status: int = 400) -> None:
    if not ok:
        raise ApiError(status, code, why)


def sized(obj: Json, **bounds: tuple[int, int]) -> int:
    """Check the length of each named field and return the sum."""
    for key, (low, high) in bounds.items():
        need(low <= len(obj.get(key) or "") <= high, f"{key}: must be {low} to {high} long")
    return sum(len(obj.get(key) or "") for key in bounds)


def walk(components: Sequence[Json] | None) -> Iterator[Json]:
    for c in components or ():
        yield c
        yield from walk([*c.get("components", ()), *(c[k] for k in ("accessory", "component") if k in c)])


def all_text(message: Json) -> str:
    return "\n".join(filter(None, [message["content"], *(c.get("content") for c in walk(message["components"]))]))


def check_components(tree: Sequence[Json] | None) -> list[Json]:
    flat = list(walk(tree))
    for c in flat:
        sized(c, **BOUNDS.get(c["type"], {}), custom_id=(int("custom_id" in c), 100))
        options = c.get("options", [])
        need(len({o["value"] for o in options}) == len(options), "duplicate option value")
        for option in options:
            sized(option, label=(1, 100), value=(1, 100), description=(0, 100))
    ids = [c["custom_id"] for c in flat if "custom_id" in c]
    need(len(ids) == len(set(ids)), "duplicate custom_id")
    return flat


def check_message(m: Json) -> None:
    sized(m, content=(0, 2000), embeds=(0, 10), attachments=(0, 10))
    total = 0
    for e in m["embeds"]:
        sized(e, fields=(0, 25))
        total += sized(e, title=(0, 256), description=(0, 4096))
        total += sized(e.get("footer", {}), text=(0, 2048)) + sized(e.get("author", {}), name=(0, 256))
        total += sum(sized(f, name=(0, 256), value=(0, 1024)) for f in e.get("fields", ()))
    need(total <= 6000, "embeds: more than 6000 characters")
    flat = check_components(m["components"])
    if m["flags"] & V2:
        need(not m["content"] and not m["embeds"], "content and embeds are not allowed with Components V2")
        need(len(flat) <= 40, "more than 40 components")
        need(sum(len(c["content"]) for c in flat if c["type"] == 10) <= 4000, "more than 4000 characters of text")
    else:
        need(len(m["components"]) <= 5 and all(c["type"] == 1 for c in m["components"]), "at most 5 action rows")
    need(m["flags"] & LOADING or flat or m["content"] or m["embeds"] or m["attachments"], "Empty message", 50006)


def check_choices(holder: Json) -> int:
    sized(holder, choices=(0, 25))
    choices = holder.get("choices") or ()
    return sum(sized({**c, "value": str(c["value"])}, name=(1, 100), value=(0, 100)) for c in choices)


def check_command(c: Json) -> int:
    """Check a slash command or one of its options; return its share of the 8000 characters."""
    need(re.fullmatch(r"[-'\w]{1,32}", c["name"]) and c["name"] == c["name"].lower(), f"bad name {c['name']!r}")
    options = c.get("options") or []
    sized(c, options=(0, 25))
    required = [bool(o.get("required")) for o in options]
    need(required == sorted(required, reverse=True), "required options must come first")
    need(len({o["name"] for o in options}) == len(options), "duplicate option name")
    need(not (c.get("choices") and c.get("autocomplete")), "choices and autocomplete exclude each other")
    return sized(c, name=(1, 32), description=(1, 100)) + check_choices(c) + sum(map(check_command, options))


@dataclass
class Call:
    """One REST request from the bot; `at` is time.perf_counter() on arrival."""

    at: float
    method: str
    path: str
    body: Any = None
    files: Files = field(default_factory=dict)
    status: int = 200
    error: Json | None = None


@dataclass
class Interaction:
    """What the bot did about one user action. Messages are live: later edits show in them."""

    id: str
    type: int
    member: Json
    source: Json | None
    sent_at: float = field(default_factory=time.perf_counter)
    acked: asyncio.Event = field(default_factory=asyncio.Event)
    latency: float | None = None  # None: not acknowledged in time
    data: Json = field(default_factory=dict)  # the callback's data: a message, a modal or choices
    message: Json = field(default_factory=dict)  # @original
    followups: list[Json] = field(default_factory=list)


@dataclass(frozen=True)
class Notification:
    """What a pinged member's phone shows. Text in components is left out of it."""

    user: str
    text: str


class StandIn:
    """`async with StandIn() as d`: add roles and members, start the bot at `d.url`, `await d.ready()`."""

    def __init__(self) -> None:
        self._serial = itertools.count()
        self.sessions: list[tuple[list[int], Callable[..., Awaitable[None]]]] = []  # each connected shard
        self.pick_sessions = lambda sessions: sessions[-1:]  # of the guild's shard, those that get an interaction
        self.faults: list[tuple[str, str, int, int]] = []  # (method, path pattern, status, code), each used once
        self.retry_after = 0.2  # seconds, in a 429
        self.before_answering: Callable[[Call], object] = lambda call: None  # once the request has had its effect
        self._sockets: set[web.WebSocketResponse] = set()
        self.url, self.guild_id = "", self._id()
        self.channel: Json = {"id": self._id(), "type": 0, "name": "table", "position": 0, "guild_id": self.guild_id}
        self.roles: list[Json] = []
        self.members: list[Json] = []
        self.commands: dict[str, list[Json]] = {}  # "global" or a guild id -> the synced tree
        self.messages: dict[str, Json] = {}
        self.interactions: dict[str, Interaction] = {}  # the id doubles as the token
        self.cdn: Files = {}  # attachment id -> bytes
        self.emojis: list[Json] = []  # the application's; their pictures are in `cdn`
        self.calls: list[Call] = []
        self.events: list[tuple[float, Json]] = []  # gateway frames, both directions
        self.notifications: list[Notification] = []
        self.owner: Json | None = None  # a member
        self.endpoint_url: str | None = None  # the application's Interactions Endpoint URL
        self.has_bot_user = True  # False: the guild installed the commands alone
        self.denied = 0  # permissions that the bot lacks in the channel
        self.upload_seconds = self.edit_seconds = 0.0  # how long such a request takes to arrive
        self.remembers_nonces = True  # Discord does for a few minutes.
        self._by_nonce: dict[str, Json] = {}
        self._far_channels: set[str] = set()  # in other guilds, where only the bot posts
        self._first_forms: dict[tuple[str, str], Json] = {}  # by user and custom_id
        self.add_role("@everyone", 0x40_8015_CC40)["id"] = self.guild_id  # view, send, embed, attach, connect…
        self.me = self.add_member("bot")["user"]
        self.me["bot"] = True

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/", self._gateway), web.get("/cdn/{id}/{name}", self._download)])
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(ws.close() for ws in self._sockets))
        await self._runner.cleanup()

    # What a test calls. Something no real user could do raises ValueError or LookupError.

    def add_role(self, name: str, permissions: int = 0, *, mentionable: bool = False) -> Json:
        role = {"id": self._id(), "name": name, "permissions": str(permissions), "colors": {}}
        self.roles.append(role | {"mentionable": mentionable})
        return self.roles[-1]

    def add_member(self, name: str, *roles: Json) -> Json:
        bits = 0
        for role in (self.roles[0], *roles):
            bits |= int(role["permissions"])
        user = {"id": self._id(), "username": name, "discriminator": "0", "avatar": None}
        member = {"user": user, "roles": [r["id"] for r in roles], "joined_at": STAMP, "flags": 0}
        self.members.append({**member, "permissions": str(2**53 - 1 if bits & ADMIN else bits)})
        return self.members[-1]

    def add_emoji(self, name: str, image: bytes) -> Json:
        need(re.fullmatch(r"\w{2,32}", name, re.ASCII), "name: must be 2 to 32 letters, digits or underscores")
        need(all(each["name"] != name for each in self.emojis), "name: is already taken")
        need(0 < len(image) <= 256 * 2**10, "image: must be at most 256 KiB")
        need(len(self.emojis) < 2000, "Maximum number of emojis reached", 30008)
        self.emojis.append({"id": self._id(), "name": name, "roles": [], "animated": False, "available": True})
        self.cdn[self.emojis[-1]["id"]] = image
        return self.emojis[-1]

    def enter_thread(self, *, private: bool = False, locked: bool = False, archived: bool = False) -> None:
        """Play moves to a new thread, to which nobody has added the bot."""
        state = {"archived": archived, "locked": locked, "auto_archive_duration": 60, "archive_timestamp": STAMP}
        self.channel = {
            "id": self._id(), "type": PRIVATE_THREAD if private else PUBLIC_THREAD, "name": "aside",
            "guild_id": self.guild_id, "parent_id": self.channel["id"], "owner_id": self.members[-1]["user"]["id"],
            "message_count": 0, "member_count": 1, "thread_metadata": state,
        }  # fmt: skip

    def add_channel(self) -> str:
        """A channel of some other guild, which takes the bot's posts. Returns its id."""
        self._far_channels.add(key := self._id())
        return key

    def expire_tokens(self) -> None:
        """As if a quarter of an hour had passed."""
        for it in self.interactions.values():
            it.sent_at -= TOKEN_SECONDS

    def on_a_phone(self, shown: Interaction) -> Json:
        """The form that a phone shows: the first that it was sent under that custom_id."""
        return self._first_forms[shown.member["user"]["id"], shown.data["custom_id"]]

    def raw_ids(self, message: Json) -> set[str]:
        """Mentions that an app which has not met those users shows as numbers: any that did not ping."""
        return set(re.findall(r"<@(\d+)>", all_text(message))) - {user["id"] for user in message["mentions"]}

    async def until(self, condition: Callable[[], object], seconds: float = 5) -> None:
        """Wait for something that happens after the acknowledgement, such as an edit or a followup."""
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.002)

    async def ready(self, seconds: float = 20) -> None:
        await self.until(lambda: self.sessions and self.commands, seconds)

    async def slash(self, who: Json, path: str, values: Json | None = None, focus: str = "") -> Interaction:
        """Run a command, or autocomplete option `focus`. Values: scalar, member, role or (filename, bytes)."""
        values, (name, *rest) = values or {}, path.split()
        trees = [*self.commands.get("global", ()), *self.commands.get(self.guild_id, ())]
        spec = root = {c["name"]: c for c in trees if c["type"] == 1}[name]
        wanted, held = root.get("default_member_permissions"), int(who["permissions"])
        if wanted is not None and not held & ADMIN and (not int(wanted) or int(wanted) & ~held):
            raise ValueError(f"/{name} is hidden from this member")
        data = node = {k: root[k] for k in ("id", "name", "type", "guild_id") if k in root}
        for part in rest:
            spec = {o["name"]: o for o in spec["options"]}[part]
            node["options"] = [{"name": part, "type": spec["type"]}]
            node = node["options"][0]
        declared = {o["name"]: o for o in spec.get("options", ())}
        if not focus and any(o["type"] < 3 or (o.get("required") and k not in values) for k, o in declared.items()):
            raise ValueError(f"/{path} lacks a subcommand or a required option")
        node["options"] = [
            {"name": k, "type": declared[k]["type"]}
            | ({"value": str(v), "focused": True} if k == focus else {"value": self._value(declared[k], v, data)})
            for k, v in values.items()
        ]
        return await self._interact(4 if focus else 2, who, data)

    async def click(self, who: Json, message: Json, target: str, values: Sequence[str] = ()) -> Interaction:
        """Press a button, or pick `values` in a string select, found by custom_id or label."""
        if message["flags"] & EPHEMERAL and message["interaction_metadata"]["user"] != who["user"]:
            raise ValueError("this member cannot see that message")
        live = [c for c in walk(message["components"]) if "custom_id" in c and not c.get("disabled")]
        (c,) = (c for c in live if target in (c["custom_id"], c.get("label")))
        data = {"custom_id": c["custom_id"], "component_type": c["type"]}
        return await self._interact(3, who, data | ({} if c["type"] == 2 else {"values": list(values)}), message)

    async def submit(self, shown: Interaction, values: Json) -> Interaction:
        """Submit the modal that answered `shown`; `values` is keyed by custom_id or Label text."""

        def fill(c: Json, label: str = "") -> Json:
            if c["type"] in (1, 10):
                return {"type": c["type"], "components": [fill(x) for x in c.get("components", ())]}
            if c["type"] == 18:
                return {"type": 18, "component": fill(c["component"], c["label"])}
            key, empty = {4: ("value", ""), 21: ("value", None), 23: ("value", False)}.get(c["type"], ("values", []))
            value = values.get(c["custom_id"], values.get(label, c.get("value") or empty))
            return {"type": c["type"], "custom_id": c["custom_id"], key: value}

        data = {"custom_id": shown.data["custom_id"], "components": [fill(c) for c in shown.data["components"]]}
        return await self._interact(5, shown.member, data, shown.source)

    def has_guild(self, shard: list[int]) -> bool:
        return (int(self.guild_id) >> 22) % shard[1] == shard[0]

    async def drop_gateway(self) -> None:
        await asyncio.gather(*(ws.close(code=4000) for ws in self._sockets))

    @property
    def _app_permissions(self) -> int:
        return int(self.roles[0]["permissions"]) & ~self.denied

    def _need_access(self, *, posting: bool = False) -> None:
        """For a request through the channel. An interaction's token needs none."""
        can_see = self.has_bot_user and self._app_permissions & VIEW and self.channel["type"] != PRIVATE_THREAD
        need(can_see, "Missing Access", 50001, 403)
        need(self.channel["type"] != VOICE or self._app_permissions & CONNECT, "Missing Access", 50001, 403)
        self._need_open_thread()
        wanted = SEND_IN_THREADS if "thread_metadata" in self.channel else SEND
        need(not posting or self._app_permissions & wanted, "Missing Permissions", 50013, 403)

    def _need_channel(self, key: str) -> None:
        need(key == self.channel["id"] or key in self._far_channels, "Unknown Channel", 10003, 404)

    def _need_open_thread(self) -> None:
        state = self.channel.get("thread_metadata")
        need(not (state and state["locked"] and state["archived"]), "Thread is archived", 50083, 403)

    def _id(self) -> str:
        return str((int(time.time() * 1000) - 1420070400000) << 22 | next(self._serial) % 2**22)

    def _upload(self, name: str, content: bytes) -> Json:
        self.cdn[key := self._id()] = content
        url = f"{self.url}/cdn/{key}/{name}"
        return {"id": key, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def _value(self, option: Json, value: Any, data: Json) -> Any:
        if option["type"] in (6, 7, 8, 9, 11):
            obj = self._upload(*value) if option["type"] == 11 else value.get("user", value)
            kind = {7: "channels", 11: "attachments"}.get(option["type"], "users" if "username" in obj else "roles")
            data.setdefault("resolved", {}).setdefault(kind, {})[obj["id"]] = obj
            if kind == "users":
                data["resolved"].setdefault("members", {})[obj["id"]] = {k: value[k] for k in value if k != "user"}
            return obj["id"]
        value = {3: str, 4: int, 5: bool, 10: float}[option["type"]](value)
        size, unit = (len(value), "length") if isinstance(value, str) else (value, "value")
        in_range = option.get(f"min_{unit}", size) <= size <= option.get(f"max_{unit}", size)
        if not in_range or (option.get("choices") and value not in [c["value"] for c in option["choices"]]):
            raise ValueError(f"the client would refuse {option['name']}={value!r}")
        return value

    async def _interact(self, kind: int, who: Json, data: Json, source: Json | None = None) -> Interaction:
        if not self.sessions:
            raise ConnectionError("no bot is connected")
        it = Interaction(self._id(), kind, who, source)
        self.interactions[it.id] = it
        payload = {
            "id": it.id, "token": it.id, "type": kind, "version": 1, "application_id": self.me["id"], "data": data,
            "guild_id": self.guild_id, "channel_id": self.channel["id"], "channel": self.channel, "member": who,
            "locale": "en-US", "guild_locale": "en-US", "context": 0, "attachment_size_limit": FILE_BYTES,
            "app_permissions": str(self._app_permissions), "authorizing_integration_owners": {"0": self.guild_id},
        }  # fmt: skip
        for send in self.pick_sessions([send for shard, send in self.sessions if self.has_guild(shard)]):
            await send(0, payload | ({"message": source} if source else {}), "INTERACTION_CREATE")
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(ACK_SECONDS):
                await it.acked.wait()
        return it

    # What the bot calls.

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        ws, seq, stream = web.WebSocketResponse(), itertools.count(1), zlib.compressobj()
        await ws.prepare(request)
        self._sockets.add(ws)

        async def send(op: int, d: Any, event: str | None = None) -> None:
            text = json.dumps(frame := {"op": op, "d": d, "t": event, "s": next(seq) if event else None})
            self.events.append((time.perf_counter(), frame))
            if request.query.get("compress") == "zlib-stream":
                await ws.send_bytes(stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH))
            else:  # also when zstd was asked for: discord.py only decompresses binary frames
                await ws.send_str(text)

        try:
            await send(10, {"heartbeat_interval": 41250})
            async for raw in ws:
                self.events.append((time.perf_counter(), frame := raw.json()))
                if frame["op"] == 1:
                    await send(11, None)
                elif frame["op"] == 6:  # RESUME: make the bot identify afresh
                    await send(9, False)
                elif frame["op"] == 2:
                    shard = frame["d"].get("shard") or [0, 1]
                    is_member = self.has_bot_user and self.has_guild(shard)
                    await send(0, {
                        "v": 10, "user": self.me, "session_id": self._id(), "shard": shard,
                        "guilds": [{"id": self.guild_id, "unavailable": True}] * is_member,
                        "resume_gateway_url": "ws" + self.url[4:], "application": {"id": self.me["id"], "flags": 0},
                    }, "READY")  # fmt: skip
                    if is_member:
                        await send(0, {
                            "id": self.guild_id, "name": "Test guild", "unavailable": False, "roles": self.roles,
                            "channels": [self.channel], "members": [], "member_count": len(self.members),
                            "owner_id": self.owner and self.owner["user"]["id"],
                        }, "GUILD_CREATE")  # fmt: skip
                    self.sessions.append((shard, send))
        finally:
            self._sockets.discard(ws)
            self.sessions = [each for each in self.sessions if each[1] is not send]
        return ws

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.cdn[request.match_info["id"]])

    async def _rest(self, request: web.Request) -> web.Response:
        self.calls.append(call := Call(time.perf_counter(), request.method, request.match_info["path"]))
        if request.content_type == "multipart/form-data":
            form = await request.post()
            call.files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
            call.body = json.loads(str(form["payload_json"]))
        elif request.can_read_body:
            call.body = await request.json()
        delay = self.edit_seconds if call.method == "PATCH" else 0
        if delay := self.upload_seconds if call.files else delay:
            await asyncio.sleep(delay)
            call.at += delay
        try:
            for fault in self.faults:
                if fault[0] == call.method and re.search(fault[1], call.path):
                    self.faults.remove(fault)
                    raise ApiError(*fault[2:], "An injected fault")
            need(all(len(f) <= FILE_BYTES for f in call.files.values()), "Request entity too large", 40005, 413)
            need(not call.files or self._app_permissions & ATTACH, "Missing Permissions", 50013, 403)
            result = self._route(call, request.query.get("with_response") in ("1", "true"))
            call.status = 204 if result is None else 200
        except ApiError as error:
            call.status, code, why = error.args
            result = call.error = {"code": code, "message": why} | (
                {"retry_after": self.retry_after} if call.status == 429 else {}
            )
        self.before_answering(call)
        body = None if result is None else json.dumps(result).encode()  # no "; charset": discord.py wouldn't parse it
        return web.Response(
            status=call.status,
            body=body,
            content_type="application/json" if body else None,
            headers={"Via": "stand-in"},
        )

    def _route(self, call: Call, with_response: bool) -> Any:
        match call.method, *call.path.split("/"):
            case "GET", "users", "@me":
                return self.me
            case ("GET", "oauth2", "applications", "@me") | ("GET", "applications", "@me"):
                app = {"id": self.me["id"], "name": "bot", "description": "", "icon": None, "verify_key": ""}
                app["interactions_endpoint_url"] = self.endpoint_url
                return app | {"owner": self.me, "bot_public": False, "bot_require_code_grant": False}
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": "ws" + self.url[4:], "shards": 1, "session_start_limit": limit}
            case "GET", "applications", _, "emojis":
                return {"items": self.emojis}
            case "POST", "applications", _, "emojis":
                return self.add_emoji(call.body["name"], base64.b64decode(call.body["image"].partition(",")[2]))
            case (("GET" | "PUT"), "applications", _, *guild, "commands"):
                scope = guild[1] if guild else "global"
                if call.method == "PUT":
                    slash = [c for c in call.body if c.get("type", 1) == 1]
                    need(len(slash) <= 100, "Maximum number of application commands reached", 30032)
                    need(all(check_command(c) <= 8000 for c in slash), "Command exceeds maximum size (8000)")
                    base = {"type": 1, "description": "", "application_id": self.me["id"]}
                    base |= {"guild_id": scope} if guild else {}
                    ids = {c["name"]: c["id"] for c in self.commands.get(scope, ())}
                    self.commands[scope] = [base | c | {"id": ids.get(c["name"]) or self._id()} for c in call.body]
                return self.commands.get(scope, [])
            case "POST", "interactions", _, token, "callback":
                result = self._callback(token, call)
                return result if with_response else None
            case method, "webhooks", _, token, *rest:
                need(token in self.interactions, "Unknown Webhook", 10015, 404)
                need((it := self.interactions[token]).acked.is_set(), "Unknown Webhook", 10015, 404)
                need(call.at - it.sent_at <= TOKEN_SECONDS, "Invalid Webhook Token", 50027, 401)
                if method != "POST":
                    return self._existing(it.message.get("id", "") if rest[-1] == "@original" else rest[-1], call)
                if it.message.get("flags", 0) & LOADING:  # the first followup replaces "thinking..."
                    return self._write(it.message, call.body, call.files)
                it.followups.append(self._create(call.body, call.files, it))
                if it.message.get("flags", 0) & EPHEMERAL:  # which everyone else sees as a deleted message
                    it.followups[-1]["answers_a_private_message"] = True
                return it.followups[-1]
            case "POST", "channels", channel, "messages":
                self._need_channel(channel)
                self._need_access(posting=True)
                return self._post(channel, call)
            case "GET", "channels", channel:
                self._need_channel(channel)
                self._need_access()
                return self.channel | {"id": channel}
            case "GET", "channels", channel, "messages":
                self._need_access()
                own = (each for each in reversed(self.messages.values()) if each["channel_id"] == channel)
                public = [each for each in own if not each["flags"] & EPHEMERAL]
                return public[:100] if self._app_permissions & READ_HISTORY else []
            case _, "channels", _, "messages", key:
                self._need_access()
                need(not self.messages.get(key, {}).get("flags", 0) & EPHEMERAL, "Unknown Message", 10008, 404)
                return self._existing(key, call)
        raise ApiError(501, 0, f"the stand-in lacks {call.method} /{call.path}")

    def _post(self, channel: str, call: Call) -> Json:
        """Post in a channel, or return the message that already has this nonce."""
        nonce = call.body.get("nonce", "")
        need(len(nonce) <= 25, "nonce: must be at most 25 long")
        if not (self.remembers_nonces and call.body.get("enforce_nonce") and nonce in self._by_nonce):
            self._by_nonce[nonce] = self._create(call.body, call.files)
            self._by_nonce[nonce]["channel_id"] = channel
        return self._by_nonce[nonce]

    def _callback(self, token: str, call: Call) -> Json:
        need(token in self.interactions, "Unknown interaction", 10062, 404)
        it, kind, data = self.interactions[token], call.body["type"], call.body.get("data") or {}
        need(not it.acked.is_set(), "Interaction has already been acknowledged.", 40060)
        need(call.at - it.sent_at <= ACK_SECONDS, "Unknown interaction", 10062, 404)
        need(kind in CALLBACKS[it.type] and (it.source or kind not in (6, 7)), f"callback type {kind} not allowed")
        self._need_open_thread()
        if kind in (4, 5):
            it.message = self._create(data, call.files, it, LOADING if kind == 5 else 0)
        elif kind in (6, 7) and it.source:
            it.message = self._write(it.source, data, call.files) if kind == 7 else it.source
        elif kind == 8:
            check_choices(data)
        else:
            sized(data, custom_id=(1, 100), title=(1, 45), components=(1, 5))
            check_components(data["components"])
            self._first_forms.setdefault((it.member["user"]["id"], data["custom_id"]), data)
        it.data, it.latency = data, call.at - it.sent_at
        it.acked.set()
        flags = it.message.get("flags", 0)
        state = {"response_message_loading": bool(flags & LOADING)}
        state["response_message_ephemeral"] = bool(flags & EPHEMERAL)
        return {
            "interaction": {"id": it.id, "type": it.type, "response_message_id": it.message.get("id"), **state},
            "resource": {"type": kind} | ({"message": it.message} if kind in (4, 7) else {}),
        }

    def _create(self, body: Json, files: Files, it: Interaction | None = None, loading: int = 0) -> Json:
        message: Json = {
            "id": self._id(), "channel_id": self.channel["id"], "author": self.me, "type": 0, "timestamp": STAMP,
            "content": "", "embeds": [], "components": [], "attachments": [], "flags": 0,
        }  # fmt: skip
        if it:
            message["flags"] = (body.get("flags") or 0) & EPHEMERAL
            message["interaction_metadata"] = {"id": it.id, "type": it.type, "user": it.member["user"]}
        self.messages[message["id"]] = self._write(message, body, files, loading)
        if not message["flags"] & (EPHEMERAL | SILENT):
            self.notifications += [Notification(user["id"], message["content"]) for user in self._pinged(message)]
        return message

    def _pinged(self, message: Json) -> list[Json]:
        if not message["mention_roles"]:
            return message["mentions"]
        holders = [m["user"] for m in self.members if set(m["roles"]) & set(message["mention_roles"])]
        return holders + [user for user in message["mentions"] if user not in holders]

    def _mentions(self, message: Json, allowed: Json | None) -> Json:
        """Each write is parsed afresh. With no `allowed_mentions`, everything pings."""
        text = all_text(message)
        if "<@" not in text:
            return {"mentions": [], "mention_roles": []}

        def let_through(kind: str, mark: str) -> set[str]:
            found = set(re.findall(rf"<{mark}(\d+)>", text))
            is_open = allowed is None or kind in allowed.get("parse", ())
            return found if is_open else found & set(map(str, allowed.get(kind, ())))

        users, roles = let_through("users", "@"), let_through("roles", "@&")
        any_role = self._app_permissions & MENTION_EVERYONE
        return {
            "mentions": [m["user"] for m in self.members if m["user"]["id"] in users],
            "mention_roles": [r["id"] for r in self.roles if r["id"] in roles and (r["mentionable"] or any_role)],
        }

    def _existing(self, key: str, call: Call) -> Json | None:
        need(key in self.messages, "Unknown Message", 10008, 404)
        if call.method == "DELETE":
            self.messages.pop(key)["flags"] &= ~LOADING  # a later followup is then a message of its own
            return None
        return self._write(self.messages[key], call.body, call.files) if call.method == "PATCH" else self.messages[key]

    def _write(self, message: Json, body: Json, files: Files, loading: int = 0) -> Json:
        """Apply a create or an edit, all or nothing. Ephemeral never changes; V2 can't be turned off."""
        new = message | {k: body[k] or type(message[k])() for k in ("content", "embeds", "components") if k in body}
        new["flags"] = message["flags"] & (EPHEMERAL | V2) | (body.get("flags") or 0) & ~EPHEMERAL | loading
        kept = {str(a["id"]) for a in body.get("attachments", message["attachments"]) or ()}
        new["attachments"] = [a for a in message["attachments"] if a["id"] in kept]
        new["attachments"] += [self._upload(name, content) for name, content in files.items()]
        check_message(new)
        message.update(new | self._mentions(new, body.get("allowed_mentions")))
        return message
