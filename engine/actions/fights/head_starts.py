"""A leader's head start, by which the first of their allies to join a fight begin on its first Tick."""

from engine.actions.effects import rule_sources
from engine.actions.effects.situations import Situation
from engine.actions.turns.fights import ActiveFight
from engine.content.book import Book, once_for_each_value
from engine.records.character import Character
from engine.rules.effects.firing import total
from engine.rules.effects.moments import Moment
from engine.rules.sheets.sheet import Sheet


@once_for_each_value
def _may_give_one(book: Book, sheet: Sheet) -> bool:
    return any(rule.do.head_start for each in book.talents_of(sheet) for rule in each.rules)


def _given_by(fight: ActiveFight, character: Character) -> int:
    if not (character.conditions or _may_give_one(fight.table.book, character.sheet)):
        return 0
    return total(rule_sources.at(Situation(fight.table, character), Moment.ALWAYS), "head_start")


def chosen(fight: ActiveFight, joiner: Character) -> list[Character]:
    """List those on a joining fighter's side who have a head start. Nobody has once the Count has begun."""
    if fight.state.begun:
        return []
    seen = (each for each in fight.in_sight.values() if not fight.fighter(each).part_of)
    side = {each.number: each for each in (*seen, joiner) if each.is_a_foe == joiner.is_a_foe}
    given = {number: _given_by(fight, each) for number, each in side.items()}
    return [side[number] for number in sorted(side) if given[number] <= 0][: max(sum(given.values()), 0)]


def give(fight: ActiveFight, joiner: Character) -> None:
    """Move to the first Tick each of those who have a head start, now that this fighter has joined."""
    for each in () if fight.fighter(joiner).hidden else chosen(fight, joiner):
        fight.change(each, tick=fight.state.clock, surprised=False)
