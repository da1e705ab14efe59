"""Rolls to resist: a request that opens by itself, and follows the entry that demanded it.

Each roll on it holds what is at stake among its own rules, so `settle` makes the effect follow that roll's dice. When
the demand changes, as after its user's Push, each roll is judged again in the same command.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from frozendict import frozendict

from engine.actions.effects import rule_sources
from engine.actions.effects.ground import displacing
from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import Tally
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll, declare
from engine.actions.rolls.revising import revise
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights, turn_starts
from engine.actions.turns.deaths import is_gone
from engine.errors import Refusal
from engine.records.board import Board, Request
from engine.records.changes import PUT_OFF, REWIND, moved
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Resisting
from engine.records.revisions import Revision, RevisionKind
from engine.records.roll import Roll
from engine.records.roll_effects import OF_A_ROLL
from engine.rules.declaration import MIN_TN
from engine.rules.dice import Dice, roll_dice
from engine.rules.effects.demands import RESISTING, Demand
from engine.rules.group_rolls.contests import largest
from engine.rules.sheets.tracks import FALLEN, Health, Track
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import boards
from engine.table.table import Table

DEMANDED, CHANGED = "Roll to resist", "Resistance changed"  # the titles of its entries


@dataclass(frozen=True)
class Demanded:
    """News: an effect must be resisted, and its card is to be posted."""

    tally: Tally


@dataclass(frozen=True)
class RolledForThem:
    """News: a player's standing answer has rolled. They need the card to Push or Steel."""

    view: RollView


def follow_demands(table: Table) -> None:
    """At the end of an action, open or update a request for each roll to resist that it demanded, changed or ended.

    An action that plays several turns calls it after each, and each entry is followed once.
    """
    fresh = table.entries[table.followed :]
    table.demanded[:0] = [*_of_rolls(table, fresh), *_of_starts_taken_back(table, fresh)]
    while table.demanded:
        source, demand = table.demanded.pop(0)
        board = next((each for each, old in _requests_of(table, source) if old.key == demand.key), None)
        if board:
            _update(table, source, board, demand)
        else:
            _open(table, source, demand)
    table.followed = len(table.entries)


def _of_rolls(table: Table, entries: list[Entry]) -> Iterator[tuple[int, Demand]]:
    """Yield the demands of each roll that this action made or revised. One that has lapsed is of nobody."""
    numbers = (each.parent if each.kind == "revision" else each.number for each in entries)
    for entry in (table.rows.get(ENTRIES, number) for number in dict.fromkeys(numbers)):
        if entry and entry.kind == "roll" and (entry.roll.revision or entry.roll.may_be_resisted):
            now = {each.key: each for each in entry.roll.demands(entry.character)}
            before = (old for _, old in _requests_of(table, entry.number)) if _was_resistible(table, entry) else ()
            lapsed = {each.key: replace(each, who=()) for each in before if each.key.startswith(OF_A_ROLL)}
            yield from ((entry.number, each) for each in (lapsed | now).values())


def _was_resistible(table: Table, entry: Entry) -> bool:
    """Whether this action revised the roll from one that could have demanded something."""
    revisions = (each.detail for each in table.entries if each.kind == "revision" and each.parent == entry.number)
    return any(isinstance(each, Revision) and each.before.may_be_resisted for each in revisions)


def _of_starts_taken_back(table: Table, entries: list[Entry]) -> Iterator[tuple[int, Demand]]:
    """Yield, as demands of nobody, those of a turn's start that has been taken back and has not come again."""
    if any(change.cause in (REWIND, PUT_OFF) for entry in entries for change in entry.changes):
        for fight in fights.running(table):
            for number, fighter in fight.state.fighters.items():
                lapsed = ((key, event) for key, event in fighter.events.items() if not event.stands_in)
                yield from ((event.first_in, each) for key, event in lapsed for each in event.demands(number, key))


def _requests_of(table: Table, source: int) -> Iterator[tuple[Board, Demand]]:
    """Yield each standing request that this entry demanded, with its demand."""
    for child in history.children_of(table.rows, source):
        board = table.rows.get(BOARDS, child.number)
        if board and isinstance(board.state, Request) and board.state.demand:
            yield board, board.state.demand


def _must_roll(table: Table, demand: Demand) -> list[Character]:
    """List whom a demand can touch. The dead and the immune are left out, and anyone whom a card would give away."""

    def is_spared(who: Character) -> bool:
        fighter = fights.fighter_of(table, who)
        is_unseen = (who.npc and not who.revealed) or bool(fighter and fighter.hidden)
        return is_gone(who) or is_unseen or any(rule_sources.is_immune(table, who, each) for each in demand.tags)

    return [each for each in table.people(demand.who).values() if not is_spared(each)]


def _open(table: Table, source: int, demand: Demand) -> None:
    if who := tuple(each.number for each in _must_roll(table, demand)):
        state = Request(check=demand.checks[0], tn=demand.tn, modifiers=(), unskilled=False, who=who, demand=demand)
        number = boards.open_board(table, DEMANDED, state, parent=source).number
        rolled = _roll_for_those_not_asked(table, number)
        table.news.append(Demanded(tallies.tally(table, number)))
        _post(table, rolled)


def _post(table: Table, rolled: list[Entry]) -> None:
    for each in rolled:
        table.news.append(RolledForThem(roll_state.view(table, each)))


