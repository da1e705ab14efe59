import io
import random
import struct

import pytest
from PIL import Image, ImageOps

from engine import limits
from engine.errors import Refusal
from engine.files.portraits import portrait_from
from engine.records.portrait import webp_of
from tests.support.pictures import BLUE, RED, is_about, painted, saved


def made_from(data):
    return webp_of(portrait_from(data))


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif"])
@pytest.mark.parametrize("size", [(1, 1), (900, 300), (3, 2000)])
def test_any_shape_becomes_a_square(kind, size):
    webp = made_from(painted(RED, size, kind))
    assert Image.open(io.BytesIO(webp)).size == (256, 256) and is_about(RED, webp)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (400, 400), RED), Image.Exif()
    photo.paste(BLUE, (0, 0, 200, 400))
    exif[0x0112], exif[0x010F] = 6, "Acme Cameras"
    webp = made_from(saved(photo, "jpeg", exif=exif))
    assert is_about(BLUE, webp, (200, 20)) and is_about(RED, webp, (20, 230)) and b"Acme" not in webp


def photo_with(*tags):
    """A JPEG that is blue at its top left. A tag is its number, its type, a count and four bytes."""
    photo = Image.new("RGB", (400, 400), RED)
    photo.paste(BLUE, (0, 0, 150, 100))
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return saved(photo, "jpeg", exif=b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("mistyped", [(0x011A, 2, 3, b"72"), (0x0131, 11, 1, b"abcd"), (0x0128, 2, 3, b"in")])
def test_a_mistyped_tag_does_not_spoil_a_turned_photo(orientation, mistyped):
    turned = (0x0112, 3, 1, bytes([orientation]))
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(photo_with(turned))))
    assert made_from(photo_with(turned, mistyped)) == made_from(saved(upright))


def test_transparent_and_deep_pictures_keep_their_looks():
    assert is_about((128, 132, 142), made_from(saved(Image.new("RGBA", (50, 50)))))
    assert is_about((64, 64, 64), made_from(saved(Image.new("I;16", (50, 50), 64 * 256))))


def test_even_noise_is_stored_small():
    noise = Image.frombytes("RGB", (256, 256), random.Random(1).randbytes(256 * 256 * 3))
    assert len(made_from(saved(noise))) <= limits.PORTRAIT_STORED_BYTES


@pytest.mark.parametrize("size", [(5001, 5000), (10_000, 10_000), (14_000, 14_000)])
def test_too_many_pixels_are_refused_from_the_header_alone(size):
    with pytest.raises(Refusal, match="25 million pixels"):
        portrait_from(saved(Image.new("1", size))[:100])


@pytest.mark.parametrize(
    "data",
    [b"", b"<svg/>", painted()[:200], painted(kind="jpeg")[:700], painted(kind="webp")[:60], painted(kind="tiff")],
    ids=range(6),
)
def test_what_is_no_picture_is_refused(data):
    with pytest.raises(Refusal, match="not a picture"):
        portrait_from(data)
