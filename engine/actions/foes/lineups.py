"""Match the names in a saved encounter to today's NPCs and the bestiary's foes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.actions.fights import patterns
from engine.content.book import Book, foes_by_any_name, once_for_each_book
from engine.content.foes import POINTS_WITH_NO_TIER, Foe
from engine.errors import Refusal
from engine.records.board import Encounter, Squad
from engine.records.character import Character
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.tracks import Health
from engine.table import access
from engine.table.table import Table
from engine.text.foes import sheet_of
from engine.text.lookup import Lookup
from engine.text.tidy import key

_HINT = "Pick one from the list, or make your own with /npc add or /character create."


class Group(NamedTuple):
    """A squad whose name has been matched to an NPC or a foe, as `joining.add` takes it."""

    pattern: Character | Foe
    size: int
    horde: int | None = None  # the Size of each, if they are Hordes
    made_from: Foe | None = None  # the foe whose figures the NPC has

    @property
    def in_person(self) -> Character | None:
        """The NPC itself, wounds and all, if it comes alone. Otherwise None, since the group is fresh copies."""
        return self.pattern if isinstance(self.pattern, Character) and self.size == 1 and not self.horde else None

    @property
    def is_an_ally(self) -> bool:
        """Whether it is an NPC in person who fights on the party's side."""
        return self.in_person is not None and not self.in_person.is_a_foe

    @property
    def foe(self) -> Foe | None:
        """The bestiary's foe that gives this group its tier, if any."""
        return self.pattern if isinstance(self.pattern, Foe) else self.made_from

    @property
    def points(self) -> int:
        """What the group counts for in an encounter's budget. A Horde counts for all its members."""
        if self.is_an_ally:
            return 0
        return self.size * (self.horde or 1) * (self.foe.points if self.foe else POINTS_WITH_NO_TIER)


def _figures(sheet: Sheet) -> tuple[object, ...]:
    """What makes a sheet as dangerous as a foe's. Speed is left out, since an earlier release stored none."""
    weapon = sheet.held.weapon if sheet.held else None
    figures = frozenset(each for each in sheet.overrides.items() if each[0] is not Figure.SPEED)
    return figures, weapon and (weapon.rating, weapon.tempo)


@once_for_each_book
def _by_figures(book: Book) -> dict[tuple[object, ...], Foe]:
    return {_figures(sheet_of(foe)): foe for foe in reversed(list(book.foes.values()))}


def _made_from(book: Book, npc: Character) -> Foe | None:
    """Return the foe whose figures and weapon this NPC still has, if any. The one that its sheet names comes first."""
    own, named = _figures(npc.sheet), book.foes.get(npc.sheet.foe)
    return named if named and _figures(sheet_of(named)) == own else _by_figures(book).get(own)


class Foes:
    """Everything that an encounter may name: the campaign's NPCs, and then the bestiary's foes. Copies do not count."""

    def __init__(self, table: Table) -> None:
        own = [each for each in access.known(table) if each.npc and not each.copied_for]
        self._table, self._numbers = table, {key(each.name): each.number for each in own}
        in_the_book = [(name, foe.name) for name, foe in foes_by_any_name(table.book).items()]
        self.names = Lookup("foe", [*((each.name, each.name) for each in own), *in_the_book], str, _HINT)

    def with_their_origin(self, squads: Iterable[Squad]) -> tuple[Squad, ...]:
        """Mark each squad that names one of the campaign's own NPCs."""
        return tuple(replace(each, is_own=key(each.name) in self._numbers) for each in squads)

    def group(self, squad: Squad) -> Group | None:
        """Match a squad to its NPC or foe. Returns None if nothing has that name any more."""
        if number := self._numbers.get(key(squad.name)):
            npc = access.numbered(self._table, number)
            return Group(npc, squad.count, squad.horde or None, _made_from(self._table.book, npc))
        name = None if squad.is_own else self.names.exact(squad.name)
        return Group(self._table.book.foes[name], squad.count, squad.horde or None) if name else None

    def obstacle(self, squad: Squad) -> str | None:
        """Return why a squad cannot fight now, or None if it can."""
        group = self.group(squad)
        if group is None:
            return f"{squad.name} is no longer the name of an NPC"
        if group.horde:
            return patterns.why_no_horde_of(self._table.book, group.pattern)
        health = group.in_person.health if group.in_person else None
        if health is Health.DOWNED:
            return f"{squad.name} is Downed"
        return f"{squad.name} is dead" if health is Health.DEAD else None

    def with_no_tier(self, squads: Iterable[Squad]) -> list[str]:
        """List the names of the squads that have no tier in the bestiary."""
        groups = filter(None, map(self.group, squads))
        return [each.pattern.name for each in groups if not (each.foe and each.foe.tier)]

    def points(self, squads: Iterable[Squad]) -> int:
        """Add up what these squads count for in an encounter's budget."""
        return sum(group.points for group in map(self.group, squads) if group)

    def lined_up(self, encounter: Encounter) -> list[Group]:
        """Match all of an encounter's squads, or refuse if any cannot fight.

        None is left out, since an ambush without its leader is another encounter.
        """
        if obstacle := next(filter(None, map(self.obstacle, encounter.foes)), None):
            raise Refusal(f"{obstacle}. Put that right, or delete {encounter.name} and save it with other foes.")
        return list(filter(None, map(self.group, encounter.foes)))
