"""A fight's line, as a picture and in words."""

from collections.abc import Sequence

from bot.kit.text import dotted, lines, number, small, unbroken, when
from engine.actions.fights.count_view import FightView
from engine.records.character import Character
from engine.rules.combat.distances import band_at

CELLS = 12  # A phone has room for these and a label.
SCALES = (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200)  # metres to a cell
ROAD, UP, PLAYER, FOE, HIDDEN, CROWD = "➖", "🟡", "🔵", "🔴", "⚪", "*️⃣"
MOST_COUNTED = 9
KEYCAP = "\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


def _up(fight: FightView) -> Character | None:
    """Whom distances are measured from: whoever is up, unless nobody is or this view does not hold them."""
    return fight.order[0] if fight.order and fight.state.begun and not fight.gm_is_up else None


def picture(fight: FightView) -> str:
    """Draw the street, with a lane for each side. It spans only those in the view, so the hidden cannot stretch it."""
    if fight.state.distance is None or not fight.order:
        return ""
    places = {each.number: fight.state.fighters[each.number].place for each in fight.order}
    first, last = min(places.values()), max(places.values())
    scale = next(each for each in SCALES if (last - first) // each < CELLS)

    def lane(label: str, *, foes: bool) -> str:
        cells: list[list[Character]] = [[] for _ in range(CELLS)]
        for each in fight.order:
            if each.is_a_foe == foes:
                cells[(places[each.number] - first) // scale].append(each)
        return when(any(cells), small(f"{''.join(_cell(fight, each) for each in cells)} {label}"))

    span = f"All at {number(first)} m" if first == last else f"{number(first)} to {number(last)} m"
    legend = dotted(span, when(first != last, f"{scale} m to a mark"))
    return lines(lane("party", foes=False), lane("foes", foes=True), small(legend))


def _cell(fight: FightView, there: Sequence[Character]) -> str:
    """Draw one stretch of a lane: whoever is up, or one fighter, or how many there are."""
    if not there:
        return ROAD
    if there[0] is _up(fight):
        return UP
    if len(there) > 1:
        return f"{len(there)}{KEYCAP}" if len(there) <= MOST_COUNTED else CROWD
    if fight.state.fighters[there[0].number].hidden:
        return HIDDEN
    return FOE if there[0].is_a_foe else PLAYER


def whereabouts(fight: FightView, character: Character, *, briefly: bool = False) -> str:
    """Write how far a fighter is from whoever is up, or with nobody to measure from, their place."""
    if fight.state.distance is None:
        return ""
    up, place = _up(fight), fight.state.fighters[character.number].place
    if up is None or up is character:
        return unbroken(f"at {number(place)} m")
    return offset_text(place - fight.state.fighters[up.number].place, briefly=briefly)


def offset_text(offset: int, *, briefly: bool = False) -> str:
    """Write a distance with its side of the picture and its range band: `→ 20 m, Near`."""
    arrow = when(offset, "→ " if offset > 0 else "← ")
    return unbroken(f"{arrow}{abs(offset)} m" + when(not briefly, f", {band_at(abs(offset))}"))
