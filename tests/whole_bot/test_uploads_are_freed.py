"""A file that has been sent leaves the process's memory at once."""

import gc
import weakref

from bot.answering import render
from bot.kit.parts import Card, Upload


def test_a_sent_file_is_freed_without_a_collection():
    (file,) = render.message(Card([Upload(filename="chronicle.html", data=b"<p>")]), 1)["files"]
    buffer = weakref.ref(file.fp)
    gc.disable()
    try:
        file.close()  # as discord.py does once it is sent
        del file
        assert buffer() is None
    finally:
        gc.enable()
