"""A call is a message with no entry of its own that holds only for a time, as one to roll the full pool does."""

from typing import Literal, NamedTuple


class Call(NamedTuple):
    topic: Literal["pool", "death", "erased"]  # the last is any card whose entry is gone
    key: str


class PostedCall(NamedTuple):
    call: Call
    channel_id: int
    message_id: int


def pool_call(generation: int) -> Call:
    return Call("pool", str(generation))


def death_call(character: int) -> Call:
    return Call("death", str(character))
