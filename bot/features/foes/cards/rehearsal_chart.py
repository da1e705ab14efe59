"""The chart for a rehearsal: how its fights ended, and how long they took."""

import io
import math
from collections import Counter

from PIL import Image, ImageDraw, ImageFont

from bot.kit.chart import BACKGROUND, INK, MARGIN, QUIET, SIZE, TEXT, bar
from bot.kit.text import percent
from engine.rehearsal.results import Ending, Rehearsal

ROW, LABELS, FIGURES = 54, 300, 120
FLOOR, TALLEST, MOST_COLUMNS, TICKS_A_STEP = 660, 170, 8, 5
WINS = CLEAN, COSTLY, DEADLY = "Win, nobody falls", "Win, some Downed", "Win, someone dies"
LOST, UNFINISHED = "The party falls", "Stalemate"


def rehearsal_chart(rehearsal: Rehearsal) -> bytes:
    """Draw a rehearsal's endings and lengths as a PNG."""
    picture = Image.new("RGB", (SIZE, SIZE), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    pen.font = ImageFont.load_default(TEXT)
    _endings(pen, rehearsal)
    _lengths(pen, rehearsal)
    png = io.BytesIO()
    picture.save(png, "png")
    return png.getvalue()


def _kind(ending: Ending) -> str:
    if not ending.won:
        return LOST if ending.lost else UNFINISHED
    if ending.died:
        return DEADLY
    return COSTLY if ending.downed else CLEAN


def _endings(pen: ImageDraw.ImageDraw, rehearsal: Rehearsal) -> None:
    pen.text((MARGIN, MARGIN), "How it ends", INK, stroke_width=0.6, stroke_fill=INK)
    kinds, left = Counter(map(_kind, rehearsal.endings)), MARGIN + LABELS
    for row, kind in enumerate([*WINS, LOST, *([UNFINISHED] if kinds[UNFINISHED] else [])]):
        middle, chance = 100 + ROW * row, kinds[kind] / kinds.total()
        right = left + round((SIZE - MARGIN - FIGURES - left) * chance)
        pen.text((MARGIN, middle), kind, QUIET, anchor="lm")
        bar(pen, left, middle - 18, right, middle + 18, striped=kind not in WINS)
        pen.text((right + 10, middle), percent(chance), INK, anchor="lm")


def _lengths(pen: ImageDraw.ImageDraw, rehearsal: Rehearsal) -> None:
    """Draw how many Ticks the fights took.

    The last column takes all the longest, which would otherwise squeeze the rest into one.
    """
    pen.text((MARGIN, 380), "Ticks it takes, % of fights", INK, stroke_width=0.6, stroke_fill=INK)
    step = TICKS_A_STEP * math.ceil((rehearsal.ticks.high + 1) / (TICKS_A_STEP * (MOST_COLUMNS - 1)))
    counts = Counter(min(each.ticks // step, MOST_COLUMNS - 1) for each in rehearsal.endings)
    width = (SIZE - 2 * MARGIN) // MOST_COLUMNS
    for column in range(MOST_COLUMNS):
        left, top = MARGIN + width * column, FLOOR - round(TALLEST * counts[column] / max(counts.values()))
        bar(pen, left + 2, top, left + width - 2, FLOOR, striped=False)
        pen.text((left, FLOOR + 12), f"{step * column}{'+' * (column == MOST_COLUMNS - 1)}", QUIET, anchor="mt")
        if share := 100 * counts[column] / counts.total():
            pen.text((left + width // 2, top - 8), f"{share:.0f}" if share >= 1 else "<1", INK, anchor="ms")
