"""The private list of a character's saved rolls, where they are named and removed."""

from collections.abc import Iterator
from textwrap import shorten

from bot.features.rolls.ids import NameRoll, RemoveSavedRoll, SaveRoll
from bot.kit.parts import Card, Field, Form, Menu, Option
from bot.kit.text import dotted, fitted, lines, plain, small, unbroken, when
from engine import limits
from engine.actions.rolls.declaring import RollInput
from engine.actions.rolls.saved_rolls import SavedRollsView
from engine.records.character import Character
from engine.records.saved_rolls import SavedRoll

SAVED = "★"  # begins a saved roll's label and value, in a menu that has last rolls too
_LONGEST_GIST = 90


def last_options(last: dict[int, RollInput]) -> Iterator[Option]:
    """Offer a character's last rolls, by their entries' numbers."""
    for number, each in last.items():
        about = dotted(when(each.secret, "Secret"), each.mods, each.note)
        yield Option(f"#{number} {each.check}, TN {each.tn}", str(number), about)


def saved_options(character: Character) -> Iterator[Option]:
    """Offer a character's saved rolls, in the order of their names."""
    for name, each in sorted(character.saved_rolls.items()):
        yield Option(f"{SAVED} {each.name}", SAVED + name, _gist(each))


def _gist(saved: SavedRoll) -> str:
    return dotted(when(saved.secret, "Secret"), f"{saved.check}, TN {saved.tn}", saved.mods, saved.note)


def saved_rolls_card(view: SavedRollsView) -> Card:
    who = view.character
    saved = [
        dotted(
            f"**{plain(each.name)}**",
            when(each.name in view.untypable, "in the panel only, since the name now means a check"),
            plain(shorten(_gist(each), _LONGEST_GIST, placeholder="…")).replace("TN ", unbroken("TN ")),
        )
        for _, each in sorted(who.saved_rolls.items())
    ]
    hint = "A saved roll follows the sheet, and pays for its Talents each time. To replace one, use its name again."
    return Card(
        [
            lines(f"### Saved rolls {len(saved)}/{limits.SAVED_ROLLS}", small(plain(who.name)), fitted(saved, 3400)),
            lines(plain(view.done), small(hint if view.last else "Make a roll first, and then name it here.")),
            Menu("Name a last roll…", NameRoll(who.number), list(last_options(view.last))) if view.last else None,
            Menu("Remove…", RemoveSavedRoll(who.number), list(saved_options(who))) if saved else None,
        ]
    )


def name_form(character: int, roll: int) -> Form:
    hint = "Words that mean nothing else in a roll"
    name = Field("name", "Its name", hint, placeholder="Sneak", max_length=limits.SAVED_ROLL_NAME, required=True)
    return Form(f"Save roll #{roll}", SaveRoll(character, roll), [name])
