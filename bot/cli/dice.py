"""Dice at the command line, with no database."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

import click

from bot.features.rolls.cards.dice import dice_line, fine_print, sum_line, verdict
from bot.features.rolls.cards.odds import odds_lines
from bot.kit.faces import as_text
from bot.kit.text import dotted, lines
from engine.actions.rolls.declaring import RollInput, declare_with_no_sheet, read_for
from engine.errors import Refusal, quoted
from engine.rules.checks import dice_count
from engine.rules.consequences import consequences
from engine.rules.declaration import Declaration
from engine.rules.dice import fair_faces
from engine.rules.editions import EDITIONS, EditionName
from engine.rules.odds import odds
from engine.rules.resolve import resolve, throw
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from engine.rules.stakes import Stakes
from engine.text.numbers import parse_faces


def declared(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags that describe a roll, and hand it the declaration they make."""

    @click.argument("dice")
    @click.option("--tn", metavar="N", help="The target number, or a difficulty such as hard.  [default: 13]")
    @click.option("--mods", metavar="TEXT", help='Modifiers, such as "aim 2, hard cover".')
    @click.option("--bleed", metavar="N", type=int, default=0, help="Bleed Dice to add, 0 to 3.")
    @click.option("--desperation", is_flag=True, help="8s explode.")
    @click.option("--blaze", is_flag=True, help="Spark a Memory as a Blaze.")
    @click.option(
        "--edition", type=click.Choice(list(EDITIONS), case_sensitive=False), default="full", show_default=True
    )
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @wraps(command)
    def with_declaration(
        dice: str,
        tn: str | None,
        mods: str | None,
        bleed: int,
        desperation: bool,
        blaze: bool,
        edition: EditionName,
        **rest: Any,
    ) -> None:
        stakes = Stakes(bleed, desperation, Pillar.SCAR if blaze else None)  # With no sheet, any Pillar will do.
        if not re.match(r"\W*d?\d", dice, re.IGNORECASE):
            raise Refusal(f"{quoted(dice)} is not a number of dice. Give one such as 6 or 6d8.")
        intent = read_for(EDITIONS[edition], None, RollInput(check=dice, tn=tn, mods=mods, stakes=stakes))
        command(declare_with_no_sheet(EDITIONS[edition], intent).declaration, **rest)

    return with_declaration


@click.command()
@declared
@click.option("--faces", metavar="LIST", help='Judge real dice, such as "8+5,7,2,1": ordinary first, Bleed Dice last.')
def roll(declaration: Declaration, faces: str | None, as_json: bool) -> None:
    """Roll a number of dice once: 6, or a whole line such as "6d8+2 vs 11"."""
    terms = declaration.terms
    dice = throw(declaration, fair_faces) if faces is None else parse_faces(faces, terms)
    outcome = resolve(declaration, dice)
    if as_json:
        click.echo(
            json.dumps(
                {"dice": terms.dice, "tn": terms.tn, "faces": dice, **outcome._asdict(), "tension": outcome.tension}
            )
        )
        return
    effects = (
        "a Memory must burn" if track is Track.OWED else f"+{points} {track.capitalize()}"
        for track, points in consequences(outcome).items()
    )
    text = lines(
        verdict(outcome),
        as_text(dice_line(terms, dice)),
        sum_line(terms, outcome),
        fine_print(declaration, None),
        dotted(outcome.backlash and f"The {outcome.backlash.capitalize()}", *effects),
    )
    click.echo(text.replace("**", "").replace("~~", ""))


@click.command(name="odds")
@declared
def show_odds(declaration: Declaration, as_json: bool) -> None:
    """The exact odds of a roll."""
    exact, terms = odds(declaration), declaration.terms
    if as_json:
        click.echo(json.dumps({"dice": terms.dice, "tn": terms.tn, **asdict(exact)}))
    else:
        click.echo(lines(f"{dice_count(terms.dice)} vs TN {terms.tn}", *odds_lines(exact)).replace("**", ""))
