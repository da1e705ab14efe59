"""Calls: messages that have no entry of their own and hold only for a time, such as the call to roll a full pool."""

from typing import Literal, NamedTuple


class Call(NamedTuple):
    """What a call is about. The key tells it from other calls on that topic."""

    topic: Literal["pool", "death", "erased"]  # the last is any card whose entry is gone
    key: int  # the pool's generation, the character who died, or the hour of the erasure


class PostedCall(NamedTuple):
    """A call, and the message that shows it."""

    call: Call
    channel_id: int
    message_id: int


def pool_call(generation: int) -> Call:
    """The call to roll this generation of the Tension Pool."""
    return Call("pool", generation)


def death_call(character: int) -> Call:
    """The call that is posted when this character dies."""
    return Call("death", character)
