"""Turn an uploaded picture into a portrait. A note's picture shares its checks and its steps."""

import io
import warnings

from PIL import ExifTags, Image, ImageOps

from engine import limits
from engine.errors import Refusal
from engine.files.sizes import MIB
from engine.files.subprocesses import in_a_subprocess
from engine.records.portrait import stored

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
QUALITIES = (85, 70, 50, 30, 10, 0)
BACKDROP = "#80848e"  # It fills in what is transparent. Black and white lines both show on it.
FOCUS = (0.5, 0.2)  # The crop leans to the top, where a tall picture has its face.
_UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_NO_PICTURE = "That file is not a picture that I can read. Use a PNG, JPEG, WebP or GIF."
WHAT = "A portrait"


def require_small_picture(size: int, what: str = WHAT) -> None:
    """Refuse a picture file that is too large. `what` names it in the refusal."""
    if size > limits.PORTRAIT_FILE_BYTES:
        raise Refusal(f"{what} can be {limits.PORTRAIT_FILE_BYTES // MIB} MiB, and that file is {-(-size // MIB)} MiB.")


def read_portrait(data: bytes) -> str:
    """Make a portrait in a child process, since a small file can hold a hundred megabytes of pixels. It blocks."""
    require_small_picture(len(data))
    return in_a_subprocess(portrait_from, data)


def portrait_from(data: bytes) -> str:
    """Make a square WebP of a picture, at the best quality that is small enough to store."""
    side = limits.PORTRAIT_SIDE
    picture = decoded(data, side, WHAT)
    square = flattened(ImageOps.fit(picture, (side, side), Image.Resampling.LANCZOS, centering=FOCUS))
    for quality in QUALITIES:
        if webp := as_webp(square, quality, limits.PORTRAIT_STORED_BYTES):
            return webp
    raise Refusal("That picture is too grainy to keep as a portrait. Try another.")


def decoded(data: bytes, side: int, what: str) -> Image.Image:
    """Read a picture's first frame, upright, for use at no more than `side` pixels. Refuses a file that is none."""
    try:
        return _upright(data, side)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        most = limits.PORTRAIT_PIXELS // 10**6
        raise Refusal(f"{what} can have {most} million pixels, and that one has more. Make it smaller.") from None
    except (OSError, ValueError, SyntaxError, EOFError):  # Pillow raises each of these for a damaged file.
        raise Refusal(_NO_PICTURE) from None


def _upright(data: bytes, side: int) -> Image.Image:
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        opened = Image.open(io.BytesIO(data), formats=FORMATS)
    if opened.width * opened.height > limits.PORTRAIT_PIXELS:
        raise Image.DecompressionBombError
    opened.draft(None, (side, side))
    # `ImageOps.exif_transpose` writes the other tags back, and fails on one that a camera gave the wrong type.
    turn = _UPRIGHT.get(opened.getexif().get(ExifTags.Base.Orientation, 1))
    upright = opened if turn is None else opened.transpose(turn)
    # Converting 16-bit grey would clip it to white.
    return (upright.point(lambda level: level / 256) if upright.mode == "I;16" else upright).convert("RGBA")


def flattened(picture: Image.Image) -> Image.Image:
    """Put a picture on the backdrop. No metadata is kept, such as a photo's place."""
    flat = Image.new("RGB", picture.size, BACKDROP)
    flat.paste(picture, mask=picture)
    return flat


def as_webp(picture: Image.Image, quality: int, most_bytes: int) -> str | None:
    """Encode a picture as it is stored. Returns None if it is too large at that quality."""
    webp = io.BytesIO()
    picture.save(webp, "webp", quality=quality)
    return stored(webp.getvalue()) if webp.tell() <= most_bytes else None
