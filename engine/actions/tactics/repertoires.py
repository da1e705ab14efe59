"""All that a sheet can do with a turn, which is worked out once and kept with its book."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from engine.actions.attacks import guns
from engine.actions.effects import talent_costs
from engine.actions.tactics import prospects, worth
from engine.actions.tactics.paper import Paper
from engine.actions.tactics.prospects import Prospect
from engine.content.book import Book, once_for_each_book, once_for_each_value
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.ranges import Band, bands_of
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Moment, Special
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent, Timing
from engine.rules.sheets.tracks import Track
from engine.table.table import Table

MOST_KEPT = 500  # sheets for each book, and prospects for each way to act
MOST_WEAPONS, MOST_WAYS = 5, 40  # that one sheet is weighed with, so that the longest sheet holds nobody up
_ANYONE = Sheet()

Aim = Literal["foes", "friends", "self"]


@dataclass(eq=False)
class Way:
    """One way to spend a turn: an attack with a weapon, or with no weapon the use of a Talent."""

    weapon: Weapon | None
    talent: Talent | None = None
    option: str = ""
    aim: Aim = "foes"
    must_be_drawn: bool = False
    counts_rounds: bool = False  # or jams, in a gritty fight
    bands: Sequence[Band | None] = (None,)  # that an attack reaches
    costs: dict[Track, int] = field(default_factory=dict)
    price: float = 0  # of those costs, in Vitality
    prospects: dict[tuple["Repertoire", Band | None, bool], Prospect | None] = field(default_factory=dict)


@dataclass(eq=False)
class Repertoire:
    """A sheet's ways to spend a turn."""

    sheet: Sheet
    npc: bool
    ways: list[Way] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # its Talents and abilities that the tactics never use
    grapples: bool = False  # with its attacks


@once_for_each_book
def _kept(book: Book) -> dict[Sheet, dict[object, Repertoire]]:
    return {}


@once_for_each_value  # Finding a sheet among its equals is slow, and each turn asks several times.
def _kept_for(book: Book, sheet: Sheet) -> dict[object, Repertoire]:
    kept = _kept(book)
    if len(kept) >= MOST_KEPT and sheet not in kept:
        kept.clear()
    return kept.setdefault(sheet, {})


def of(table: Table, character: Character) -> Repertoire:
    """Return the repertoire of a character's sheet."""
    kept, key = _kept_for(table.book, character.sheet), (character.npc, table.campaign.edition)
    if key not in kept:
        kept[key] = _worked_out(table, character.sheet, npc=character.npc)
    return kept[key]


def unused(table: Table, character: Character) -> list[str]:
    """Name those of a character's Talents and abilities that neither act by themselves nor are ever chosen."""
    return of(table, character).unused


def prospect(
    table: Table, way: Way, user: Repertoire, target: Repertoire, band: Band | None, *, blind: bool
) -> Prospect | None:
    """Return what a way to act is likely to do to a target, or None if it cannot be used on them at that range."""
    key = target, band, blind
    if key not in way.prospects:
        if len(way.prospects) >= MOST_KEPT:
            way.prospects.clear()
        paper = Paper(table, (user.sheet, user.npc), (target.sheet, target.npc), blind=blind)
        way.prospects[key] = _on_paper(paper, way, band)
    return way.prospects[key]


def _on_paper(paper: Paper, way: Way, band: Band | None) -> Prospect | None:
    with suppress(Refusal):
        if way.weapon:
            return prospects.of_an_attack(paper, way.weapon, way.talent, band)
        assert way.talent
        return prospects.of_a_use(paper, way.talent, way.option)
    return None


