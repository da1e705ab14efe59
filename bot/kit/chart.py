"""The odds chart, drawn to be read on a phone.

Pillow draws it, since matplotlib alone would take the process past its memory target.
"""

import io
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from engine.actions.rolls.previews import Comparison, Obstacles
from engine.rules.declaration import MAX_BLEED
from engine.rules.odds import Odds

SIZE, MARGIN, BAR, TEXT = 720, 24, 70, 32
GROUP = (SIZE - 2 * MARGIN) // (MAX_BLEED + 1)
BACKGROUND, INK, QUIET, PLAIN, DESPERATE = "#2b2d31", "#f2f3f5", "#b5bac1", "#6fb1e0", "#e8b931"


def odds_chart(comparison: Comparison, obstacles: Obstacles) -> bytes:
    """Draw the chances of success and Backlash for each choice of stakes, as a PNG.

    A roll that cannot be made has no bar.
    """
    possible = ((stakes, odds) for stakes, odds in comparison.items() if not obstacles.to(*stakes))
    return _drawn(tuple(possible))


@lru_cache(maxsize=64)
def _drawn(possible: tuple[tuple[tuple[int, bool], Odds], ...]) -> bytes:
    picture = Image.new("RGB", (SIZE, SIZE), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    pen.font = ImageFont.load_default(TEXT)
    for left, label, desperate in ((150, "Plain", False), (330, "Desperation", True)):
        bar(pen, left, 26, left + 40, 54, striped=desperate)
        pen.text((left + 52, 40), label, INK, anchor="lm")
    successes = {stakes: odds.success for stakes, odds in possible}
    risks = {stakes: odds.backlash for stakes, odds in possible}
    _draw_bars(pen, "Success, %", successes, 1, top=84, floor=380)
    _draw_bars(pen, "Any Backlash, %", risks, max([0.5, *risks.values()]), top=450, floor=665)
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()


def _draw_bars(
    pen: ImageDraw.ImageDraw, title: str, chances: dict[tuple[int, bool], float], full: float, *, top: int, floor: int
) -> None:
    """Draw one bar chart. `chances` is keyed by Bleed Dice and Desperation, and `full` is the tallest bar's."""
    pen.text((MARGIN, top), title, INK, stroke_width=0.6, stroke_fill=INK)
    tallest = floor - top - 2 * TEXT - MARGIN
    for bleed in range(MAX_BLEED + 1):
        middle = MARGIN + GROUP * bleed + GROUP // 2
        pen.text((middle, floor + 10), f"{bleed} Bleed", QUIET, anchor="mt")
        for left, desperate in ((middle - BAR - 2, False), (middle + 2, True)):
            chance = chances.get((bleed, desperate))
            if chance is None:
                pen.text((left + BAR // 2, floor - 8), "n/a", QUIET, anchor="ms")
                continue
            height = round(tallest * chance / full)
            bar(pen, left, floor - height, left + BAR, floor, striped=desperate)
            pen.text((left + BAR // 2, floor - height - 8), _whole(chance), INK, anchor="ms")


def bar(pen: ImageDraw.ImageDraw, left: int, top: int, right: int, bottom: int, *, striped: bool) -> None:
    """Draw one bar of a chart. Stripes tell the second series from the first without relying on colour."""
    pen.rectangle((left, top, right, bottom), DESPERATE if striped else PLAIN)
    for stripe in range(bottom - 9, top + 2, -12) if striped else ():
        pen.line((left, stripe, right, stripe), BACKGROUND, 3)


def _whole(chance: float) -> str:
    """Write a chance as a whole percentage, without rounding a possibility to 0 or a risk to 100."""
    if 0 < chance < 0.005:
        return "<1"
    return ">99" if 0.995 <= chance < 1 - 1e-12 else f"{100 * chance:.0f}"
