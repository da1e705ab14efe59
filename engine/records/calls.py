"""A call is a message that asks someone to act now, as to roll the pool. It has no entry of its own."""

from typing import Literal, NamedTuple


class Call(NamedTuple):
    topic: Literal["pool", "erased"]  # the last is any card whose entry is gone
    key: str


class PostedCall(NamedTuple):
    call: Call
    channel_id: int
    message_id: int


def pool_call(generation: int) -> Call:
    return Call("pool", str(generation))