def _update(table: Table, source: int, board: Board, demand: Demand) -> None:
    """Make a request, and each roll on it, match a demand that has changed."""
    old = board.state
    assert isinstance(old, Request) and old.demand
    if not (demand.who or old.demand.who):
        return
    rolls = history.rolls_on(table.rows, board.number)
    have_rolled = (each.character for each in rolls if not _is_dead_whatever_they_rolled(table, each))
    able = {*have_rolled, *(each.number for each in _must_roll(table, demand))}
    who = tuple(each for each in demand.who if each in able)
    if (demand, who) == (old.demand, old.who):
        return
    tn = old.tn if demand.tn == old.demand.tn else demand.tn  # A GM's fix stands until the demand's own TN moves.
    with tallies.watching(table, board.number):
        table.ledger.set_board(board, demand=demand, tn=tn, who=who)
        table.log(CHANGED, board=board.number, parent=source)
        for entry in rolls:
            its_tn = tn if tn != old.tn else entry.roll.declaration.tn
            judged = _judged_again(table, entry, replace(demand, who=who), its_tn)
            if judged != entry.roll:
                revise(table, entry, table.person(entry.character), RevisionKind.FIX, replace(judged, offer=None))
        if board.open:
            _post(table, _roll_for_those_not_asked(table, board.number))


def _is_dead_whatever_they_rolled(table: Table, entry: Entry) -> bool:
    """Whether a roll to resist was made by someone who is dead now, and not of what followed from it."""
    who = table.person(entry.character)
    return who is not None and who.health is Health.DEAD and not moved(entry.roll.standing, Track.VITALITY)


def _judged_again(table: Table, entry: Entry, demand: Demand, tn: int) -> Roll:
    """Return a roll to resist as it stands against a changed demand. Its dice are kept, even while it is not needed."""
    roll = entry.roll
    assert roll.resisting
    if entry.character not in demand.who:
        return replace(roll, resisting=replace(roll.resisting, is_needed=False))
    others = (each for each in roll.declaration.modifiers if each.source != RESISTING)
    is_left_out = any(each.source == RESISTING for each in roll.left_out)
    declaration = replace(roll.declaration, tn=MIN_TN, modifiers=(*others, *(() if is_left_out else demand.modifiers)))
    at_stake = displacing.as_felt_by(table, table.person(entry.character), demand.at_stake)
    roll = replace(
        roll,
        declaration=declaration,
        fired=(*(each for each in roll.fired if each.how != "stake"), *at_stake),
        resisting=replace(roll.resisting, is_needed=True),
    )
    return _with_its_pool(table, roll.against(tn))


def _with_its_pool(table: Table, roll: Roll) -> Roll:
    """Give a roll as many dice as its pool now has, by throwing more or dropping the last. Bleed Dice stay."""
    terms = roll.declaration.terms
    had, has = len(roll.dice) - terms.bleed, terms.dice - terms.bleed
    if had == has:
        return roll
    fresh = roll_dice(table.roller, has - had, explode=terms.explode) if has > had else ()

    def resized(dice: Dice) -> Dice:
        return (*dice[: min(had, has)], *fresh, *dice[had:])

    pushed = {at + (has - had) * (at >= had): die for at, die in roll.pushed.items() if not has <= at < had}
    first = resized(roll.first_dice) if roll.first_dice else None
    return replace(roll, dice=resized(roll.dice), first_dice=first, pushed=frozendict(pushed))


def _roll_for_those_not_asked(table: Table, number: int) -> list[Entry]:
    """Roll for each NPC that a request waits on, and for each player who is Downed, is Away or has a standing answer.

    Returns the players' rolls.
    """
    now, rolled = tallies.tally(table, number), []
    assert isinstance(now.state, Request) and now.state.demand
    for who in (now.people[each] for each in now.waiting):
        if who.npc or who.stance != "ask me" or who.away or who.health in FALLEN:
            intent = ParsedRoll(largest(now.state.demand.checks, who.sheet), now.state.tn)
            entry = roll(table, who, intent, now.entry, now.state.demand) if _can_roll(table, who, intent) else None
            rolled += [entry] if entry and not who.npc else []
    return rolled


def _can_roll(table: Table, who: Character, intent: ParsedRoll) -> bool:
    """Whether the roll can be made as it stands. If not, it waits for someone to change it under Options."""
    try:
        declare(table, who, intent)
    except Refusal:
        return False
    return True


def roll(table: Table, who: Character, intent: ParsedRoll, request: Entry, demand: Demand) -> Entry:
    """Make and log a roll to resist. It is not the roller's turn, and it comes before the turn that has just begun."""
    return making.record(table, who, _resisted(table, who, intent, demand, request.parent), board=request.number)


def _resisted(table: Table, who: Character, intent: ParsedRoll, demand: Demand, source: int | None) -> Roll:
    """Put off the turn that has begun since the entry that demanded this roll, and throw its dice."""
    resisting = Resisting(None if demand.at_a_turns_start else source)
    if resisting.comes_after is not None:
        turn_starts.put_off(table, resisting.comes_after)
    at_stake = displacing.as_felt_by(table, who, demand.at_stake)
    intent = replace(intent, circumstances=demand.modifiers, tags=demand.given, at_stake=at_stake)
    made = making.pay_and_throw(table, who, intent, reacting=True)
    return replace(made, resisting=resisting, at_tick=made.at_tick if demand.since is None else demand.since)


def roll_with_no_cards(table: Table, source: Entry) -> None:
    """Roll at once for everyone against what an entry demands, as a rehearsal does, and in the order of real play."""
    if source.kind == "roll" and source.roll.may_be_resisted:
        table.demanded[:0] = [(source.number, each) for each in source.roll.demands(source.character)]
    done = set()
    while table.demanded:
        number, demand = table.demanded.pop(0)
        if (number, demand.key) not in done:  # A turn that starts afresh makes its demands again.
            done.add((number, demand.key))
            for who in _must_roll(table, demand):
                intent = ParsedRoll(largest(demand.checks, who.sheet), demand.tn)
                making.record(table, who, _resisted(table, who, intent, demand, number))
