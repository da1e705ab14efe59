"""The form behind Options, and the GM's menu of who to roll for."""

from bot.cards.kit.parts import Card, Field, Form, Menu, Option
from bot.cards.kit.replies import openly, private_with_notice
from bot.cards.kit.text import when
from bot.cards.rolls.roll import roll_card, rolled_receipt
from bot.ids.group_rolls import RollOnBoardFor, RollWithOptions
from engine import limits
from engine.actions.group_rolls.answering import Attempt, Options, WhoRolls
from engine.mechanics.rolls.roll_state import RollView
from engine.records.character import Character
from engine.rules.checks import dice_count, pool_for
from engine.rules.declaration import MAX_BLEED
from engine.rules.group_rolls.contests import largest
from engine.rules.sheets.memories import Pillar


def _characters(characters: list[Character]) -> list[Option]:
    return [Option(each.name, str(each.number)) for each in characters]


def options_form(attempt: Attempt, found: Options | None) -> Form:
    """A form holds five fields, so Bleed Dice and Desperation share one."""
    only = found.characters[0] if found and len(found.characters) == 1 else None
    reach = [
        Option(
            f"{count} Bleed" + when(desperate, " + Desperation (2 Mettle)"),
            f"{count},{int(desperate)}",
            chosen=not (count or desperate),
        )
        for desperate in (False, True)
        for count in range(MAX_BLEED + 1)
    ]
    sparks = [Option(pillar, pillar) for pillar in (only.sparks if only else Pillar)]
    fields = [
        Field("character", "Roll for", options=_characters(found.characters), required=True)
        if found and not only
        else None,
        _check_field(found, only),
        Field("reach", "Bleed Dice and Desperation", options=reach),
        Field("blaze", "Blaze", "Spark a Memory", options=sparks) if sparks else None,
        Field("mods", "Modifiers", placeholder="aim 2, specialization", max_length=limits.NOTE),
    ]
    command = RollWithOptions(attempt.board, attempt.turn, only.number if only else None)
    return Form(f"Roll for {only.name}" if only else "Roll", command, [each for each in fields if each])


def _check_field(found: Options | None, only: Character | None) -> Field | None:
    if found is None:
        return Field("check", "Check", "Only if the card lets you choose", max_length=limits.NAME)
    if len(found.checks) == 1:
        return None
    if only is None:
        return Field("check", "Check", placeholder="finesse", max_length=limits.NAME)
    best = largest(found.checks, only.sheet)
    checks = sorted(found.checks, key=lambda check: (check != best, -pool_for(check, only.sheet).size))
    options = [
        Option(f"{each.name} ({dice_count(pool_for(each, only.sheet).dice)})", each.name, chosen=each == best)
        for each in checks
    ]
    return Field("check", "Check", options=options, required=True)


def who_rolls(asking: WhoRolls) -> Card:
    menu = Menu(
        "Pick a character",
        RollOnBoardFor(asking.attempt.board, asking.attempt.turn),
        _characters(asking.candidates),
    )
    return Card(["Who are you rolling for?", menu])


def _attempt_card(result: RollView | WhoRolls) -> Card:
    return who_rolls(result) if isinstance(result, WhoRolls) else roll_card(result)


def _receipt(result: RollView | WhoRolls) -> Card:
    assert isinstance(result, RollView)
    return rolled_receipt(result)


attempted = openly(_attempt_card)
attempted_from_menu = private_with_notice(_receipt, _attempt_card)
