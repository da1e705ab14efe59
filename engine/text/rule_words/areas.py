"""Say how far something reaches, and whom it catches."""

from collections.abc import Iterator

from engine.rules.combat.ranges import Band
from engine.rules.effects.areas import Area
from engine.rules.sheets.talents import Talent

_CAUGHT = {"everyone": "everyone", "foes": "foes", "allies": "allies", "side": "the user and allies"}


def of_span(span: Band | int) -> str:
    """Write a distance: `Near`, `10 m`."""
    return str(span) if isinstance(span, Band) else f"{span} m"


def of_area(area: Area) -> str:
    """Say whom an area catches: `allies within Near`, `everyone within 3 m of the target`."""
    who, far = _CAUGHT[area.catches], of_span(area.within)
    if area.step:
        far += f" and {area.step} m more a Step"
    if area.shape == "cone":
        return f"{who} in a cone toward the target, out to {far}"
    return f"{who} within {far}" + " of the target" * (area.shape == "blast")


def of_an_entry(talent: Talent) -> Iterator[str]:
    """Yield a sentence on how far an entry reaches, and one on whom it catches, if it says."""
    if talent.range is not None:
        yield f"It reaches {of_span(talent.range)}."
    if talent.area:
        yield f"It catches {of_area(talent.area)}."
