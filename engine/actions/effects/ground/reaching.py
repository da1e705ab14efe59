"""On a line: who is out of reach of a Talent, an item or a treatment, and who is caught along with its target."""

from collections.abc import Iterable, Sequence

from engine import limits
from engine.actions.effects.ground import catching
from engine.actions.turns import fights, street
from engine.errors import Refusal, listed
from engine.records.changes import COST
from engine.records.character import Character
from engine.rules.combat.ranges import Band
from engine.rules.effects.areas import Area, metres_of
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.table.table import Table

Reach = Band | int | None
CATCHING_FRIENDS = "Go ahead"  # the label that agrees to it


def metres_to(table: Table, user: Character, target: Character) -> int | None:
    """Return how far apart two characters are, or None if they are not on one line."""
    fight = street.line_of(table, user, target)
    return street.apart(fight, user, target) if fight else None


def is_in_reach(table: Table, user: Character, target: Character, reach: Reach) -> bool:
    """Whether a target is near enough, as anyone is where there is no line."""
    return reach is None or (metres_to(table, user, target) or 0) <= metres_of(reach)


def why_too_far(table: Table, user: Character, what: str, reach: Reach, target: Character) -> str | None:
    """Say that a target is out of reach, or return None if they are not."""
    if reach is None or is_in_reach(table, user, target, reach):
        return None
    return f"{target.name} is {metres_to(table, user, target)} m away, and {what} reaches {metres_of(reach)} m."


def require_in_reach(table: Table, user: Character, what: str, reach: Reach, targets: Iterable[Character]) -> None:
    """Refuse a player's target who is not in their fight, or is too far away. A GM is asked instead."""
    for each in targets:
        fights.require_within_reach(table, user, each)  # This comes first, so that no hidden fighter's place is told.
        if reason := why_too_far(table, user, what, reach, each):
            if not table.is_gm:
                raise Refusal(f"{reason} Move closer, or pick someone nearer.")
            table.confirm(reason, "Do it anyway")


def with_those_caught(
    table: Table,
    user: Character,
    what: str,
    area: Area,
    named: Sequence[Character],
    most: int,
    *,
    in_an_attack: bool = False,
) -> list[Character]:
    """Add to the named targets everyone else whom an area catches, up to `most`. With no line, nobody is added.

    Whoever names more than the area needs has picked for themselves. A player can then pick only among those in it,
    and cannot spare anyone from an area that catches everyone.
    """
    fight, has_picked = street.line_of(table, user, *named), len(named) > (area.is_aimed or in_an_attack)
    if fight is None or (area.is_aimed and not named) or (has_picked and table.is_gm):
        return list(named)
    target = named[0] if area.is_aimed else None
    if area.shape == "blast" or (in_an_attack and table.is_gm):  # An attack's range is its GM's to overrule.
        for each in named:
            fights.require_within_reach(table, user, each)
    else:
        require_in_reach(table, user, what, area.within, named)
    strays = (each for each in named[1:] if not catching.covers(fight, area, user, target, each))
    if target and (stray := next(strays, None)):
        raise Refusal(f"{what}, aimed at {target.name}, does not catch {stray.name}. Name just {target.name}.")
    if has_picked and area.catches != "everyone":
        return list(named)
    others = [each for each in catching.caught(fight, area, user, target) if not _is_among(each, named)]
    return [*named, *others[: max(most - len(named), 0)]]


def _is_among(character: Character, some: Iterable[Character]) -> bool:
    return any(each is character for each in some)


def friends_among(user: Character, area: Area, caught: Iterable[Character]) -> list[Character]:
    """List those of the user's own side whom an area catches though it is not meant for them."""
    return [each for each in caught if each.is_a_foe == user.is_a_foe] if area.catches == "everyone" else []


def confirm_friends(table: Table, user: Character, what: str, area: Area, unnamed: Iterable[Character]) -> None:
    """Ask before an area catches friends whom its user has not named."""
    if friends := friends_among(user, area, unnamed):
        table.confirm(f"{what} would also catch {listed((each.name for each in friends), 'and')}.", CATCHING_FRIENDS)


def mark_the_hidden(table: Table, user: Character, what: str, area: Area, target: Character | None) -> None:
    """Leave a note for the GM on each hidden fighter whom a harmful area has passed over.

    It is a condition, and so is kept from the table as every change to a hidden fighter is. It lasts until their turn.
    """
    fight = street.line_of(table, user, *filter(None, [target]))
    if fight is None or area.catches in ("allies", "side") or (area.is_aimed and target is None):
        return
    if any(each.hidden for each in fight.state.fighters.values()):
        note = Condition(
            f"Under #{table.ledger.entry_number} {what}"[: limits.NAME].strip(), ends=Until.TURN, source=what
        )
        with table.ledger.because(COST):
            for each in catching.caught(fight, area, user, target if area.is_aimed else None, hidden=True):
                if each is not target and len(each.conditions) < limits.ALL_CONDITIONS:
                    table.ledger.set_condition(each, note.name, note)
