"""The odds chart, drawn to be read on a phone."""

import io

from engine.actions.weighing import Comparison

_BACKGROUND, _INK, _QUIET = "#2b2d31", "#f2f3f5", "#b5bac1"
_SERIES = ((False, "Plain", "#6fb1e0", None), (True, "Desperation", "#e8b931", "///"))


def odds_chart(comparison: Comparison) -> bytes:
    """A PNG. Call it off the event loop, and from one thread only."""
    # Imported here: it is large, and most processes never draw.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.2, 4.2), dpi=170, facecolor=_BACKGROUND)
    figure.subplots_adjust(left=0.02, right=0.98, top=0.84, bottom=0.08, hspace=0.55)
    panels = figure.subplots(2, height_ratios=(3, 2))
    bleeds = sorted({bleed for bleed, _ in comparison})
    for axes, title, measure in zip(panels, ("Success", "Any Backlash"), ("success", "backlash"), strict=True):
        tallest = max(getattr(odds, measure) for odds in comparison.values())
        for desperation, label, colour, hatch in _SERIES:
            chances = [getattr(comparison[bleed, desperation], measure) for bleed in bleeds]
            places = [bleed + (0.22 if desperation else -0.22) for bleed in bleeds]
            bars = axes.bar(places, chances, 0.42, label=label, color=colour, hatch=hatch, edgecolor=_BACKGROUND)
            axes.bar_label(bars, [_whole(chance) for chance in chances], color=_INK, fontsize=12, padding=2)
        axes.set_title(f"{title}, %", loc="left", color=_INK, fontsize=14, fontweight="bold")
        axes.set_xticks(bleeds, [f"{bleed} Bleed" for bleed in bleeds], color=_QUIET, fontsize=12)
        axes.set(ylim=(0, 1.2 if measure == "success" else max(tallest, 0.1) * 1.35), yticks=[], frame_on=False)
        axes.tick_params(length=0)
    figure.legend(
        *panels[0].get_legend_handles_labels(),
        loc="upper center",
        ncols=2,
        frameon=False,
        labelcolor=_INK,
        fontsize=12,
    )
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    figure.clear()
    return picture.getvalue()


def _whole(chance: float) -> str:
    """Never rounds a possibility to 0, or a risk to 100."""
    return "<1" if 0 < chance < 0.005 else ">99" if 0.995 <= chance < 1 - 1e-12 else f"{100 * chance:.0f}"
