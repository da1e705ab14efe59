"""The GM is offered a morale check, and rolls it, lets it pass, or calls for another."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.actions.effects import targeting
from engine.actions.fights import morale
from engine.actions.fights.morale import Due
from engine.actions.rolls import roll_state
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.board import Fight
from engine.records.changes import BoardChange
from engine.records.character import Character
from engine.records.entry import Audience
from engine.rules.combat.morale import LOSING
from engine.table.permissions import GM, action, query
from engine.table.table import Report, Table
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn

_CHECK = "check morale"


@dataclass(frozen=True)
class MoraleOffer:
    """How the foes' morale stands, for the GM alone."""

    fight: int
    times_settled: int
    due: Due | None
    who: Sequence[Character]  # would check
    has_one_fled: bool
    audience: Audience = "gm"


def _offer_in(fight: ActiveFight) -> MoraleOffer:
    who, has_one_fled = _those_who_check(fight), morale.has_one_fled(fight)
    return MoraleOffer(fight.board.number, morale.times_settled(fight), morale.due(fight), who, has_one_fled)


def _those_who_check(fight: ActiveFight) -> list[Character]:
    if found := [each for each in morale.side(fight) if morale.checks(fight.table, each)]:
        return found
    raise Refusal("No foe in sight checks morale: the fallen, the fled, the fearless and the Veil-Born do not.")


@query(GM, _CHECK)
def offer(table: Table, number: int | None = None) -> MoraleOffer:
    """Look at whether a check is due in this channel's fight, or the one with that number."""
    return _offer_in(fights.require_fight(table, number))


@action(GM, _CHECK)
def check(
    table: Table,
    tn: str | None = None,
    mods: str | None = None,
    who: str | None = None,
    *,
    number: int | None = None,
    times_settled: int | None = None,
) -> RollView:
    """Roll morale for the foes, which settles any check that is due, or for just those who are named."""
    fight = _as_offered(table, number, times_settled)
    owed, named = morale.due(fight), targeting.named(table, who)
    for each in named:
        if each.number not in fight.in_sight:
            raise Refusal(f"{each.name} is not in sight in this fight, so has no morale to check.")
        if not morale.checks(table, each):
            raise Refusal(f"{each.name} checks no morale: that is for NPCs who are fighting, and can lose heart.")
    entry = morale.roll(
        fight,
        named or _those_who_check(fight),
        parse_tn(tn, owed.tn if owed else LOSING),
        parse_mods(mods, table.edition, table.book),
        settling=owed.triggers if owed and not named else (),
    )
    return roll_state.view(table, entry)


@action(GM, _CHECK)
def let_pass(table: Table, number: int, times_settled: int) -> Report:
    """Do without the check that is due. What set it off will not do so again."""
    fight = _as_offered(table, number, times_settled)
    if (owed := morale.due(fight)) is None:
        raise Refusal("No morale check is due any more.")
    morale.settle_triggers(fight, owed.triggers)
    return table.report(table.log("Morale check passed up", audience="gm"))


def _as_offered(table: Table, number: int | None, times_settled: int | None) -> ActiveFight:
    """Return a fight, or refuse if its morale has been settled since the pressed card was drawn."""
    fight = fights.require_fight(table, number)
    if times_settled not in (None, morale.times_settled(fight)):
        raise Refusal("That morale check has been settled since. /count morale shows how it stands now.")
    return fight


def note_what_to_offer(table: Table) -> None:
    """Upkeep: when a GM acts in a fight whose foes owe a check, note that it has now been offered.

    Only a GM's own interaction can be answered in private, so an offer waits for the next of those.
    """
    if not (table.is_gm and table.ledger.changes) or table.undone or table.redone:
        return
    for fight in fights.running(table) if table.redraw else ():
        # Any change to a fighter has marked the fight's card. Foes that play themselves roll it unasked.
        owed = morale.due(fight) if fight.board.number in table.redraw and not fight.state.foes_play else None
        if fresh := [each for each in (owed.triggers if owed else ()) if each not in fight.state.morale]:
            with table.ledger.secretly():
                fight.set(morale=fight.state.morale | dict.fromkeys(fresh, False))


def offers(table: Table) -> list[MoraleOffer]:
    """At the end of a GM's action, list the checks that it noted, and that are still due."""
    noted = {
        change.board
        for entry in (table.entries if table.is_gm else ())
        for change in (entry.changes if entry.kind != "undo" else ())
        if isinstance(change, BoardChange) and isinstance(change.before, Fight) and isinstance(change.after, Fight)
        if any(not is_settled and name not in change.before.morale for name, is_settled in change.after.morale.items())
    }
    running = fights.running(table) if noted else ()
    return [_offer_in(each) for each in running if each.board.number in noted and morale.due(each)]
