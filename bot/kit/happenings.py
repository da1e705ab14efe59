"""Say what a Talent's or an item's rules did to each character, and what they leave to the GM."""

from collections.abc import Iterable

from bot.kit.sums import of_defences
from bot.kit.text import dotted, fitted, name_of, plain, small, when
from engine.records.character import People
from engine.rules.effects.fields import TRACK_FIELDS
from engine.rules.effects.firing import Fired
from engine.rules.effects.happenings import Happening, Occasion, immunities
from engine.text.rule_words import placings
from engine.text.rule_words.effects import of_a_track

_LOST = {"damage": "damage", "strain": "Strain", "erosion": "Erosion"}


def happening_lines(found: Iterable[Happening], people: People, bearer: int | None) -> str:
    """Write a line for each rule that moved a track, with its dice: `Knit Flesh: Mara heals 3 [2]`.

    The table is told this much of an NPC too. Conditions are told with the other changes.
    """
    told = []
    for each in found:
        moves = [
            (of_a_track(field, amount) if amount else f"takes no {_LOST[field]}")
            + when(each.faces.get(field), f" {list(each.faces.get(field, ()))}")
            for field, amount in each.amounts.items()
            if field in TRACK_FIELDS and (amount or field in each.unmet)
        ]
        moves += (
            [f"· {plain(each.fired.rule.option)}"]
            if each.fired.only and each.fired.rule.option and not each.fired.rule.face
            else []
        )
        if each.amounts.get("rating"):
            moves.append(
                f"takes {each.amounts['rating']} damage, less Armor"
                if each.past(0) or not each.met
                else "takes no damage"
            )
        moves += map(plain, placings.as_done(each.does, each.amounts))
        if moves:
            told.append(
                f"{plain(each.fired.source)}: {name_of(people.get(each.target or bearer or 0))} {', '.join(moves)}"
                + when(why := fitted(of_defences(each), 150, "; "), f" ({why})")
            )
    return fitted(told, 700)


def face_lines(fired: Iterable[Fired]) -> list[str]:
    """Write a line for each entry whose d6 picked these rules: `Reality Warp [4] · Hunger Pulse`."""
    picked = {each.source: each.rule for each in fired if each.rule.face}
    return [dotted(f"{plain(source)} [{rule.face}]", plain(rule.option)) for source, rule in picked.items()]


def immunity_lines(occasions: Iterable[tuple[Iterable[Fired], Occasion]], people: People) -> str:
    """Write a line for each target whom an immunity spared: `Caleb is immune to fear`."""
    found = (one for fired, occasion in occasions for one in immunities(fired, occasion))
    return fitted(
        dict.fromkeys(f"{name_of(people.get(each.character))} is immune to {plain(each.to)}" for each in found), 300
    )


def on_whom(numbers: Iterable[int | None], people: People) -> str:
    """Name some targets, with commas between."""
    return fitted((name_of(people.get(each)) for each in numbers if each), 400, ", ")


def left_line(left: str) -> str:
    """Say what the bot did not do, so that the card does not look final."""
    return when(left, small(f"Left to the GM: {plain(left)}."))
