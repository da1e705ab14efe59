"""The recap's chart: the Tension Pool after each change."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.kit.chart import BACKGROUND, DESPERATE, INK, MARGIN, PLAIN, QUIET, SIZE, TEXT
from engine.actions.overview.recap import Reading
from engine.rules.tension import POOL_SIZE

HEIGHT, TOP, FLOOR, RIGHT, MARK = 440, 100, 376, SIZE - MARGIN, 14
GRID = "#4e5058"


def tension_chart(readings: Sequence[Reading]) -> bytes:
    """Draw the pool as a PNG, with a step for each reading and a diamond where it ruptured."""
    picture = Image.new("RGB", (SIZE, HEIGHT), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    pen.font = ImageFont.load_default(TEXT)
    most = max(POOL_SIZE, *(each.tension for each in readings))
    left = MARGIN + pen.textlength(str(most)) + 16
    step = (RIGHT - left) / len(readings)

    def level(tension: int) -> float:
        return FLOOR - (FLOOR - TOP) * tension / most

    pen.text((MARGIN, 44), "Tension", INK, anchor="lm", stroke_width=0.6, stroke_fill=INK)
    labelled: list[float] = []
    for tension in (0, most, POOL_SIZE, POOL_SIZE // 2):
        if all(abs(level(tension) - each) >= TEXT for each in labelled):
            labelled.append(level(tension))
            pen.line((left, level(tension), RIGHT, level(tension)), GRID, 2)
            pen.text((left - 16, level(tension)), str(tension), QUIET, anchor="rm")
    pen.text((left, FLOOR + 44), "Start", QUIET, anchor="ls")
    pen.text((RIGHT, FLOOR + 44), "Now", QUIET, anchor="rs")
    corners = [(left + step * (n + end), level(each.tension)) for n, each in enumerate(readings) for end in (0, 1)]
    pen.line(corners, PLAIN, 6, joint="curve")
    ruptures = [corners[2 * n - 1] for n, each in enumerate(readings) if each.rupture]
    for x, y in ruptures:
        _diamond(pen, x, y)
    if ruptures:
        pen.text((RIGHT, 44), "Rupture", INK, anchor="rm")
        _diamond(pen, RIGHT - pen.textlength("Rupture") - 2 * MARK, 44)
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()


def _diamond(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    pen.polygon([(x, y - MARK), (x + MARK, y), (x, y + MARK), (x - MARK, y)], DESPERATE)