def _worked_out(table: Table, sheet: Sheet, *, npc: bool) -> Repertoire:
    paper = Paper(table, (sheet, npc), (_ANYONE, not npc), blind=False)
    weapons = guns.carried_weapons(paper.user)[:MOST_WEAPONS]
    fists = [] if npc or UNARMED in weapons else [UNARMED]
    talents = table.book.talents_of(sheet)
    ways = [Way(each) for each in weapons or fists]
    for talent in filter(_can_be_judged, talents):
        ways += _ways_with(paper, talent, [*weapons, *fists]) if len(ways) < MOST_WAYS else ()
    if all(each.aim != "foes" for each in ways):  # Plain fists are for want of anything else.
        ways.append(Way(UNARMED))
    for way in ways:
        if way.weapon:
            way.must_be_drawn, way.counts_rounds = guns.must_be_drawn(paper.user, way.weapon), is_a_gun(way.weapon)
            way.bands = [each for each in Band if _on_paper(paper, way, each)]
        way.costs = _costs(paper, way.talent) if way.talent else {}
        way.price = sum(worth.PRICES.get(track, 0) * amount for track, amount in way.costs.items())
    ways = [each for each in ways if Track.OWED not in each.costs]  # Nobody burns a Memory unasked.
    chosen = {each.talent.name for each in ways if each.talent}
    left_out = [each.name for each in talents if each.name not in chosen and not _acts_by_itself(each)]
    grapples = any(Special.GRAPPLES in rule.do.special for each in talents for rule in each.rules)
    return Repertoire(sheet, npc, ways, left_out, grapples)


def _acts_by_itself(talent: Talent) -> bool:
    has_a_rule = any(not each.when and each.on is not Moment.USE for each in talent.rules)
    return has_a_rule and (talent.applies_by_itself or talent.waits_for_an_event)


def _can_be_judged(talent: Talent) -> bool:
    """Whether a Talent is chosen on its user's turn, with nothing about it that only a person could judge."""
    needs_a_person = talent.picks_for_each or talent.spends or talent.also or any(each.when for each in talent.rules)
    is_for_a_turn = talent.timing is Timing.ACTION or (talent.timing is Timing.PASSIVE and talent.is_paid_with_a_roll)
    return is_for_a_turn and not (needs_a_person or talent.is_an_answer or talent.all_mettle)


def _ways_with(paper: Paper, talent: Talent, weapons: list[Weapon]) -> Iterator[Way]:
    """Yield each way in which a Talent could do its user some good in a fight."""
    if talent.is_a_shot or talent.is_an_attack or (talent.is_a_boost and not talent.takes_a_turn):
        yield from (way for each in weapons if _adds_something(paper, way := Way(each, talent)))
    elif talent.takes_a_turn:
        for option in dict.fromkeys(each.option for each in talent.rules if each.option) or [""]:
            way = Way(None, talent, option)
            found = _on_paper(paper, way, None)
            aim = _aim_of(found) if found else None
            # What seems a gift to its target, and leaves the rest to the GM, may well be a curse.
            is_doubtful = aim == "friends" and talent.left and any(each.recipient == "target" for each in talent.rules)
            if aim and not is_doubtful:
                way.aim = aim
                yield way


def _adds_something(paper: Paper, way: Way) -> bool:
    """Whether an attack with a Talent beats the plain one in some way, against armour and at some range."""
    assert way.weapon
    for band in (None, *bands_of(way.weapon)[:2]):
        found, plain = _on_paper(paper, way, band), _on_paper(paper, Way(way.weapon), band)
        if found and plain:
            return _harm(found) * found.targets / found.tempo > _harm(plain) * plain.targets / plain.tempo
    return False


def _harm(found: Prospect) -> float:
    return sum(each.worth * (1 if each.is_on_the_user else -1) for each in found.gains if each.kind != "ends")


def _aim_of(found: Prospect) -> Aim | None:
    """Say whom a Talent is best used on, or None if it does its user no good."""
    on_others = [each.worth for each in found.gains if not each.is_on_the_user]
    if on_others:
        return "foes" if sum(on_others) < 0 else "friends"
    return "self" if sum(each.worth for each in found.gains) > 0 else None


def _costs(paper: Paper, talent: Talent) -> dict[Track, int]:
    costs = {Track.METTLE: talent.mettle, Track.STRAIN: talent.strain}
    if talent.is_channeled:
        track, amount = talent_costs.rank_cost(paper, paper.user, talent.rank, resonant=False)
        costs[track] = costs.get(track, 0) + amount
    return {track: amount for track, amount in costs.items() if amount}
