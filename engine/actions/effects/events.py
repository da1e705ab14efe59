"""Set off the rules that wait for an event: becoming Wounded, going down, being about to die, or dropping a foe.

An event is read from how far a Vitality moved. What a rule does may bring about more of them, up to `MOST_LINKS` deep.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from frozendict import frozendict

from engine.actions.effects import defences, outcomes, rule_sources, talent_costs
from engine.actions.effects.situations import Situation
from engine.content.book import Book, once_for_each_value
from engine.errors import Refusal
from engine.records.changes import OF_THE_COUNT, Change, TrackChange, moved
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.effects.firing import Fired, fire
from engine.rules.effects.happenings import EffectDice, Occasion, happenings, with_dice
from engine.rules.effects.moments import CRISES, Moment
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent
from engine.rules.sheets.tracks import FALLEN, Health, Track, health
from engine.table.table import Table
from engine.table.take_back import take_back
from engine.text.rule_words import occasions
from engine.values import replace

MOST_LINKS = 3
_EVENT, _TAKEN_BACK = "event:", "taken back "
_MOMENTS = {Health.WOUNDED: Moment.WOUNDED, Health.DOWNED: Moment.DOWNED, Health.DEAD: Moment.DYING}
_WORST_LAST = (None, Health.WOUNDED, Health.DOWNED, Health.DEAD)

Moves = Mapping[int, tuple[int, int]]
"""Each character's Vitality, before and after."""


class _Due(NamedTuple):
    """The rules of one source that an event sets off."""

    bearer: Character
    other: Character | None
    fired: list[Fired]
    price: Talent | None  # the Talent to pay for, unless it applies by itself


def settle(table: Table, roller: Character | None, roll: Roll) -> Roll:
    """Make the events of a roll match what now stands of it, and return it with theirs among its standing changes.

    One that still holds is left alone, so that a Push repeats nothing.
    """
    ledger = table.ledger
    own = [each for each in roll.standing if each.cause not in OF_THE_COUNT and not each.cause.startswith(_EVENT)]
    table.hurt.clear()
    due = _due(table, _moves(own), roller)
    had = {each.cause for each in roll.standing if each.cause.startswith(_EVENT)}
    if not (due or had):
        return roll
    take_back(ledger, [each for each in roll.standing if each.cause in had - due.keys()])
    kept = [each for each in roll.standing if each.cause not in had - due.keys()]
    start = len(ledger.changes)
    thrown = _carry_out(table, due, had & due.keys(), roller, roll.effect_dice, roll.at_tick, named=True)
    return replace(roll, standing=(*kept, *ledger.changes[start:]), effect_dice=thrown)


def take_back_what_moved_vitality(table: Table, roll: Roll) -> None:
    """Take back those of a roll's events that moved a Vitality, before a revision moves it again.

    `settle` then sets them off afresh. An answer calls this sooner, to be paid for with what they had spent.
    """
    done = {each.cause for each in table.ledger.changes}
    events = (each for each in roll.standing if each.cause.startswith(_EVENT) and moved([each], Track.VITALITY))
    for cause in reversed(dict.fromkeys(each.cause for each in events if _TAKEN_BACK + each.cause not in done)):
        with table.ledger.because(_TAKEN_BACK + cause):
            take_back(table.ledger, [each for each in roll.standing if each.cause == cause])


def without_taken_back(changes: Sequence[Change]) -> list[Change]:
    """Drop the changes of the events that have been taken back, and those that took them back."""
    undone = {each.cause for each in changes if each.cause.startswith(_TAKEN_BACK)}
    if not undone:
        return list(changes)
    return [each for each in changes if undone.isdisjoint((each.cause, _TAKEN_BACK + each.cause))]


def follow_other_harm(table: Table) -> None:
    """Set off the events of harm that no roll dealt, such as bleeding. It is also a step of the upkeep."""
    if table.hurt:
        _carry_out(table, _due(table, _lately(table), None), set(), None, frozendict(), None, named=False)


def _lately(table: Table) -> Moves:
    """Return how those who were hurt since this was last asked have fared."""
    moves = {number: (table.hurt[number], each.vitality) for number, each in table.people(table.hurt).items()}
    table.hurt.clear()
    return moves


def _moves(changes: Iterable[Change]) -> Moves:
    """Add up these changes to Vitality, from where it stood at the first, so that later play makes no difference."""
    moves: dict[int, tuple[int, int]] = {}
    for each in changes:
        if isinstance(each, TrackChange) and each.track is Track.VITALITY and each.character:
            before, after = moves.get(each.character, (each.before, each.before))
            moves[each.character] = before, after + each.after - each.before
    return moves


