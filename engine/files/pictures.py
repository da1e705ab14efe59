"""Turn an uploaded picture into a note's: uncropped, and large enough for a map's labels to be read."""

from PIL import Image

from engine import limits
from engine.errors import Refusal
from engine.files.portraits import as_webp, decoded, flattened, require_small_picture
from engine.files.subprocesses import in_a_subprocess

WHAT = "A note's picture"
# Each is a longest side and a quality. Quality goes first, since small print survives that better than shrinking.
TRIES = ((limits.PICTURE_SIDE, 85), (limits.PICTURE_SIDE, 60), (limits.PICTURE_SIDE, 35), (1536, 40), (1024, 35))


def read_picture(data: bytes) -> str:
    """Make a note's picture in a child process. It blocks."""
    require_small_picture(len(data), WHAT)
    return in_a_subprocess(picture_from, data)


def picture_from(data: bytes) -> str:
    """Make a WebP of a picture, as large and as fine as can be stored."""
    picture = decoded(data, limits.PICTURE_SIDE, WHAT)
    for side, quality in TRIES:
        picture.thumbnail((side, side), Image.Resampling.LANCZOS)
        if webp := as_webp(flattened(picture), quality, limits.PICTURE_STORED_BYTES):
            return webp
    raise Refusal("That picture is too grainy to keep. Try another.")
