"""What a turn card offers to those who are not up: a held turn, a free attack and a free move."""

from bot.features.fights.ids import ActNow, HoldTurn, OpenMoves, TakeOpening
from bot.kit.parts import Button, Field, Form
from bot.kit.text import dotted, when
from engine import limits
from engine.actions.effects.ground import speeds
from engine.actions.fights.count_view import FightView
from engine.actions.fights.moving import FREE_MOVE

ROW = 5


def interruptions(fight: FightView) -> list[Button]:
    """One row of buttons. Commands reach any that do not fit."""
    openings = [
        Button(
            dotted(f"{each.label}: {fight.people[each.who].name}", when(each.mettle, f"{each.mettle} Mettle")),
            TakeOpening(each.who, each.target),
            "danger",
        )
        for each in fight.openings
    ]
    holds = [
        Button(f"Act now: {each.name}", ActNow(each.number, held_in), "success")
        for each in fight.order
        if (held_in := fight.state.fighters[each.number].held_in)
    ]
    free_moves = [
        Button(f"{FREE_MOVE}: {each.name}", OpenMoves(each.number, fight.state.fighters[each.number].tick))
        for each in fight.order[0 if fight.gm_is_up else 1 :]
        if fight.state.distance is not None and speeds.free_move(each)
    ]
    return [*holds, *openings, *free_moves][:ROW]


def hold_form(character: int, tick: int) -> Form:
    hint = "Everyone sees this. Press Act now when it happens."
    trigger = Field(
        "trigger", "What are you waiting for?", hint, placeholder="When he draws", max_length=limits.TRIGGER
    )
    return Form("Hold your turn", HoldTurn(character, tick), [trigger])
