"""Turn an uploaded picture into a portrait."""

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
_TOO_MANY_PIXELS = (
    f"A portrait can have {limits.PORTRAIT_PIXELS // 10**6} million pixels, and that one has more. Make it smaller."
)


def require_small_picture(size: int) -> None:
    """Refuse a picture file that is too large."""
    if size > limits.PORTRAIT_FILE_BYTES:
        raise Refusal(
            f"A portrait can be {limits.PORTRAIT_FILE_BYTES // MIB} MiB, and that file is {-(-size // MIB)} MiB."
        )


def read_portrait(data: bytes) -> str:
    """Make a portrait in a child process, since a small file can hold a hundred megabytes of pixels. It blocks."""
    require_small_picture(len(data))
    return in_a_subprocess(portrait_from, data)


def portrait_from(data: bytes) -> str:
    """Make a square WebP of a picture, at the best quality that is small enough to store."""
    try:
        square = _square(data)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):  # Pillow raises each of these for a damaged file.
        raise Refusal(_NO_PICTURE) from None
    for quality in QUALITIES:
        webp = io.BytesIO()
        square.save(webp, "webp", quality=quality)
        if webp.tell() <= limits.PORTRAIT_STORED_BYTES:
            return stored(webp.getvalue())
    raise Refusal("That picture is too grainy to keep as a portrait. Try another.")


def _square(data: bytes) -> Image.Image:
    """Crop and scale a picture's first frame to an upright square. No metadata is kept, such as a photo's place."""
    size = limits.PORTRAIT_SIDE, limits.PORTRAIT_SIDE
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        opened = Image.open(io.BytesIO(data), formats=FORMATS)
    if opened.width * opened.height > limits.PORTRAIT_PIXELS:
        raise Refusal(_TOO_MANY_PIXELS)
    opened.draft(None, size)
    # `ImageOps.exif_transpose` writes the other tags back, and fails on one that a camera gave the wrong type.
    turn = _UPRIGHT.get(opened.getexif().get(ExifTags.Base.Orientation, 1))
    upright = opened if turn is None else opened.transpose(turn)
    # Converting 16-bit grey would clip it to white.
    picture = upright.point(lambda level: level / 256) if upright.mode == "I;16" else upright
    fitted = ImageOps.fit(picture.convert("RGBA"), size, Image.Resampling.LANCZOS, centering=FOCUS)
    square = Image.new("RGB", size, BACKDROP)
    square.paste(fitted, mask=fitted)
    return square
