"""Pictures to upload, and a reading of those that a message shows."""

import io
import re

from PIL import Image

from bot.answering.dice_emojis import DRAWING
from engine.files.portraits import portrait_from
from tests.support.standin import walk

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(picture, kind="png", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def painted(colour=RED, size=(300, 400), kind="png"):
    return saved(Image.new("RGB", size, colour), kind)


def is_about(colour, data, at=(128, 128)):
    found = Image.open(io.BytesIO(data)).convert("RGB").getpixel(at)
    return all(abs(one - other) < 12 for one, other in zip(found, colour, strict=True))


def thumbnails(components):
    return [part for part in walk(components) if part["type"] == 11]


def with_faces_named(text):
    """`(k8)` for the emoji of a kept 8."""
    return re.sub(rf"<:(\w+)_{DRAWING}:\d+>", r"(\1)", text)


PORTRAITS = [portrait_from(painted(colour)) for colour in (RED, BLUE)]  # as stored
