"""A call is a message that asks someone to act now: roll the pool, take a turn. It has no entry of its own."""

from typing import Literal, NamedTuple


class Call(NamedTuple):
    topic: Literal["pool", "turn", "erased"]  # the last is any card whose entry is gone
    key: str


class PostedCall(NamedTuple):
    call: Call
    channel_id: int
    message_id: int


def pool_call(generation: int) -> Call:
    return Call("pool", str(generation))


def turn_call(character: int, tick: int) -> Call:
    return Call("turn", f"{character}:{tick}")
