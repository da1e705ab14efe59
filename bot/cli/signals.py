"""Being told to stop: Ctrl-C, a supervisor's SIGTERM, or Ctrl-Break on Windows."""

import os
import signal
from asyncio import AbstractEventLoop
from collections.abc import Callable

STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def exit_when_told_to_stop() -> None:
    """Exit at once on a stop signal. This is for start-up, when nobody is owed an answer.

    A container's first process gets only the signals that it handles. An orderly exit would wait for a migration,
    whereas an unfinished one rolls back.
    """
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: os._exit(0))


def call_when_told_to_stop(loop: AbstractEventLoop, stop: Callable[[], None]) -> None:
    for number in STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
