"""The dice's pictures, drawn to be read at 22 pixels on a dark or a light page.

A kept die is large and in brackets, any other is small and grey, and a discarded one is slashed. A Bleed Die is a drop.
Any edit to this file gives the emojis new names, and so uploads them afresh.
"""

import io
import math

from PIL import Image, ImageDraw, ImageFont

from bot.kit.faces import Look

SIZE, CANVAS = 128, 256  # drawn large and reduced, which smooths the edges
MIDDLE = CANVAS / 2
HOLLOW_SCALE = 0.88
IVORY, FACET, INK, WHITE = "#f6ecd4", "#d9c398", "#1e1a16", "#ffffff"
SLATE, ASH, BLOOD, ROSE, VEIL, GOLD, SLASH = "#565b65", "#a4a9b3", "#c4232b", "#f0666b", "#7d45d6", "#d49a1a", "#4f9be0"
BLEED_LOOKS = (Look.BLEED_KEPT, Look.BLEED_SPARE, Look.BLEED_DISCARDED)
PIPS = {  # places in a grid of nine
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}
Point = tuple[float, float]


def face_png(look: Look, value: int) -> bytes:
    canvas = Image.new("RGBA", (CANVAS, CANVAS))
    pen = ImageDraw.Draw(canvas)
    if look is Look.D6:
        _d6(pen, value)
    elif look is Look.OMEN:
        _omen(pen, value)
    elif look in (Look.KEPT, Look.BLEED_KEPT):
        _solid_d8(pen, value, bleed=look in BLEED_LOOKS)
        _brackets(pen)
    else:
        _hollow_d8(pen, value, bleed=look in BLEED_LOOKS, slashed=look in (Look.DISCARDED, Look.BLEED_DISCARDED))
    png = io.BytesIO()
    canvas.reduce(CANVAS // SIZE).save(png, "png")
    return png.getvalue()


def _solid_d8(pen: ImageDraw.ImageDraw, value: int, *, bleed: bool) -> None:
    if bleed:
        pen.polygon(_drop(1), BLOOD, ROSE, 8)
        _numeral(pen, value, WHITE, 168, drop=26)
        return
    corners = _hexagon(1)
    pen.polygon(corners, FACET)
    pen.polygon(corners[::2], IVORY)
    pen.polygon(corners, outline=INK, width=10)
    _numeral(pen, value, INK, 190)


def _hollow_d8(pen: ImageDraw.ImageDraw, value: int, *, bleed: bool, slashed: bool) -> None:
    pen.polygon((_drop if bleed else _hexagon)(HOLLOW_SCALE), SLATE, ROSE if bleed else ASH, 12)
    if slashed:  # behind the numeral, which must stay legible
        pen.line((14, CANVAS - 14, CANVAS - 14, 14), SLASH, 26)
    size, drop = (152, 24) if bleed else (172, 0)
    _numeral(pen, value, SLATE, size, drop=drop, weight=12)
    _numeral(pen, value, WHITE, size, drop=drop, weight=3)


def _brackets(pen: ImageDraw.ImageDraw) -> None:
    for x, across in ((8, 50), (CANVAS - 8, -50)):
        for y, down in ((8, 42), (CANVAS - 8, -42)):
            pen.line([(x + across, y), (x, y), (x, y + down)], GOLD, 16, joint="curve")


def _d6(pen: ImageDraw.ImageDraw, value: int) -> None:
    pen.rounded_rectangle((14, 14, CANVAS - 14, CANVAS - 14), 40, IVORY, INK, 10)
    for place in PIPS[value]:
        row, column = divmod(place, 3)
        pen.circle((MIDDLE + 60 * (column - 1), MIDDLE + 60 * (row - 1)), 24, INK)


def _omen(pen: ImageDraw.ImageDraw, value: int) -> None:
    pen.polygon([_towards(22.5 * point, 90 if point % 2 else MIDDLE) for point in range(16)], VEIL, "#b896f2", 6)
    _numeral(pen, value, WHITE, 170)


def _towards(degrees: float, distance: float) -> Point:
    """From the middle, clockwise from straight up."""
    return MIDDLE + distance * math.sin(math.radians(degrees)), MIDDLE - distance * math.cos(math.radians(degrees))


def _hexagon(scale: float) -> list[Point]:
    """A d8's outline, seen face on."""
    return [_towards(degrees, MIDDLE * scale) for degrees in range(0, 360, 60)]


def _drop(scale: float) -> list[Point]:
    radius = 98 * scale
    bowl = (_towards(degrees, radius) for degrees in range(50, 311, 10))
    return [_towards(0, MIDDLE * scale), *((x, y + MIDDLE * scale - radius) for x, y in bowl)]


def _numeral(pen: ImageDraw.ImageDraw, value: int, colour: str, size: int, *, drop: int = 0, weight: int = 6) -> None:
    font = ImageFont.load_default(size)
    left, top, right, bottom = pen.textbbox((0, 0), str(value), font)
    corner = MIDDLE - (left + right) / 2, MIDDLE + drop - (top + bottom) / 2
    pen.text(corner, str(value), colour, font, stroke_width=weight)