def _due(table: Table, moves: Moves, dealer: Character | None) -> dict[str, _Due]:
    """Name what these moves set off. `dealer` is whose doing they are."""
    due: dict[str, _Due] = {}
    for number, who in table.people(moves).items():
        if who.sheet.horde:  # To kill a member is to drop a foe, and nothing of the Horde's own waits for that.
            if dealer and dealer.is_a_foe != who.is_a_foe and moves[number][1] < moves[number][0]:
                due |= _waiting_for(table, Moment.DROP, dealer, who)
            continue
        was, now = (health(each, who.sheet.vitality, who.sheet.dead_at) for each in moves[number])
        if now is None or _WORST_LAST.index(now) <= _WORST_LAST.index(was):
            continue
        due |= _waiting_for(table, _MOMENTS[now], who, dealer if dealer is not who else None)
        if dealer and dealer.is_a_foe != who.is_a_foe and now in FALLEN and was not in FALLEN:
            due |= _waiting_for(table, Moment.DROP, dealer, who)
    return due


def _waiting_for(
    table: Table, moment: Moment, bearer: Character, other: Character | None
) -> Iterator[tuple[str, _Due]]:
    """Yield each source of the bearer's that acts at this moment, by a name that is the same in every revision."""
    situation = Situation(table, bearer, other=other)
    priced = _priced(table.book, bearer.sheet)
    fired = rule_sources.at(situation, moment)
    fired += [
        rule for each in priced.values() for rule in fire(each, (moment,), situation.judge, situation.figure, "passive")
    ]
    for source in dict.fromkeys(each.source for each in fired):
        name = f"{_EVENT}{moment}:{bearer.number}:{other.number if other else 0}:{outcomes.checksum(source)}"
        rules = [each.but(whose=bearer.number) for each in fired if each.source == source]
        yield name, _Due(bearer, other, rules, priced.get(source))


@once_for_each_value
def _priced(book: Book, sheet: Sheet) -> dict[str, Talent]:
    """Return, by name, a sheet's Talents that wait for an event and must then be paid for."""
    return {
        each.name: each for each in book.talents_of(sheet) if each.waits_for_an_event and not each.applies_by_itself
    }


def _carry_out(
    table: Table,
    due: Mapping[str, _Due],
    done: set[str],
    dealer: Character | None,
    thrown: EffectDice,
    since: int | None,
    *,
    named: bool,
) -> EffectDice:
    """Apply what is due and not `done`, and then what that sets off. With `named`, each is its changes' cause."""
    for _ in range(MOST_LINKS):
        for name, each in due.items():
            if name not in done and not (each.price and talent_costs.why_unaffordable(each.bearer, each.price)):
                done.add(name)
                with table.ledger.set_off_by(each.fired[0].source, name if named else None):
                    thrown = _apply(table, each, thrown, since)
        due = _due(table, _lately(table), dealer)
    return thrown


def _apply(table: Table, due: _Due, thrown: EffectDice, since: int | None) -> EffectDice:
    """Apply one source's rules, and pay for it unless they changed nothing."""
    occasion = Occasion(moments=CRISES, targets=[due.other.number] if due.other else [])
    fired = defences.met(Situation(table, due.bearer), due.fired, occasion.targets)
    start, thrown = len(table.ledger.changes), with_dice(thrown, fired, occasion, table.roller)
    for effect in outcomes.points(table, due.bearer, happenings(fired, occasion, thrown), since).values():
        effect()
    if due.price and len(table.ledger.changes) > start and not talent_costs.why_unaffordable(due.bearer, due.price):
        talent_costs.pay(table, due.bearer, due.price)
    return thrown


def by_hand(table: Table, character: Character, talent: Talent) -> Talent:
    """Return a Talent that waits for an event as one to use now, for when the bot did not see that event.

    Refuses if the character's health shows that it has not come about.
    """
    moments, judge = (Moment.DROP, character.health and _MOMENTS[character.health]), Situation(table, character).judge
    due = [each for each in talent.rules if each.on in moments and each.holds(judge) is not False]
    uses = [each for each in talent.rules if each.on is Moment.USE]
    if not (due or uses):
        raise Refusal(f"{talent.name} acts by itself {occasions.moments_of(talent.rules)}, and that is not now.")
    return replace(talent, rules=tuple(uses or (each.but(on=Moment.USE, to=each.recipient) for each in due)))
