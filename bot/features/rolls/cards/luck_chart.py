"""The chart for `/stats`: what happened, beside what the odds expected."""

import io
from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFont

from bot.kit.chart import BACKGROUND, INK, MARGIN, QUIET, SIZE, TEXT, bar
from engine.actions.rolls.stats import Luck

HEIGHT, TOP, FLOOR, BAR = 480, 130, 420, 76


def luck_chart(luck: Mapping[str, Luck]) -> bytes:
    """Draw a PNG with a pair of bars for each label: what was rolled, and what was expected."""
    picture = Image.new("RGB", (SIZE, HEIGHT), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    pen.font = ImageFont.load_default(TEXT)
    for left, label, striped in ((160, "Rolled", False), (360, "Expected", True)):
        bar(pen, left, 26, left + 40, 54, striped=striped)
        pen.text((left + 52, 40), label, INK, anchor="lm")
    most = max(1, *(max(each) for each in luck.values()))
    group = (SIZE - 2 * MARGIN) // len(luck)
    for position, (label, each) in enumerate(luck.items()):
        middle = MARGIN + group * position + group // 2
        pen.text((middle, FLOOR + 36), label, QUIET, anchor="ms")
        for left, count, figure, striped in (
            (middle - BAR - 2, each.happened, str(each.happened), False),
            (middle + 2, each.expected, _rounded(each.expected), True),
        ):
            top = FLOOR - round((FLOOR - TOP) * count / most)
            bar(pen, left, top, left + BAR, FLOOR, striped=striped)
            pen.text((left + BAR // 2, top - 8), figure, INK, anchor="ms")
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()


def _rounded(expected: float) -> str:
    """Write an expected count so that it is no wider than its bar."""
    return f"{expected:.1f}" if expected < 99.95 else f"{expected:.0f}"
