"""The card for `/dice`."""

from bot.features.rolls.ids import Reveal
from bot.kit.faces import Look, picture, text_or_pictures
from bot.kit.parts import Button, Card, Tone
from bot.kit.text import dotted, footer, lines, mention, number, quote, when
from engine.rules.plain_dice import PlainRoll, Thrown
from engine.table.table import Report

LOOKS = {6: Look.D6, 8: Look.KEPT}  # by sides


def _joined(roll: PlainRoll, parts: list[str]) -> str:
    """Join one text for each handful with the roll's signs, and add its bonus."""
    signs = (" − " if each.subtracted else " + " for each in roll.thrown)
    bonus = when(roll.bonus, f" {'−' if roll.bonus < 0 else '+'} {abs(roll.bonus)}")
    return ("".join(sign + part for sign, part in zip(signs, parts, strict=True)) + bonus).removeprefix(" + ").strip()


def _faces(thrown: Thrown) -> str:
    text, look = f"[{', '.join(map(str, thrown.faces))}]", LOOKS.get(thrown.sides)
    if look is None:
        return text
    return text_or_pictures(text, " ".join(picture(look, face) for face in thrown.faces))


def formula(roll: PlainRoll) -> str:
    """Write what was rolled, as in `2d6 + 1`."""
    return _joined(roll, [f"{len(each.faces)}d{each.sides}" for each in roll.thrown])


def plain_dice_card(report: Report) -> Card:
    entry, roll = report.entry, report.entry.detail
    assert isinstance(roll, PlainRoll)
    total = number(roll.total)
    text = lines(
        f"### ↩️ Undone · ~~{total}~~" if entry.undone_by else f"### 🎲 {total}",
        dotted(mention(entry.actor_id), formula(roll)),
        quote(entry.note),
        _joined(roll, [_faces(each) for each in roll.thrown]),
        footer(entry, when(entry.undone_by, f"undone by #{entry.undone_by}")),
    )
    reveal = None if entry.audience == "all" else [Button("Reveal", Reveal(entry.number))]
    return Card([text, reveal], Tone.BAD if entry.undone_by else Tone.PLAIN, shows=entry.number)
