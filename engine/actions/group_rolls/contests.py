"""Start an opposed roll."""

from dataclasses import replace

from engine.actions.group_rolls import contest_view, hidden_rolls
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.rolls import declaring
from engine.actions.rolls.declaring import ParsedRoll, RollInput, declare
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.board import Contender, Contest
from engine.records.character import Character
from engine.records.roll import Side
from engine.rules.checks import Check
from engine.rules.group_rolls.contests import CONTEST_TN, DEFENDER, INITIATOR, PAIRINGS, is_a_pairing, largest
from engine.table import access, boards
from engine.table.permissions import OWNER, action
from engine.table.table import Table
from engine.text.checks import parse_check, parse_dice


@action(OWNER)
def start(
    table: Table,
    typed: RollInput,
    opponent: str,
    *,
    kind: str | None = None,
    against: str | None = None,
    even: bool = False,
) -> ContestView:
    """The initiator rolls at once, and so does a bare pool. A player answers from the card.

    An NPC rolls at once for a GM, or in one of the book's pairings. Otherwise a GM answers, or a player could
    learn any of its ranks by asking. In a secret contest both sides roll at once, and nothing follows until its Reveal.
    """
    if typed.secret:
        table.require_gm("make a contest secret")
    initiator = access.playable_if_any(table, typed.character)
    own, theirs = PAIRINGS[kind] if kind else ((), ())
    if not (typed.check or own):
        raise Refusal("Say what the contest is: pick a kind, or give the check that you roll.")
    line = typed.check or largest(own, initiator.sheet if initiator else None).name
    opening = declaring.read(table, replace(typed, check=line), CONTEST_TN)
    own, tn = (opening.check,) if typed.check else own, opening.tn
    defender, theirs = _defence(
        table, opponent, (parse_check(against),) if against else theirs or own, explicit=bool(against)
    )
    if defender and defender is initiator:
        raise Refusal(f"{defender.name} can't be both sides of a contest.")
    if initiator and defender and defender.npc:
        fights.require_within_reach(table, initiator, defender)
    defence = ParsedRoll(largest(theirs, defender.sheet if defender else None), tn)
    declare(table.edition, defender, defence)
    sides = (
        Contender(initiator.number if initiator else None, own),
        Contender(defender.number if defender else None, theirs),
    )
    state = Contest(sides=sides, tn=tn, even=even, edition=table.edition.name, hide="all" if typed.secret else None)
    title = kind.replace("-", " ").capitalize() if kind else "Contest"
    board = boards.open_board(
        table, title, state, note=opening.note, about=initiator, audience="gm" if typed.secret else "all"
    ).number
    hidden_rolls.make(table, initiator, opening, board, state.hide, Side(INITIATOR))
    npc_answers = table.is_gm or is_a_pairing(own, theirs) or (kind and not against)
    if defender is None or typed.secret or (defender.npc and npc_answers):
        hidden_rolls.make(table, defender, defence, board, state.hide, Side(DEFENDER))
    return contest_view.view(table, board)


def _defence(
    table: Table, opponent: str, checks: tuple[Check, ...], *, explicit: bool
) -> tuple[Character | None, tuple[Check, ...]]:
    if not access.by_name(access.known(table)).exact(opponent) and (dice := parse_dice(opponent)):
        if explicit:
            raise Refusal("A bare pool rolls just its dice. Leave out against, or name a character as the opponent.")
        return None, (Check(dice=dice),)
    defender = access.find(table, opponent)
    if checks[0].dice and not explicit:
        raise Refusal(f"Say what {defender.name} rolls, in against.")
    return defender, checks
